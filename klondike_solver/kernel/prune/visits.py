"""Remember the states that a search has finished with (docs/proofs/search.md, The table).

An entry's value packs, from the top: score, recycles left, waste size, run, and nogood number.
"""

from ..board.game import UNLIMITED
from ..board.moves import has_as_good_recycles, recycle_toll
from ..board.state import State, key_of, slots_of
from ..board.stock import phase_of
from ..compiler import Array, Struct, inlined
from ..compiler.intrinsics import count
from .hashing import IN_USE, PROBES, first_entry, victim

EVERY_RUN = 0
LAST_RUN = (1 << 12) - 1
MOST_NOGOODS = 1 << 16
_MOST_POINTS = 1 << 19
NOT_MET = -1


@inlined
def _key_and_terms(game: Struct, state: State, score: int) -> tuple[int, int]:
    phase = phase_of(slots_of(state), state.waste, game.rules.draw)
    terms = score << 16 | state.recycles << 8 | count(state.waste)
    return IN_USE | phase << 56 | key_of(state), terms


@inlined
def _outdoes(game: Struct, key: int, terms: int, other: int) -> bool:
    """Can a visit on these terms turn into the other by drawing, and have as many points?"""
    score, recycles, waste = terms >> 16, terms >> 8 & 255, terms & 255
    if waste > other & 255:
        if key >> 56 & 7:  # A recycle would change the phase.
            return False
        score += recycle_toll(game, recycles)
        recycles -= recycles != UNLIMITED
    return score >= other >> 16 and has_as_good_recycles(game, recycles, other >> 8 & 255)


@inlined
def _holds_in(value: int, run: int) -> bool:
    made_in = value >> 16 & LAST_RUN
    return made_in in (EVERY_RUN, run)


@inlined
def recall(game: Struct, entries: Array, state: State, score: int, run: int) -> int:
    """The nogood number of a visit that was at least as good as this one, or NOT_MET."""
    key, terms = _key_and_terms(game, state, score)
    first = first_entry(entries, key)
    for index in range(first, first + PROBES):
        entry = entries[index]
        if entry.key == 0:
            break
        value: int = entry.value
        if entry.key == key and _holds_in(value, run) and _outdoes(game, key, value >> 28, terms):
            return value & (MOST_NOGOODS - 1)
    return NOT_MET


@inlined
def remember(game: Struct, entries: Array, state: State, score: int, run: int, nogood: int) -> None:
    if abs(score) >= _MOST_POINTS:
        return
    key, terms = _key_and_terms(game, state, score)
    first = first_entry(entries, key)
    for index in range(first, first + PROBES):
        entry = entries[index]
        if entry.key == 0 or (entry.key == key and _outdoes(game, key, terms, entry.value >> 28)):
            break
    else:
        index = victim(first, key)
    entries[index].key, entries[index].value = key, terms << 28 | run << 16 | nogood
