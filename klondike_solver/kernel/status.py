"""Why a slice of a search returned."""

PAUSED = 0
"""Its nodes are used up. Call again to go on."""
FOUND = 1
"""It has written a line."""
EXHAUSTED = 2
"""No line that it looks for exists."""
OUT_OF_ROOM = 3
"""Its stack or queue is full. Call again with a longer one to go on."""
