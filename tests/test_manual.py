"""The commands that the README and the manual show, and the links between their pages."""

import re
import shlex

import pytest

from tests.cli.program import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_TRANSCRIPT = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
_TYPED = "> "


def text_of(page):
    return page.read_text(encoding="utf-8")


def transcripts_on(page):
    return "".join(_TRANSCRIPT.findall(text_of(page)))


def output_of(command, typed=()):
    """As a shell would run it, in the present folder."""
    command, _, file = command.partition(" > ")
    outcome = run(shlex.split(command)[1:], "".join(f"{line}\n" for line in typed))
    assert outcome.exit_code != 2, outcome.output
    if file:
        with open(file, "w", encoding="utf-8") as stream:
            stream.write(outcome.stdout)
    return outcome.output


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))


@pytest.mark.parametrize("page", list(filter(transcripts_on, PAGES)), ids=lambda page: page.name)
def test_a_command_prints_what_its_page_shows(page):
    """Dots stand for any lines, and what follows > is typed."""
    for example in re.split(r"^\$ ", transcripts_on(page), flags=re.MULTILINE)[1:]:
        command, *lines = example.splitlines()
        typed = [line.removeprefix(_TYPED) for line in lines if line.startswith(_TYPED)]
        printed = iter([line.strip("> ") for line in output_of(command, typed).splitlines()])
        for line in lines:
            if line.strip(".") and not line.startswith(_TYPED):
                assert line.strip() in printed, command


def test_the_readmes_table_of_commands_runs():
    commands = re.findall(r"^\| .* \| `(klondike [^`]*)`", text_of(PAGES[0]), re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        assert output_of(command.replace("1..1000", "1..20"))


def anchors_on(page):
    headings = re.findall(r"^#+ (.*)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_on(target), f"{file}#{anchor}"
