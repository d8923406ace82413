"""Fit the curves that turn each network's estimates into what each player really achieves.

    python -m tools.training.calibrate FOLDER [NETWORK ...] [--best 10000] [--quick 50000]

It writes them into the package's networks. The games are like those of training, on seeds of their
own. `kernel/blind/calibration.py` says what a curve is.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import count, islice

import numpy as np
from scipy import sparse

from klondike_solver.engine.memory import Array
from klondike_solver.kernel.blind import calibration as layout
from klondike_solver.kernel.blind.goal import ONE, POINT
from klondike_solver.solver.blind.networks import STRENGTHS, WEIGHTS, load_network, write_network
from klondike_solver.solver.blind.players import PlayerName
from klondike_solver.storage.files import replacing
from tools.training.games import SYLLABUSES, games_for
from tools.training.played import Trial, options_parser, play_all

FIRST_SEED = 10_000_001
TERMS = layout.STARTS[-1]
_ONE_WITH_BURIED_CARDS_IN = 25
_NOISE = 0.25
"""The variance of a result less its luck, as a share of that of a result."""
_SPREADS = np.repeat([0.1, 0.2, 0.3] + [0.05] * (layout.CIRCUMSTANCES - 3), np.diff(layout.STARTS))
"""How far each term's lift is expected to be from 0, before any game is seen."""


def fitted(lines: Array, shares: Array, outcomes: Array, start: Array) -> Array:
    """A curve, by least squares. Terms that few games bear on stay near those of `start`."""
    shares = np.clip(shares, 0, 1)
    spread, parts = shares * (1 - shares), np.ones(lines["circumstances"].shape)
    parts[:, layout.STEADY :] = lines["uncorrected"]["weight"][:, None] / layout.FULL_WEIGHT
    rows = np.arange(len(lines)).repeat(layout.CIRCUMSTANCES)
    places = rows, lines["circumstances"].ravel()
    terms = sparse.csr_array((parts.ravel(), places), shape=(len(lines), TERMS))
    roots = np.sqrt(lines["weight"] / (_NOISE * (spread + 0.02)))
    lifts = terms * (spread * roots)[:, None]
    design = sparse.hstack([lifts, lifts * (1 - 2 * shares)[:, None]]).tocsr()
    prior = start.T.ravel() / 1000
    errors = (outcomes - shares) * roots - design @ prior
    normal = (design.T @ design).toarray() + np.diag(np.tile(_SPREADS, 2) ** -2)
    change = np.linalg.solve(normal, design.T @ errors)
    return np.rint(1000 * (prior + change)).reshape(2, TERMS).T


def curves_of(lines: Array, start: Array) -> list[Array]:
    scored = lines[~np.isnan(lines["score_less_luck"])]
    before = scored["uncorrected"]
    gains = (scored["score_less_luck"] - before["score"]) * POINT / before["room"]
    chances, shares = lines["uncorrected"]["chance"] / ONE, before["share"] / ONE
    return [
        fitted(lines, chances, lines["won_less_luck"], start[layout.CHANCE_CURVE]),
        fitted(scored, shares, gains, start[layout.SCORE_CURVE]),
    ]


def trials_of(name: str, strength: PlayerName) -> Iterator[Trial]:
    random = np.random.default_rng(0)
    for (rules, player), seed in zip(games_for(name, random), count(FIRST_SEED)):
        buried = 0 if seed % _ONE_WITH_BURIED_CARDS_IN else int(random.integers(1, 20))
        yield Trial(rules, replace(player, name=strength), seed, True, buried)


def calibrate(name: str, options: argparse.Namespace) -> None:
    """`best` has fewer games, so its curves start from those of `quick`."""
    network = load_network(name).copy()
    network["curves"] = 0  # They change no game, so a run that has written some still resumes.
    fingerprint, curves = sha256(network.tobytes()).hexdigest(), network["curves"][0, 0].copy()
    for strength in "quick", "best":
        trials = [*islice(trials_of(name, strength), vars(options)[strength])]
        lines = play_all(trials, options, lambda *_: fingerprint)[1]
        curves = network["curves"][0, STRENGTHS[strength]] = np.array(curves_of(lines, curves))
        gap = np.mean(lines["won_less_luck"] - lines["uncorrected"]["chance"] / ONE)
        print(f"{name}, {strength}: the mean gap was {100 * gap:+.1f} points", flush=True)
    with replacing(WEIGHTS / f"{name}.npz") as stream:
        write_network(network, stream)


def main() -> None:
    parser = options_parser(__doc__.splitlines()[0])
    parser.add_argument("networks", nargs="*", help=f"of {', '.join(SYLLABUSES)}")
    options = parser.parse_args()
    for name in options.networks or SYLLABUSES:
        calibrate(name, options)


if __name__ == "__main__":
    main()
