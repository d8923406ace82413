"""The two dealers of large studies, compiled. game/dealers.py has them in plain Python."""

from typing import Annotated

import numpy as np

from ..compiler import Array, Struct, Words, entry_point, inlined, subroutine
from ..compiler.intrinsics import remainder, shift_right
from .bits import LANE_SUITS, LANE_WIDTH
from .layout import COLUMN_COUNT, LAYOUT, TALON_SIZE

NATIVE, SOLVITAIRE = 1, 2
COMPILED_DEALERS = {"native": NATIVE, "solvitaire": SOLVITAIRE}

_DECK_SIZE = 52
_TWISTER_SIZE, _TWISTER_LAG = 624, 397
_WORD_32 = 0xFFFF_FFFF
DEALING_SCRATCH = _DECK_SIZE + _TWISTER_SIZE


def _ace(suit: str) -> int:
    return LANE_SUITS.index(suit) * LANE_WIDTH


_NATIVE_DECK = np.array([_ace(suit) + rank for suit in "CDHS" for rank in range(13)])
_SOLVITAIRE_DECK = np.array([_ace(suit) + rank for rank in range(13) for suit in "CHSD"])
_GAMMA, _FIRST_MIX, _SECOND_MIX = (
    constant - 2**64 for constant in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@inlined
def _split_mix(word: int) -> int:
    word = (word ^ shift_right(word, 30)) * _FIRST_MIX
    word = (word ^ shift_right(word, 27)) * _SECOND_MIX
    return word ^ shift_right(word, 31)


@inlined
def _twister_output(twister: Words, number: int) -> int:
    """MT19937's outputs, which must be asked for in order."""
    index = number % _TWISTER_SIZE
    joined = twister[index] & 1 << 31 | twister[(index + 1) % _TWISTER_SIZE] & _WORD_32 >> 1
    word = twister[(index + _TWISTER_LAG) % _TWISTER_SIZE] ^ joined >> 1
    word ^= (joined & 1) * 0x9908B0DF
    twister[index] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    output: int = word ^ word >> 18
    return output


@inlined
def _shuffle(dealer: int, seed: int, deck: Words, twister: Words) -> None:
    if dealer == SOLVITAIRE:
        for index in range(_TWISTER_SIZE):
            twister[index] = seed
            seed = 1812433253 * (seed ^ seed >> 30) + index + 1 & _WORD_32
    for index in range(_DECK_SIZE):
        deck[index] = _NATIVE_DECK[index] if dealer == NATIVE else _SOLVITAIRE_DECK[index]
    outputs = 0
    for choices in range(_DECK_SIZE, 1, -1):
        pick = choices
        while pick >= choices:
            if dealer == NATIVE:
                pick = remainder(_split_mix(seed + (outputs + 1) * _GAMMA), choices)
            else:
                pick = _twister_output(twister, outputs) // ((_WORD_32 + 1) // choices)
            outputs += 1
        deck[choices - 1], deck[pick] = deck[pick], deck[choices - 1]


@subroutine
def deal(dealer: int, seed: int, layout: Struct, scratch: Words) -> None:
    _shuffle(dealer, seed, scratch, scratch[_DECK_SIZE:])
    dealt, on_the_table = 0, _DECK_SIZE - TALON_SIZE
    for row in range(COLUMN_COUNT):
        layout.height[row], layout.face_down[row] = row + 1, row
        for column in range(row, COLUMN_COUNT):
            if dealer == NATIVE:
                layout.columns[column, row] = scratch[dealt]
            else:
                mirrored = COLUMN_COUNT - 1 - column + row
                layout.columns[mirrored, row] = scratch[on_the_table - 1 - dealt]
            dealt += 1
    layout.talon_size, layout.waste_size = TALON_SIZE, 0
    for slot in range(TALON_SIZE):
        layout.talon[slot] = scratch[on_the_table + slot]


@entry_point
def deal_all(dealer: int, seeds: Words, layouts: Annotated[Array, LAYOUT], scratch: Words) -> None:
    for index in range(len(seeds)):
        deal(dealer, seeds[index], layouts[index], scratch)
