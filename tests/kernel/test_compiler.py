"""The cache of compiled code, and the bounds-checked build."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from klondike_solver.kernel.jit.compiler import compiled, inlined
from tests.cli.program import ROOT

FOLDER = "from klondike_solver.kernel.jit.cache import cache_folder; print(cache_folder())"
SMALL_ENTRY_POINT = """
from klondike_solver.kernel.board import bits
from klondike_solver.kernel.jit.compiler import compiled
next_up = compiled(bits.next_up.py_func)
print(next_up(3).bit_count() - 1, "loaded" if next_up.stats.cache_hits else "compiled")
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

    callee = tmp_path / "klondike_solver" / "kernel" / "board" / "bits.py"
    before = callee.stat()
    callee.write_bytes(callee.read_bytes() + b"# An installer may keep the old time.\n")
    os.utime(callee, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run_copy(FOLDER) != first


def test_checked_code_has_a_cache_of_its_own(run_copy):
    assert run_copy(FOLDER, NUMBA_BOUNDSCHECK="1") != run_copy(FOLDER, NUMBA_BOUNDSCHECK="0")


def test_it_compiles_with_nowhere_to_keep_the_code(run_copy, tmp_path):
    (tmp_path / "cache").write_text("A file in the folder's way stops even root.")
    assert run_copy(SMALL_ENTRY_POINT) == "3 compiled"


@pytest.mark.parametrize("damage", [lambda code: code[:-9], lambda code: code[:99] + code[100:]])
def test_it_compiles_again_if_the_cache_is_damaged(run_copy, tmp_path, damage):
    assert run_copy(SMALL_ENTRY_POINT) == "3 compiled"
    assert run_copy(SMALL_ENTRY_POINT) == "3 loaded"
    (entry,) = tmp_path.glob("cache/*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert run_copy(SMALL_ENTRY_POINT) == "3 compiled"
    assert run_copy(SMALL_ENTRY_POINT) == "3 loaded"


def test_it_answers_if_the_disk_fills_up(run_copy, tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert run_copy(limit + SMALL_ENTRY_POINT, PYTHONDONTWRITEBYTECODE="1") == "3 compiled"
    assert not list(tmp_path.glob("cache/*/*"))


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
