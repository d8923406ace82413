"""Impossible positions, bad rules and damaged networks, with every index into an array checked."""

import os
import random
import re
import shutil
import subprocess
from collections import Counter
from types import SimpleNamespace

import pytest

from klondike_solver import Deal, InputError, Move, Rules
from klondike_solver.game.cards import FULL_DECK, UNKNOWN, Card
from klondike_solver.game.position import Column, Position
from klondike_solver.game.referee import replay
from klondike_solver.game.view import View
from klondike_solver.solver.blind.naming import with_last_card

from .agreement import MEBIBYTES, differs
from .fronts import FIELDS, TESTS, C, JavaScript, as_object, code_of, compiled, pythons_answer
from .games import played

FUZZED = int(os.environ.get("KLONDIKE_FUZZED", 20_000))
CARDS = {code_of(card): card for card in (*FULL_DECK, UNKNOWN)}
START = Deal.from_seed(42).start


@pytest.fixture(scope="module")
def c(checked_sdk):
    with C(checked_sdk, 8) as program:
        yield program


@pytest.fixture(scope="module")
def roomy_c(checked_sdk):
    with C(checked_sdk, MEBIBYTES) as program:
        yield program


@pytest.fixture(scope="module")
def javascript(sdk):
    with JavaScript(sdk, 12) as program:
        yield program


def spoilt(position, rng):
    """With a few slips, of which some leave a position that is still possible."""
    piles = [[*pile] for column in position.columns for pile in column]
    piles += [[*position.stock], [*position.waste]]
    home, recycles = [*position.foundations], position.recycles
    for _ in range(rng.choice([1, 1, 1, 2, 3, 20])):
        slip, other = rng.randrange(12), rng.choice(piles)
        pile = rng.choice([pile for pile in piles if pile] or [[UNKNOWN]])
        place, byte = rng.randrange(len(pile)), rng.randrange(256)
        if slip < 3 and other:
            spot = rng.randrange(len(other))
            pile[place], other[spot] = other[spot], pile[place]
        elif slip < 6:
            moved, pile[place:] = pile[place:], []
            other += moved
        elif slip == 6:
            pile[place] = rng.choice(
                [UNKNOWN, UNKNOWN, rng.choice(FULL_DECK), CARDS.get(byte, byte)]
            )
        elif slip == 7:
            del pile[place]
        elif slip == 8:
            other += rng.choices([*CARDS.values()], k=rng.choice([1, 1, byte]))
        elif slip == 9:
            home[rng.randrange(4)] = rng.choice([byte % 14, byte])
        elif slip == 10:
            recycles = rng.choice([-1, -(2**31), 2**31 - 1, 2**31 - 2, byte % 4, byte])
        else:
            pile[:] = [UNKNOWN] * len(pile)
    *columns, stock, waste = (tuple(pile[:255]) for pile in piles)
    columns = tuple(map(Column, columns[::2], columns[1::2]))
    return Position(columns, stock, waste, tuple(home), recycles)


def is_possible(position, rules):
    piles = [*position.stock, *position.waste, *(c for d, u in position.columns for c in d + u)]
    try:
        if all(isinstance(card, Card) for card in piles):
            Deal(position).opening(rules).check()
            return True
    except InputError:
        pass
    return False


