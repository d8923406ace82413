"""`klondike batch --jobs 1` beside lonelybot, on the same deals, one after the other.

    python -m benchmarks.versus_lonelybot PATH/TO/lonecli [--cutoff 60] [--scale 0.1] [--draw 3]

Both play Solvitaire's deals with worry-back. Our total is that of the whole command, start-up
and replays included. The peer's is the sum of the times that it reports; a deal that it does not
finish within the cut-off counts only that long. Run it on a quiet Linux machine. The status is 1
if a verdict differs, we leave a deal undecided, or the ratio is under 25 in all or 2 at
the median. A short cut-off leaves the median as it is.
"""

import argparse
import csv
import os
import re
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.batch import batch
from klondike_solver.solver.glance import GLANCE_PARTS
from klondike_solver.solver.warmup import warm_up

DEALS = {3: 10_000, 1: 2_000}
TARGET, MEDIAN_TARGET = 25, 2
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


def theirs(program: Path, draw: int, deals: int, cutoff: float) -> Run:
    outcomes: list[Outcome] = []
    peak_mib = 0.0
    while len(outcomes) < deals:
        command = [program, "rate", "solvitaire", str(len(outcomes) + 1), str(draw)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0)
        assert process.stdout is not None
        try:
            for line in _lines_within(process.stdout.fileno(), cutoff):
                outcomes.append(_parsed(line, seed=len(outcomes) + 1))
                if len(outcomes) == deals:
                    break
            else:
                outcomes.append(Outcome("unknown", cutoff, 0))
        finally:
            process.kill()
            _, process.returncode, usage = os.wait4(process.pid, 0)
            process.stdout.close()
        peak_mib = max(peak_mib, usage.ru_maxrss / 1024)
    return Run(outcomes, sum(outcome.seconds for outcome in outcomes), peak_mib)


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


def describe(name: str, run: Run) -> int:
    """Print a row, and return the number of deals left undecided."""
    median, slow = np.percentile([1000 * outcome.seconds for outcome in run.outcomes], [50, 99])
    positions = sum(outcome.positions for outcome in run.outcomes)
    undecided = sum(outcome.verdict == "unknown" for outcome in run.outcomes)
    print(
        f"  {name:10}{run.seconds:9.1f} s   median {median:.3f} ms   99% {slow:.1f} ms   "
        f"{positions:,} positions   {run.peak_mib:.0f} MiB   {undecided} undecided",
        flush=True,
    )
    return undecided


def compare(program: Path, draw: int, deals: int, cutoff: float) -> bool:
    print(f"Draw {draw}, Solvitaire seeds 1-{deals:,}, peer cut off at {cutoff:g} s")
    undecided = describe("klondike", our_run := ours(draw, deals))
    describe("lonelybot", their_run := theirs(program, draw, deals, cutoff))
    differing = [
        seed
        for seed, pair in enumerate(zip(our_run.outcomes, their_run.outcomes, strict=True), 1)
        if {outcome.verdict for outcome in pair} == {"winnable", "unwinnable"}
    ]
    ratio = their_run.seconds / our_run.seconds
    medians = [np.median([o.seconds for o in run.outcomes]) for run in (their_run, our_run)]
    at_median = float(medians[0] / medians[1])
    print(f"  ratio {ratio:.1f}, and {at_median:.1f} at the median", flush=True)
    print(f"  verdicts that differ: {differing or 'none'}", flush=True)
    return not differing and not undecided and ratio >= TARGET and at_median >= MEDIAN_TARGET


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path, help="a release build of lonecli")
    parser.add_argument("--cutoff", type=float, default=60, help="seconds for one deal of the peer")
    parser.add_argument("--scale", type=float, default=1, help="the share of the deals to play")
    parser.add_argument("--draw", type=int, choices=DEALS, action="append")
    arguments = parser.parse_args()
    warm_up(*GLANCE_PARTS)
    passed = [
        compare(arguments.program, draw, round(DEALS[draw] * arguments.scale), arguments.cutoff)
        for draw in arguments.draw or DEALS
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
