"""What comparing single answers with Python's does not show: whole games, slices and limits."""

import random
from itertools import product

import pytest

from klondike_solver import Deal, IllegalMoveError, Move, Rules
from klondike_solver.game.cards import FULL_DECK, UNKNOWN
from klondike_solver.game.referee import legal_moves, play, replay
from klondike_solver.game.view import view_of
from klondike_solver.kernel.embedded.grade import LEAST_LOSSES
from klondike_solver.solver.blind.networks import network_for
from klondike_solver.solver.blind.players import BlindPlayer
from klondike_solver.solver.difficulty import GAMES, GRADES

from .agreement import differs
from .fronts import FIELDS, C, JavaScript, as_object, pythons_answer
from .games import played

HARD = Deal.from_seed(8_880_914).start, Rules(worry_back=True)
"""Fifty million nodes do not decide it."""


@pytest.fixture(scope="module")
def c(sdk):
    with C(sdk) as program:
        yield program


@pytest.fixture(scope="module")
def javascript(sdk):
    with JavaScript(sdk) as program:
        yield program


@pytest.fixture(params=["c", "javascript"])
def front(request):
    return request.getfixturevalue(request.param)


def test_the_deals_are_pythons(front):
    for seed in [0, 1, 42, 2**32, 2**53 + 1, 2**63, 2**64 - 1]:
        assert front.deal(seed) == as_object(Deal.from_seed(seed).start)


def test_a_move_is_played_or_refused_as_the_referee_would(front):
    rng, refused = random.Random(1), 0
    for number in range(600):
        position, rules = played(number)
        if position.cards().count(UNKNOWN) == 1:
            continue
        moves = legal_moves(position, rules)
        cards = [card for card in position.on_show(1) if card != UNKNOWN] or FULL_DECK
        moves += [Move(rng.choice(cards), rng.randint(1, 9), rng.choice([*range(1, 8), 9]))]
        moves += [
            Move(move.card, move.source, rng.randint(1, 7)) for move in moves if move.card.rank
        ]
        for move in [*moves, Move.parse("draw"), Move.parse("recycle")]:
            try:
                assert front.play(position, move, rules) == as_object(play(position, move, rules))
            except IllegalMoveError:
                assert front.play(position, move, rules)["error"] == "move"
                refused += 1
    assert refused > 1000


def test_no_card_moves_onto_or_in_place_of_an_unknown_one(c):
    start, rules = Deal.from_seed(1).start, Rules()
    (second,) = start.columns[1].face_up
    for card in FULL_DECK:  # Whichever stand-in the library chose, one of these would fit it.
        swapped = start.with_each_card(lambda c, new=card: {second: new, new: second}.get(c, c))
        hidden = {swapped.columns[0].face_up[0], *swapped.stock} - {card}
        position = swapped.with_each_card(lambda c, gone=hidden: UNKNOWN if c in gone else c)
        assert c.play(position, (card, 2, 1), rules)["error"] == "move"
    position = start.with_each_card(lambda card: card if card in start.stock else UNKNOWN)
    for card in FULL_DECK:
        for source in range(1, 8):
            assert c.play(position, (card, source, 9), rules)["error"] == "move"


def test_the_last_unknown_card_is_named_when_it_shows(front):
    start = Deal.from_seed(1).start
    position = start.with_each_card(lambda card: UNKNOWN if card == start.stock[1] else card)
    draw, rules = Move.parse("draw"), Rules(draw=1)
    assert front.play(position, draw, rules)["stock"][0] == "?"
    assert front.play(play(position, draw, rules), draw, rules)["waste"][1] == str(start.stock[1])


def test_following_the_hints_wins(c):
    wins = 0
    for number in range(0, 240, 4):
        position, rules = played(number)
        position = position.with_last_card_inferred()
        if c.ask("solve", position, rules)["verdict"] == "winnable":
            for _ in range(1000):
                if position.is_won:
                    break
                position = play(position, Move.parse(c.ask("hint", position, rules)["best"]), rules)
            assert position.is_won
            wins += 1
    assert wins > 15


