"""The cache of compiled code, and the bounds-checked build."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from klondike_solver.kernel.compiler import compiled, inlined
from tests.cli.program import ROOT

FOLDER = "from klondike_solver.kernel.cache import cache_folder; print(cache_folder())"
SET_UP = """
from klondike_solver import Deal, Rules
from klondike_solver.solver.packing import Packed
from klondike_solver.solver.warmup import is_compiled
game = Packed(Deal.from_seed(42).start, Rules()).game(scored=False)
print(int(game["start"]["stock"][0]).bit_count(), is_compiled())
"""


@pytest.fixture
def run_copy(tmp_path):
    """Runs code on a copy of the package, which has a cache of its own."""
    unwanted = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "klondike_solver", tmp_path / "klondike_solver", ignore=unwanted)

    def run(code, **settings):
        environment = os.environ | {"KLONDIKE_CACHE_DIR": str(tmp_path / "cache")} | settings
        command = [sys.executable, "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    return run


def test_an_edit_to_any_source_gives_a_new_cache(run_copy, tmp_path):
    first = run_copy(FOLDER)
    assert first.startswith(str(tmp_path / "cache"))
    assert run_copy(FOLDER) == first

    callee = tmp_path / "klondike_solver" / "kernel" / "bits.py"
    before = callee.stat()
    callee.write_bytes(callee.read_bytes() + b"# An installer may keep the old time.\n")
    os.utime(callee, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run_copy(FOLDER) != first


def test_checked_code_has_a_cache_of_its_own(run_copy):
    assert run_copy(FOLDER, NUMBA_BOUNDSCHECK="1") != run_copy(FOLDER, NUMBA_BOUNDSCHECK="0")


def test_it_compiles_with_nowhere_to_keep_the_code(run_copy, tmp_path):
    (tmp_path / "cache").write_text("A file in the folder's way stops even root.")
    assert run_copy(FOLDER) == "None"
    assert run_copy(SET_UP) == "24 False"
    assert not list(tmp_path.rglob("*.nb[ic]"))


@inlined
def _element(words, index):
    return words[index]


@compiled
def _read(words, index):
    return _element(words, index)


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="indices are not checked")
def test_an_overrun_raises_when_indices_are_checked():
    words = np.arange(8)[:4]
    assert _read(words, 3) == 3
    with pytest.raises(IndexError):
        _read(words, 4)
