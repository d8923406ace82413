"""Trains the networks that read screenshots: python -m tools.pictures FOLDER

It installs its decks and fonts in FOLDER, and keeps a checkpoint there after each round. The same
command goes on from that checkpoint. At the end it writes the package's weights.
"""

import argparse
import shutil
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch

from klondike_solver.formats.pictures import designs

from .chance import Chance
from .install import install
from .learning import Learner, Network, finder_losses, reader_losses
from .lessons import lesson
from .materials import Materials

_SCENES = 360  # In a round.
_ROUNDS = 60
_SHIPPED = Path(designs.__file__).with_name("pictures.npz")


def _pace(finished: int, rounds: int) -> float:
    """The share of the full learning rate: a short rise, and a long fall."""
    return min((finished + 1) / 2, 1, (rounds - finished) / (0.7 * rounds))


def _networks(start: Path | None, chance: Chance, materials: Materials) -> tuple[Network, Network]:
    finder = Network(designs.FINDER, designs.FINDER_OUTPUTS, designs.HEAD + 1)
    reader = Network(designs.READER, designs.READER_OUTPUTS, designs.BACK_EDGE.stop)
    if start:
        lessons = [lesson(chance, materials) for _ in range(48)]
        arrays = dict(np.load(start))
        finder.take_up(arrays, "finder", np.stack([views[0].pixels for views, _ in lessons]))
        strips = [chance.choice(strips).pixels for _, strips in lessons]
        reader.take_up(arrays, "reader", np.concatenate(strips)[None])
    return finder, reader


def train(folder: Path, seed: int, rounds: int, start: Path | None) -> Path:
    install(folder / "materials")
    materials = Materials.installed_in(folder / "materials")
    torch.set_num_threads(1)  # With more, sums are not added in the same order each time.
    torch.manual_seed(seed)
    finder, reader = map(Learner, _networks(start, Chance(seed), materials))
    parts = [*finder.parts, *reader.parts]
    checkpoint, weights = folder / f"seed-{seed}.pt", folder / f"seed-{seed}.npz"
    finished = 0
    if checkpoint.exists():
        finished, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    while finished < rounds:
        started = time.process_time()
        chance = Chance(f"{seed} {finished}")
        lessons = [lesson(chance, materials) for _ in range(_SCENES)]
        views = [view for each, _ in lessons for view in each]
        strips = [strip for _, each in lessons for strip in each]
        chance.shuffle(views)
        chance.shuffle(strips)
        seen = defaultdict(list)
        for learner, batches in (
            (finder, finder_losses(finder.network, views)),
            (reader, reader_losses(reader.network, strips)),
        ):
            for losses in batches:
                learner.learn(losses, _pace(finished, rounds))
                for name, loss in losses.items():
                    seen[name].append(loss.item())
        finished += 1
        arrays: dict[str, Any] = finder.average.arrays("finder") | reader.average.arrays("reader")
        np.savez_compressed(weights, **arrays)
        torch.save((finished, [part.state_dict() for part in parts]), folder / "unfinished.pt")
        (folder / "unfinished.pt").replace(checkpoint)
        report = "  ".join(f"{name} {fmean(values):.3f}" for name, values in seen.items())
        print(f"{finished}/{rounds}  {time.process_time() - started:.0f} s  {report}", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=_ROUNDS)
    parser.add_argument("--output", type=Path, default=_SHIPPED)
    parser.add_argument(
        "--start", type=Path, help="Weights to go on from, in place of random ones."
    )
    options = parser.parse_args()
    trained = train(options.folder, options.seed, options.rounds, options.start)
    shutil.copyfile(trained, options.output)
