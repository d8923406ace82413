"""A restart keeps the table. Small games end before the first one, so here it is hurried."""

from klondike_solver import Rules, parse_deal
from klondike_solver.engine.packing import Packed
from klondike_solver.engine.status import EXHAUSTED, FOUND
from klondike_solver.kernel.prune.cuts import ALL_CUTS, RESTARTS, TRANSPOSITIONS
from tests.kernel.probes import ENGINE, small_game_of
from tests.kernel.samples import middle_games, positions_before_a_worry_back, seeded

CIRCLES_AT_A_RESTART = """
Stock: 7D
Foundations: 2C 3D TH 8S
1: KD QC JH
2: (4D) JS
3: (QD TS) 5C
4: (KH QH TC) 5D
5: (6D JD TD) 6C
6: (8C 9C 3C 9S KS 9D) 7C
7: (JC 8D KC QS) 4C
Score: 20
Scoring: windows
"""


def finds_a_win(game, rng, most_nodes, floor=-1):
    """None if it takes too long."""
    search = ENGINE.line_search(game, 1 << 24)
    search.floor, search.ceiling = floor, floor + 1
    while search.nodes < most_nodes:
        status = search.advance(rng.randint(3, 12 + search.nodes // 8), most_nodes)
        if status in (FOUND, EXHAUSTED):
            return status == FOUND
        search._memory.knots.searches["next_restart"] = 0
    return None


def test_restarting_every_few_nodes_loses_no_win():
    rng, decided = seeded("restarts"), 0
    games = [k for k in middle_games() + positions_before_a_worry_back() if k.rules.worry_back]
    for known in games:
        packed = Packed(known.position, known.rules)
        for cuts in (TRANSPOSITIONS | RESTARTS, ALL_CUTS):
            won = finds_a_win(small_game_of(packed, "verdict", cuts=cuts), rng, 20_000)
            assert won in (None, known.verdict == "winnable"), known
            decided += won is not None
    assert decided > 1.5 * len(games)


def test_a_state_that_failed_by_circling_is_searched_again_in_the_next_run():
    """It takes a restart at just the wrong moment, so many moments are tried."""
    rules = Rules(draw=5, passes=2, worry_back=True, scoring="windows", target="score:80")
    position, rng = parse_deal(CIRCLES_AT_A_RESTART).position(rules), seeded("circles")
    for _ in range(100):
        game = Packed(position, rules).game("score")
        assert finds_a_win(game, rng, 10**6, floor=79 - position.score)
