"""Prove whether a Klondike deal can be won, with what score and in how few moves.

The names here are the whole public API. Every module of the package is private.
"""

from ._version import __version__
from .game.cards import Card
from .game.deal import Deal
from .game.errors import IllegalMoveError, InputError, KlondikeError
from .game.moves import Move
from .game.rules import Rules
from .solver.limits import Limits
from .solver.result import Result
from .solver.solve import solve

__all__ = [
    "Card",
    "Deal",
    "IllegalMoveError",
    "InputError",
    "KlondikeError",
    "Limits",
    "Move",
    "Result",
    "Rules",
    "__version__",
    "solve",
]
