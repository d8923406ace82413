"""From the kernel's source to a folder of libraries, with the manifest that the engine reads."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from klondike_solver import __version__
from klondike_solver.engine import manifest
from klondike_solver.engine.machine import runnable_targets, this_platform

from .folder import HALVES, read_description
from .link import link
from .targets import PLATFORMS, Target, targets_of

ROOT = Path(__file__).parents[2]


def targets_here() -> list[Target]:
    """The best for this machine, and one for any like it: installed packages get copied about."""
    if (platform := this_platform()) not in PLATFORMS:
        raise SystemExit(f"The kernel is built for {', '.join(PLATFORMS)}, and not {platform}.")
    runnable = [each for each in targets_of(platform) if str(each) in runnable_targets()]
    return [*dict.fromkeys([runnable[-1], runnable[0]])]


def run_step(step: str, *arguments: object, checked: bool = False) -> None:
    # Numba takes settings from the environment, and the order of its code from that of its sets.
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= {"PYTHONHASHSEED": "0", "NUMBA_BOUNDSCHECK": str(int(checked))}
    command = [sys.executable, "-m", f"{__package__}.{step}", *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, env=settings, check=True)


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


class Build:
    """Libraries in a temporary folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._source = folder, manifest.source_checksum()

    def install(self, targets: Sequence[Target], destination: Path) -> None:
        """Make `destination` hold these libraries and no others."""
        # Removed and not written over, since a running program may have one in use.
        shutil.rmtree(destination, ignore_errors=True)
        destination.mkdir(parents=True, exist_ok=True)
        libraries = {}
        for target in targets:
            code = (self._folder / target.file_name).read_bytes()
            (destination / target.file_name).write_bytes(code)
            libraries[str(target)] = target.file_name, zlib.crc32(code)
        contents = {"version": __version__, "source": self._source, "libraries": libraries}
        contents |= read_description(self._folder)
        contents["checksum"] = manifest.checksum_of(contents)
        (destination / manifest.MANIFEST).write_text(json.dumps(contents), "utf-8")


@contextmanager
def built(targets: Sequence[Target], *, checked: bool = False) -> Iterator[Build]:
    """With `checked`, an index outside its array is a failure that is reported."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as threads:
        build = Build(Path(folder))
        say("Compiling the kernel with Numba.")
        list(threads.map(lambda half: run_step("lower", folder, half, checked=checked), HALVES))

        def optimise(target: Target, half: str) -> None:
            if half == HALVES[0]:
                say(f"Optimising it for {target}.")
            run_step("optimise", folder, half, *target)

        list(threads.map(lambda job: optimise(*job), product(targets, HALVES)))
        for target in targets:
            link(Path(folder), target)
        yield build


def build_in_place(targets: Sequence[Target], *, checked: bool = False) -> None:
    with built(targets, checked=checked) as build:
        build.install(targets, manifest.BUILT)


def build_if_needed() -> None:
    """For the tests, which must never run on a library that is older than its source."""
    try:
        is_ready = set(manifest.read_manifest()["libraries"]) & set(runnable_targets())
    except manifest.LibraryError:
        is_ready = set()
    if not is_ready:
        build_in_place(targets_here()[:1])
