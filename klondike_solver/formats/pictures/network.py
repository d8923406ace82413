"""Runs the trained networks, on parts of a picture brought to the size that they know."""

import math
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .designs import Layer

Pixels = NDArray[np.uint8]
"""By row, column, and red, green and blue."""
Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("pictures.npz")
_PLACES_AT_ONCE = 768  # So that their inputs stay in the processor's cache.


def cut(pixels: Pixels, left: float, top: float, zoom: float, size: tuple[int, int]) -> Floats:
    """`size` is the result's width and height. It is black outside the picture."""
    first = min(max(math.floor(left - 1 / zoom) - 1, 0), pixels.shape[1] - 1)
    part = pixels[:, first : max(math.ceil(left + (size[0] + 1) / zoom) + 1, first + 1)]
    rows = _resampled(part, top, zoom, size[1])
    return _resampled(rows.swapaxes(0, 1).copy(), left - first, zoom, size[0]).swapaxes(0, 1)


def _resampled(rows: Pixels | Floats, start: float, zoom: float, count: int) -> Floats:
    """With a triangular filter, as wide as it must be for no thin line to be skipped."""
    reach = max(1, 1 / zoom)
    middles = start + (np.arange(count) + 0.5) / zoom - 0.5
    sources = np.ceil(middles - reach).astype(int) + np.arange(math.ceil(2 * reach))[:, None]
    weights = np.maximum(0, reach - abs(sources - middles))
    weights *= ((sources >= 0) & (sources < len(rows))) / weights.sum(0)
    result = np.zeros((count, *rows.shape[1:]), np.float32)
    for source, weight in zip(sources, weights.astype(np.float32), strict=True):
        result += rows[source.clip(0, len(rows) - 1)] * weight[:, None, None]
    return result


def run(name: str, layers: Sequence[Layer], image: Floats) -> Floats:
    """The outputs, by row and column of cells."""
    x = image / np.float32(128) - np.float32(1)
    *weights, head = _weights(name, len(layers) + 1)
    for layer, (kernel, bias) in zip(layers, weights, strict=True):
        y = _convolved(x, layer, kernel, bias)
        np.maximum(y, 0, out=y)
        x = x + y if x.shape == y.shape else y
    return _convolved(x, Layer(len(head[1]), (1, 1)), *head)


def chance_of(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def log_chances(logits: Floats) -> Floats:
    """Of choices that exclude each other."""
    logs: Floats = logits - np.logaddexp.reduce(logits)
    return logs


@cache
def _weights(name: str, count: int) -> list[tuple[Floats, Floats]]:
    with np.load(WEIGHTS) as file:
        return [
            (
                file[f"{name}.{n}.kernel"] * file[f"{name}.{n}.scale"][:, None],
                file[f"{name}.{n}.bias"],
            )
            for n in range(count)
        ]


def _convolved(x: Floats, layer: Layer, kernel: Floats, bias: Floats) -> Floats:
    """Channels come last in `x`, and in each row of `kernel`."""
    padded = np.pad(x, [*((side, side) for side in layer.padding), (0, 0)])
    spans = [layer.dilation * (n - 1) + 1 for n in layer.kernel]
    windows = sliding_window_view(padded, (*spans, x.shape[2]))[:, :, 0]
    windows = windows[:: layer.stride, :: layer.stride, :: layer.dilation, :: layer.dilation]
    height, width = windows.shape[:2]
    result = np.empty((height, width, layer.channels), np.float32)
    step = max(1, _PLACES_AT_ONCE // width)
    for top in range(0, height, step):
        inputs = windows[top : top + step].reshape(-1, kernel.shape[1])
        # A browser's NumPy has no BLAS, and there einsum is several times as fast as matmul.
        is_in_browser = sys.platform == "emscripten"
        sums = np.einsum("pk,ok->po", inputs, kernel) if is_in_browser else inputs @ kernel.T
        result[top : top + step] = (sums + bias).reshape(-1, width, layer.channels)
    return result
