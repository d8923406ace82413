"""The difficulty of a winnable position, as `solver/difficulty.py` grades it."""

import numpy as np

from ..compiler import Struct, inlined
from ..grading import FIRST_DICE, count_losses

_GAMES = 1000
LEAST_LOSSES = np.array([0, 60, 380, 620, 850, 980])
"""For each grade, from easy to grandmaster."""
_GAMES_AT_ONCE, _NODES_IN_A_GAME = 20, 5


@inlined
def begin_grade(engine: Struct) -> None:
    engine.games, engine.losses, engine.dice = 0, 0, FIRST_DICE


@inlined
def go_on_with_grade(engine: Struct) -> bool:
    """The verdict has left its game set up. Is there more to do?"""
    losses, engine.dice = count_losses(engine.search.game, 0, _GAMES_AT_ONCE, engine.dice)
    engine.losses += losses
    engine.games += _GAMES_AT_ONCE
    engine.work += _GAMES_AT_ONCE * _NODES_IN_A_GAME
    if engine.games < _GAMES:
        return True
    engine.answer.difficulty = engine.losses / _GAMES
    for least in LEAST_LOSSES:
        engine.answer.grade += engine.losses >= least
    return False
