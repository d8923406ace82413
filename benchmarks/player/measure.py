"""Measure the blind players' strength, and how true their chances are under the main rules.

    python -m benchmarks.player.measure FOLDER [--best 10000] [--quick 50000]

It prints the first table of docs/development/player.md, and redraws its plot. A larger run in the
same FOLDER builds on a smaller one.
"""

from itertools import product
from pathlib import Path

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure

from klondike_solver import Rules
from klondike_solver.cli.batch.plot import COLOURS, STYLE
from klondike_solver.solver.blind.players import PLAYERS, BlindPlayer
from klondike_solver.study.results.intervals import mean_interval
from tools.training.played import Trial, options_parser, play_all

PLOT = Path(__file__).parents[2] / "docs" / "plots" / "calibration.png"
RUNS = 50
HEADLINE = {
    "Draw 3, worry-back": Rules(worry_back=True),
    "Draw 1, worry-back": Rules(draw=1, worry_back=True),
    "Vegas, draw 3": Rules.vegas(),
    "Vegas, draw 1": Rules.vegas(draw=1),
}
OTHERS = {
    "Draw 3": (Rules(), {}),
    "Draw 1": (Rules(draw=1), {}),
    "Draw 3, for score": (Rules(), {"play_for": "score"}),
    "Draw 1, Windows, worry-back, for score": (
        Rules(draw=1, scoring="windows", worry_back=True),
        {"play_for": "score"},
    ),
    "Draw 3, `score:600`": (Rules(target="score:600"), {}),
    "Draw 1, Windows, `score:500`": (Rules(draw=1, scoring="windows", target="score:500"), {}),
    "Draw 3, `rank:Ax4`": (Rules(target="rank:Ax4"), {}),
}
LESSER = {
    "Draw 3, top card only": (Rules(), {"shows": "top"}),
    "Draw 3, worry-back, any card on a space": (Rules(spaces="any", worry_back=True), {}),
    "Draw 3, 3 passes": (Rules(passes=3), {}),
    "Draw 1, 3 passes": (Rules(draw=1, passes=3), {}),
}
"""These get a tenth of the games."""
ROWS = {title: (rules, {}) for title, rules in HEADLINE.items()} | OTHERS | LESSER


def trials_of(title, name, games):
    """Half of the headline's games keep their estimates. The rest are timed, so they estimate no
    more than a batch does."""
    rules, manner = ROWS[title]
    for seed in range(1, (games // 10 if title in LESSER else games) + 1):
        with_lines = title in HEADLINE and seed <= games // 2
        yield Trial(rules, BlindPlayer(name, **manner), seed, with_lines, with_luck=with_lines)


def mean_of(values, form):
    return f"{values.mean():{form}} ± {mean_interval(0, values.std(), len(values)).high:.1f}"


def tenths(lines):
    """For each tenth of the scale: the mean stated chance, the share won less luck less that, and
    its 95% margin. A game's lines share one outcome, so the margin comes from runs of games."""

    def sums(part, figures):
        tenth = np.minimum(part["chance"] * 10, 9).astype(int)
        return np.bincount(tenth, figures * part["positions"], 10)

    runs = np.array_split(lines, RUNS)
    sizes = np.array([sums(run, 1) for run in runs])
    gaps = np.array([sums(run, run["won_less_luck"] - run["chance"]) for run in runs])
    size = sizes.sum(axis=0)
    gap = gaps.sum(axis=0) / size
    margin = 2 * np.sqrt(RUNS) * (gaps - gap * sizes).std(axis=0, ddof=1) / size
    return 100 * np.array([sums(lines, lines["chance"]) / size, gap, margin])


def cells(games, rules, player):
    wins, is_money = games[games["won"]], rules.system.is_money
    if player.purpose(rules) == "score":
        form, unit = ("+.1f", "dollars") if is_money else (".1f", "points")
        result = f"{mean_of(games['score'], form)} {unit}"
        stated = f"{games['expected_score'].mean():{form}}"
    else:
        result, stated = f"{mean_of(games['won'] * 100, '.1f')}%", f"{games['chance'].mean():.1%}"
    has_wins = rules.target == "win" and not is_money
    wins = f"{wins['score'].mean():.0f} in {wins['moves'].mean():.0f}" if has_wins else ""
    return f"{len(games):,}", result, stated, wins, f"{1000 * np.nanmean(games['seconds']):.1f} ms"


def draw_plot(points):
    with style.context(["default", STYLE]):
        figure = Figure(figsize=(9, 4.6), layout="constrained")
        for axes, player in zip(figure.subplots(1, 2, sharey=True), PLAYERS, strict=True):
            axes.axhspan(-3, 3, color="#EEEEEE")
            axes.axhline(0, color="#555555", linewidth=0.8)
            for title, colour in zip(HEADLINE, COLOURS.values(), strict=False):
                axes.errorbar(
                    *points[title, player], fmt="o-", elinewidth=0.6, color=colour, label=title
                )
            axes.set(title=player, xlabel="Stated chance, %", xlim=(0, 100))
        figure.axes[0].set_ylabel("Share won less stated chance, points")
        figure.axes[1].legend(loc="lower left")
        figure.savefig(PLOT)


def main():
    options, points = options_parser(__doc__.splitlines()[0]).parse_args(), {}
    print("| Game | Player | Games | Result | Stated | Its wins: points in moves | Time |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for title, name in product(ROWS, PLAYERS):
        trials = [*trials_of(title, name, vars(options)[name])]
        games, lines = play_all(trials, options)
        row = [title, f"`{name}`", *cells(games, trials[0].rules, trials[0].player)]
        print("|", " | ".join(row), "|", flush=True)
        if title in HEADLINE:
            points[title, name] = tenths(lines)
    for (title, name), (_, gaps, margins) in points.items():
        each = ", ".join(map("{:+.1f} ± {:.1f}".format, gaps, margins))
        print(f"{title}, {name}, gap in each tenth: {each}")
    draw_plot(points)


if __name__ == "__main__":
    main()
