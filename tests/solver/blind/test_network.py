import numpy as np
import pytest

from klondike_solver import Deal, Rules
from klondike_solver.engine.engine import Engine
from klondike_solver.engine.exports import ONE
from klondike_solver.game.view import view_of
from klondike_solver.kernel.blind import network as layout
from klondike_solver.solver.blind import networks
from klondike_solver.solver.blind.game import play_blind
from klondike_solver.solver.blind.networks import WEIGHTS, load_network, network_for
from klondike_solver.solver.slices import finish
from tests.solver.blind.games import QUICK, RULE_SETS


def chance_in_numpy(network, inputs):
    rows = network["rows"].astype(float)
    suits = rows[inputs[:-1].reshape(-1, 4, 16)].sum(axis=(0, 2)).reshape(4, 4, -1)
    counts = rows[inputs[-1]].sum(axis=0).reshape(4, -1)
    units = [
        suits[s, 0] + suits[s ^ 1, 1] + suits[s ^ 2, 2] + suits[s ^ 3, 2] + counts[0]
        for s in range(4)
    ]
    hidden = np.maximum(np.concatenate([*units, suits[:, 3].sum(axis=0) + counts[3]]), 0)
    bias = network["second_bias"] + counts[1] * 2**layout.SECOND_BITS
    weights = network["second"].swapaxes(0, 1).reshape(len(bias), -1)
    second = np.maximum(weights[:, : len(hidden)] @ hidden + bias, 0)
    logit = network["last"][0] @ second + network["last_bias"][0]
    return 1 / (
        1 + np.exp(-logit / 2 ** (layout.FIRST_BITS + layout.SECOND_BITS + layout.LAST_BITS))
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_vector_code_agrees_with_numpy(seed):
    # The last of many estimates, each made from the sums of the one before, is left in memory.
    rules = Rules(draw=1, passes=2, target="cards:7H")
    view = view_of(Deal.from_seed(900 + seed), rules)
    engine = Engine()
    finish(networks.blind_search(engine, view, QUICK).plan())
    searcher = engine.player_memory.arrays.searcher[0]
    expected = chance_in_numpy(load_network(network_for(rules, QUICK).name)[0], searcher["inputs"])
    assert searcher["outputs"][layout.CHANCE] / ONE == pytest.approx(expected, rel=0.002, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "least"),
    [(RULE_SETS[0], 0.38), (RULE_SETS[1], 0.63), (RULE_SETS[2], 0.06)],
    ids=["draw 3", "draw 1", "Vegas"],
)
def test_the_weights_suit_the_inputs(rules, least):
    games = [play_blind(Deal.from_seed(seed), rules, QUICK) for seed in range(200)]
    won = np.mean([game.won for game in games])
    assert won > least
    assert won == pytest.approx(np.mean([game.chance for game in games]), abs=0.1)


def test_the_weights_fit_in_six_megabytes_and_a_game_needs_under_two():
    sizes = [file.stat().st_size for file in WEIGHTS.iterdir()]
    assert (sum(sizes) <= 6_000_000, max(sizes) < 1_900_000) == (True, True)


@pytest.mark.parametrize("name", networks.NETWORKS)
def test_every_network_is_calibrated_for_both_players(name):
    quick, best = load_network(name)["curves"][0]
    assert quick.any()
    assert (best != quick).any()


def test_a_network_is_stored_whole(tmp_path):
    network = networks.read_network(WEIGHTS / "draw-1.npz")
    network["rows"][0, 5:8, 0] = 32767, -32768, 32767
    with (tmp_path / "network.npz").open("wb") as stream:
        networks.write_network(network, stream)
    assert networks.read_network(tmp_path / "network.npz").tobytes() == network.tobytes()
