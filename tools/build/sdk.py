"""The JavaScript package and the C library. `build/sdk/` keeps the kernel until it changes."""

import gzip
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np

from klondike_solver import __version__

from .folder import DESCRIPTION, EMBEDDED, read_description
from .library import ROOT, build_if_needed, run_step, say
from .targets import PHONES, PLATFORMS, Target

SDK_PLATFORMS = PLATFORMS | PHONES
_SOURCE, _KEPT = ROOT / "sdk", ROOT / "build" / "sdk"
_WEBASSEMBLY = "emscripten-wasm32"
_STACK_SIZE = 1 << 16
C_OPTIONS = ["-std=c99", "-O2", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]


def build_sdk(folder: Path, platforms: Sequence[str], *, checked: bool = False) -> None:
    js, c = folder.absolute() / "js", folder.absolute() / "c"
    for ours, mark in ((js, "klondike.wasm"), (c, "klondike.h")):
        is_earlier_build = (ours / mark).exists() and (ours / "networks").exists()
        if any(ours.glob("*")) and not is_earlier_build:
            raise SystemExit(f"{ours} holds other files: name a new or an empty folder.")
    kernel = _compile_kernel({_WEBASSEMBLY, *platforms}, checked)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        shutil.copytree(_SOURCE / "js", work / "js")
        package = json.loads((_SOURCE / "js" / "package.json").read_bytes())
        text = json.dumps(package | {"version": __version__}, indent=2)
        (work / "js" / "package.json").write_text(text + "\n", "utf-8")
        _link_module(kernel, work)
        for platform in platforms:
            _link_libraries(kernel, work, platform)
        shutil.copy(_SOURCE / "c" / "klondike.h", work / "c")
        _write_networks(kernel, work)
        for ours in (js, c):
            shutil.rmtree(ours, ignore_errors=True)
            shutil.copytree(work / ours.name, ours)


def _target(platform: str) -> Target:
    """A library cannot choose by the processor, so x86-64 gets the level that Windows 11 needs."""
    return Target(platform, "-v2" if platform.endswith("x86_64") else "")


def _compile_kernel(platforms: set[str], checked: bool) -> Path:
    digest = hashlib.sha256(f"{__version__} {version('numba')} {version('llvmlite')}".encode())
    package, steps = ROOT / "klondike_solver", ("folder", "lower", "optimise", "targets")
    sources = [*package.glob("kernel/**/*.py"), *package.glob("game/*.py")]
    sources += [package / "engine" / "status.py", *(ROOT / f"tools/build/{s}.py" for s in steps)]
    for path in sorted(sources):
        digest.update(path.read_bytes())
    kind = "checked" if checked else "plain"
    kernel = _KEPT / f"{kind}-{digest.hexdigest()[:12]}"
    if not (kernel / DESCRIPTION).exists():
        for earlier in _KEPT.glob(f"{kind}-*"):
            shutil.rmtree(earlier)
        kernel.mkdir(parents=True)
        say("Compiling the kernel with Numba.")
        run_step("lower", kernel, EMBEDDED, checked=checked)

    def optimise(target: Target) -> None:
        if not (kernel / target.object_name(EMBEDDED)).exists():
            say(f"Optimising it for {target}.")
            run_step("optimise", kernel, EMBEDDED, *target)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(optimise, map(_target, sorted(platforms))))
    return kernel


def _zig(work: Path, *words: object) -> None:
    subprocess.run([sys.executable, "-m", "ziglang", *map(str, words)], cwd=work, check=True)


def _objects(kernel: Path, work: Path, platform: str, *options: str) -> list[str]:
    """The kernel and its front, which need nothing of a C library but `memcpy` and its like."""
    shutil.copy(kernel / _target(platform).object_name(EMBEDDED), work / "kernel.o")
    machine = ["-target", SDK_PLATFORMS[platform].zig_target or "wasm32-freestanding"]
    bare = ["-fPIC", "-g0", "-ffreestanding", "-fno-stack-protector", *options]
    _zig(work, "cc", "-c", *machine, *C_OPTIONS, *bare, _SOURCE / "c/klondike.c", "-oklondike.o")
    return ["klondike.o", "kernel.o"]


def _link_module(kernel: Path, work: Path) -> None:
    # With the stack first, an overflow stops the module, and overwrites nothing.
    options = ["--no-entry", "--export-dynamic", "--strip-all", "--compress-relocations"]
    options += ["--stack-first", "-z", f"stack-size={_STACK_SIZE}"]
    objects = _objects(kernel, work, _WEBASSEMBLY)
    _zig(work, "wasm-ld", *options, *objects, "-o", "js/klondike.wasm")
    (work / "js" / "klondike.wasm").chmod(0o644)


def _link_libraries(kernel: Path, work: Path, platform: str) -> None:
    (folder := work / "c" / platform).mkdir(parents=True, exist_ok=True)
    ending, machine = SDK_PLATFORMS[platform].ending, SDK_PLATFORMS[platform].zig_target
    archive = "darwin" if "apple" in SDK_PLATFORMS[platform].triple else "gnu"
    objects = _objects(kernel, work, platform)
    _zig(work, "ar", "rcs", f"--format={archive}", folder / "libklondike.a", *objects)
    shared = ["cc", "-shared", "-s", "-O2", "-target", machine]
    if ending == "so":
        options = [
            "-shared",
            "--strip-all",
            "-z",
            "noexecstack",
            "-z",
            "now",
            "-z",
            "max-page-size=65536",
        ]
        name = "libklondike.so"
        _zig(work, "ld.lld", *options, "-soname", name, *objects, "-o", folder / name)
    elif ending == "dylib":
        name = "libklondike.dylib"
        _zig(work, *shared, f"-Wl,-install_name,@rpath/{name}", *objects, "-o", folder / name)
    elif ending == "dll":
        objects = _objects(kernel, work, platform, "-DKLONDIKE_SHARED")
        _zig(folder, *shared, *(work / name for name in objects), "-o", "klondike.dll")


def _write_networks(kernel: Path, work: Path) -> None:
    """From the Python package's own. `kernel/embedded/networks.py` describes the file."""
    build_if_needed()
    from klondike_solver.solver.blind.networks import load_network

    constants = read_description(kernel)["constants"]
    for language in ("c", "js"):
        (work / language / "networks").mkdir(parents=True)
    for number, name in enumerate(constants["NETWORK_NAMES"]):
        contents = load_network(name).view(np.uint8).tobytes() + number.to_bytes(8, "little")
        words = np.frombuffer(contents, np.uint64)
        total = int(words @ np.arange(1, 2 * len(words), 2, dtype=np.uint64))
        last = (constants["SEAL"] - total) * pow(2 * len(words) + 1, -1, 1 << 64) % (1 << 64)
        contents += last.to_bytes(8, "little")
        (work / "c" / "networks" / f"{name}.bin").write_bytes(contents)
        # Hosts seldom compress a file of a kind that they do not know.
        (work / "js" / "networks" / f"{name}.bin").write_bytes(gzip.compress(contents, 6, mtime=0))
