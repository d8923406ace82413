"""Under every rule and target, is the chance stated before the first move true, and is a looser
rule never worse?

    python -m benchmarks.player.grid FOLDER [--best 10000] [--quick 50000]

The games go round a grid of draws, kinds of target, passes and spaces. In each round, the cells
that differ only in passes and spaces share a deal and a target, drawn at random. A *gap* is the
share met, less luck, less the mean stated chance, in points. The status is 1 if a line of the
table, or a cell, has a gap that is surely over 3, or if a looser rule is surely worse.
"""

import sys
from itertools import product

import numpy as np
from scipy.stats import t as student

from klondike_solver import Rules
from klondike_solver.solver.blind.players import PLAYERS, BlindPlayer
from tools.training.games import any_target
from tools.training.played import Trial, options_parser, play_all

FIRST_SEED = 1_000_001
AXES = {
    "Draw": range(1, 8),
    "Target": ("win", "cards", "rank", "home", "score"),
    "Passes": (*range(1, 11), None),
    "Spaces": ("kings", "any"),
}
SHAPE = tuple(map(len, AXES.values()))
TOLERANCE = 3


def trials_of(player, rounds):
    random = np.random.default_rng(0)
    groups = product(range(rounds), AXES["Draw"], AXES["Target"])
    for seed, (_, draw, kind) in enumerate(groups, FIRST_SEED):
        target = any_target(random, kind, "standard")
        for passes, spaces in product(AXES["Passes"], AXES["Spaces"]):
            rules = Rules(draw=draw, passes=passes, spaces=spaces, target=target)
            yield Trial(rules, BlindPlayer(player), seed)


def mean_of(figures):
    """With its standard error and its degrees of freedom. The last two axes share their deals."""
    deals = figures.mean(axis=(-2, -1)).ravel()
    return deals.mean(), deals.std(ddof=1) / np.sqrt(len(deals)), len(deals) - 1


def surely_over(limit, means):
    """How many are, at 95% for all of them together."""
    mean, error, freedom = np.transpose(means)
    return int(np.sum(mean - student.isf(0.025 / len(mean), freedom) * error > limit))


def surely_too_wide(gaps):
    return surely_over(TOLERANCE, [(abs(gap), *rest) for gap, *rest in gaps])


def each_cell(figures):
    return [mean_of(cell[:, None, None]) for cell in figures.reshape(len(figures), -1).T]


def losses_by_loosening(results):
    """For each step to one more pass, or to any card on a space: over all, and cell by cell."""
    steps = [results[..., [n], :] - results[..., [n + 1], :] for n in range(SHAPE[2] - 1)]
    steps.append(results[..., :1] - results[..., 1:])
    return list(map(mean_of, steps)), [mean for step in steps for mean in each_cell(step)]


def main():
    options, faults, table = options_parser(__doc__.splitlines()[0]).parse_args(), 0, {}
    for player in PLAYERS:
        rounds = max(round(vars(options)[player] / np.prod(SHAPE)), 2)
        games = play_all(list(trials_of(player, rounds)), options)[0].reshape(rounds, *SHAPE)
        results = 100 * games["won_less_luck"]
        gaps, lines = results - 100 * games["chance"], []
        for axis, (title, values) in enumerate(AXES.items(), 1):
            for place, value in enumerate(values):
                lines.append(mean_of(gaps.take([place], axis)))
                met, (gap, error, _) = games["won"].take(place, axis).mean(), lines[-1]
                cell = f"{met:.1%} | {gap:+.1f} ± {1.96 * error:.1f}"
                table.setdefault(f"{title}: {value or 'unlimited'}", []).append(cell)
        cells, (steps, cell_steps) = each_cell(gaps), losses_by_loosening(results)
        # What is left of the luck adds its variance to the square of each cell's gap.
        square = np.mean([gap**2 - error**2 for gap, error, _ in cells])
        wide, worse = surely_too_wide(cells), surely_over(0, steps) + surely_over(0, cell_steps)
        print(
            f"{player}: {games.size:,} games. The root mean square of the cells' gaps, less "
            f"sampling error, is {np.sqrt(max(square, 0)):.1f}, and {wide} are surely over "
            f"{TOLERANCE}. {worse} looser rules are surely worse. The gains from each further "
            f"pass, and from any card on a space: {[round(-float(loss), 1) for loss, *_ in steps]}"
        )
        faults += wide + worse + surely_too_wide(lines)
    print("| Games with | " + " | ".join(f"`{player}` met | Gap" for player in PLAYERS) + " |")
    print("|---" + "|--:" * 2 * len(PLAYERS) + "|")
    for title, cells in table.items():
        print("|", " | ".join([title, *cells]), "|")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
