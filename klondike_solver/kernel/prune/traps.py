"""Facts from which no line meets the aim (docs/proofs/search.md, Traps).

Every step of a trial that refutes is a *trap*, and rules out all the states that it describes.
"""

from ..board.bits import DECK, Cards, highest
from ..board.game import UNLIMITED
from ..compiler import Struct, Words, inlined, subroutine
from ..compiler.intrinsics import leading_zeros, trailing_zeros
from ..compiler.sieve import WIDTH, sieve
from .bounds import slack_to_keep
from .origin import NO_TRAP, Origin, has_traps
from .relaxation import Facts, Knot, load_facts
from .workspace import OUTLINE_ROWS, Workspace

_ROOM_FOR_TRIALS = 50_000
_FEW_OUTLINES = 64
_NUMBER = OUTLINE_ROWS - 1
_OUTLINES_IN_A_NODE = 2048


@inlined
def _terms(game: Struct, origin: Origin, facts: Facts) -> tuple[int, int]:
    """The slack and the recycles left, which mean the same from every origin."""
    recycles = origin.state.recycles
    left = max(recycles - facts.recycles, UNLIMITED if recycles >= UNLIMITED else 0)
    return slack_to_keep(game, origin.state, facts.recycles, facts.forgone, origin.aim), left


@inlined
def _charge(trial: Struct, outlines: int) -> None:
    """A long look through outlines counts as nodes, so that a limit on those bounds the time."""
    trial.nodes += min(outlines // _OUTLINES_IN_A_NODE, max(trial.last_node - trial.nodes, 0))


@inlined
def _sifted(outlines: Words, start: int, end: int, certain: Cards, played: Cards) -> int:
    """A bit for each of a few outlines that has no others certain, and may have these played."""
    return sieve(outlines, start, (~certain, played)) & (1 << end - start) - 1


@inlined
def _swap(outlines: Words, one: int, other: int) -> None:
    for row in range(OUTLINE_ROWS):
        outlines[row, one], outlines[row, other] = outlines[row, other], outlines[row, one]


@inlined
def _holds(game: Struct, origin: Origin, trap: Struct, facts: Facts) -> bool:
    """Given that its outline fits."""
    wide, (slack, recycles_left) = trap.facts, _terms(game, origin, facts)
    extras = facts.home & ~wide.home | facts.face_up & ~wide.face_up | facts.reach & ~wide.reach
    extras |= facts.shown & ~wide.shown & game.stock
    return bool(not extras and slack <= trap.slack and recycles_left <= trap.recycles_left)


@inlined
def find_trap(game: Struct, workspace: Workspace, origin: Origin, facts: Facts, first: int) -> int:
    """The number of one that covers the facts, or NO_TRAP. Its outline is not before `first`."""
    trial, outlines = workspace.trials[0], workspace.outlines
    start = trial.traps
    if first in (NO_TRAP, start):
        return NO_TRAP
    _charge(trial, start - first)
    while start > first:
        start, end = max(start - WIDTH, first), start
        fitting = _sifted(outlines, start, end, facts.certain, facts.played)
        while fitting:
            column = start + 63 - leading_zeros(fitting)
            number: int = outlines[_NUMBER, column]
            if _holds(game, origin, workspace.traps[number], facts):
                # The next trial is much like this one, so it had better find this trap sooner.
                _swap(outlines, column, trial.traps - 1 - (trial.traps - 1 - column >> 2))
                return number
            fitting ^= highest(fitting)
    return NO_TRAP


@inlined
def narrow_to(workspace: Workspace, first: int, facts: Facts, knot: Knot) -> int:
    """For all that follows these facts in a trial of the knot, or of a part of it."""
    may_be_certain = facts.certain | knot.leaving & ~facts.played | knot.homing
    return narrow(workspace, first, may_be_certain, facts.played)


@inlined
def is_full(workspace: Workspace) -> bool:
    """The rest is room for trials."""
    trial = workspace.trials[0]
    return bool(trial.traps > trial.most_traps * 7 // 8)


@inlined
def wants_room(workspace: Workspace) -> bool:
    """Should the arrays grow now? A trial that runs out of room proves nothing."""
    trial, size = workspace.trials[0], len(workspace.traps)
    return bool(size < trial.most_traps and size < trial.traps + _ROOM_FOR_TRIALS)


@subroutine
def keep_traps(game: Struct, workspace: Workspace, origin: Origin, knot: Knot) -> None:
    """Keep the steps of the last trial, which has refuted the origin."""
    if not has_traps(origin) or is_full(workspace):
        return
    trial = workspace.trials[0]
    last, outlines = trial.traps + trial.size - 1, workspace.outlines
    for step in range(trial.size):
        # The first step is the widest, so it goes where it is found first.
        trap, column = workspace.traps[last - step], trial.traps + step
        facts = load_facts(trap.facts)
        trap.leaving, trap.homing = knot
        trap.slack, trap.recycles_left = _terms(game, origin, facts)
        if not game.rules.landing_points:
            trap.facts.shown = DECK
        outlines[0, column], outlines[1, column] = facts.certain, ~facts.played
        outlines[_NUMBER, column] = last - step
    trial.traps += trial.size


@inlined
def narrow(workspace: Workspace, first: int, may_be_certain: Cards, played: Cards) -> int:
    """Gather last the outlines that may fit from here on, and return where they begin.

    All facts to come have these cards `played`, and no others certain. As in quicksort, it works
    inwards from both ends, and swaps only those that are on the wrong side.
    """
    trial, outlines = workspace.trials[0], workspace.outlines
    low, high = first, trial.traps
    if first == NO_TRAP or high - low < _FEW_OUTLINES:
        return first
    _charge(trial, high - low)
    fitting = unfit = start = 0
    while True:
        while low < high and not fitting:
            start, low = low, min(low + WIDTH, high)
            fitting = _sifted(outlines, start, low, may_be_certain, played)
        while low < high and not unfit:
            high, end = max(high - WIDTH, low), high
            unfit = _sifted(outlines, high, end, may_be_certain, played) ^ (1 << end - high) - 1
        if not (fitting and unfit):
            return int(start + trailing_zeros(fitting) if fitting else low)
        while fitting and unfit:
            _swap(outlines, start + trailing_zeros(fitting), high + 63 - leading_zeros(unfit))
            fitting, unfit = fitting & fitting - 1, unfit ^ highest(unfit)
