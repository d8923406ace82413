"""Measure what a batch adds to the search: scaling, the cost of a row, memory and start-up.

    python -m benchmarks.batch [scaling] [easy] [memory] [start] [--scale 0.1]

Run it on a quiet machine, under Linux or macOS.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
KLONDIKE = [sys.executable, "-m", "klondike_solver"]
REPEATS = 3
# Unlike a time limit, this leaves the work the same in every run. It also keeps one deal from
# deciding a whole measurement.
NODE_LIMIT = ["--max-nodes", "2000000"]


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_mib: float


def batch(rows: Path, deals: int | None, *options: str, checkout: Path = ROOT) -> Usage:
    """What one whole command used. The peak is that of its largest process."""
    seeds = ["--seeds", f"1..{deals}"] if deals else []
    arguments = ["batch", *seeds, "--out", str(rows), "--overwrite", *options]
    started = time.perf_counter()
    process = subprocess.Popen([*KLONDIKE, *arguments], cwd=checkout, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"klondike {' '.join(arguments)} failed")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak)


def column(rows: Path, name: str) -> list[str]:
    with rows.open(newline="") as stream:
        return [row[name] for row in csv.DictReader(stream)]


def scaling(rows: Path, scale: float) -> None:
    """Two workers beside one, start-up included."""
    deals = round(100_000 * scale)
    times: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(REPEATS):
        for jobs, seconds in times.items():
            seconds.append(batch(rows, deals, "--jobs", str(jobs), *NODE_LIMIT).seconds)
    rates = {jobs: deals / statistics.median(seconds) for jobs, seconds in times.items()}
    for jobs, rate in rates.items():
        print(f"  --jobs {jobs}: {rate:,.0f} deals a second, over {deals:,} deals")
    print(f"  ratio: {rates[2] / rates[1]:.2f}")


def easy(rows: Path, scale: float) -> None:
    """Processor time for the row of an easy win: dealing, a short search, a replay and writing."""
    for draw in ("1", "3"):
        batch(rows, round(20_000 * scale), "--draw", draw, "--max-nodes", "500")
        verdicts = zip(column(rows, "seed"), column(rows, "verdict"), strict=True)
        wins = [seed for seed, verdict in verdicts if verdict == "winnable"]
        for suffix, replay in ((".csv", "the compiled replay"), (".jsonl", "the referee")):
            file = rows.with_suffix(suffix)
            one, every = (_processor_seconds(file, seeds, draw) for seeds in (wins[:1], wins))
            each = 1000 * (every - one) / (len(wins) - 1)
            print(f"  draw {draw}, {suffix}, with {replay}: {each:.3f} ms, over {len(wins):,} wins")


def _processor_seconds(rows: Path, seeds: list[str], draw: str) -> float:
    listed = rows.with_name("seeds.txt")
    listed.write_text("\n".join(seeds))
    options = ("--seeds-from", str(listed), "--draw", draw, "--jobs", "1")
    return statistics.median(batch(rows, None, *options).processor_seconds for _ in range(REPEATS))


def memory(rows: Path, scale: float) -> None:
    """The peak for some deals and for ten times as many, in the command and in its workers."""
    peaks = {deals: _peak_mib(rows, round(deals * scale)) for deals in (100_000, 1_000_000)}
    for deals, (command, worker) in peaks.items():
        print(f"  {deals * scale:,.0f} deals: {command:.1f} MiB, and {worker:.1f} MiB for a worker")


def _peak_mib(rows: Path, deals: int) -> list[float]:
    program = (
        "import resource as r, sys; from klondike_solver.cli.main import main\n"
        "main(sys.argv[1:], standalone_mode=False)\n"
        "print(r.getrusage(r.RUSAGE_SELF).ru_maxrss, r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    # A search's table grows with the hardest deal met, so both runs are held to one size.
    arguments = f"batch --seeds 1..{deals} --draw 1 --jobs 2 --max-nodes 5000 --overwrite".split()
    printed = subprocess.check_output(
        [sys.executable, "-c", program, *arguments, "--out", str(rows)], cwd=ROOT
    )
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return [int(peak) / unit for peak in printed.split()[-2:]]


def start(rows: Path, scale: float) -> None:
    """The wait for the first row, of ten seeds and of a billion."""
    waits = {
        deals: statistics.median(_first_row_seconds(rows, deals) for _ in range(REPEATS))
        for deals in (10, 10**9)
    }
    for deals, seconds in waits.items():
        print(f"  --seeds 1..{deals}: the first row is in the file after {seconds:.2f} s")


def _first_row_seconds(rows: Path, deals: int) -> float:
    rows.unlink(missing_ok=True)
    command = [*KLONDIKE, "batch", "--seeds", f"1..{deals}", "--out", str(rows)]
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        while not (rows.exists() and rows.read_bytes().count(b"\n") > 1):
            if process.poll():
                sys.exit("the batch failed")
            time.sleep(0.01)
        process.kill()
        return time.perf_counter() - started


MEASURES: dict[str, Callable[[Path, float], None]] = {
    each.__name__: each for each in (scaling, easy, memory, start)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measures", nargs="*", help="by default, all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of deals")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder, "rows.csv")
        for name in options.measures or MEASURES:
            print(f"{name}: {MEASURES[name].__doc__}", flush=True)
            MEASURES[name](rows, options.scale)


if __name__ == "__main__":
    main()
