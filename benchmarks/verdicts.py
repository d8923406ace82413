"""The whole `batch --jobs 1` command with worry-back, beside another checkout's.

    python -m benchmarks.verdicts PATH/TO/OTHER/CHECKOUT [--deals 300000] [--first 12000001]

The two take turns. Times are processor time, with start-up. The status is 1 if a verdict differs.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.batch import ROOT, batch, column

TURN = 50_000


def compare(other: Path, draw: int, seeds: range, rows: Path) -> bool:
    checkouts = {"other": other, "this": ROOT}
    usages, verdicts = {name: [] for name in checkouts}, {name: [] for name in checkouts}
    options = ["--draw", str(draw), "--worry-back", "--jobs", "1"]
    for turn in (seeds[start : start + TURN] for start in range(0, len(seeds), TURN)):
        for name, checkout in checkouts.items():
            chosen = ["--seeds", f"{turn[0]}..{turn[-1]}"]
            usages[name].append(batch(rows, None, *chosen, *options, checkout=checkout))
            verdicts[name] += column(rows, "verdict")
    print(f"Draw {draw}, seeds {seeds[0]:,} to {seeds[-1]:,}")
    seconds = {name: sum(usage.processor_seconds for usage in usages[name]) for name in checkouts}
    for name in checkouts:
        print(
            f"  {name:7}{1000 * seconds[name] / len(seeds):.3f} ms a deal   "
            f"{verdicts[name].count('unknown')} undecided   "
            f"{max(usage.peak_mib for usage in usages[name]):.0f} MiB"
        )
    pairs = zip(seeds, *verdicts.values(), strict=True)
    differing = [seed for seed, *pair in pairs if {*pair} == {"winnable", "unwinnable"}]
    ratio = seconds["other"] / seconds["this"]
    print(f"  {ratio:.2f} times as fast; verdicts differ on {differing or 'none'}", flush=True)
    return not differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--deals", type=int, default=300_000)
    parser.add_argument("--first", type=int, default=12_000_001, help="tuning never saw these")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.deals)
    with tempfile.TemporaryDirectory() as folder:
        agree = [
            compare(options.checkout, draw, seeds, Path(folder, "rows.csv")) for draw in (3, 1)
        ]
    sys.exit(not all(agree))


if __name__ == "__main__":
    main()
