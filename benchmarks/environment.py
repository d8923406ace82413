"""Steps a second of the Gymnasium environments on one core, beside an earlier release's.

    python -m benchmarks.environment [CHECKOUT] [--games 1024]

CHECKOUT is a folder with the earlier source. Each action is a random legal one. The time is the
processor's, and counts the steps and the resets, but not the choice of actions.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np

NAME = "klondike_solver.gym:Klondike-v0"
ROOT = Path(__file__).parents[1]


def steps_a_second(games: int, rounds: int) -> float:
    envs, dice = gymnasium.make_vec(NAME, games), np.random.default_rng(1)
    _, infos = envs.reset(seed=1)
    seconds = 0.0
    for _ in range(rounds):
        masks = infos["action_mask"]
        actions = (dice.integers(1, 128, masks.shape, np.int8) * masks).argmax(axis=1)
        started = time.process_time()
        *_, infos = envs.step(actions)
        seconds += time.process_time() - started
    return games * rounds / seconds


def plain_steps_a_second(steps: int = 10_000) -> float:
    env, dice = gymnasium.make(NAME), np.random.default_rng(1)
    _, info = env.reset(seed=1)
    seconds = 0.0
    for _ in range(steps):
        action = dice.choice(np.flatnonzero(info["action_mask"]))
        started = time.process_time()
        *_, is_over, is_cut_short, info = env.step(action)
        if is_over or is_cut_short:
            _, info = env.reset()
        seconds += time.process_time() - started
    return steps / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, nargs="?", default=ROOT)
    parser.add_argument("--games", type=int, default=1024)
    parser.add_argument("--plain", action="store_true", help="print only the plain one's figure")
    arguments = parser.parse_args()
    if arguments.plain:
        print(plain_steps_a_second())
        return
    settings = os.environ | {"PYTHONPATH": str(arguments.checkout), "PYTHONDONTWRITEBYTECODE": "1"}
    plain = float(
        subprocess.check_output([sys.executable, "-P", __file__, "--plain"], env=settings)
    )
    vector = steps_a_second(arguments.games, 2100)
    print(f"Plain, in {arguments.checkout}: {plain:,.0f} steps a second")
    print(f"Vector, {arguments.games:,} games: {vector:,.0f}, or {vector / plain:.0f} times that")


if __name__ == "__main__":
    main()
