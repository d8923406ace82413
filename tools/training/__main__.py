"""Train the blind player's networks further, by self-play, and put them in the package.

    python -m tools.training FOLDER [NETWORK ...] [--scale 1] [--rate 0.25] [--seed 1]

It starts from the package's weights, or with --from-nothing from random ones, and takes one core.
FOLDER keeps the progress, so the same command resumes, to the same result. Decks come from NumPy's
generator, so no numbered deal is ever seen. Afterwards, run `tools.training.calibrate`.
"""

import argparse
import os
import zlib
from itertools import islice
from pathlib import Path
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before NumPy is imported.

import numpy as np

from klondike_solver import Deal
from klondike_solver.engine.exports import NO_PASS_LIMIT
from klondike_solver.engine.memory import Array
from klondike_solver.engine.player import PlayerMemory, score_and_free_recycles
from klondike_solver.solver.blind.networks import WEIGHTS, network_for, read_network, write_network
from klondike_solver.solver.blind.settings import settings_for
from klondike_solver.storage.files import replacing
from tools.training.games import SYLLABUSES, Game, games_for
from tools.training.learner import Learner
from tools.training.self_play import CARDS, EXAMPLE, LESSON, play_games

GAMES_A_STAGE = 25_000
"""A stage depends only on the seed and on what was saved before it."""
GAMES_ALIKE = 5
GAMES_A_ROUND = 250
GAMES_TO_WARM_UP = 8_000
EXAMPLES_TO_START = 1 << 15
POOL = 1 << 18
BATCH = 1024
REUSE = 2
"""How often an example is learnt, on average."""
CONTRAST = 4
_OPENING = Deal.from_seed(1).start


def set_lesson(game: Game, searcher: Array, lesson: Array, random: np.random.Generator) -> None:
    rules, player = game
    opening = _OPENING._replace(score=rules.score_table.deal)
    settings = settings_for(opening, rules, player)
    for name, value in settings.items():
        searcher[name] = value
    searcher["effort"]["sample_breadth"] = network_for(rules, player).best.sample_breadth
    lesson["recycles"] = rules.passes - 1 if rules.passes else NO_PASS_LIMIT
    lesson["score"], lesson["free_recycles"] = score_and_free_recycles(opening, rules, settings)
    lesson["knows_stock"] = random.random() < 0.06
    # A draw and a turn-up are made in either order, so their luck cancels only after both.
    lesson["rival_depth"] = 1 if settings["scouts"] else 2
    lesson["trace"] = 0.6 if settings["scouts"] else 0.7
    has_points, toll = settings["turn_up"] > 0, -settings["recycle"]
    if settings["chance_weight"]:
        lesson["weights"] = 1, 0.2, 0.04 * has_points, 0.04 * has_points, 0.15 * (toll > 0), 0.15
    else:
        lesson["weights"] = 0.3, 1, 0.2 * has_points, 0.2 * has_points, toll / 30, 0.02


def batch_from(pool: Array, made: int, random: np.random.Generator) -> Array:
    """Recent examples in twos: a choice and its rival, or else two choices."""
    picks = made - 2 - random.integers(min(made, POOL) - 4, size=(BATCH // 2, 2))
    picks -= pool["is_rival"][picks % POOL]
    has_rival = pool["is_rival"][(picks[:, 0] + 1) % POOL]
    picks[:, 1] = np.where(has_rival, picks[:, 0] + 1, picks[:, 1])
    return pool.view(f"V{EXAMPLE.itemsize}")[picks.ravel() % POOL].view(EXAMPLE)  # Bytes copy fast.


def take_stage(name: str, learner: Learner, games: range, total: int, rate: float) -> float:
    """Return the share of games that met their target. The rate falls to zero at `total` games."""
    random = np.random.default_rng([*learner.seeds, games.start])
    memory, pool, lesson = PlayerMemory().arrays, np.zeros(POOL, EXAMPLE), np.zeros(1, LESSON)
    arrays, supply = tuple(memory._replace(network=learner.network)), games_for(name, random)
    made = learnt = met = 0
    for played in games[::GAMES_A_ROUND]:
        learner.round_off()
        for game in islice(supply, GAMES_A_ROUND // GAMES_ALIKE):
            set_lesson(game, memory.searcher, lesson, random)
            decks = random.permuted(np.tile(CARDS, (GAMES_ALIKE, 1)), axis=1)
            made, more = play_games(arrays, lesson, decks, pool, made)
            met += more
        share = min(1.005 - played / total, 0.05 + played / GAMES_TO_WARM_UP)
        while learnt < REUSE * (made - EXAMPLES_TO_START):
            learner.learn(batch_from(pool, made, random), CONTRAST, rate * share, random)
            learnt += BATCH
    learner.round_off()
    return met / len(games)


def train(name: str, options: argparse.Namespace) -> None:
    progress, weights = options.folder / f"{name}.npz", options.weights / f"{name}.npz"
    learner, done = Learner(options.seed), 0
    if progress.exists():
        done = learner.load(progress)
    elif not options.from_nothing:
        learner.take_up(read_network(weights))
        learner.seeds[1] = zlib.crc32(learner.network.tobytes())  # So a later run has new games.
    total = int(SYLLABUSES[name].games * options.scale)
    for start in range(done, total, GAMES_A_STAGE):
        games, started = range(start, min(start + GAMES_A_STAGE, total)), process_time()
        met = take_stage(name, learner, games, total, options.rate)
        learner.save(progress, games.stop)
        seconds = process_time() - started
        print(
            f"{name}: {games.stop:,} of {total:,} games, {met:.1%} met, {seconds:.0f} s", flush=True
        )
    learner.round_off()
    with replacing(weights) as stream:
        write_network(learner.network, stream)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("networks", nargs="*", help=f"of {', '.join(SYLLABUSES)}")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the number of games")
    parser.add_argument("--rate", type=float, default=0.25, help="the highest rate of learning")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--from-nothing", action="store_true")
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="the networks' folder")
    options = parser.parse_args()
    if unknown := set(options.networks) - set(SYLLABUSES):
        parser.error(f"there is no network {min(unknown)}")
    for folder in options.folder, options.weights:
        folder.mkdir(parents=True, exist_ok=True)
    for name in options.networks or SYLLABUSES:
        train(name, options)


if __name__ == "__main__":
    main()
