"""With unknown cards, "unwinnable" means that no line ever shows one."""

from collections import Counter

import pytest

from klondike_solver import Deal, Rules, parse_deal, solve
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.position import Column, Position
from klondike_solver.game.referee import legal_moves, play, replay
from tests.boards import AS_FIRST_SEEN, NOTHING_CAN_BE_SHOWN, UNKNOWN_UNDER_A_QUEEN
from tests.kernel.samples import SCALE, played_game, seeded
from tests.small_positions import small_game

# Each has two, since a single unknown card is named as the board is read.
FACE_UP = "Foundations: KC TD KH KS\n1:\n2:\n3: (JD ?) ?\n4:\n5:\n6:\n7:"
ON_THE_WASTE = "Waste: ?\nFoundations: KC TD KH KS\n1:\n2:\n3: (?) QD\n4:\n5:\n6:\n7:"
ALONE_IN_A_COLUMN = "Foundations: KC JD KH KS\n1: ?\n2: ?\n3:\n4:\n5:\n6:\n7:"


def can_show_one(position, rules, most_positions=300):
    """By trying every legal move. None if that takes too long."""
    pending, seen = [position], set()
    while pending and len(seen) < most_positions:
        position = pending.pop()
        if position.shows_unknown_card:
            return True
        for move in legal_moves(position, rules):
            after = play(position, move, rules)
            key = *sorted(after.columns), *after[1:4], rules.passes and after.recycles
            if key not in seen:
                seen.add(key)
                pending.append(after)
    return None if pending else False


def with_cards_hidden(rng, position):
    share = rng.choice([0.1, 0.3, 0.7])

    def hide(cards):
        return tuple(UNKNOWN if rng.random() < share else card for card in cards)

    columns = tuple(Column(hide(down), up) for down, up in position.columns)
    return Position(columns, hide(position.stock), hide(position.waste), *position[3:])


def test_random_games_agree_with_a_plain_search():
    rng, seen = seeded("unknown"), Counter()
    while seen.total() < 300 * SCALE:
        position, rules = small_game(rng) if rng.random() < 0.7 else played_game(rng)
        position = with_cards_hidden(rng, position)
        if not position.has_unknown_cards or (shown := can_show_one(position, rules)) is None:
            continue
        result = solve(Deal(position), rules)
        expected = ("unknown", "unknown-cards") if shown else ("unwinnable", None)
        assert (result.verdict, result.stopped_by) == expected, (position, rules)
        assert replay(position, result.moves, rules).shows_unknown_card == shown
        seen[shown] += 1
    assert min(seen[True], seen[False]) >= 30


@pytest.mark.parametrize("board", [FACE_UP, ON_THE_WASTE, ALONE_IN_A_COLUMN])
def test_a_card_that_is_showing_needs_only_a_name(board):
    result = solve(parse_deal(board))
    assert (result.verdict, result.stopped_by, result.moves) == ("unknown", "unknown-cards", ())


@pytest.mark.parametrize(("board", "length"), [(AS_FIRST_SEEN, 1), (UNKNOWN_UNDER_A_QUEEN, 3)])
def test_the_line_shows_a_card_and_stops(board, length):
    deal = parse_deal(board)
    moves = solve(deal).moves
    assert len(moves) == length
    assert replay(deal.start, moves, Rules()).shows_unknown_card


def test_cards_that_can_never_be_shown_lose_the_game():
    assert solve(parse_deal(NOTHING_CAN_BE_SHOWN)).verdict == "unwinnable"
