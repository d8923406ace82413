"""The examples in the README and the manual, and the links between their pages.

A page's blocks run in order, in an empty folder. A block is one of these:

- `console`. What follows `$ ` is a command, and what follows `> ` is typed into it. Every other
  line must be printed, in that order. Three dots stand for any lines, or any part of one.
- `python`. Each `print` has a comment that says what it prints.
- A file, such as `text title="game.txt"`. It is saved, and one of the page's commands must use it.

Then every `klondike ...` in the text of a user's page is run, and must succeed.
"""

import io
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tomllib
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from klondike_solver.cli import play
from klondike_solver.storage.records import RecordsFile
from klondike_solver.tui.app import KlondikeApp
from tests.app.tables import record
from tests.cli.program import ROOT, run
from tests.pictures.examples import UNDER_WAY, scene_of
from tests.study.support import ENVIRONMENT, PATIENCE_SECONDS, read_rows, wait_until

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
# Their commands take minutes or hours, or need other programs.
MEASUREMENTS = {DOCS / "benchmarks.md", DOCS / "results.md", *(DOCS / "development").glob("*.md")}
PROOFS = set((DOCS / "proofs").glob("*.md"))
USERS_PAGES = [page for page in PAGES if page not in MEASUREMENTS | PROOFS]
# .ci/run and .ci/web do what these do.
SET_UP = {
    "python3 -m venv .venv && .venv/bin/pip install . "
    "&& .venv/bin/klondike solve --seed 42 --draw 3\n",
    "python3 -m venv .venv && .venv/bin/pip install -e '.[dev]' && .venv/bin/pytest\n",
    "python3 -m venv .venv && .venv/bin/pip install -e '.[dev]' "
    "&& .venv/bin/python -m tools.build site dist/site --serve\n",
}

_FENCED = re.compile(r'^ *(```|~~~)(\w*)(?: title="(.*?)")?[^\n]*\n(.*?)^ *\1', re.M | re.S)
_TYPED = "> "
_INSTALLED = ENVIRONMENT | {
    "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
}


class Block(NamedTuple):
    language: str
    file: str
    text: str


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks_on(page):
    return [Block(*parts) for _, *parts in _FENCED.findall(text_of(page))]


def prose_of(page):
    return _FENCED.sub("", text_of(page))


def commands_in_the_prose(page):
    spans = (" ".join(span.split()) for span in re.findall(r"`([^`]*)`", prose_of(page)))
    return [span for span in spans if span.startswith("klondike ") and page in USERS_PAGES]


def examples_in(transcript):
    """Each command, with the lines below it."""
    stray, *examples = re.split(r"^\$ ", transcript, flags=re.MULTILINE)
    assert not stray, "a console block starts with a command"
    return [(command, lines) for command, *lines in map(str.splitlines, examples)]


def output_of(command, typed=(), statuses=(0,)):
    """As a shell would run it, in the present folder."""
    command, _, file = command.partition(" > ")
    program, *arguments = shlex.split(command)
    keys = "".join(f"{line}\n" for line in typed)
    if program == "node" and not shutil.which("node") and "CI" not in os.environ:
        pytest.skip("needs node")
    if program == "node" or arguments[0] == "serve":  # The server needs real pipes.
        return subprocess.check_output(
            [program, *arguments], input=keys, env=_INSTALLED, text=True, timeout=PATIENCE_SECONDS
        )
    assert program == "klondike", command
    outcome = run(arguments, keys)
    assert outcome.exit_code in statuses, f"{command}\n{outcome.output}"
    if file:
        Path(file).write_text(outcome.stdout, encoding="utf-8")
    return outcome.output


def check_transcript(transcript):
    for command, lines in examples_in(transcript):
        typed = [line.removeprefix(_TYPED) for line in lines if line.startswith(_TYPED)]
        output = output_of(command, typed, statuses=(0, 1, 3))
        printed = (" ".join(line.split()) for line in output.splitlines())
        for line in lines:
            if line.strip(". ") and not line.startswith(_TYPED):
                shown = re.compile(".*".join(map(re.escape, " ".join(line.split()).split("..."))))
                assert any(map(shown.fullmatch, printed)), f"{command}\n{line}\nis not in\n{output}"


