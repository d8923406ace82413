"""The trained networks: which one plays under which rules, and how hard each player tries."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...game.rules import Rules
from ...kernel.blind.mind import Effort
from ...kernel.blind.network import NETWORK
from ...kernel.jit.compiler import Records
from .players import PlayerName

WEIGHTS = Path(__file__).with_name("weights")
_CACHE_LINE = 64
_PASSES_ENOUGH_TO_SCOUT = 10


class Schooling(NamedTuple):
    """A network, by the name of its file."""

    name: str
    quick: Effort
    best: Effort

    def effort(self, player: PlayerName) -> Effort:
        return self.best if player == "best" else self.quick


_AT_A_GLANCE = Effort(breadth=150, stock_samples=32, sample_breadth=20)
_TWO_CHOICES = _AT_A_GLANCE._replace(candidates=2, margin=40, first_heat=6, doubt=10, trust=35)
_THOROUGH = Effort(
    breadth=300,
    stock_samples=256,
    candidates=6,
    alike=2,
    margin=120,
    depth=5,
    rounds=4,
    sample_breadth=30,
    first_heat=12,
    doubt=15,
    trust=20,
)
# In draw 3 a search finds many more ways to show a card, so each sample costs more.
_WIDE = _THOROUGH._replace(margin=80, depth=3, rounds=2, sample_breadth=60, first_heat=8)

DRAW_ONE = Schooling("draw-1", _AT_A_GLANCE, _THOROUGH)
DRAW_THREE = Schooling("draw-3", _AT_A_GLANCE, _WIDE)
ANY_SPACE = Schooling("draw-3-any-space", _AT_A_GLANCE, _WIDE._replace(depth=2))
ONE_PASS = Schooling("vegas-draw-1", _TWO_CHOICES._replace(depth=3), _THOROUGH)
THREE_PASSES = Schooling("vegas-draw-3", _TWO_CHOICES, _THOROUGH._replace(depth=3))


def scouts(rules: Rules) -> bool:
    """Can the player spare a pass, just to see the stock?"""
    return rules.passes is None or (rules.draw > 1 and rules.passes >= _PASSES_ENOUGH_TO_SCOUT)


def schooling_for(rules: Rules) -> Schooling:
    """The network that was trained under the most similar rules."""
    if not scouts(rules):
        return ONE_PASS if rules.draw == 1 else THREE_PASSES
    if rules.draw == 1:
        return DRAW_ONE
    return ANY_SPACE if rules.spaces == "any" else DRAW_THREE


def aligned_zeros(length: int, dtype: np.dtype[Any]) -> Records:
    """Rows that straddle cache lines take twice as long to add."""
    memory = np.zeros(length * dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + length * dtype.itemsize].view(dtype)


def save_network(network: Records, path: Path) -> None:
    np.savez_compressed(path, **{name: network[name][0] for name in NETWORK.names or ()})


@cache
def load_network(name: str) -> Records:
    network = aligned_zeros(1, NETWORK)
    with np.load(WEIGHTS / f"{name}.npz") as arrays:
        for field in arrays:
            network[field] = arrays[field]
    return network
