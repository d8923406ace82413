"""`klondike batch --jobs 1` beside lonelybot, on the same deals, one after the other.

    python -m benchmarks.versus_lonelybot PATH/TO/lonecli [--cutoff 60] [--scale 0.1] [--draw 3]

Both play Solvitaire's deals with worry-back. Our total is that of the whole command, start-up
and replays included. The peer's is the sum of the times that it reports; a deal that it does not
finish within the cut-off counts only that long. Run it on a quiet Linux machine. The peer takes
over half an hour: with `--keep FOLDER` its times are saved as they come, and used again. The status
is 1 if a verdict differs. A short cut-off leaves the median as it is.
"""

import argparse
import csv
import json
import os
import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.batch import batch
from klondike_solver import Deal, Rules, solve

DEALS = 10_000
_REPORT = re.compile(rb"Run S-(\d+) (Solved|Unsolvable): \(.*\) (\d+) \d+ \d+ in ([\d.]+) ms")


class Outcome(NamedTuple):
    verdict: str
    seconds: float
    positions: int


class Run(NamedTuple):
    outcomes: list[Outcome]
    seconds: float
    peak_mib: float


def ours(draw: int, deals: int) -> Run:
    options = ["--dealer", "solvitaire", "--draw", str(draw), "--worry-back", "--jobs", "1"]
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder, "rows.csv")
        usage = batch(rows, deals, *options, "--no-progress")
        with rows.open(newline="") as stream:
            outcomes = [
                Outcome(row["verdict"], float(row["seconds"]), int(row["nodes"]))
                for row in csv.DictReader(stream)
            ]
    return Run(outcomes, usage.seconds, usage.peak_mib)


def median_of_single_solves(draw: int, deals: int) -> float:
    """Of `solve(deal, optimize="none")` from Python. The peer's times leave out dealing too."""
    rules, seconds = Rules(draw=draw, worry_back=True), []
    for seed in range(1, deals + 1):
        deal, started = Deal.from_seed(seed, "solvitaire"), time.perf_counter()
        solve(deal, rules, optimize="none")
        seconds.append(time.perf_counter() - started)
    return float(np.median(seconds))


def theirs(program: Path, draw: int, deals: int, cutoff: float, folder: Path) -> Run:
    with (folder / f"draw-{draw}-cutoff-{cutoff:g}.jsonl").open("a+") as log:
        log.seek(0)
        rows = [json.loads(line) for line in log]
        while len(rows) < deals:
            for outcome, peak_mib in _one_start(program, draw, len(rows) + 1, deals, cutoff):
                rows.append([*outcome, peak_mib])
                print(json.dumps(rows[-1]), file=log, flush=True)
    outcomes = [Outcome(*row[:3]) for row in rows[:deals]]
    seconds = sum(outcome.seconds for outcome in outcomes)
    return Run(outcomes, seconds, max(row[3] for row in rows[:deals]))


def _one_start(
    program: Path, draw: int, first: int, last: int, cutoff: float
) -> Iterator[tuple[Outcome, float]]:
    """Each outcome with the peak memory so far, up to the first deal that takes too long."""
    command = [program, "rate", "solvitaire", str(first), str(draw)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout is not None
        try:
            lines = _lines_within(process.stdout.fileno(), cutoff)
            for seed in range(first, last + 1):
                line = next(lines, None)
                outcome = _parsed(line, seed) if line else Outcome("unknown", cutoff, 0)
                yield outcome, _peak_mib(process.pid)
                if not line:
                    return
        finally:
            process.kill()


def _peak_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _lines_within(pipe: int, seconds: float) -> Iterator[bytes]:
    """Lines, until one takes too long."""
    unfinished = b""
    while select.select([pipe], [], [], seconds)[0]:
        if not (chunk := os.read(pipe, 1 << 16)):
            sys.exit("the peer stopped by itself")
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        yield from lines


def _parsed(line: bytes, seed: int) -> Outcome:
    match = _REPORT.match(line)
    if match is None or int(match[1]) != seed:
        sys.exit(f"expected the peer's report on seed {seed}, not {line!r}")
    verdict = "winnable" if match[2] == b"Solved" else "unwinnable"
    return Outcome(verdict, float(match[4]) / 1000, int(match[3]))


def describe(name: str, run: Run) -> None:
    median, slow = np.percentile([1000 * outcome.seconds for outcome in run.outcomes], [50, 99])
    positions = sum(outcome.positions for outcome in run.outcomes)
    undecided = sum(outcome.verdict == "unknown" for outcome in run.outcomes)
    print(
        f"  {name:10}{run.seconds:9.1f} s   median {median:.3f} ms   99% {slow:.1f} ms   "
        f"{positions:,} positions   {run.peak_mib:.0f} MiB   {undecided} undecided",
        flush=True,
    )


def compare(program: Path, draw: int, deals: int, cutoff: float, folder: Path) -> bool:
    print(f"Draw {draw}, Solvitaire seeds 1-{deals:,}, peer cut off at {cutoff:g} s")
    describe("lonelybot", their_run := theirs(program, draw, deals, cutoff, folder))
    describe("klondike", our_run := ours(draw, deals))
    differing = [
        seed
        for seed, pair in enumerate(zip(our_run.outcomes, their_run.outcomes, strict=True), 1)
        if {outcome.verdict for outcome in pair} == {"winnable", "unwinnable"}
    ]
    ratio = their_run.seconds / our_run.seconds
    medians = [np.median([o.seconds for o in run.outcomes]) for run in (their_run, our_run)]
    at_median = float(medians[0] / medians[1])
    print(f"  ratio {ratio:.1f}, and {at_median:.1f} at the median", flush=True)
    single = median_of_single_solves(draw, deals)
    print(
        f"  one solve from Python: median {1000 * single:.3f} ms, ratio {medians[0] / single:.2f}"
    )
    print(f"  verdicts that differ: {differing or 'none'}", flush=True)
    return not differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path, help="a release build of lonecli")
    parser.add_argument("--cutoff", type=float, default=60, help="seconds for one deal of the peer")
    parser.add_argument("--scale", type=float, default=1, help="the share of the deals to play")
    parser.add_argument("--draw", type=int, choices=(1, 3), action="append")
    parser.add_argument("--keep", type=Path, help="a folder for the peer's times")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, deals = arguments.keep or Path(scratch), round(DEALS * arguments.scale)
        folder.mkdir(exist_ok=True)
        agree = [
            compare(arguments.program, draw, deals, arguments.cutoff, folder)
            for draw in arguments.draw or (3, 1)
        ]
    sys.exit(not all(agree))


if __name__ == "__main__":
    main()
