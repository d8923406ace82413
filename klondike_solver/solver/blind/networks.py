"""The trained networks: which one plays under which rules, and how hard each player tries."""

from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ...engine.engine import Engine
from ...engine.exports import BEST, NETWORK, QUICK, Effort
from ...engine.memory import Array, aligned_zeros
from ...engine.player import BlindSearch
from ...game.rules import Rules
from ...game.view import View
from .players import BlindPlayer, PlayerName
from .settings import has_ample_passes, is_about_points, scouts, settings_for

WEIGHTS = Path(__file__).with_name("weights")


class NetworkChoice(NamedTuple):
    """A network, by the name of its file, and how hard each player searches with it."""

    name: str
    quick: Effort
    best: Effort

    def effort(self, player: BlindPlayer) -> Effort:
        return self.best if player.name == "best" else self.quick


_NO_LOOKAHEAD = Effort(breadth=80, sample_breadth=12, stock_samples=32, most_nodes=3000)
_TWO_CHOICES = _NO_LOOKAHEAD._replace(
    breadth=200, candidates=2, margin=40, first_samples=6, doubt=10, trust=35
)
_LOOKAHEAD = Effort(
    breadth=600,
    sample_breadth=30,
    stock_samples=256,
    candidates=6,
    alike=2,
    margin=80,
    depth=3,
    rounds=2,
    first_samples=8,
    doubt=15,
    trust=20,
    most_nodes=60_000,
)
_THOROUGH = _LOOKAHEAD._replace(
    breadth=1200, sample_breadth=40, depth=4, rounds=3, first_samples=12, most_nodes=80_000
)
# Here most searches are short and cheap, so samples can be long, and the few wide searches full.
_DEEP = _THOROUGH._replace(margin=120, depth=6, rounds=6, most_nodes=120_000)
_DEEP_AND_WIDE = _DEEP._replace(sample_breadth=120)
_NODES_TO_UNEARTH = 40_000

NETWORKS = {
    choice.name: choice
    for choice in (
        NetworkChoice("draw-3", _NO_LOOKAHEAD, _THOROUGH),
        NetworkChoice("many-passes", _NO_LOOKAHEAD, _LOOKAHEAD),
        NetworkChoice("few-passes", _NO_LOOKAHEAD, _LOOKAHEAD),
        NetworkChoice("draw-1", _NO_LOOKAHEAD, _DEEP),
        NetworkChoice("draw-1-many-passes", _NO_LOOKAHEAD, _LOOKAHEAD),
        NetworkChoice("draw-1-few-passes", _NO_LOOKAHEAD, _LOOKAHEAD._replace(sample_breadth=20)),
        NetworkChoice("vegas-draw-3", _TWO_CHOICES, _DEEP_AND_WIDE),
        NetworkChoice("vegas-draw-1", _TWO_CHOICES._replace(depth=3), _DEEP_AND_WIDE),
    )
}
STRENGTHS: dict[PlayerName, int] = {"quick": QUICK, "best": BEST}
_STORED = ("rows", "second", "second_bias", "last", "last_bias", "curves")


def network_for(rules: Rules, player: BlindPlayer) -> NetworkChoice:
    """The commonest games have networks of their own. The others each know many games."""
    purpose = player.purpose(rules)
    is_plain = (rules.spaces, rules.target) == ("kings", "win") and not player.sees_top_only(rules)
    is_usual = is_plain and purpose == "win"
    has_vegas_passes = rules.draw == rules.passes and rules.draw in (1, 3)
    if has_vegas_passes and (is_usual or (is_plain and rules.system.is_money)):
        return NETWORKS[f"vegas-draw-{rules.draw}"]
    may_scout = scouts(rules, player)
    if is_usual and may_scout and rules.draw in (1, 3) and has_ample_passes(rules):
        return NETWORKS[f"draw-{rules.draw}"]
    passes = "many-passes" if may_scout else "few-passes"
    return NETWORKS[f"draw-1-{passes}" if rules.draw == 1 else passes]


def is_calibrated(view: View, player: BlindPlayer) -> bool:
    """No network has played for points under a table in which progress can cost them."""
    rules = view.rules
    return rules.score_table.is_regular or not (
        is_about_points(rules, player) or player.states_score(rules)
    )


def blind_search(engine: Engine, view: View, player: BlindPlayer) -> BlindSearch:
    """It ends the engine's last one."""
    name = network_for(view.rules, player).name
    settings = settings_for(view.position, view.rules, player)
    settings["strength"] = STRENGTHS[player.name]
    return BlindSearch(engine.player_memory, view, name, load_network(name), settings)


def write_network(network: Array, stream: BinaryIO) -> None:
    """The first layer is stored as each row's difference from the one before, a byte at a time.
    Most rows are like their neighbours, so this compresses to two thirds of the plain size."""
    arrays = {name: network[name][0] for name in _STORED}
    steps = np.diff(arrays["rows"], axis=0, prepend=np.int16(0))
    steps += 128
    arrays["rows"] = np.array([steps & 255, steps >> 8 & 255], np.uint8)
    np.savez_compressed(stream, **arrays)


def read_network(path: Path) -> Array:
    network = aligned_zeros(1, NETWORK)
    with np.load(path) as stored:
        arrays = dict(stored)
    low, high = arrays["rows"].astype(np.int16)
    arrays["rows"] = np.cumsum((high << 8 | low) - 128, axis=0, dtype=np.int16)
    for name, array in arrays.items():
        network[name] = array
    return network


@cache
def load_network(name: str) -> Array:
    """With all that the kernel needs to play by it."""
    network, (_, quick, best) = read_network(WEIGHTS / f"{name}.npz"), NETWORKS[name]
    with_buried_cards = _TWO_CHOICES._replace(depth=quick.depth, most_nodes=_NODES_TO_UNEARTH)
    network["efforts"] = [quick, best, with_buried_cards]
    return network
