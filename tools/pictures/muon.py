"""The Muon optimiser. PyTorch's own works in bfloat16, which is slow on most processors."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_DECAY = 0.04
_POLYNOMIAL = (3.4445, -4.775, 2.0315)  # Five rounds of it bring singular values near to 1.


class Muon(torch.optim.Optimizer):  # type: ignore[misc]  # PyTorch is not installed for the checks.
    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            mean.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonal(matrix.grad.lerp(mean, _MOMENTUM))
            size = 0.2 * max(matrix.shape) ** 0.5  # That of AdamW's steps, so one rate suits both.
            matrix.data.mul_(1 - rate * _DECAY).sub_(direction, alpha=rate * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """By Newton-Schulz iteration, which is quickest with no more rows than columns."""
    a, b, c = _POLYNOMIAL
    x = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        square = x @ x.T
        x = a * x + (b * square + c * square @ square) @ x
    return x
