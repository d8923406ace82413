"""How a slice of a search ends. Imports nothing heavy."""

from typing import Protocol

PAUSED = 0
"""Its nodes are used up. Call again to go on."""
FOUND = 1
"""It has written a line."""
EXHAUSTED = 2
"""No line that it looks for exists."""
OUT_OF_ROOM = 3
"""It needs more memory to go on."""


class Search(Protocol):
    """Compiled loops see no Ctrl-C, so every search runs a slice at a time."""

    nodes: int

    def advance(self, nodes: int, most_nodes: int) -> int:
        """Search about `nodes` more, and never over `most_nodes`. Returns one of the above."""
