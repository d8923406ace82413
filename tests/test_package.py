"""The public API, and the examples that show it."""

import re
import subprocess
import sys

import pytest

import klondike_solver
from tests.cli.program import ROOT, answer
from tests.test_manual import PAGES

_EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
_PROMISED_OUTPUT = re.compile(r"^\s*print\(.*\)  # (.*)$", re.MULTILINE)


def examples_on(page):
    return "\n".join(_EXAMPLE.findall(page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", list(filter(examples_on, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_print_what_their_comments_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = examples_on(page)
    exec(compile(code, page.name, "exec"), {"__name__": "__main__"})
    printed = capsys.readouterr().out.splitlines()
    for promised in _PROMISED_OUTPUT.findall(code):
        assert any(line.startswith(promised.removesuffix("...").rstrip()) for line in printed)


def test_every_public_name_exists():
    assert all(hasattr(klondike_solver, name) for name in klondike_solver.__all__)
    assert set(klondike_solver.__all__) <= set(dir(klondike_solver))
    assert not hasattr(klondike_solver, "solve_all")


def test_importing_the_whole_api_loads_no_compiler():
    code = "import sys; from klondike_solver import *; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


def test_the_manuals_player_runs_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    section = (ROOT / "docs/python.md").read_text("utf-8").split("## Your own player")[1]
    (tmp_path / "greedy.py").write_text(_EXAMPLE.findall(section)[0])
    batch, compare = re.findall(r"^klondike (.*)$", section, re.MULTILINE)
    summary = answer(f"{batch} --jobs 1")
    assert (summary["errors"], summary["won"] > 5) == (0, True)
    assert answer(f"{compare} --jobs 1")["players"][0]["won"] == summary["won"]


def test_the_python_page_has_every_public_name():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    names = set(klondike_solver.__all__) - {"__version__"}
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []
