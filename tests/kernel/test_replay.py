"""The compiled replay accepts and scores just what the referee does."""

import numpy as np

from klondike_solver import Move
from klondike_solver.engine.exports import TOTALS, replay
from klondike_solver.engine.packing import INDEX_OF, Packed, house_rules
from klondike_solver.game.cards import FULL_DECK, SUITS
from klondike_solver.game.moves import DRAW, RECYCLE
from klondike_solver.game.referee import Table
from klondike_solver.kernel.board.bits import LANE_SUITS
from tests.kernel.samples import SCALE, any_rules, played_game, seeded
from tests.small_positions import random_points


def code_of(move):
    return INDEX_OF.get(move.card, 0) << 8 | move.source << 4 | move.target


def totals_of(position):
    heights = [position.foundations[SUITS.index(suit)] for suit in LANE_SUITS]
    return np.array([(position.score, position.move_count, position.recycles, heights)], TOTALS)


def doubtful_move(rng, table):
    """Most are illegal, but only just."""
    cards = [card for run in table.face_up.values() for card in run] + table.waste[-2:]
    card, source = rng.choice(cards or FULL_DECK), rng.randint(1, 9)
    source = next((n for n, run in table.face_up.items() if card in run), rng.choice([8, source]))
    home = [Move(c, 9, rng.randint(1, 7)) for c in FULL_DECK if c.rank <= table.foundations[c.suit]]
    return rng.choice([DRAW, RECYCLE, *home[-2:], *[Move(card, source, rng.randint(1, 9))] * 6])


def test_random_lines_end_alike_and_stop_at_the_same_move():
    rng, refused = seeded("replay"), 0
    for _ in range(500 * SCALE):
        rules = any_rules(rng)
        start, rules = played_game(rng, 0, rng.choice([rules, random_points(rng, rules)]))
        table, line = Table(start, rules), []
        for _ in range(rng.choice([3, 30, 90])):
            if moves := table.legal_moves():
                line.append(rng.choice(moves))
                table.play(line[-1])
        totals, layout = totals_of(start), Packed(start, rules).layout
        codes = np.array([*map(code_of, line)], np.int64)
        assert replay(house_rules(rules), layout, totals, codes) == len(line)
        assert totals == totals_of(table.position()), (start, rules, line)

        for move in (doubtful_move(rng, table) for _ in range(12)):
            codes = np.array([code_of(move)])
            is_legal = replay(house_rules(rules), layout.copy(), totals.copy(), codes) == 1
            assert is_legal == (table.objection(move) is None), (table.position(), rules, move)
            refused += not is_legal
    assert 3000 * SCALE < refused < 5500 * SCALE
