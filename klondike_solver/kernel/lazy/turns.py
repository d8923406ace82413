"""The lazy search and the one with knots take turns, which are counted in nodes."""

from ..compiler import entry_point

LAZY_TURN = 20_000
"""It goes first, and most deals need no other turn."""
KNOTS_TURN = 5_000
"""About as long in time."""
_NODES_FOR_A_LONGER_TURN = 50_000


@entry_point
def growth_of_knots_turn(nodes: int, recycles: int) -> int:
    """Each recycle multiplies the lazy search's work, and hardly adds to a knot's.

    So the longer a deal resists, the more the knots get.
    """
    return max(min(nodes // _NODES_FOR_A_LONGER_TURN, recycles * recycles // 4), 1)