def check_python(code, names):
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    assert printed.getvalue().splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def on_each(pages):
    return pytest.mark.parametrize(
        "page", pages, ids=lambda page: page.relative_to(ROOT).as_posix()
    )


@pytest.fixture(autouse=True)
def a_users_machine(tmp_path, monkeypatch):
    """A folder with a screenshot, one game in the records, and a screen that closes at once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path / "data"))
    scene_of(UNDER_WAY).image.save("game.png", compress_level=0)
    RecordsFile().save(record("2026-03-01"))
    monkeypatch.setattr(play, "_check_screen", lambda: None)
    monkeypatch.setattr(KlondikeApp, "run", lambda app: None)


@on_each(PAGES)
def test_the_examples_do_what_their_page_shows(page):
    names = {"__name__": "__main__"}
    for language, file, text in blocks_on(page):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "console":
            check_transcript(text)
        elif language == "python":
            check_python(text, names)
    for command in commands_in_the_prose(page):
        output_of(command.replace("1..1000", "1..20"))


def cluster_example():
    (block,) = (block for block in blocks_on(DOCS / "run-a-study.md") if block.language == "sh")
    return block


def test_the_cluster_example_runs(tmp_path):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    script = cluster_example().text.replace("\\\n", "").replace("8786", str(port))
    *servers, batch = script.splitlines()
    log = tmp_path / "dask.log"
    with ExitStack() as stack:
        for command in servers:
            process = subprocess.Popen(
                shlex.split(command.removesuffix("&")),
                env=_INSTALLED | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
                stderr=stack.enter_context(log.open("a")),
                start_new_session=True,
            )
            stack.enter_context(process)
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
        wait_until(lambda: "Registered to" in log.read_text())
        output_of(batch)
    assert len(read_rows("cluster.csv")) == 100


@on_each(PAGES)
def test_no_example_is_left_unrun(page):
    blocks = blocks_on(page)
    transcripts = [block.text for block in blocks if block.language == "console"]
    commands = [command for text in transcripts for command, _ in examples_in(text)]
    words = re.split(r"[ :,]", " ".join(commands + commands_in_the_prose(page)))

    def is_accounted_for(block):
        if block.file and page.name == "embed.md":  # .ci/sdk runs these.
            return block.file in ("example.mjs", "example.c")
        if block.file:
            return block.file.removesuffix(".py") in words
        if block.language == "sh":
            return page in MEASUREMENTS or block.text in SET_UP or block == cluster_example()
        if block.language == "text":  # A formula, or a benchmark's output.
            return page not in USERS_PAGES
        return block.language in ("console", "python")

    assert [block for block in blocks if not is_accounted_for(block)] == []
    assert not re.findall(r"\n\n {4,}\S.*", prose_of(page)), "an indented block needs a fence"


def test_the_servers_client_fits_in_ten_lines():
    (client,) = (block for block in blocks_on(DOCS / "make-deals.md") if block.language == "js")
    assert len(client.text.splitlines()) <= 10


def test_every_extra_to_install_is_one_that_the_tests_have():
    extras = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["optional-dependencies"]
    named = re.findall(r'pip install "\.\[(\w+)\]"', "".join(map(text_of, PAGES)))
    assert f"klondike-solver[{','.join(sorted(set(named)))}]" in extras["dev"]


def test_each_dealers_first_deal_starts_as_its_row_says():
    table = text_of(DOCS / "formats.md").split("## Dealers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \|.* \| `(.*)` \|$", table, re.MULTILINE)
    assert rows
    for dealer, cards in rows:
        assert cards in output_of(f"klondike deal --dealer {dealer} --seed 1 --format deck")


def anchors_on(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@on_each(PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_on(target), f"{file}#{anchor}"
