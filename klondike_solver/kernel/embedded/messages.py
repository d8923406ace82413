"""Every refusal, with its status and its text.

In a text, `#` stands for a number, `@` for a card's code, and `&` for one of a position's piles.
"""

import numpy as np

from ...game.cards import RANKS, SUITS
from ...game.schema import MOST_DRAWN
from ..board.layout import COLUMN_COUNT
from ..compiler import Struct, inlined, subroutine
from .interface import BAD_ARGUMENT, BAD_NETWORK, BAD_POSITION, BAD_RULES, FAULT, ILLEGAL_MOVE, OK

_texts = bytearray()
_NUMBER, _CARD, _PILE = b"#@&"
_ZERO, _MINUS = b"0-"


def _message(status: int, text: str) -> int:
    """Where its text starts, and below that its status."""
    start = len(_texts)
    _texts.extend(text.encode("ascii") + b"\0")
    return start << 8 | status


NOTHING_ASKED = _message(BAD_ARGUMENT, "no question is paused")
NEGATIVE_LIMIT = _message(BAD_ARGUMENT, "a number of nodes cannot be negative")

BAD_DRAW = _message(BAD_RULES, f"the draw count must be 1 to {MOST_DRAWN}, not #")
BAD_PASSES = _message(BAD_RULES, "passes must be 1 or more, or 0 for no limit, not #")

HUGE_PILE = _message(BAD_POSITION, "& has more than 24 cards")
NO_SUCH_CARD = _message(BAD_POSITION, "& holds #, which is not a card")
BAD_FOUNDATION = _message(BAD_POSITION, "a foundation holds 0 to 13 cards, not #")
NEGATIVE_RECYCLES = _message(BAD_POSITION, "the number of recycles cannot be negative")
LATE_PASS = _message(BAD_POSITION, "the position is on pass #, but the rules allow only #")
REPEATED = _message(BAD_POSITION, "@ appears twice, the second time in &")
ALSO_HOME = _message(BAD_POSITION, "@ is in &, and also on its foundation")
MISSING = _message(BAD_POSITION, "# cards, where 52 are needed: @ is missing")
WRONG_COUNT = _message(BAD_POSITION, "# cards, where 52 are needed")
LONG_TALON = _message(BAD_POSITION, "the stock and waste hold # cards, and 24 is the most")
ALL_FACE_DOWN = _message(BAD_POSITION, "& has no card face up")
UNKNOWN_IN_RUN = _message(BAD_POSITION, "& has an unknown card in its face-up run")
BROKEN_RUN = _message(BAD_POSITION, "in &, @ cannot lie face up on @")
DEEP_COLUMN = _message(BAD_POSITION, "& has # cards face down, and 6 is the most")
DEEP_COLUMNS = _message(
    BAD_POSITION, "# columns have # or more cards face down, but only # can be dealt so many"
)

NOT_A_MOVE = _message(ILLEGAL_MOVE, "that is not a move")
CANNOT_DRAW = _message(ILLEGAL_MOVE, "the stock is empty")
CANNOT_RECYCLE = _message(ILLEGAL_MOVE, "a recycle needs an empty stock, a waste and a pass left")
CANNOT_MOVE = _message(ILLEGAL_MOVE, "the rules do not allow that move of @ in this position")

NO_NETWORK = _message(BAD_NETWORK, "the network for these rules is not in use")
ODD_ADDRESS = _message(BAD_NETWORK, "a network must start at a multiple of 8 bytes")
WRONG_SIZE = _message(BAD_NETWORK, "a network has # bytes, not #")
DAMAGED = _message(BAD_NETWORK, "the network is damaged, or belongs to another version")

BAD_LINE = _message(FAULT, "the replay did not accept a search's line, which is a bug")

_PILE_NAMES = np.array(
    [_message(OK, f"column {1 + pile // 2}") >> 8 for pile in range(2 * COLUMN_COUNT)]
    + [_message(OK, name) >> 8 for name in ("the stock", "the waste")]
)
_RANKS, _SUITS = (_message(OK, letters) >> 8 for letters in (RANKS, SUITS))
_TEXTS = np.array(_texts, np.int8)


@inlined
def _write_number(engine: Struct, end: int, number: int) -> int:
    if number < 0:
        engine.message[end], end, number = _MINUS, end + 1, -number
    unit = 1
    while unit <= number // 10:
        unit *= 10
    while unit:
        engine.message[end], end, unit = _ZERO + number // unit % 10, end + 1, unit // 10
    return end


@subroutine
def refuse(engine: Struct, message: int, first: int, second: int, third: int) -> int:
    """Write the message, with these values in its gaps, and return its status."""
    text, at, end = engine.message, message >> 8, 0
    while _TEXTS[at]:
        letter, at = _TEXTS[at], at + 1
        if letter == _NUMBER:
            end = _write_number(engine, end, first)
        elif letter == _CARD:
            text[end] = _TEXTS[_RANKS + (first & 15) - 1]
            text[end + 1], end = _TEXTS[_SUITS + (first >> 4)], end + 2
        elif letter == _PILE:
            name = _PILE_NAMES[first]
            while _TEXTS[name]:
                text[end], end, name = _TEXTS[name], end + 1, name + 1
        else:
            text[end], end = letter, end + 1
            continue
        first, second = second, third
    text[end] = 0
    return message & 255
