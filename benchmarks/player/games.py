"""Blind games on numbered deals, kept in a folder so that a long run resumes."""

import re

import numpy as np

from klondike_solver import Deal
from klondike_solver.game.position import STOCK_SIZE
from klondike_solver.game.referee import Table
from klondike_solver.game.rules import describe_rules
from klondike_solver.solver.blind.game import lines_played

CHUNK = 500
_EVERY_LINE = 100
GAME = np.dtype([("won", bool), ("score", np.int16)])
LINE = np.dtype(
    [
        ("chance", float),  # The estimates, uncalibrated.
        ("cards_home", float),
        ("moves", np.int16),  # The positions that have these estimates.
        ("won", bool),
        ("final_cards_home", np.int8),
    ]
)


def play(rules, player, seed, *, with_lines):
    """The game, and those of its lines that end with a card showing.

    An estimate of an unseen stock is slow, so of the draws that scout it, one stands for all.
    """
    scouting = 0 if rules.passes else -(-STOCK_SIZE // rules.draw)
    valued = {seed % max(scouting, 1), *range(scouting, _EVERY_LINE)} if with_lines else set()
    deal = Deal.from_seed(seed)
    table = Table(deal.position(rules), rules)
    lines = list(lines_played(table, deal, player, valued=valued))
    end = table.position()
    outcome = end.is_won, sum(end.foundations)
    return (end.is_won, end.score), [
        (
            thought.chance,
            thought.cards_home,
            scouting if number < scouting else len(moves),
            *outcome,
        )
        for number, (thought, moves) in enumerate(lines)
        if number in valued and thought.goes_on
    ]


def games_of(folder, rules, player, seeds, games_with_lines):
    """The games of a range of seeds, and the lines of its first few."""
    name, games, lines = re.sub(r"\W+", "-", f"{player} {describe_rules(rules)}"), [], []
    for start in range(0, len(seeds), CHUNK):
        file = folder / f"{name}-{seeds[start]}.npz"
        if not file.exists():
            played = [
                play(rules, player, seed, with_lines=start < games_with_lines)
                for seed in seeds[start : start + CHUNK]
            ]
            np.savez(
                draft := file.with_suffix(".draft.npz"),
                games=np.array([game for game, _ in played], GAME),
                lines=np.array([line for _, its_lines in played for line in its_lines], LINE),
            )
            draft.replace(file)
        with np.load(file) as chunk:
            games.append(chunk["games"])
            lines.append(chunk["lines"])
    return np.concatenate(games), np.concatenate(lines)
