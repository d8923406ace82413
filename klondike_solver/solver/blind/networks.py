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
_PASSES_ENOUGH_TO_SCOUT = 5


class Schooling(NamedTuple):
    """A network, by the name of its file."""

    name: str
    quick: Effort
    best: Effort

    def effort(self, player: PlayerName) -> Effort:
        return self.best if player == "best" else self.quick


_QUICK = Effort(breadth=200, stock_samples=64, sample_breadth=60)
_BEST = Effort(
    breadth=300,
    stock_samples=256,
    candidates=6,
    alike=2,
    margin=80,
    sample_breadth=100,
    first_heat=6,
    doubt=15,
    trust=25,
)
DRAW_ONE = Schooling("draw-1", _QUICK, _BEST)
DRAW_THREE = Schooling("draw-3", _QUICK, _BEST)
ANY_SPACE = Schooling("draw-3-any-space", _QUICK, _BEST)
ONE_PASS = Schooling("vegas-draw-1", _QUICK, _BEST)
THREE_PASSES = Schooling("vegas-draw-3", _QUICK, _BEST)


def scouts(rules: Rules) -> bool:
    """Can the player spare a pass, just to see the stock?"""
    return rules.passes is None or rules.passes >= _PASSES_ENOUGH_TO_SCOUT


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
