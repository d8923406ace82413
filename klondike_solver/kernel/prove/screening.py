"""Find the fresh starts that cannot be won at all (docs/proofs/search.md, Screening).

In a hard deal nearly all are such, and for the same few reasons. So a search for the verdict is
tried on one now and then, and its traps catch the others.
"""

from ...engine.status import EXHAUSTED
from ..board.state import load
from ..compiler import Struct, subroutine
from ..prune.bounds import may_achieve
from ..prune.nogoods import trapped_by
from ..prune.origin import origin_at
from ..prune.relaxation import facts_at
from .memory import Memory, workspace_of
from .search import begin_search, search_lines

_LONGEST_SEARCH = 2_000
_NODES_FOR_EACH_OF_A_SEARCH = 16


@subroutine
def screen(
    unscored: Struct, memory: Memory, starts: Struct, state: Struct, nodes: int, last_node: int
) -> int:
    """Set `starts.is_lost` for this state, and return the nodes that it took.

    `nodes` is the caller's count. The memory never grows: a search that fills it shows nothing.
    """
    trial, unscored.start = memory.trials[0], state
    unscored.start.recycles = unscored.rules.recycles
    origin = origin_at(unscored, load(unscored.start), 0, -1, 0)
    trial.nodes, trial.last_node = 0, last_node - nodes
    starts.is_lost = trapped_by(unscored, workspace_of(memory), origin).size or not may_achieve(
        unscored, origin.state, facts_at(unscored, origin.state), origin.aim
    )
    if not starts.is_lost and nodes >= starts.next_screening:
        most = min(_LONGEST_SEARCH, last_node - nodes)
        begin_search(memory, True)
        starts.is_lost = search_lines(unscored, memory, -1, 0, most, most)[0] == EXHAUSTED
        starts.next_screening = nodes + _NODES_FOR_EACH_OF_A_SEARCH * trial.nodes
    return int(trial.nodes)
