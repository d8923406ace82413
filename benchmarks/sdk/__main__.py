"""The JavaScript package in Node, beside the C library and a batch: python -m benchmarks.sdk"""

import gzip
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from klondike_solver.engine.machine import this_platform
from sdk.tests.fronts import compiled
from tools.build.sdk import build_sdk

HERE = Path(__file__).parent
FIRST_SEED, DEALS, DRAW, NODES = 9_100_001, 10_000, 3, 2_000_000
"""Those of "verdicts in a batch" in `benchmarks/workloads.py`."""
HARD_SEED, HARD_DRAW, HARD_NODES = 8_880_914, 3, 1_000_000
ROUNDS, STARTS = 3, 9


def figures(*words):
    return [*map(float, subprocess.check_output([*map(str, words)], text=True).split())]


def main(sdk):
    def node(*words):
        return figures("node", HERE / "measure.mjs", sdk / "js", *words)

    files = [path for path in (sdk / "js").iterdir() if path.is_file()]
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    networks = sorted(path.stat().st_size / 1e6 for path in (sdk / "js" / "networks").iterdir())
    print(
        f"Compressed: {size / 1e3:.1f} KB. A network: {networks[0]:.2f} to {networks[-1]:.2f} MB."
    )

    wall, processor = map(
        statistics.median, zip(*[node("first") for _ in range(STARTS)], strict=True)
    )
    print(f"From import to a verdict: {1e3 * wall:.0f} ms, {1e3 * processor:.0f} ms of processor.")

    program, work = compiled(sdk, HERE / "verdicts.c"), (FIRST_SEED, DEALS, DRAW, NODES)
    batch = [sys.executable, HERE.parent / "workloads.py", "verdicts in a batch"]
    rounds = [
        (node("verdicts", *work), figures(program, *work), figures(*batch)) for _ in range(ROUNDS)
    ]
    (js, js_nodes), (c, c_nodes), (python,) = map(min, zip(*rounds, strict=True))
    assert js_nodes == c_nodes
    print(f"{DEALS:,} verdicts: JavaScript {js:.2f} s, C {c:.2f} s, a batch {python:.2f} s.")
    print(f"JavaScript takes {js / c:.2f} times as long as C, and {js / python:.2f} as the batch.")

    nodes, seconds, growth, usual, longest = node("hard", HARD_SEED, HARD_DRAW, HARD_NODES)
    print(
        f"{nodes:,.0f} nodes of a hard deal: {seconds:.1f} s, and Node grows by {growth:.0f} MiB."
    )
    print(f"Its slices of 4 ms take {usual:.1f} ms, and at most {longest:.0f} ms.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build_sdk(Path(folder), [this_platform()])
        main(Path(folder))
