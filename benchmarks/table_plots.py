"""The pictures in docs/results.md."""

from collections.abc import Callable, Sequence
from pathlib import Path

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.table_cells import DRAWS, Finished
from benchmarks.table_checks import BLAKE_AND_GENT, PUBLISHED
from klondike_solver.study.results.statistics import Distribution
from klondike_solver.views.plot import COLOURS, STYLE, draw_spreads
from klondike_solver.views.summary import CEILING, SCORE_UNIT

_BAR_WIDTH = 0.42


def draw_plots(cells: Sequence[Finished], folder: Path) -> None:
    """One for each table that has a finished cell."""
    plots: dict[str, Callable[[Figure, Sequence[Finished]], None]] = {
        "win-rates": _win_rates,
        "pass-limits": _pass_limits,
        "scores": _scores,
    }
    folder.mkdir(parents=True, exist_ok=True)
    for table, draw in plots.items():
        if any(each.cell.table == table for each in cells):
            with style.context(["default", STYLE]):
                figure = Figure(figsize=(9, 4.6), layout="constrained")
                draw(figure, cells)
                figure.supxlabel(CEILING, fontsize="small", color="#555555")
                figure.savefig(folder / f"{table}.png")


def _win_rates(figure: Figure, cells: Sequence[Finished]) -> None:
    axes = figure.subplots()
    for side, label, colour in ((0, "No worry-back", "#9CC7E0"), (1, "Worry-back", COLOURS[1])):
        bars = {
            each.cell.rules.draw: each
            for each in cells
            if each.cell.table == "win-rates" and each.cell.rules.worry_back == side
        }
        _bars(axes, bars, side, label, colour)
    theirs = [each for each in PUBLISHED if (each.source, each.spaces) == (BLAKE_AND_GENT, "kings")]
    places = [each.draw + (each.worry_back - 0.5) * _BAR_WIDTH - 0.12 for each in theirs]
    percents = [each.percent for each in theirs]
    axes.plot(places, percents, ">", color=COLOURS[3], markersize=5, label=BLAKE_AND_GENT)
    axes.set_xticks(DRAWS, [f"Draw {draw}" for draw in DRAWS])
    _finish_rates(axes, "Winnable deals by draw count, with unlimited passes")


def _pass_limits(figure: Figure, cells: Sequence[Finished]) -> None:
    axes = figure.subplots()
    for side, draw in enumerate((1, 3)):
        bars = {
            each.cell.rules.passes or 4: each
            for each in cells
            if each.cell.table in ("win-rates", "pass-limits")
            and (each.cell.rules.draw, each.cell.rules.worry_back) == (draw, False)
        }
        _bars(axes, bars, side, f"Draw {draw}", COLOURS[draw])
    axes.set_xticks(range(1, 5), ["1 pass", "2 passes", "3 passes", "Unlimited"])
    _finish_rates(axes, "Winnable deals by passes through the stock, without worry-back")


def _bars(axes: Axes, cells: dict[int, Finished], side: int, label: str, colour: str) -> None:
    for number, (group, each) in enumerate(cells.items()):
        place = group + (side - 0.5) * _BAR_WIDTH
        rate, low, high = (100 * each.summary[name] for name in ("win_rate", "ci_low", "ci_high"))
        axes.bar(place, rate, _BAR_WIDTH, color=colour, label=None if number else label)
        axes.errorbar(place, rate, [[rate - low], [high - rate]], color="black", capsize=3)
        axes.annotate(f"{rate:.1f}", (place, high), (0, 4), textcoords="offset points", ha="center")


def _finish_rates(axes: Axes, title: str) -> None:
    axes.set_title(title)
    axes.set_ylim(0, 108)
    axes.set_ylabel("Win rate, with 95% interval")
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.legend()


def _scores(figure: Figure, cells: Sequence[Finished]) -> None:
    panels = (
        ("standard", "Standard scoring", "Best score, in points", "wins"),
        ("vegas", "Vegas, with 1 pass or 3", "Best score, in dollars", "deals"),
    )
    for axes, (scoring, title, name, population) in zip(figure.subplots(1, 2), panels, strict=True):
        spreads = {
            each.cell.rules.draw: Distribution(
                {int(score): deals for score, deals in each.summary["scores"].items()},
                each.summary["score_proved"],
            )
            for each in cells
            if each.cell.rules.scoring == scoring and each.summary.get("scores")
        }
        axes.set_title(title)
        if spreads:
            draw_spreads(axes, spreads, SCORE_UNIT, name, population)
