"""What `find_blockage` tells a player must be true of every line."""

from klondike_solver import Card, Rules, parse_deal
from klondike_solver.game.cards import SUITS
from klondike_solver.solver.blockage import Blocked, find_blockage
from tests.boards import NOTHING_CAN_BE_SHOWN
from tests.kernel.samples import positions_on_good_lines, small_games
from tests.twin import explore

ON_ITS_OWN_PARENTS = "Foundations: QC TD KH QS\n1: KD\n2:\n3:\n4: (JD KC KS) QD\n5:\n6:\n7:"


def test_a_card_on_all_that_it_needs():
    queen, *parents, jack = map(Card.parse, ["QD", "KC", "KS", "JD"])
    blocked = find_blockage(parse_deal(ON_ITS_OWN_PARENTS).start, Rules())
    assert blocked[0] == Blocked(queen, 4, tuple(parents), jack, None)
    covers = [(str(entry.card), str(entry.covered_by)) for entry in blocked[1:]]
    assert covers == [("KS", "QD"), ("KC", "KS"), ("JD", "KC")]


def test_blocked_cards_stay_put_in_every_position_that_the_twin_reaches():
    explained = 0
    for known in small_games():
        if not (blocked := find_blockage(known.position, known.rules)):
            continue
        explained += 1
        assert known.verdict == "unwinnable", known
        for columns, _, _, foundations, _ in explore(known.position, known.rules)[0]:
            piles = [down + up[:1] for down, up in columns]
            for entry in blocked:
                down, up = known.position.columns[entry.column - 1]
                unmoved = (down + up)[: (down + up).index(entry.card) + 1]
                assert any(pile[: len(unmoved)] == unmoved for pile in piles), known
                if needed := entry.needs_home:
                    assert foundations[SUITS.index(needed.suit)] < needed.rank, known
    assert explained >= 50


def test_nothing_is_blocked_on_the_way_to_a_win():
    wins = [known for known in positions_on_good_lines() if known.verdict == "winnable"]
    assert wins
    assert not any(find_blockage(known.position, known.rules) for known in wins)


def test_nothing_is_said_of_unknown_cards():
    assert find_blockage(parse_deal(NOTHING_CAN_BE_SHOWN).start, Rules()) == []
