import json

import pytest
from click.testing import CliRunner

from klondike_solver import ask
from klondike_solver.cli.main import main
from klondike_solver.formats.deals import FORMATS, parse_deal, parse_deals, write_deal
from klondike_solver.game.deal import Deal
from klondike_solver.game.rules import Rules
from klondike_solver.solver.selection import Selection
from klondike_solver.solver.solve import solve
from tests.formats.examples import DECK, IN_PLAY, OPENING

LOST_SEED = 2


def run(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, ["deal", *arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def winnable_seeds(seeds, rules):
    results = (solve(Deal.from_seed(seed), rules, optimize="none") for seed in seeds)
    return [str(result.deal.seed) for result in results if result.verdict == "winnable"]


def test_a_seed_is_shown_as_a_board():
    result = run("--seed", "42")
    assert result.stdout.splitlines()[0] == "# native deal 42"
    assert "3: (KC TD) 4S" in result.stdout.splitlines()
    assert result.stderr == ""


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_goes_out_and_comes_back(name):
    written = run("--seeds", "41..43", "--format", name).stdout
    decks = run("-", "--format", "deck", stdin=written).stdout.splitlines()
    assert (len(decks), decks[1]) == (3, DECK)


def test_json_for_one_deal():
    assert json.loads(run("--seed", "42", "--format", "deck", "--json").stdout) == {
        "deck": DECK,
        "dealer": "native",
        "seed": "42",
        "draw": 3,
        "passes": None,
        "worry_back": False,
        "spaces": "kings",
        "target": "win",
        "points": None,
        "scoring": "standard",
        "text": DECK,
        "notes": [],
    }
    assert json.loads(run("-", "--json", stdin=IN_PLAY).stdout)["deck"] is None


def test_json_for_many_deals_is_a_list_however_short():
    (entry,) = json.loads(run("--seeds", "42", "--json").stdout)["deals"]
    assert entry["deck"] == DECK
    assert len(json.loads(run("-", "--json", stdin=f"{DECK}\n{DECK}").stdout)["deals"]) == 2


def test_count_takes_the_first_of_a_huge_range():
    result = run("--seeds", f"42..{2**64 - 1}", "--count", "1", "--format", "deck")
    assert result.stdout == f"{DECK}\n"


def test_a_link_keeps_its_draw_count_unless_one_is_given():
    link = "https://greenfelt.net/klondike?game=815"
    assert parse_deal(run(link).stdout).stated_rules.get("draw") == 1
    assert parse_deal(run(link, "--draw", "3").stdout).stated_rules.get("draw") == 3
    assert "leaves out the draw count" in run(link, "--format", "deck").stderr


@pytest.mark.parametrize("source", [["--seed", "42"], ["-"]])
def test_after_shows_the_position_reached(source):
    board = run(*source, "--after", "draw draw", "--draw", "1", stdin=DECK).stdout
    assert parse_deal(board).start.waste == OPENING.stock[:2]


def test_a_deck_line_says_that_it_drops_the_moves():
    result = run("--seed", "42", "--after", "draw", "--format", "deck")
    assert result.stdout == f"{DECK}\n"
    assert result.stderr == "Warning: the deck format leaves out the moves played.\n"


@pytest.mark.parametrize("seeds", [["--seed", "1"], ["--seeds", "1..3"]])
def test_small_microsoft_numbers_get_one_warning(seeds):
    assert run(*seeds, "--dealer", "microsoft").stderr.count("not the game number") == 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([], None, "name a deal or deals"),
        (["--seed", "-1"], None, "a native seed is 0 to"),
        (["--seed", str(2**64)], None, "a native seed is 0 to"),
        (["--seed", "1", "--seeds", "2"], None, "not both"),
        (["--seed", "1", "-"], DECK, "not both"),
        (["--seeds", "1", "-"], DECK, "not both"),
        (["--seeds", "1..2", "--after", "draw"], None, "--after goes with a single deal"),
        (["--seed", "1", "--count", "0"], None, "--count"),
        (["--seed", "1", "--difficulty", "easy,eazy"], None, "'eazy' is not a grade"),
        (["--seed", "1", "--difficulty", ","], None, "',' is not a grade"),
        (["--seed", "1", "--format", "pdf"], None, "--format"),
        (["no-such-file"], None, "cannot read no-such-file"),
        (["-"], f"{DECK}\n{DECK[3:]}", "standard input: line 2: 51 cards"),
        (["-", "--format", "deck"], IN_PLAY, "cannot hold a position in play"),
        (["-", "--passes", "1"], IN_PLAY, "the rules allow only 1"),
    ],
    ids=range(15),
)
def test_bad_input_gets_one_message_and_no_output(arguments, stdin, cause):
    result = run(*arguments, stdin=stdin, status=2)
    assert result.stdout == ""
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_winnable_lists_the_first_seeds_that_can_be_won():
    expected = winnable_seeds(range(1, 9), Rules())[:4]
    result = run("--seeds", "1..1000000000", "--winnable", "--count", "4", "--jobs", "1")
    assert result.stdout.split() == expected
    assert str(LOST_SEED) not in expected
    assert f"4 winnable of {expected[-1]} deals (draw 3, unlimited passes" in result.stderr


