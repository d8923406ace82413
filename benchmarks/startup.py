"""How long whole commands take, from the shell's point of view.

    python -m benchmarks.startup [--runs 11]

It compiles the search into an empty cache folder, and then times commands against that cache.
Last, it times Ctrl-C at several points of a compilation.
The exit status is 1 if a target is missed.
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time

PROGRAM = [sys.executable, "-m", "klondike_solver"]
SOLVE = "solve --seed 42 --draw 3"
FIRST_RUN_TARGET = 19.0
INTERRUPT_TARGET = 1.0
TARGETS = {SOLVE: 1.5, "hint --seed 42": 1.5, "--help": 0.2, "solve --help": 0.2}


def environment(cache: str) -> dict[str, str]:
    """An installed program has its bytecode, so this one is allowed to write its own."""
    return os.environ | {"KLONDIKE_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}


def seconds_to_run(arguments: str, cache: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        [*PROGRAM, *arguments.split()],
        env=environment(cache),
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - started


def seconds_to_interrupt_compiling(delay: float) -> float:
    with (
        tempfile.TemporaryDirectory() as cache,
        subprocess.Popen(
            [*PROGRAM, *SOLVE.split()],
            env=environment(cache),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # A shell's background jobs inherit an order to ignore Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        time.sleep(delay)
        started = time.perf_counter()
        process.send_signal(signal.SIGINT)
        if process.wait() != 130:
            raise RuntimeError(f"Ctrl-C gave the exit status {process.returncode}")
        return time.perf_counter() - started


def report(name: str, times: list[float], target: float) -> bool:
    """Print a row, and say whether the target is met."""
    median = statistics.median(times)
    print(f"| {name} | {len(times)} | {median:.2f} | {max(times):.2f} | {target:g} |", flush=True)
    return median < target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=11, help="runs of each command")
    runs = range(parser.parse_args().runs)
    print("| Command | Runs | Median s | Worst s | Target s |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as cache:
        first_run = seconds_to_run(SOLVE, cache)
        met = report(f"`{SOLVE}`, empty cache", [first_run], FIRST_RUN_TARGET)
        for arguments, target in TARGETS.items():
            met &= report(
                f"`{arguments}`", [seconds_to_run(arguments, cache) for _ in runs], target
            )
    delays = [first_run * share for share in (0.05, 0.2, 0.4, 0.6)]
    times = list(map(seconds_to_interrupt_compiling, delays))
    report("Ctrl-C while compiling", times, INTERRUPT_TARGET)
    return int(not met or max(times) >= INTERRUPT_TARGET)


if __name__ == "__main__":
    sys.exit(main())
