"""The two networks' layers, and the meaning of their outputs. The training builds on these too."""

from typing import NamedTuple


class Layer(NamedTuple):
    """A convolution and then ReLU. One that keeps its input's shape is added to that input."""

    channels: int
    kernel: tuple[int, int] = (3, 3)
    stride: int = 1
    dilation: int = 1
    is_padded: bool = True

    @property
    def padding(self) -> tuple[int, int]:
        rows, columns = (self.dilation * (n - 1) // 2 * self.is_padded for n in self.kernel)
        return rows, columns


CELL = 8
"""Both networks answer once for this many pixels."""

FINDER = (
    Layer(16, (4, 4), stride=2),
    Layer(32, stride=2),
    Layer(48, stride=2),
    Layer(48),
    Layer(48, dilation=2),
    Layer(48, dilation=2),
    Layer(48),
)
"""It looks at the whole picture, for the ends of piles."""
FINDER_WIDTHS = (11, 44)
"""It knows cards from this narrow to this wide, in pixels."""
FINDER_WIDTH = 32
"""It knows them best at this width."""

# The finder's outputs. The first four are chances that a cell holds the middle of an uncovered
# face, of an uncovered back, of an empty space, or of a column's top edge.
FACE, BACK, SPACE, HEAD = range(4)
LOG_WIDTH, LOG_HEIGHT = 4, 5  # Of a card, over FINDER_WIDTH.
FAN_STEP = 6  # How far each card of a sideways fan lies to the right of the last, in card widths.
FANNED = slice(7, 10)  # Do 0, 1 or 2 cards show beside this one?
FINDER_OUTPUTS = 10

READER = (
    Layer(16, (4, 4), stride=2),
    Layer(32, stride=2),
    Layer(32),
    Layer(64, stride=2),
    Layer(64),
    Layer(64),
    Layer(160, (1, 9), is_padded=False),
    *(Layer(160, (3, 1), dilation=dilation) for dilation in (1, 2, 4, 1)),
)
"""It looks down a strip that holds one pile, for each card's top edge, rank and suit."""
STRIP_WIDTH = 72
STRIP_CARD_WIDTH = 63
CLOSE_UP = 1.65
"""It also knows the left of a pile at this many times that size, for the sake of small print."""
CLOSE_UP_SHIFT = -0.21  # From the pile's middle to the strip's, in card widths.
CLOSE_UP_ROWS = (-0.12, 0.55)  # From the first face's top edge, and from the last's.

# The reader's outputs. The first two have a chance for each row of pixels in the cell.
FACE_EDGE, BACK_EDGE = slice(0, 8), slice(8, 16)
RANK, SUIT = slice(16, 29), slice(29, 33)
READER_OUTPUTS = 33
