"""What is known to fail, and all that it leads to (docs/proofs/lazy.md, Failures).

A line's *option* is its first stock move: a slot of this pass, one of the next, or none at all.
"""

from ..board.bits import Cards, next_up
from ..board.game import ALL_SLOTS
from ..board.layout import TALON_SIZE
from ..board.moves import GO_HOME, LAND, places_in, play
from ..board.state import State, load, slots_of, store
from ..board.stock import reach_next_pass, reach_this_pass
from ..compiler import Struct, entry_point, inlined, subroutine
from ..compiler.intrinsics import trailing_zeros
from ..prune.hashing import bucket_of
from .memory import LazyMemory

NO_STOCK_MOVE = 1 << 2 * TALON_SIZE
_MOST_COMPARED = 64


@inlined
def options_of(game: Struct, state: State) -> int:
    slots, draw = slots_of(state), game.rules.draw
    now = reach_this_pass(slots, state.waste, draw)
    later = reach_next_pass(slots, draw) & ~now if state.recycles else 0
    return now | later << TALON_SIZE | NO_STOCK_MOVE


@inlined
def _options_with(recycles: int, failure: Struct) -> int:
    """Those that fail too with so many recycles: they play the same card, and leave no more."""
    now, later = failure.options & ALL_SLOTS, failure.options >> TALON_SIZE & ALL_SLOTS
    extra = failure.state.recycles - recycles
    this_pass = (now if extra >= 0 else 0) | (later if extra >= 1 else 0)
    next_pass = (now if extra >= -1 else 0) | (later if extra >= 0 else 0)
    options: int = this_pass | next_pass << TALON_SIZE | NO_STOCK_MOVE
    return options


@inlined
def _leads_to(game: Struct, state: State, other: State) -> bool:
    """By column moves, which are tried in one order only."""
    while state.locked != other.locked or state.home != other.home:
        placed, bare = places_in(game, state)
        homings = bare & next_up(state.home) & other.home
        landings = state.tops & placed & ~other.locked
        if homings:
            move = trailing_zeros(homings) | GO_HOME
        elif landings:
            move = trailing_zeros(landings & ~other.home or landings) | LAND
        else:
            return False
        state = play(game, state, move)
    return True


@inlined
def _place_of(memory: LazyMemory, number: int) -> Struct:
    """The ring fills from its start, so even one cut short shows no other question's failure."""
    return memory.failures[(number - memory.searches[0].forgotten - 1) % len(memory.failures)]


@inlined
def _last_forgotten(memory: LazyMemory) -> int:
    search = memory.searches[0]
    return int(max(search.forgotten, search.stored - len(memory.failures)))


@subroutine
def open_options(
    game: Struct, memory: LazyMemory, state: State, options: int, slack: int
) -> tuple[int, Cards]:
    """Those of them that are not known to fail, and the room that the others wanted."""
    forgotten, wanted = _last_forgotten(memory), 0
    number = memory.newest[bucket_of(slots_of(state), len(memory.newest))]
    for _ in range(_MOST_COMPARED):
        if number <= forgotten or not options:
            break
        failure = _place_of(memory, number)
        earlier, number = load(failure.state), failure.older
        is_behind = not state.locked & ~earlier.locked | earlier.home & ~state.home
        if earlier.stock == state.stock and is_behind and failure.slack >= slack:
            failing = options & _options_with(state.recycles, failure)
            if failing and _leads_to(game, earlier, state):
                options, wanted = options ^ failing, wanted | failure.wanted
    return options, wanted


@inlined
def wants_room(memory: LazyMemory) -> bool:
    """Should the ring grow now? One node may add a failure for each frame."""
    search, size = memory.searches[0], len(memory.failures)
    soon = search.stored - search.forgotten + len(memory.frames) + 1
    return bool(size < search.most_failures and size <= soon)


@inlined
def _link(memory: LazyMemory, failure: Struct, number: int) -> None:
    bucket = bucket_of(slots_of(load(failure.state)), len(memory.newest))
    failure.older, memory.newest[bucket] = memory.newest[bucket], number


@inlined
def keep_failure(memory: LazyMemory, state: State, options: int, slack: int, wanted: Cards) -> None:
    """It takes the place of the oldest, if there is no other."""
    search = memory.searches[0]
    search.stored += 1
    failure = _place_of(memory, search.stored)
    store(failure.state, state)
    failure.options, failure.slack, failure.wanted = options, slack, wanted
    _link(memory, failure, search.stored)


@entry_point
def link_failures(memory: LazyMemory) -> None:
    """Put them all in `newest`, which is empty."""
    for number in range(_last_forgotten(memory) + 1, memory.searches[0].stored + 1):
        _link(memory, _place_of(memory, number), number)
