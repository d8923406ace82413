"""Measure the blind players' strength, and how true their chances are under the main rules.

    python -m benchmarks.player.measure FOLDER [--best 10000] [--quick 50000]

It prints the first table of docs/player.md, and redraws its plot. A larger run in the same FOLDER
builds on a smaller one.
"""

from pathlib import Path

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure

from klondike_solver import Rules
from klondike_solver.cli.batch.plot import COLOURS, STYLE
from klondike_solver.solver.blind.players import PLAYERS, BlindPlayer
from klondike_solver.study.results.intervals import mean_interval
from tools.training.played import CHUNK, Trial, options_parser, play_all

PLOT = Path(__file__).parents[2] / "docs" / "plots" / "calibration.png"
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
    "Draw 3, top card only": (Rules(), {"shows": "top"}),
    "Draw 3, worry-back, any card on a space": (Rules(spaces="any", worry_back=True), {}),
    "Draw 3, 3 passes": (Rules(passes=3), {}),
    "Draw 1, 3 passes": (Rules(draw=1, passes=3), {}),
}


def mean_of(values, form):
    return f"{values.mean():{form}} ± {mean_interval(0, values.std(), len(values)).high:.1f}"


def tenths(lines):
    """For each tenth of the scale: the mean stated chance, and the share won, less luck."""
    tenth = np.minimum(lines["chance"] * 10, 9).astype(int)
    positions = np.bincount(tenth, lines["positions"])
    return [
        np.bincount(tenth, lines[name] * lines["positions"]) / positions
        for name in ("chance", "won_less_luck")
    ]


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
                stated, won = points[title, player]
                axes.plot(100 * stated, 100 * (won - stated), "o-", color=colour, label=title)
            axes.set(title=player, xlabel="Stated chance, %", xlim=(0, 100))
        figure.axes[0].set_ylabel("Share won less stated chance, points")
        figure.axes[1].legend(loc="lower left")
        figure.savefig(PLOT)


def main():
    parser = options_parser(__doc__.splitlines()[0])
    parser.add_argument("--others", type=float, default=1, help="a factor, for the lesser rows")
    options, points = parser.parse_args(), {}
    print("| Game | Player | Games | Result | Stated | Its wins: points in moves | Time |")
    print("|---|---|--:|--:|--:|--:|--:|")
    rows = {title: (rules, {}) for title, rules in HEADLINE.items()} | OTHERS
    for title, (rules, manner) in rows.items():
        for name in PLAYERS:
            player, is_main = BlindPlayer(name, **manner), title in HEADLINE
            seeds = range(1, int(vars(options)[name] * (1 if is_main else options.others)) + 1)
            # The first games are timed, so they estimate no more than a batch does.
            trials = [
                Trial(rules, player, seed, is_main and seed > CHUNK, with_luck=is_main)
                for seed in seeds
            ]
            games, lines = play_all(trials, options)
            print(
                "|", " | ".join([title, f"`{name}`", *cells(games, rules, player)]), "|", flush=True
            )
            if is_main:
                points[title, name] = tenths(lines)
    for (title, name), (stated, won) in points.items():
        print(f"{title}, {name}, gap in each tenth:", np.round(100 * (won - stated), 1))
    draw_plot(points)


if __name__ == "__main__":
    main()
