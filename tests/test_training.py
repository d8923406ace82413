"""Training's own loops take long to compile, so only what surrounds them is tested here."""

from itertools import islice

import numpy as np
import pytest

from klondike_solver.kernel.blind.calibration import FULL_WEIGHT, STARTS
from klondike_solver.solver.blind.networks import NETWORKS, load_network, network_for
from tools.training.calibrate import fitted
from tools.training.games import SYLLABUSES, games_for
from tools.training.learner import Learner
from tools.training.played import LINE


@pytest.mark.parametrize("name", NETWORKS)
def test_a_network_is_trained_on_the_games_that_it_plays(name):
    games = [*islice(games_for(name, np.random.default_rng(1)), 20), *SYLLABUSES[name].favourites]
    assert {network_for(*game).name for game in games} == {name}


def test_training_can_go_on_from_the_weights_alone(tmp_path):
    learner, resumed, network = Learner(1), Learner(2), load_network("draw-3")
    learner.take_up(network)
    learner.save(tmp_path / "progress.npz", 7)
    assert (resumed.load(tmp_path / "progress.npz"), resumed.seeds) == (7, learner.seeds)
    resumed.round_off()
    assert all(
        np.abs(resumed.network[n] - network[n]).max() == 0 for n in ("rows", "second", "last")
    )


def test_calibration_finds_a_known_curve_and_keeps_the_terms_that_it_never_meets():
    lines, shares = np.zeros(2000, LINE), np.linspace(0, 1, 1000).repeat(2)
    lines["circumstances"], lines["weight"] = STARTS[:-1], 50
    lines["circumstances"][1::2, -1] += 1
    lines["uncorrected"]["weight"] = FULL_WEIGHT
    lifts = np.tile([0.2, -0.1], 1000)
    outcomes = shares + shares * (1 - shares) * (lifts - 0.1 * (1 - 2 * shares))
    curve = fitted(lines, shares, outcomes, np.full((STARTS[-1], 2), 7))
    sums = curve[lines["circumstances"][:2]].sum(axis=1)
    assert sums == pytest.approx(np.array([[200, -100], [-100, -100]]), abs=12)
    assert curve[-1].tolist() == [7, 7]
