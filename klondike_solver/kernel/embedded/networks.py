"""Which network plays under which rules, as in `solver/blind/networks.py`, and its file.

The file is the network's record, then its number, and then a word that brings the sum of all the
words, each times the next odd number, to `SEAL`.
"""

import zlib

import numpy as np

from ..._version import __version__
from ..blind.network import NETWORK
from ..board.layout import NO_PASS_LIMIT, TALON_SIZE
from ..compiler import Struct, inlined, subroutine
from . import messages
from .interface import OK
from .memory import WORD, WORD_SIZE, array_at

NETWORK_NAMES = (
    *("draw-3", "draw-1"),
    *("vegas-draw-3", "vegas-draw-1"),
    *("many-passes", "draw-1-many-passes"),
    *("few-passes", "draw-1-few-passes"),
)
"""For each kind of game, the network for draws of several cards, and then the one for draw 1."""
_USUAL, _VEGAS, _MANY_PASSES, _FEW_PASSES = range(0, len(NETWORK_NAMES), 2)
_FILES = np.array([f"{name}.bin" for name in NETWORK_NAMES], "S32").view(np.int8)
_NAME_SIZE = len(_FILES) // len(NETWORK_NAMES)

SEAL = zlib.crc32(__version__.encode())
NETWORK_SIZE = NETWORK.itemsize
_FILE_SIZE = NETWORK_SIZE + 2 * WORD_SIZE
_PASSES_TO_SCOUT, _AMPLE_PASSES = 7, TALON_SIZE + 2


@inlined
def _allows(rules: Struct, passes: int) -> bool:
    return bool(rules.passes == NO_PASS_LIMIT or rules.passes >= passes)


@inlined
def scouts(rules: Struct) -> bool:
    """Can the player spare a pass, just to see the stock?"""
    return _allows(rules, _AMPLE_PASSES if rules.draw == 1 else _PASSES_TO_SCOUT)


@subroutine
def network_for(rules: Struct) -> int:
    is_usual = not rules.any_space and (rules.draw == 1 or rules.draw == 3)
    if is_usual and rules.passes == rules.draw:
        kind = _VEGAS
    elif is_usual and _allows(rules, _AMPLE_PASSES):
        kind = _USUAL
    else:
        kind = _MANY_PASSES if scouts(rules) else _FEW_PASSES
    return int(kind + (rules.draw == 1))


@inlined
def name_network(engine: Struct, rules: Struct) -> None:
    first = network_for(rules) * _NAME_SIZE
    for index in range(_NAME_SIZE):
        engine.network_file[index] = _FILES[first + index]


@inlined
def use_network(engine: Struct, address: int, size: int) -> int:
    """The player trusts its network, so a file that is not whole must be refused here."""
    engine.network = 0
    if address % WORD_SIZE:
        return messages.refuse(engine, messages.ODD_ADDRESS, 0, 0, 0)
    if size != _FILE_SIZE:
        return messages.refuse(engine, messages.WRONG_SIZE, _FILE_SIZE, size, 0)
    words, total = array_at(address, size, WORD), 0
    for index in range(len(words)):
        total += words[index] * (2 * index + 1)
    if total != SEAL:
        return messages.refuse(engine, messages.DAMAGED, 0, 0, 0)
    engine.network, engine.network_number = address, words[-2]
    return OK
