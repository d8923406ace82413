"""The files in data/. Every row names the seeds, version and command that made it."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.table_cells import DRAWS, Finished
from benchmarks.table_checks import beside_perfect_play, beside_published
from klondike_solver.study.results.columns import cell as cell_text
from klondike_solver.study.results.statistics import Pairing

Row = Mapping[str, object]

# No cell looks for the fewest moves, so the lengths of its lines say nothing about the game.
_NOT_IN_A_SUMMARY = ("scores", "move_count", "complete", "version")
_PROVENANCE = ("seeds", "version", "command", "versus_command")
_DIFFERENCES = (
    ("draw3", "draw1"),
    ("draw3-worry-back", "draw1-worry-back"),
    *((f"draw{draw}-any-space", f"draw{draw}-worry-back") for draw in (1, 3)),
    *((f"draw{draw}-worry-back", f"draw{draw}") for draw in DRAWS),
    *((f"draw{draw}-passes{passes}", f"draw{draw}") for draw in (1, 3) for passes in (1, 2, 3)),
)


def write_tables(cells: Sequence[Finished], data: Path) -> None:
    data.mkdir(parents=True, exist_ok=True)
    for table in ("win-rates", "pass-limits", "spaces", "scores", "certified"):
        _write(data / f"{table}.csv", (_summary(c) for c in cells if c.cell.table == table))
    _write(data / "blind.csv", _blind_play(cells))
    _write(data / "score-counts.csv", _score_counts(cells))
    _write(data / "differences.csv", _differences(cells))
    _write(data / "published.csv", _published(cells))
    _write(data / "hard-seeds.csv", _hard_seeds(cells))
    columns = ("cell", "seed", "verdict", "score", "score_bound", "stopped_by")
    _write(data / "undecided.csv", _undecided(cells, columns[1:]), (*columns, *_PROVENANCE[:3]))


def _write(path: Path, rows: Iterable[Row], columns: Sequence[str] = ()) -> None:
    """With neither rows nor columns, as when a table's cells have not been run, write nothing."""
    rows = list(rows)
    names = dict.fromkeys([*columns, *(name for row in rows for name in row)])
    if names:
        with path.open("w", newline="") as stream:
            order = sorted(names, key=lambda name: name in _PROVENANCE)
            writer = csv.DictWriter(stream, order, lineterminator="\n")
            writer.writeheader()
            writer.writerows({name: _text(value) for name, value in row.items()} for row in rows)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return cell_text(value)


def _summary(each: Finished) -> Row:
    fields = {n: value for n, value in each.summary.items() if not n.startswith(_NOT_IN_A_SUMMARY)}
    return {"cell": each.cell.name, **fields, **each.provenance}


def _blind_play(cells: Sequence[Finished]) -> Iterator[Row]:
    """With what perfect play makes of the same deals."""
    for blind, perfect in beside_perfect_play(cells):
        deals = min(blind.summary["deals"], perfect.summary["deals"])
        scores = perfect.tally.scores[:deals]
        yield {
            **_summary(blind),
            "perfect_deals": deals,
            "perfect_win_rate": perfect.tally.verdicts[:deals].count("winnable") / deals,
            "perfect_mean_score": fmean(scores) if scores else None,
            "versus_command": perfect.command,
        }


def _score_counts(cells: Sequence[Finished]) -> Iterator[Row]:
    for each in cells:
        for score, deals in each.summary.get("scores", {}).items():
            yield {"cell": each.cell.name, "score": score, "deals": deals, **each.provenance}


def _differences(cells: Sequence[Finished]) -> Iterator[Row]:
    """Paired as `compare` pairs draw counts, on the seeds that both cells have."""
    named = {each.cell.name: each for each in cells}
    for name, versus_name in _DIFFERENCES:
        if name not in named or versus_name not in named:
            continue
        each, versus = named[name], named[versus_name]
        counts = Counter(zip(versus.tally.verdicts, each.tally.verdicts, strict=False))
        pairing = Pairing(versus.cell.rules, counts)
        yield {
            "cell": name,
            "versus": versus_name,
            "deals": counts.total(),
            "won_only_this": counts["unwinnable", "winnable"],
            "won_only_versus": counts["winnable", "unwinnable"],
            "undecided_either": pairing.undecided,
            "difference": pairing.difference,
            "difference_ci_low": pairing.interval.low,
            "difference_ci_high": pairing.interval.high,
            **each.provenance,
            "seeds": f"1..{counts.total()}",
            "versus_command": versus.command,
        }


def _published(cells: Sequence[Finished]) -> Iterator[Row]:
    for each, published, distance in beside_published(cells):
        yield {
            "cell": each.cell.name,
            **{name: each.summary[name] for name in ("deals", "win_rate", "ci_low", "ci_high")},
            "published_rate": published.percent / 100,
            "published_margin": published.margin / 100,
            "source": published.source,
            "standard_errors": round(distance, 2),
            **each.provenance,
        }


def _hard_seeds(cells: Sequence[Finished]) -> Iterator[Row]:
    for each in cells:
        for row in each.rows() if each.cell.table == "hard-seeds" else ():
            names = ("dealer", "seed", "draw", "worry_back", "verdict", "version")
            yield {name: row[name] for name in names} | {"command": each.command}


def _undecided(cells: Sequence[Finished], columns: Sequence[str]) -> Iterator[Row]:
    """Native seeds that hit a limit: the verdict is unknown, or the score is not proved."""
    for each in cells:
        for row in each.tally.stopped if each.cell.table != "hard-seeds" else ():
            yield {"cell": each.cell.name, **{n: row[n] for n in columns}, **each.provenance}
