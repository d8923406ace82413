"""The networks in PyTorch: their losses, a step of learning, and the weights that are shipped."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from klondike_solver.formats.pictures import designs
from klondike_solver.formats.pictures.designs import CELL, STRIP_WIDTH, Layer

from .lessons import Strip, View
from .muon import Muon

_RIBBON = 6144  # Rows in one of the reader's batches.
_VIEWS = 8  # In one of the finder's.
_RATE = 3.2e-3
_AVERAGED_STEPS = 100
_USUAL_WEIGHT = 0.1  # The size at which steps and decay balance.
_PARTS = ("kernel", "scale", "bias")
Losses = dict[str, Tensor]


class Network(nn.Module):  # type: ignore[misc]  # PyTorch is not installed for the checks.
    def __init__(self, layers: Sequence[Layer], outputs: int, chances: int) -> None:
        """The first `chances` outputs are of rare things, and start low."""
        super().__init__()
        self.layers = layers
        self.inputs = [3, *(layer.channels for layer in layers)]
        # Each kernel is kept as a matrix, which is what the optimiser works on.
        self.kernels = nn.ParameterList(
            nn.init.kaiming_uniform_(torch.empty(layer.channels, n * int(np.prod(layer.kernel))), 2)
            for layer, n in zip(layers, self.inputs, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.channels) for layer in layers)
        self.head = nn.Linear(self.inputs[-1], outputs)
        with torch.no_grad():
            self.head.weight *= 0.2
            self.head.bias[:chances] = -4.5

    def forward(self, pixels: NDArray[np.uint8]) -> Tensor:
        """Both are by picture, row, column and channel."""
        x = (torch.from_numpy(pixels).float() / 128 - 1).permute(0, 3, 1, 2)
        for layer, kernel, norm in zip(self.layers, self.kernels, self.norms, strict=True):
            weights = kernel.view(layer.channels, *layer.kernel, -1).permute(0, 3, 1, 2)
            y = functional.conv2d(x, weights, None, layer.stride, layer.padding, layer.dilation)
            y = norm(y).relu_()
            x = x + y if x.shape == y.shape else y
        return self.head(x.permute(0, 2, 3, 1))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """Each norm is folded into its kernel, which becomes bytes with a scale for each row."""
        folded = []
        for kernel, norm in zip(self.kernels, self.norms, strict=True):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            folded.append((kernel * gain[:, None], norm.bias - norm.running_mean * gain))
        arrays: dict[str, NDArray[Any]] = {}
        for number, (kernel, bias) in enumerate([*folded, (self.head.weight, self.head.bias)]):
            scale = kernel.abs().amax(1).clamp(min=1e-12) / 127
            steps = (kernel / scale[:, None]).round().char()
            for part, x in zip(_PARTS, (steps, scale, bias), strict=True):
                arrays[f"{name}.{number}.{part}"] = x.detach().numpy()
        return arrays

    def take_up(
        self, arrays: Mapping[str, NDArray[Any]], name: str, pixels: NDArray[np.uint8]
    ) -> None:
        """The reverse of `arrays`. The norms are set so as to change nothing for these pixels."""
        *layers, head = (
            [torch.from_numpy(arrays[f"{name}.{n}.{part}"]).float() for part in _PARTS]
            for n in range(len(self.layers) + 1)
        )
        self.head.weight.data, self.head.bias.data = head[0] * head[1][:, None], head[2]
        for kernel, norm, (steps, scale, bias) in zip(
            self.kernels, self.norms, layers, strict=True
        ):
            shrinking = _USUAL_WEIGHT / steps.square().mean(1).sqrt().clamp(min=1)
            kernel.data = steps * shrinking[:, None]
            with norm.register_forward_pre_hook(partial(_fit, scale / shrinking, bias)):
                self(pixels)


def _fit(gain: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    variance, mean = torch.var_mean(inputs[0].detach(), (0, 2, 3))
    norm.weight.data, norm.bias.data = gain * (variance + norm.eps).sqrt(), bias + gain * mean


class Learner:
    def __init__(self, network: Network) -> None:
        self.network, self.average = network, copy.deepcopy(network)
        others = [*network.norms.parameters(), *network.head.parameters()]
        self._optimisers = [Muon(network.kernels), torch.optim.AdamW(others, weight_decay=0)]
        self.parts = [self.network, self.average, *self._optimisers]
        """All that a checkpoint must hold."""

    def learn(self, losses: Losses, pace: float) -> None:
        torch.stack([*losses.values()]).sum().backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 5)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * pace
            optimiser.step()
            optimiser.zero_grad()
        present = self.network.state_dict()
        for name, mean in self.average.state_dict().items():
            if mean.is_floating_point():
                mean.lerp_(present[name], 1 / _AVERAGED_STEPS)


def finder_losses(network: Network, views: Sequence[View]) -> Iterator[Losses]:
    for start in range(0, len(views) - _VIEWS + 1, _VIEWS):
        pixels, right = map(np.stack, zip(*views[start : start + _VIEWS], strict=True))
        given, answers = network(pixels), torch.from_numpy(right)
        marks = designs.HEAD + 1
        cards = answers[..., : designs.HEAD].sum(-1)
        faces = answers[..., designs.FACE]
        in_fans = faces * (answers[..., designs.FAN_STEP] != 0)
        off = (given - answers).abs()
        fanned = -(given[..., designs.FANNED].log_softmax(-1) * answers[..., designs.FANNED]).sum(
            -1
        )
        sums = {
            "piles": _surprise(given[..., :marks], answers[..., :marks]),
            "size": 5
            * (cards * (off[..., designs.LOG_WIDTH] + off[..., designs.LOG_HEIGHT])).sum(),
            "fan": 2 * (faces * fanned).sum() + 10 * (in_fans * off[..., designs.FAN_STEP]).sum(),
        }
        yield {name: total / (10 * _VIEWS) for name, total in sums.items()}


def reader_losses(network: Network, strips: Sequence[Strip]) -> Iterator[Losses]:
    for ribbon in _ribbons(strips):
        given = network(ribbon.pixels[None])[0, :, 0]
        edges = torch.stack(
            [given[:, at].flatten() for at in (designs.FACE_EDGE, designs.BACK_EDGE)]
        )
        right = torch.from_numpy(ribbon.edges).T
        # An edge's exact row may be unclear, but a few rows together must add up to one edge.
        miscount = 7 * functional.avg_pool1d(edges.sigmoid() - right, 7, 1)
        rows, ranks, suits = map(torch.tensor, zip(*ribbon.cards, strict=True))
        place = rows.float() / CELL - 0.5
        cell = place.long()
        named = torch.lerp(given[cell], given[cell + 1], (place - cell).clamp(min=0)[:, None])
        yield {
            "edges": 0.5 * _surprise(edges, right) / len(rows),
            "count": 0.15 * miscount.square().sum() / len(rows),
            "rank": functional.cross_entropy(named[:, designs.RANK], ranks, label_smoothing=0.002),
            "suit": functional.cross_entropy(named[:, designs.SUIT], suits, label_smoothing=0.002),
        }


def _surprise(logits: Tensor, chances: Tensor) -> Tensor:
    """Cross-entropy, less what even a perfect answer would have."""
    least = functional.binary_cross_entropy(chances, chances, reduction="sum")
    return functional.binary_cross_entropy_with_logits(logits, chances, reduction="sum") - least


def _ribbons(strips: Sequence[Strip]) -> Iterator[Strip]:
    """Strips end to end, cut into equal lengths."""
    pixels = np.concatenate([strip.pixels for strip in strips]).reshape(-1, STRIP_WIDTH, 3)
    edges = np.concatenate([strip.edges for strip in strips])
    starts = np.cumsum([0, *(len(strip.edges) for strip in strips)]).tolist()
    cards = [
        (start + row, rank, suit)
        for start, strip in zip(starts, strips, strict=False)
        for row, rank, suit in strip.cards
    ]
    for top in range(0, len(edges) - _RIBBON + 1, _RIBBON):
        within = [(row - top, r, s) for row, r, s in cards if top <= row < top + _RIBBON - 3 * CELL]
        yield Strip(pixels[top : top + _RIBBON], edges[top : top + _RIBBON], within)
