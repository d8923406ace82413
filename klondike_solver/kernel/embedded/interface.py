"""The structs and the numbers of `sdk/c/klondike.h`, which says what they mean."""

from typing import Annotated, TypeAlias

import numpy as np

from ...game.cards import SUITS
from ..board.bits import LANE_SUITS, LANE_WIDTH
from ..board.layout import COLUMN_COUNT, TALON_SIZE
from ..compiler import Struct

OK, PAUSED, BAD_ARGUMENT, BAD_RULES, BAD_POSITION, ILLEGAL_MOVE, BAD_NETWORK, FAULT = range(8)
UNDECIDED, WINNABLE, UNWINNABLE = range(3)
NOT_STOPPED, BY_NODES, BY_MEMORY, BY_UNKNOWN_CARDS = range(4)
NO_GRADE = 0
DEFAULT_NODES = 10_000_000

# Bytes are read as signed, since Numba turns a sum of signed and unsigned words into a float.
_PILE = np.dtype([("size", np.int8), ("cards", np.int8, TALON_SIZE)])
STOCK_PILE, WASTE_PILE, PILE_COUNT = range(2 * COLUMN_COUNT, 2 * COLUMN_COUNT + 3)
"""Before these come each column's face-down cards, and then its face-up ones."""
POSITION = np.dtype(
    [("piles", _PILE, PILE_COUNT), ("foundations", np.int8, len(SUITS)), ("recycles", np.int32)]
)
RULES = np.dtype([(name, np.int32) for name in ("draw", "passes", "worry_back", "any_space")])
MOVE = np.dtype([(name, np.int8) for name in ("card", "source", "target")])
ANSWER = np.dtype(
    [(name, np.int32) for name in ("verdict", "stopped_by", "grade", "move_count")]
    + [("nodes", np.int64), ("difficulty", np.float64), ("chance", np.float64)]
)

Position: TypeAlias = Annotated[Struct, POSITION]
Rules: TypeAlias = Annotated[Struct, RULES]
Move: TypeAlias = Annotated[Struct, MOVE]
Answer: TypeAlias = Annotated[Struct, ANSWER]

# A caller's *code* for a card is its suit times 16, plus its rank.
UNKNOWN_CODE = 0
NOT_A_CARD = -1
LANE_OF = np.array([LANE_SUITS.index(suit) for suit in SUITS])
CARD_OF = np.full(256, NOT_A_CARD)
CODE_OF = np.zeros(len(SUITS) * LANE_WIDTH, np.int64)
for _suit, _rank in np.ndindex(len(SUITS), 13):
    _code, _card = _suit << 4 | _rank + 1, LANE_OF[_suit] * LANE_WIDTH + _rank
    CARD_OF[_code], CODE_OF[_card] = _card, _code
