"""Users' players, good and bad. A bad one fails on its third move of seed 2, and nowhere else."""

import os
import random
import re
import sys

from klondike_solver import Game

_DOOMED = Game(2).view.position.columns


def drawing(view):
    return "draw" if view.position.stock else None


def chancy(view):
    print("thinking")
    return random.choice(view.legal_moves) if view.position.move_count < 20 else None


def _failing(fail):
    def player(view):
        is_time = view.position.columns == _DOOMED and view.position.move_count == 2
        return fail() if is_time else drawing(view)

    return player


def _raise():
    raise ValueError('=HYPERLINK("x")\n\x1b[2J,\udc80' + "long" * 1000)


illegal = _failing(lambda: "recycle")
nonsense = _failing(lambda: 7)
raising = _failing(_raise)
reading = _failing(input)
leaving = _failing(lambda: sys.exit(0))
crashing = _failing(lambda: os._exit(3))
hanging = _failing(lambda: re.match("(a*)*b", "a" * 99))


def endless(view):
    return view.legal_moves[-1] if view.position.columns == _DOOMED else drawing(view)