def test_winnable_keeps_the_order_with_workers():
    result = run("--seeds", "1..12", "--winnable", "--draw", "5", "--jobs", "2")
    assert result.stdout.split() == winnable_seeds(range(1, 13), Rules(draw=5))


def test_winnable_says_when_the_deals_run_out():
    result = run("--seeds", f"{LOST_SEED},42", "--winnable", "--count", "5", "--jobs", "1")
    assert result.stdout == "42\n"
    assert "1 unwinnable and 0 undecided. The deals ran out before 5 were found." in result.stderr


def test_winnable_counts_the_undecided_deals_that_it_skips():
    limited = ("--winnable", "--max-nodes", "1")
    result = run("--seeds", "42,42", *limited, "--jobs", "1", "--json")
    counts = {"winnable": 0, "unwinnable": 0, "unknown": 2}
    assert json.loads(result.stdout) == {"deals": [], **counts, "notes": [result.stderr.strip()]}
    assert "2 undecided" in result.stderr
    assert run("--seed", "42", *limited, status=3).stdout == ""


def test_winnable_judges_each_deal_of_a_file_under_its_own_rules():
    seed = next(
        seed
        for seed in range(1, 50)
        if winnable_seeds([seed], Rules()) and not winnable_seeds([seed], Rules(draw=7))
    )
    hard, easy = (
        write_deal(Deal(Deal.from_seed(seed).start).stating(draw=draw)) for draw in (7, 3)
    )
    easy_as_deck = write_deal(Deal.from_seed(seed), "deck")
    assert run("-", "--winnable", stdin=f"{hard}\n\n{easy}").stdout == f"{easy_as_deck}\n"


def test_winnable_prints_a_board_where_a_deck_line_would_not_do():
    result = run("--seed", "42", "--after", "draw", "--winnable")
    (deal,) = parse_deals(result.stdout)
    assert deal.start.waste == OPENING.stock[:3]


def test_an_interrupted_selection_keeps_what_it_found(monkeypatch):
    def interrupted(selection, candidates):
        yield next(judge(selection, candidates))
        raise KeyboardInterrupt

    judge = Selection.judge
    monkeypatch.setattr(Selection, "judge", interrupted)
    result = run("--seeds", "42..99", "--winnable", "--jobs", "1", "--json", status=130)
    assert [entry["seed"] for entry in json.loads(result.stdout)["deals"]] == ["42"]


@pytest.mark.parametrize(
    "rule",
    [{"target": "score:700"}, {"target": "home:20"}, {"spaces": "any"}, {"scoring": "windows"}],
)
def test_winnable_follows_every_rule_option(rule):
    ((name, value),) = rule.items()
    result = run("--seeds", "1..12", "--winnable", f"--{name}", value, "--draw", "5", "--jobs", "1")
    assert result.stdout.split() == winnable_seeds(range(1, 13), Rules(draw=5, **rule))


def test_a_difficulty_selects_the_first_deals_of_its_grade():
    graded = {seed: ask("solve", seed=seed, optimize="none", grade=True) for seed in range(1, 40)}
    hard = [seed for seed in graded if graded[seed]["grade"] == "hard"][:2]
    selected = ("--difficulty", "hard", "--count", "2", "--jobs", "1")
    result = run(*selected)
    assert result.stdout.split() == list(map(str, hard))
    assert f"2 hard of {hard[-1]} deals" in result.stderr
    entries = json.loads(run(*selected, "--json").stdout)["deals"]
    assert [entry["difficulty"] for entry in entries] == [graded[s]["difficulty"] for s in hard]
    for name in FORMATS:
        deals = parse_deals(run(*selected, "--format", name).stdout)
        assert [deal.start for deal in deals] == [Deal.from_seed(seed).start for seed in hard]


def test_several_grades_are_listed_in_the_order_of_their_seeds():
    graded = {s: ask("solve", seed=s, draw=1, optimize="none", grade=True) for s in range(1, 41)}
    wanted = [str(seed) for seed in graded if graded[seed]["grade"] in ("easy", "master")]
    result = run("--seeds", "1..40", "--draw", "1", "--difficulty", "Master, easy", "--jobs", "2")
    assert result.stdout.split() == wanted
    assert f"{len(wanted)} easy or master of 40 deals" in result.stderr
    reply = ask("deal", seeds="1..40", draw=1, difficulty=["easy", "master"])
    assert [entry["seed"] for entry in reply["deals"]] == wanted
    assert (reply["winnable"], reply["other_grades"]) == (len(wanted), 40 - len(wanted))


def test_a_lost_deal_is_no_grandmaster():
    assert run("--seed", str(LOST_SEED), "--difficulty", "grandmaster").stdout == ""


def test_what_another_program_would_misread_gets_a_warning():
    opening = run("--seed", "42", "--format", "pysol")
    assert (opening.stdout.splitlines()[1:3], opening.stderr) == ([": 7C", ": <3H> KD"], "")
    assert (
        "read only openings" in run("--seed", "42", "--after", "draw", "--format", "pysol").stderr
    )
    native, numbered = (
        run(*f"--seed 42 --format kpat --dealer {d}".split()) for d in ("native", "kpat")
    )
    assert "deal-number" not in native.stdout
    assert "Restart" in native.stderr
    assert 'deal-number="42"' in numbered.stdout
    assert not numbered.stderr
