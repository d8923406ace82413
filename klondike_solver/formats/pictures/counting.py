"""How many cards are face down in each column.

Their edges may be too close together to count, but the first face-up card lies lower by one step
for each, and the step is the same in all columns that the app has not squeezed to fit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .network import Floats

_COUNTS = np.arange(7)
_STEPS = np.geomspace(0.018, 0.6, 240)[:, None, None, None]  # In card widths, as all lengths here.
_TOPS = np.linspace(-0.12, 0.12, 25)[:, None, None]
_SLACK = 0.009  # How well the reader places an edge.
_SPREAD = 0.06  # How far from its place an edge is still looked for.
_SQUEEZED = 0.01  # The weight of a column that does not keep the step.


class Stack(NamedTuple):
    """The face-down cards of a column."""

    number: int
    """From 0."""
    depth: float
    """From the columns' top to the first face-up card."""
    start: float | None
    """From the columns' top to the first edge of any kind, if one was seen."""
    places: Floats
    chances: Floats
    """That a card starts at each of those places, above the first face-up card."""


class Count(NamedTuple):
    cards: int
    margin: float
    """Over the next likeliest number, in log-chance."""
    misfit: float
    """How much likelier a number would be that the deal does not allow."""


def count_face_down(stacks: Sequence[Stack]) -> list[Count]:
    """Some apps deal the longest column on the left."""
    if not stacks:
        return []
    most = np.array([stack.number for stack in stacks])[:, None]
    counted = np.array([_by_edges(stack) for stack in stacks])
    usual, mirrored, free = (
        _log_chances(stacks, counted, limit) for limit in (most, 6 - most, 6 + 0 * most)
    )
    logs = mirrored if mirrored[0].max() > usual[0].max() + 8 else usual
    counts = []
    for each, unlimited in zip(logs, free, strict=True):
        second, best = np.sort(each)[-2:]
        misfit = unlimited.max() - unlimited[each.argmax()]
        counts.append(Count(int(each.argmax()), float(best - second), float(misfit)))
    return counts


def _by_edges(stack: Stack) -> np.ndarray:
    """For each count, how well so many even steps meet the edges that were seen, and no others."""
    total = np.cumsum(stack.chances)
    start, scores = stack.start or 0, []
    for count in range(len(_COUNTS)):
        places, step = np.linspace(start, stack.depth, count, endpoint=False), stack.depth - start
        reach = min(_SPREAD, max(step / max(count, 1) / 2, _SLACK * (count == 1)))
        before, after = (np.interp(places + side, stack.places, total) for side in (-reach, reach))
        met = np.minimum(after - before, 1)
        scores.append(np.log(met + 0.03).sum() - 3.5 * (total[-1] - met.sum()))
    behind = max(scores) - np.array(scores)
    softened: np.ndarray = -3 * np.log1p(behind / 2)  # The reader's slips come together.
    return softened


def _log_chances(stacks: Sequence[Stack], counted: np.ndarray, most: np.ndarray) -> np.ndarray:
    """By column and count, each with the step and the top that suit it best."""
    depths = np.array([stack.depth for stack in stacks])[:, None]
    off = depths - _TOPS - _COUNTS * _STEPS
    could_be_squeezed = np.where((off < 0) & (depths - _TOPS > 0.015 * _COUNTS), _SQUEEZED, 1e-4)
    placed = np.log((1 + (off / _SLACK) ** 2 / 4) ** -2.5 + could_be_squeezed)
    logs = counted + placed + np.where(most >= _COUNTS, 0.7 * (most == _COUNTS), -40)
    starts = np.array([stack.start for stack in stacks if stack.start is not None])
    level = -np.log1p(((_TOPS - starts) / (2 * _SLACK)) ** 2).sum(-1, keepdims=True)
    best = logs.max(-1, keepdims=True)
    together: np.ndarray = (logs - best + best.sum(-2, keepdims=True) + level).max((0, 1))
    return together
