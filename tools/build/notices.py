"""The licences of all that the web app ships besides our own code."""

import json
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

_BUNDLED = ("preact", "idb")
_PYODIDE = """\
Pyodide's JavaScript is bundled into worker.js, and its standard library is cut down to bytecode.
Its source is at https://github.com/pyodide/pyodide. It holds CPython and the libraries that follow,
and also SQLite, which is in the public domain.

"""


def notices(libraries: Path, modules: Path, web: Path) -> str:
    """`libraries` has the installed Python packages, and `modules` those from npm."""
    texts = [*_of_python(libraries), *_of_npm(modules), *_of_pyodide(modules, web / "licences")]
    rule = "=" * 79
    parts = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in texts)
    return "\n".join(["This app includes the following software.\n", *parts])


def _of_python(libraries: Path) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(path=[str(libraries)]), key=lambda each: each.name):
        files = [file for file in package.files or () if file.parts[1:2] == ("licenses",)]
        if not files:
            raise SystemExit(f"{package.name} comes with no licence, so it cannot be shipped.")
        for file in sorted(files, key=lambda file: (len(file.parts), file)):
            title = f"{package.name} {package.version}: {'/'.join(file.parts[2:])}"
            yield title, file.read_text("utf-8")


def _of_npm(modules: Path) -> Iterator[tuple[str, str]]:
    for name in _BUNDLED:
        yield _title(modules / name), (modules / name / "LICENSE").read_text("utf-8")


def _of_pyodide(modules: Path, kept: Path) -> Iterator[tuple[str, str]]:
    """Its package has no licence files, so copies are kept here."""
    yield _title(modules / "pyodide"), _PYODIDE + (kept / "pyodide.txt").read_text("utf-8")
    for file in sorted(kept.glob("*.txt")):
        if file.stem != "pyodide":
            yield f"{file.stem}, in Pyodide", file.read_text("utf-8")


def _title(package: Path) -> str:
    facts = json.loads((package / "package.json").read_bytes())
    return f"{facts['name']} {facts['version']}"
