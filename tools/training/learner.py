"""The network in floating point, and one step of gradient descent on it."""

from pathlib import Path

import numpy as np

from klondike_solver.engine.memory import Array, aligned_zeros
from klondike_solver.kernel.blind import network as layout
from klondike_solver.kernel.blind.inputs import (
    CARD_FACTS,
    CARD_PLANES,
    INPUT_SHAPE,
    RANKS,
    ROW_COUNT,
)
from klondike_solver.kernel.blind.network import (
    HIDDEN_WIDTH,
    PART,
    RECYCLES,
    SUITS,
    exchange_inputs,
)
from klondike_solver.kernel.blind.vectors import GROUP, ROW_WIDTH, SECOND_WIDTH
from klondike_solver.storage.files import replacing
from tools.jit import fast

FLOAT = np.dtype(np.float32)
FIRST_ONE = np.float32(1 << layout.FIRST_BITS)
DENSE = ("second", "second_bias", "last", "last_bias")
_FIRST, _SECOND, _LAST = layout.FIRST_BITS, layout.SECOND_BITS, layout.LAST_BITS
BITS = dict(
    zip(
        ("rows", *DENSE),
        (_FIRST, _SECOND, _FIRST + _SECOND, _LAST, _FIRST + _SECOND + _LAST),
        strict=True,
    )
)
_NO_INPUTS = np.zeros(INPUT_SHAPE, np.int16)
ROW_RATE, SHARED_RATE, DENSE_RATE = 0.002, 0.001, 0.001


@fast
def group_of(plane: int, place: int, symmetry: int) -> int:
    """The suit that an input counts for, after one of the eight ways to swap suits."""
    suit = place // GROUP
    return (
        SUITS
        if plane == CARD_PLANES
        else suit ^ (symmetry >> (suit >> 1) & 1) ^ (symmetry >> 1 & 2)
    )


@fast
def first_layer(
    rows: Array, inputs: Array, symmetries: Array, scratch: Array, hidden: Array, direct: Array
) -> None:
    unswapped, sums = scratch[0], scratch[1]
    for example in range(len(inputs)):
        if example % 2:
            exchange_inputs(unswapped, rows, inputs[example - 1], inputs[example])
        else:
            unswapped[:] = 0
            exchange_inputs(unswapped, rows, _NO_INPUTS, inputs[example])
        for group in range(SUITS + 1):
            plane = CARD_PLANES if group == SUITS else 0
            swapped = sums[group_of(plane, GROUP * group, symmetries[example])]
            for unit in range(ROW_WIDTH):
                swapped[unit] = unswapped[group, unit]
        for suit in range(SUITS):
            for unit in range(PART):
                level = sums[suit, unit] + sums[suit ^ 1, PART + unit] + sums[SUITS, unit]
                level += sums[suit ^ 2, 2 * PART + unit] + sums[suit ^ 3, 2 * PART + unit]
                hidden[example, suit * PART + unit] = level
        for group in range(SUITS + 1):
            for unit in range(3 * PART, 4 * PART):
                hidden[example, PART + unit] += sums[group, unit]
        for unit in range(PART):
            direct[example, unit] = sums[SUITS, PART + unit]


@fast
def add_row_slopes(
    slopes: Array,
    inputs: Array,
    symmetries: Array,
    sums: Array,
    hidden_slopes: Array,
    direct_slopes: Array,
) -> None:
    for example in range(len(inputs)):
        hidden = hidden_slopes[example]
        sums[SUITS] = 0
        for unit in range(PART):
            sums[SUITS, PART + unit] = direct_slopes[example, unit]
        for suit in range(SUITS):
            for unit in range(PART):
                sums[suit, unit] = hidden[suit * PART + unit]
                sums[suit, PART + unit] = hidden[(suit ^ 1) * PART + unit]
                sums[suit, 2 * PART + unit] = (
                    hidden[(suit ^ 2) * PART + unit] + hidden[(suit ^ 3) * PART + unit]
                )
                sums[SUITS, unit] += hidden[suit * PART + unit]
        for group in range(SUITS + 1):
            for unit in range(3 * PART, 4 * PART):
                sums[group, unit] = hidden[PART + unit]
        for plane in range(CARD_PLANES + 1):
            for place in range(64):
                number = inputs[example, plane, place]
                if number:
                    total, row = sums[group_of(plane, place, symmetries[example])], slopes[number]
                    for unit in range(ROW_WIDTH):
                        row[unit] += total[unit]


@fast
def step_size(slope: Array, scales: Array, index: int, rate: float) -> np.float32:
    """RMSProp with one scale for a whole row, which ages only when the row is used."""
    square = np.float32(0)
    for unit in range(ROW_WIDTH):
        square += slope[unit] * slope[unit]
    if square == 0:
        return np.float32(0)
    scales[index, 0] += 0.01 * (square / ROW_WIDTH - scales[index, 0])
    scales[index, 1] += 0.01 * (1 - scales[index, 1])
    return np.float32(rate / (np.sqrt(scales[index, 0] / scales[index, 1]) + 0.02))


