"""Games for the tests of the formats."""

import random

from hypothesis import strategies as st

from klondike_solver.game.cards import deck_line
from klondike_solver.game.deal import Deal
from klondike_solver.game.moves import DRAW, FOUNDATION, RECYCLE
from klondike_solver.game.referee import Table
from klondike_solver.game.rules import Rules

OPENING = Deal.from_seed(42).start
DECK = deck_line(OPENING.deck)

IN_PLAY = """\
Stock: 9H 6S KC JH
Waste: 5D 3S 9S 4C AD 7D
Foundations: 2C 5H
1: KH QS JD TS
2: (TD) 7S 6D 5C 4D 3C 2D
3: (8H) 7C 6H 5S
4: (6C) 4S 3D 2S
5: (8D QD TC 8C) 9D 8S 7H
6: (AS KD QC) JC
7: KS QH JS TH 9C
Passes used: 1
"""


def played_game(seed, length, rules):
    """A deal with a random history that favours card moves, so that it gets somewhere."""
    deal, choose = Deal.from_seed(seed), random.Random(seed)
    table, moves = Table(deal.start, rules), []
    while len(moves) < length and (legal := table.legal_moves()):
        weights = [
            30 if move.target == FOUNDATION else 1 if move in (DRAW, RECYCLE) else 2
            for move in legal
        ]
        moves += choose.choices(legal, weights)
        table.play(moves[-1])
    return deal.after(moves)


@st.composite
def games(draw, draw_counts=(1, 2, 3, 7)):
    rules = Rules(draw=draw(st.sampled_from(draw_counts)), worry_back=draw(st.booleans()))
    return played_game(draw(st.integers(0, 2**32)), draw(st.integers(0, 250)), rules), rules
