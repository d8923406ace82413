"""The lazy search by itself, against the unpruned search and against the search with knots."""

from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from klondike_solver import Deal, Limits, Rules, solve
from klondike_solver.engine import lines
from klondike_solver.engine.engine import is_lazy
from klondike_solver.engine.packing import Packed
from klondike_solver.engine.status import PAUSED
from klondike_solver.kernel.prune import cuts
from klondike_solver.kernel.prune.cuts import ALL_CUTS, LAZY_MOVES
from klondike_solver.solver.budget import LimitReachedError
from tests.kernel.probes import ENGINE, verdict_and_score
from tests.kernel.samples import SCALE, Known, played_game, seeded
from tests.kernel.test_search import share_decided
from tests.small_positions import small_game
from tests.unpruned import TooLargeError, solve_slowly

PARTS = cuts.SAFE_CARDS, cuts.TRANSPOSITIONS, cuts.RELAXATION, cuts.BACKJUMPS
MIXTURES = [LAZY_MOVES + sum(chosen) for chosen in product(*[(0, part) for part in PARTS])]


@pytest.fixture
def no_knots(monkeypatch):
    monkeypatch.setattr(lines, "LAZY_TURN", 1 << 60)


def lazy_rules(rng):
    """Above draw 1, a standard recycle costs points. Windows gives the first three away."""
    draw = rng.choice([1, 1, 2, 3, 3, rng.randint(4, 7)])
    scoring = rng.choice(["vegas", "standard" if draw == 1 else "windows"])
    return Rules(draw=draw, passes=rng.randint(1, 3), scoring=scoring)


def goes_lazily(position, rules):
    return is_lazy(Packed(position, rules).game("score"))


@cache
def small_games():
    rng, games = seeded("small and lazy"), []
    while len(games) < 200 * SCALE:
        position, rules = small_game(rng, (8, 14), lazy_rules(rng))
        with suppress(TooLargeError):
            if goes_lazily(position, rules):
                games.append(Known(position, rules, *solve_slowly(position, rules, 500)[:2]))
    return games


@cache
def whole_games():
    """From their start or soon after, by the search with knots."""
    rng, games = seeded("whole and lazy"), []
    while len(games) < 1200 * SCALE:
        position, rules = played_game(rng, rng.choice([0, 0, 30]), lazy_rules(rng))
        with suppress(LimitReachedError):
            if goes_lazily(position, rules):
                truth = verdict_and_score(position, rules, ALL_CUTS & ~LAZY_MOVES, nodes=20_000)
                games.append(Known(position, rules, *truth))
    return games


@pytest.mark.parametrize("sample", [small_games, whole_games])
def test_the_samples_hold_wins_and_losses_under_each_scoring(sample):
    assert len({(known.verdict, known.rules.scoring) for known in sample()}) == 6


@pytest.mark.parametrize("chosen", MIXTURES)
def test_every_mixture_of_its_cuts_agrees_with_the_unpruned_search(chosen, no_knots):
    assert share_decided(small_games(), chosen, nodes=1_000_000) == 1


@pytest.mark.parametrize("without", [0, cuts.BACKJUMPS, cuts.SAFE_CARDS])
def test_it_agrees_with_the_knots_on_whole_deals(without, no_knots):
    assert share_decided(whole_games(), ALL_CUTS & ~without, nodes=100_000) > 0.9


def test_forgetting_failures_changes_no_answer(no_knots):
    assert share_decided(whole_games()[::4], ALL_CUTS, nodes=100_000, memory=1 << 15) > 0.8


def test_short_turns_change_no_answer(monkeypatch):
    monkeypatch.setattr(lines, "LAZY_TURN", 20)
    monkeypatch.setattr(lines, "KNOTS_TURN", 300)
    assert share_decided(whole_games()[::4], ALL_CUTS, nodes=200_000) == 1


def test_the_nodes_do_not_depend_on_the_slices_or_on_earlier_deals():
    def nodes(slice_size):
        search = ENGINE.line_search(game, 1 << 30)
        while search.advance(slice_size, 1 << 40) == PAUSED:
            pass
        return search.nodes

    game = Packed(Deal.from_seed(792).start, Rules(passes=3)).game("verdict")
    assert nodes(777) == nodes(1 << 30) > 2 * lines.LAZY_TURN


@pytest.mark.parametrize(
    ("seed", "draw", "dollars"), [(1563, 1, -12), (9368, 1, -27), (9259, 3, 38)]
)
def test_room_is_wanted_by_a_card_that_could_also_go_home(seed, draw, dollars, no_knots):
    result = solve(seed, Rules.vegas(draw=draw), limits=Limits(seconds=None))
    assert (result.score, result.score_optimal) == (dollars, True)
