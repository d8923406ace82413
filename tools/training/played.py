"""Blind games on numbered deals, kept in a folder so that a long run resumes."""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from time import process_time
from typing import Any, NamedTuple

import numpy as np

from klondike_solver import Deal, Rules
from klondike_solver.engine.engine import borrowed_engine
from klondike_solver.engine.exports import SEARCHER
from klondike_solver.engine.memory import Array
from klondike_solver.engine.packing import INDEX_OF
from klondike_solver.game.moves import COLUMNS
from klondike_solver.game.position import STOCK_SIZE
from klondike_solver.game.referee import Table
from klondike_solver.game.view import Moment, View
from klondike_solver.solver.blind.game import lines_played
from klondike_solver.solver.blind.networks import blind_search
from klondike_solver.solver.blind.players import BlindPlayer
from klondike_solver.solver.blind.settings import scouts
from klondike_solver.storage.files import replacing
from klondike_solver.study.players.fingerprints import of_our_player
from tools.training.luck import is_scouting, luck_of

CHUNK = 100
_MOST_LINES = 100
_STRIDE = 4
"""Estimates are slow, and neighbouring ones say much the same, so one in so many is made."""
_SAMPLES_OF_LUCK = {"quick": 5, "best": 16}
_MADE_FROM = ("circumstances", "uncorrected")
GAME = np.dtype(
    [
        ("won", bool),
        ("score", int),
        ("moves", int),
        ("chance", float),  # As stated before the first move.
        ("expected_score", float),
        ("won_less_luck", float),
        ("seconds", float),  # NaN if more than that was estimated.
    ]
)
LINE = np.dtype(
    [
        ("chance", float),
        *[(name, SEARCHER[name]) for name in _MADE_FROM],
        ("positions", int),  # How many have these estimates.
        ("weight", float),  # A game's first line counts for as much as all its others.
        ("won_less_luck", float),
        ("score_less_luck", float),  # NaN unless the player states a score.
    ]
)


class Trial(NamedTuple):
    """A game to be played. With `with_lines`, estimates from all through it are kept."""

    rules: Rules
    player: BlindPlayer
    seed: int
    with_lines: bool = False
    buried: int = 0
    """How many of its face-down cards the player has seen."""
    with_luck: bool = True


def _first_view(deal: Deal, trial: Trial) -> View:
    start = deal.position(trial.rules)
    unseen = Random(trial.seed).sample(start.face_down_cards, 21 - trial.buried)
    return Moment(start, frozenset([*unseen, *start.stock])).view(trial.rules)


def _play(trial: Trial) -> tuple[tuple[Any, ...], list[tuple[Any, ...]]]:
    """An estimate of an unseen stock is slow, so the first stands for all the draws that scout."""
    rules, player, seed, with_lines, _, with_luck = trial
    scouting = -(-STOCK_SIZE // rules.draw) if scouts(rules, player) else 1
    valued = {0, *range(scouting + seed % _STRIDE, _MOST_LINES if with_lines else 0, _STRIDE)}
    started, deal = process_time(), Deal.from_seed(seed)
    table, talon = Table(deal.position(rules), rules), [INDEX_OF[card] for card in deal.start.stock]
    plans, seen, luck, was_scouting = [], [], np.zeros(2), False
    with borrowed_engine() as engine:
        search = blind_search(engine, _first_view(deal, trial), player)
        for number, (plan, moves) in enumerate(lines_played(table, search, player, valued=valued)):
            paused, arrays = process_time(), engine.player_memory.arrays
            plans.append(plan)
            if number in valued and plan.goes_on:
                made_from = [arrays.searcher[name][0].copy() for name in _MADE_FROM]
                positions = _STRIDE * len(moves) if number else max(scouting, len(moves))
                seen.append((plan.chance, *made_from, positions, luck.copy()))
            # The luck of the first draw that scouts is that of the whole stock.
            if with_luck and plan.goes_on and not (was_scouting and is_scouting(tuple(arrays))):
                source, was_scouting = moves[-1].source, is_scouting(tuple(arrays))
                turned = table.face_up[source][-1:] if source in COLUMNS else []
                cards = np.array([*talon, *(INDEX_OF[card] for card in turned), 0])
                luck += luck_of(tuple(arrays), cards, _SAMPLES_OF_LUCK[player.name], seed)
            started += process_time() - paused
    seconds, end = process_time() - started, table.position()
    won = rules.aim.is_met(end)
    result = np.array([won, end.score if player.states_score(rules) else np.nan]) - luck
    lines = [
        (*line, 1 / (len(seen) - 1) if number else 1, *(result + before))
        for number, (*line, before) in enumerate(seen if with_lines else [])
    ]
    game = won, end.score, end.move_count, plans[0].chance, plans[0].score, result[0]
    return (*game, np.nan if with_lines else seconds), lines


def _play_chunk(file: Path, trials: Sequence[Trial]) -> None:
    played = list(map(_play, trials))
    games = np.array([game for game, _ in played], GAME)
    lines = np.array([line for _, its_lines in played for line in its_lines], LINE)
    with replacing(file) as stream:
        np.savez_compressed(stream, games=games, lines=lines)


@cache
def _pool(jobs: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(jobs)


def play_all(
    trials: Sequence[Trial],
    options: argparse.Namespace,
    fingerprint: Callable[[BlindPlayer, Rules], str] = of_our_player,
) -> tuple[Array, Array]:
    """The games, and their lines. A file is named for all that its games depend on."""
    chunks, jobs = {}, []
    for start in range(0, len(trials), CHUNK):
        chunk = trials[start : start + CHUNK]
        players = [fingerprint(trial.player, trial.rules) for trial in chunk]
        name = sha256(repr((chunk, players)).encode()).hexdigest()[:20]
        chunks[options.folder / f"{name}.npz"] = chunk
    for file, chunk in chunks.items():
        if not file.exists():
            jobs.append(_pool(options.jobs).submit(_play_chunk, file, chunk))
    for job in jobs:
        job.result()
    saved = [dict(np.load(file)) for file in chunks]
    games, lines = (np.concatenate([each[part] for each in saved]) for part in ("games", "lines"))
    return games, lines


def options_parser(description: str | None) -> argparse.ArgumentParser:
    def folder(name: str) -> Path:
        Path(name).mkdir(parents=True, exist_ok=True)
        return Path(name)

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=folder, help="keeps the games, so that the command resumes")
    parser.add_argument("--best", type=int, default=10_000, help="its games for each figure")
    parser.add_argument("--quick", type=int, default=50_000, help="likewise")
    parser.add_argument("--jobs", type=int, default=1)
    return parser