def test_a_spoilt_position_is_refused_just_when_python_refuses_it(c, roomy_c):
    rng, causes, answered = random.Random(1), Counter(), 0
    for number in range(FUZZED):
        if number % 50 == 0:
            sound, rules = played(number // 25)
        position, question = spoilt(sound, rng), rng.choice([*FIELDS, "solve", "hint", "play"])
        if question == "play":
            move = [rng.choice([rng.randrange(most), rng.randrange(256)]) for most in (64, 10, 10)]
            answer = c.play(position, move, rules)
        else:
            answer = c.ask(question, position, rules, 2000, slice_nodes=rng.choice([0, 7]))
        if not is_possible(position, rules):
            assert answer.get("error") == "position", (position, rules, answer)
            causes[
                re.sub(r"column \d|the (stock|waste)|\w[CDHS]\b|\d+", "", answer["message"])
            ] += 1
        elif question == "play":
            assert answer.get("error") in (None, "move"), (position, rules, answer)
        else:
            pythons = pythons_answer(question, position, rules, 2000, 8)
            if question == "odds" and answer["chance"] == 1 and answer["line"] != pythons["line"]:
                # Short of memory, the player leaves the finish to the solver.
                named = with_last_card(View(position, rules)).position
                end = replay(named, map(Move.parse, answer["line"]), rules)
                assert sum(end.foundations) == len(FULL_DECK), (position, rules)
                answer = roomy_c.ask(question, position, rules, 2000)
            assert not differs(question, position, rules, answer, pythons), (position, rules)
            answered += 1
    print(f"{causes.total():,} refused for {len(causes)} causes, and {answered:,} answered.")
    assert len(causes) == 15
    assert answered > FUZZED // 10


def with_column(number, down, up):
    columns = [*START.columns]
    columns[number - 1] = Column(tuple(down), tuple(up))
    return START._replace(columns=tuple(columns))


TOP, (DOWN, UP) = START.stock[0], START.columns[2]


@pytest.mark.parametrize("front", ["c", "javascript"])
@pytest.mark.parametrize(
    ("position", "message"),
    [
        (START._replace(waste=(TOP,)), f"{TOP} appears twice, the second time in the waste"),
        (START._replace(stock=START.stock[1:]), f"51 cards, where 52 are needed: {TOP} is missing"),
        (START._replace(waste=(UNKNOWN,)), "53 cards, where 52 are needed"),
        (START._replace(stock=START.stock * 10), "the stock has more than 24 cards"),
        (START._replace(recycles=3), "the position is on pass 4, but the rules allow only 3"),
        (with_column(3, DOWN + UP, ()), "column 3 has no card face up"),
        (with_column(3, (), DOWN + UP), f"in column 3, {DOWN[1]} cannot lie face up on {DOWN[0]}"),
        (
            with_column(1, [TOP], START.columns[0].face_up)._replace(stock=START.stock[1:]),
            "7 columns have 1 or more cards face down, but only 6 can be dealt so many",
        ),
    ],
)
def test_the_message_names_the_cause(request, front, position, message):
    for question in FIELDS:
        answer = request.getfixturevalue(front).ask(question, position, Rules(passes=3))
        assert answer == {"error": "position", "message": message}


@pytest.mark.parametrize(
    ("draw", "passes", "message"),
    [
        (0, 0, "the draw count must be 1 to 7, not 0"),
        (8, 0, "the draw count must be 1 to 7, not 8"),
        (-(2**31), 0, "the draw count must be 1 to 7, not -2147483648"),
        (3, -1, "passes must be 1 or more, or 0 for no limit, not -1"),
    ],
)
def test_bad_rules_are_refused(c, draw, passes, message):
    rules = SimpleNamespace(draw=draw, passes=passes, worry_back=0, spaces="kings")
    answers = [c.ask(question, START, rules) for question in FIELDS]
    assert [*answers, c.play(START, (0, 0, 8), rules)] == [
        {"error": "rules", "message": message}
    ] * 5


def test_the_largest_numbers_mean_what_they_say(c):
    rules = SimpleNamespace(draw=3, passes=2**31 - 1, worry_back=-5, spaces="kings")
    for question in FIELDS:
        usual = c.ask(question, START, Rules(worry_back=True))
        assert c.ask(question, START, rules, 2**63 - 1, slice_nodes=2**63 - 1) == usual
    assert c.ask("solve", START, rules, -1)["error"] == "argument"


def test_the_odds_refuse_a_network_for_other_rules(checked_sdk, tmp_path):
    shutil.copy(checked_sdk / "c/networks/draw-3.bin", tmp_path / "draw-1.bin")
    with C(checked_sdk, networks=tmp_path) as c:
        for rules in (Rules(draw=3), Rules(draw=1)):
            answer = c.ask("odds", START, rules)
            assert answer == {
                "error": "file",
                "message": "the network for these rules is not in use",
            }


def test_each_call_refuses_what_is_misused(checked_sdk):
    network = checked_sdk / "c/networks/draw-3.bin"
    subprocess.run([compiled(checked_sdk, TESTS / "misuse.c"), network], check=True)


GAME = as_object(START)
NO_TOP = [{"faceDown": []}, *GAME["columns"][1:]]


@pytest.mark.parametrize(
    ("call", "code", "message"),
    [
        (["deal", -1], "argument", "a seed must be a whole number below 2 ** 64"),
        (["deal", 1.5], "argument", "not 1.5"),
        (["deal", 2**53], "argument", "from 2 ** 53 on a bigint or a string"),
        (["deal", str(2**64)], "argument", 'not "18446744073709551616"'),
        (["deal"], "argument", "not undefined"),
        (["solve", 42], "position", "a position must be an object, such as deal(42) gives, not 42"),
        (["solve", GAME | {"columns": [[]] * 6}], "position", "a list of 7, not a list of 6"),
        (["solve", GAME | {"columns": NO_TOP}], "position", "column 1's faceUp must be a list"),
        (["solve", GAME | {"stock": "AS 2S"}], "position", 'a list of cards, not "AS 2S"'),
        (["solve", GAME | {"waste": ["1X"]}], "position", "a card in the waste must be a name"),
        (["solve", GAME | {"waste": [None]}], "position", "not null"),
        (["solve", GAME | {"foundations": [0, 0, 256, 0]}], "position", "from 0 to 13, not 256"),
        (["solve", GAME | {"foundations": [0, 0]}], "position", "four ranks, or top cards"),
        (["solve", GAME | {"foundations": ["AS", "2S"]}], "position", 'its suit, not "2S"'),
        (["solve", GAME | {"recycles": 2**32}], "position", "recycles must be a whole number"),
        (["solve", GAME, None], "rules", "the rules must be an object, not null"),
        (["hint", GAME, {"worry_back": True}], "rules", "the rules have no worry_back, only draw"),
        (["hint", GAME, {"maxNodes": 5}], "rules", "the rules have no maxNodes"),
        (
            ["grade", GAME, {"draw": "1"}],
            "rules",
            'draw must be a whole number from 1 to 7, not "1"',
        ),
        (
            ["odds", GAME, {"passes": 0}],
            "rules",
            "passes must be a whole number of 1 or more, not 0",
        ),
        (["odds", GAME, {"worryBack": "no"}], "rules", 'worryBack must be true or false, not "no"'),
        (["solve", GAME, {"spaces": "all"}], "rules", 'spaces must be "kings" or "any", not "all"'),
        (["solve", GAME, {}, {"maxNodes": 0}], "argument", "maxNodes must be a whole number of 1"),
        (["solve", GAME, {}, {"nodes": 5}], "argument", "the limits have no nodes, only maxNodes"),
        (["play", GAME, None], "move", 'a move must be "draw", "recycle" or such as "7H:3-5"'),
        (["play", GAME, "1X:1-2"], "move", 'not "1X:1-2"'),
        (["play", GAME, "recycle"], "move", "a recycle needs an empty stock"),
        (["play", GAME, "KS:W-F"], "move", "the rules do not allow that move of KS"),
        (["start", "toString", GAME], "argument", "a question must be"),
        (["start", "odds", GAME, {"draw": 5}], "file", "await loadNetwork(rules)"),
    ],
)
def test_a_bad_argument_in_javascript_is_named(javascript, call, code, message):
    answer = javascript.call(*call)
    assert answer["error"] == code
    assert message in answer["message"]


def test_javascript_takes_cards_as_people_write_them(javascript):
    position = next(p for p, _ in map(played, range(99)) if 0 < sum(p.foundations) < 9)
    plain = as_object(position._replace(recycles=0))
    typed = plain | {"foundations": [*map(str, position.foundation_tops)], "score": 15}
    typed["stock"] = [card.replace("T", "10").lower() for card in typed["stock"]]
    del typed["recycles"]
    assert javascript.call("solve", typed) == javascript.call("solve", plain)
    assert "verdict" in javascript.call("solve", plain)