@fast
def descend_rows(
    rows: Array, rounded: Array, slopes: Array, scales: Array, shared: Array, rate: float
) -> None:
    """A fact's rows also take a step together, so that what one rank learns, all do."""
    for fact in range(ROW_COUNT // RANKS + 1):
        first, end = fact * RANKS, min((fact + 1) * RANKS, ROW_COUNT)
        shared[:] = 0
        for number in range(first, end if fact < CARD_FACTS else first):
            for unit in range(ROW_WIDTH):
                shared[unit] += slopes[number, unit]
        shared_size = step_size(shared, scales, ROW_COUNT + fact, rate * SHARED_RATE)
        for number in range(first, end if shared_size or fact >= CARD_FACTS else first):
            row, slope = rows[number], slopes[number]
            size = step_size(slope, scales, number, rate * ROW_RATE)
            for unit in range(ROW_WIDTH):
                row[unit] -= size * slope[unit] + shared_size * shared[unit]
                rounded[number, unit] = np.int32(np.rint(row[unit] * FIRST_ONE))
                slope[unit] = 0


def table(rows: int = ROW_COUNT) -> Array:
    return aligned_zeros(rows * ROW_WIDTH, FLOAT).reshape(rows, ROW_WIDTH)


class Learner:
    def __init__(self, seed: int) -> None:
        random, self.seeds, self.slopes = np.random.default_rng(seed), [seed, 0], table()
        self.network = aligned_zeros(1, layout.NETWORK)
        shapes = {name: layout.NETWORK[name].shape for name in DENSE}
        shapes["second"] = SECOND_WIDTH, HIDDEN_WIDTH
        self.state = {"rows": table(), "scales": np.zeros((2 * ROW_COUNT, 2), FLOAT)}
        self.state["rows"][:] = np.repeat(
            random.normal(0, 0.03, (ROW_COUNT // RANKS + 1, ROW_WIDTH)), RANKS, axis=0
        )[:ROW_COUNT]
        self.state["rows"][0] = 0
        for name, shape in shapes.items():
            self.state[name] = np.zeros(shape, FLOAT)
            self.state[f"{name}_moments"] = np.zeros((2, *shape), FLOAT)
        self.state["second"][:] = random.normal(0, HIDDEN_WIDTH**-0.5, shapes["second"])
        self.state["last"][:] = random.normal(0, SECOND_WIDTH**-0.5, shapes["last"])

    def learn(
        self, examples: Array, contrast: float, rate: float, random: np.random.Generator
    ) -> None:
        """Lower the cross-entropy of the outputs. Examples come in twos, and if the second is a
        rival, the error in their difference counts `contrast` times more."""
        state, inputs, targets = self.state, examples["inputs"], examples["targets"]
        np.clip(targets[:, RECYCLES:], 0, 1, out=targets[:, RECYCLES:])
        symmetries = random.integers(8, size=len(inputs) // 2).repeat(2)
        rounded = self.network["rows"][0]
        hidden, sums = np.zeros((len(inputs), HIDDEN_WIDTH), FLOAT), table(SUITS + 1)
        direct = np.zeros((len(inputs), SECOND_WIDTH), FLOAT)
        scratch = np.zeros((2, *sums.shape), np.int16)
        first_layer(rounded, inputs, symmetries, scratch, hidden, direct)
        np.maximum(hidden, 0, out=hidden)
        hidden /= FIRST_ONE
        second = hidden @ state["second"].T + state["second_bias"] + direct / FIRST_ONE
        np.maximum(second, 0, out=second)
        logits = np.clip(second @ state["last"].T + state["last_bias"], -20, 20)
        errors = (1 / (1 + np.exp(-logits)) - targets) * examples["weights"]
        contrasts = (examples["is_rival"][1::2, None] * contrast).astype(FLOAT)
        gaps = (errors[::2] - errors[1::2]) * contrasts
        errors[::2] += gaps
        errors[1::2] -= gaps
        second_slopes = errors @ state["last"] * (second > 0)
        hidden_slopes = second_slopes @ state["second"] * (hidden > 0)
        add_row_slopes(self.slopes, inputs, symmetries, sums, hidden_slopes, second_slopes)
        descend_rows(state["rows"], rounded, self.slopes, state["scales"], sums[0], rate)
        slopes = (second_slopes.T @ hidden, second_slopes.sum(0), errors.T @ second, errors.sum(0))
        for name, slope in zip(DENSE, slopes, strict=True):  # Adam.
            mean, square = state[f"{name}_moments"]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            mean[np.abs(mean) < 1e-12] = 0  # Subnormal numbers are slow.
            np.maximum(square, 1e-12, out=square)
            state[name] -= rate * DENSE_RATE * mean / (np.sqrt(square) + 1e-3)

    def save(self, path: Path, games: int) -> None:
        with replacing(path) as stream:
            np.savez(stream, games=games, seeds=self.seeds, **self.state)  # type: ignore[arg-type]

    def load(self, path: Path) -> int:
        """Return the games that were saved with it."""
        with np.load(path) as saved:
            for name, array in self.state.items():
                array[:] = saved[name]
            self.seeds = saved["seeds"].tolist()
            return int(saved["games"])

    def take_up(self, network: Array) -> None:
        """Start from an integer network."""
        for name, places in BITS.items():
            self._as_in_the_kernel(name)[:] = network[name][0] / 2.0**places
        self.round_off()

    def round_off(self) -> None:
        """Bring the integer network up to date."""
        for name, places in BITS.items():
            self.network[name][0] = np.rint(self._as_in_the_kernel(name) * 2.0**places)

    def _as_in_the_kernel(self, name: str) -> Array:
        """A view of some weights. The kernel takes the hidden units in pairs."""
        weights = self.state[name]
        return weights.reshape(SECOND_WIDTH, -1, 2).swapaxes(0, 1) if name == "second" else weights
