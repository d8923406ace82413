"""What a finished search knows of one state, and trials of knots on it."""

from typing import Annotated

from ..board.game import Game
from ..board.moves import GO_HOME, play, points_after
from ..board.state import load
from ..compiler import Array, entry_point
from ..compiler.intrinsics import trailing_zeros
from ..prune.knots import REFUTED, as_tried, try_knot
from ..prune.nogoods import NOGOOD, Nogood, in_use, shrink, store_nogood
from ..prune.origin import NO_TRAP, origin_at
from ..prune.relaxation import Knot
from ..prune.safe_cards import forced_cards
from ..prune.visits import NOT_MET, recall
from .memory import Memory, workspace_of

NO_INDEX = -1
_ENDLESS = 1 << 60


@entry_point
def recall_start(game: Game, memory: Memory, points: int) -> int:
    """The number of the start's nogood, or NOT_MET. The search may have sent safe cards home."""
    state = load(game.start)
    while True:
        number = recall(game, memory.entries, state, points, memory.searches[0].run)
        forced = forced_cards(game, state)
        if number != NOT_MET or not forced:
            return number
        move = trailing_zeros(forced) | GO_HOME
        state, points = play(game, state, move), points_after(game, state, move, points)


@entry_point
def first_to_refute(
    game: Game,
    memory: Memory,
    points: int,
    floor: int,
    nogoods: Annotated[Array, NOGOOD],
    shrinks: bool,
) -> int:
    """The index of the first that refutes the start within its size. That one is updated."""
    trial, workspace = memory.trials[0], workspace_of(memory)
    origin, trial.last_node = origin_at(game, load(game.start), points, floor, NO_TRAP), _ENDLESS
    for index in range(len(nogoods)):
        nogood = nogoods[index]
        knot = as_tried(game, origin, Knot(nogood.leaving, nogood.homing))
        if try_knot(game, workspace, origin, knot, nogood.size) == REFUTED:
            found = Nogood(knot.leaving, knot.homing, trial.size)
            if shrinks:
                knot = in_use(game, trial, origin, knot)
                found = shrink(game, workspace, origin, knot, trial.size)
            store_nogood(nogood, found)
            return index
    return NO_INDEX