def test_a_hint_that_a_limit_stops_still_keeps_the_win(c):
    stopped = 0
    for number in range(300):
        position, rules = played(number)
        solution = c.ask("solve", position, rules)
        hint = c.ask("hint", position, rules, solution["nodes"] + 1)
        if solution["verdict"] == "winnable" and hint["stoppedBy"]:
            assert (hint["verdict"], hint["stoppedBy"]) == ("winnable", "max-nodes")
            assert hint["line"] == solution["moves"][: len(hint["line"])] != []
            stopped += 1
    assert stopped > 30


@pytest.mark.parametrize("question", FIELDS)
def test_slices_give_the_same_answer(c, question):
    slices = 0
    for number in range(80):
        whole = c.ask(question, *played(number), 5000)
        assert c.slices == 1
        assert c.ask(question, *played(number), 5000, slice_nodes=1 + number) == whole
        slices += c.slices
    assert slices > 120


def test_no_slice_of_a_hard_deal_runs_far_over(c):
    answer = c.ask("solve", *HARD, 400_000, slice_nodes=1)
    assert (answer["verdict"], answer["stoppedBy"], answer["moves"]) == ("unknown", "max-nodes", [])
    assert answer["nodes"] == 400_000
    assert 5000 < c.longest_slice <= 10_001


@pytest.mark.parametrize(("kind", "mebibytes"), [(C, 8), (JavaScript, 12)])
def test_the_least_memory_serves_every_question(sdk, kind, mebibytes):
    with kind(sdk, mebibytes) as front:
        assert front.ask("solve", *HARD, 300_000)["stoppedBy"] == "max-nodes"
        for number in range(60):
            for question in FIELDS:
                ours = front.ask(question, *played(number), 20_000)
                pythons = pythons_answer(question, *played(number), 20_000, 64)
                assert not differs(question, *played(number), ours, pythons)


def test_the_odds_look_at_no_hidden_card(front):
    rng = random.Random(1)
    for seed in range(10):
        rules = Rules(draw=rng.choice([1, 3]), passes=rng.choice([None, 3]))
        deal = Deal.from_seed(seed).after(["draw"] * rng.randrange(4))
        view = view_of(deal, rules)
        other = view.position.with_cards(rng.sample(view.unseen_cards, len(view.unseen_cards)))
        answers = [front.ask("odds", each, rules) for each in (deal.position(rules), other)]
        assert answers == [front.ask("odds", view.position, rules)] * 2
        assert 0 < answers[0]["chance"] < 1


def test_with_no_card_hidden_and_little_memory_the_odds_are_the_solvers(sdk):
    rules, chances = Rules(), set()
    with C(sdk, 8) as c:
        for start in (Deal.from_seed(seed).start for seed in range(20)):
            last = start.face_down_cards[0]
            position = start.with_each_card(lambda card, c=last: UNKNOWN if card == c else card)
            odds, solution = c.ask("odds", position, rules), c.ask("solve", start, rules)
            assert odds["exact"]
            assert odds["chance"] == (solution["verdict"] == "winnable")
            assert odds["chance"] == replay(start, map(Move.parse, odds["line"]), rules).is_won
            chances |= {odds["chance"]} if odds["line"] == solution["moves"] else set()
    assert chances == {0, 1}


def test_the_grades_begin_where_pythons_do():
    assert [least / GAMES for least in LEAST_LOSSES] == [*GRADES.values()]


def test_every_rule_has_the_network_that_python_gives_it(sdk, c):
    position, names = Deal.from_seed(1).start, set()
    for draw, passes, spaces in product(range(1, 8), [None, *range(1, 28)], ["kings", "any"]):
        rules = Rules(draw=draw, passes=passes, spaces=spaces)
        names.add(name := f"{network_for(rules, BlindPlayer()).name}.bin")
        assert c.network_file(position, rules) == name
    module = (sdk / "js" / "index.js").read_text()
    assert {path.name for path in (sdk / "js" / "networks").iterdir()} == names
    assert [name for name in names if f'"./networks/{name}"' not in module] == []
