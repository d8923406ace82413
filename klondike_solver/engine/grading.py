"""Games of the ordinary player, by which deals are graded."""

from collections.abc import Iterator, Sequence

import numpy as np

from .cuts import Goal
from .exports import FIRST_DICE, GAME, UNWANTED, count_losses, count_wanted_losses
from .memory import Array
from .packing import Packed

_GAMES_IN_A_SLICE = 250


def losses_in_slices(packed: Packed, games: int) -> Iterator[int]:
    """How many games of each slice fall short of the target."""
    goal, points = _aim(packed)
    game, dice = packed.game(goal), FIRST_DICE
    for played in range(0, games, _GAMES_IN_A_SLICE):
        losses, dice = count_losses(game, points, min(games - played, _GAMES_IN_A_SLICE), dice)
        yield losses


class LossFilter:
    """`is_wanted` has an entry for each number of losses, from none to all of the games."""

    def __init__(self, is_wanted: Sequence[bool]) -> None:
        counts = np.where(is_wanted, np.arange(len(is_wanted)), len(is_wanted))
        self._next_wanted = np.minimum.accumulate(counts[::-1])[::-1].astype(np.int64)

    def losses(self, layouts: Array, like: Packed) -> list[int | None]:
        """None if they are not wanted. Each has the rules, score and recycles of `like`."""
        (goal, points), losses = _aim(like), np.empty(len(layouts), np.int64)
        rules, game = like.kernel_rules(goal), np.empty(1, GAME)
        count_wanted_losses(layouts, rules, points, self._next_wanted, game, losses)
        return [None if each == UNWANTED else each for each in losses.tolist()]


def _aim(packed: Packed) -> tuple[Goal, int]:
    """With the points that a game must earn."""
    score = packed.rules.aim.score
    return ("verdict", 0) if score is None else ("score", score - packed.position.score)
