"""Small games end long before the detour through draw 1, so here it is hurried."""

from collections import Counter

import pytest

from klondike_solver import Deal, Limits, Rules, solve
from klondike_solver.engine.packing import Packed
from klondike_solver.engine.status import EXHAUSTED, FOUND
from klondike_solver.game.referee import replay
from tests.kernel.probes import ENGINE, small_game_of
from tests.kernel.samples import games_with_options, middle_games, seeded


def hurried_ending(packed, game, rng, starts, lasts):
    """Whether the game is won, and whether it was lost on the detour."""
    search = ENGINE.line_search(game, 1 << 24)
    record = ENGINE.memory.knots.searches
    record["detour_starts"], record["detour_ends"] = starts, starts + lasts
    while (status := search.advance(rng.randint(3, 12 + search.nodes // 4), 10**7)) != EXHAUSTED:
        assert game["rules"]["draw"] == packed.rules.draw
        if status == FOUND:
            moves = ENGINE.real_moves(packed, search.line, tidy=False)
            assert packed.rules.aim.is_met(replay(packed.position, moves, packed.rules))
            return True, False
        record["next_restart"] = 0
    return False, bool(record["is_on_detour"][0])


def test_the_detour_changes_no_verdict_of_a_small_game():
    rng, endings = seeded("detour"), Counter()
    for known in middle_games() + games_with_options():
        packed = Packed(known.position, known.rules)
        starts, lasts = rng.choice([0, 0, rng.randrange(40)]), rng.choice([20, 10**6])
        ending = hurried_ending(packed, small_game_of(packed, "verdict"), rng, starts, lasts)
        assert ending[0] == (known.verdict == "winnable"), known
        endings[ending] += 1
    assert len(endings) == 3
    assert min(endings.values()) >= 10


def test_the_detour_changes_no_verdict_of_a_whole_deal():
    rng, limits = seeded("whole detour"), Limits(nodes=5_000)
    for seed in range(600):
        rules = Rules(draw=rng.choice([2, 3, 3, 3, 5]), worry_back=seed % 2 == 0)
        plain = solve(seed, rules, optimize="none", limits=limits)
        if plain.verdict != "unknown":
            packed = Packed(Deal.from_seed(seed).start, rules)
            is_won, _ = hurried_ending(packed, packed.game("verdict"), rng, seed % 3, 10**6)
            assert is_won == (plain.verdict == "winnable"), (seed, rules)


@pytest.mark.parametrize("seed", [2607022, 5520320, 5719057, 7930964])
def test_losses_that_are_hard_with_worry_back_are_proved(seed):
    result = solve(seed, Rules(worry_back=True), optimize="none", limits=Limits(nodes=3_000_000))
    assert result.verdict == "unwinnable"
