"""A hash of all that makes a player play as it does, so that two players' rows are never mixed."""

import ast
import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from ...game.rules import Rules
from ...solver.blind.players import BlindPlayer

_SEARCH_REVISION = 3
"""Raise it when our players come to play otherwise with the same weights and settings."""

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
# Windows keeps the compiled part of the standard library in a folder of its own.
_PYTHONS_FOLDERS = (Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix, "DLLs"))
_OUR_PACKAGE = Path(__file__).resolve().parents[2]


@cache
def of_our_player(player: BlindPlayer, rules: Rules) -> str:
    from ...solver.blind.networks import WEIGHTS, network_for

    network = network_for(rules, player)
    manner = player.name, player.purpose(rules), player.sees_top_only(rules)
    settings = [_SEARCH_REVISION, *manner, network.name, *network.effort(player)]
    return _hash([_digest_of(WEIGHTS / f"{network.name}.npz"), str(settings).encode()])


@cache
def _digest_of(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def of_files(files: Iterable[Path]) -> str:
    """Only their contents count, so a study can move to another folder or machine."""
    return _hash(sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files))


def sources_of(module: str) -> set[Path]:
    """The user's files that this loaded module imports, even inside a function, and its own."""
    roots = [Path(folder).resolve() for folder in sys.path]
    waiting = [*_files_named(module, roots), *_file_of(module)]
    found: set[Path] = set()
    while waiting:
        if (file := waiting.pop()) not in found and _is_the_users(file, module):
            found.add(file)
            waiting += _imported_by(file, roots)
    return found


@contextmanager
def files_loaded_by(module: str) -> Iterator[set[Path]]:
    """The user's files that the block imports by any means, or reads as data."""
    modes: dict[Path, int] = {}
    is_watching = True  # Python cannot remove an audit hook.

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if is_watching and event == "open" and not isinstance(arguments[0], int):
            file = Path(os.fsdecode(arguments[0])).resolve()
            modes[file] = modes.get(file, 0) | arguments[2]

    known, files = set(sys.modules), set[Path]()
    sys.addaudithook(on_event)
    try:
        yield files
    finally:
        is_watching = False
    folders = [Path.cwd().resolve(), *(file.parent for file in _file_of(module))]
    data = [
        file
        for file, mode in modes.items()
        if not mode & (os.O_WRONLY | os.O_RDWR) and any(_lies_openly_in(f, file) for f in folders)
    ]
    code = [file for name in set(sys.modules) - known for file in _file_of(name)]
    files.update(file for file in [*code, *data] if _is_the_users(file, module))


def _hash(contents: Iterable[bytes]) -> str:
    """The letter keeps a spreadsheet from taking it for a number."""
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return "p" + hashlib.sha256(digests).hexdigest()[:16]


def _file_of(module: str) -> list[Path]:
    name = getattr(sys.modules.get(module), "__dict__", {}).get("__file__")
    return [Path(name).resolve()] if isinstance(name, str) else []


def _files_named(module: str, roots: Iterable[Path]) -> Iterator[Path]:
    """Where `a.b` and the package `a` may be."""
    for place in roots:
        for part in filter(None, module.split(".")):
            yield place / f"{part}.py"
            place /= part
            yield place / "__init__.py"


def _imported_by(file: Path, roots: list[Path]) -> Iterator[Path]:
    with suppress(SyntaxError, ValueError):  # A compiled module, or one that is never loaded.
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from _files_named(alias.name, roots)
            elif isinstance(node, ast.ImportFrom):
                places = file.parents[node.level - 1 : node.level] if node.level else roots
                for alias in node.names:
                    yield from _files_named(f"{node.module or ''}.{alias.name}", places)


def _is_the_users(file: Path, module: str) -> bool:
    """Python, this package and installed libraries are not, except the player's own package."""
    if not file.is_file() or file.is_relative_to(_OUR_PACKAGE):
        return False
    for folder, below in pairwise(file.parts):
        if folder in _LIBRARY_FOLDERS:
            return below.partition(".")[0] == module.partition(".")[0]
    return not any(file.is_relative_to(folder) for folder in _PYTHONS_FOLDERS)


def _lies_openly_in(folder: Path, file: Path) -> bool:
    """Caches, which change by themselves, are in hidden folders and `__pycache__`."""
    return file.is_relative_to(folder) and not any(
        part.startswith((".", "__pycache__")) for part in file.relative_to(folder).parts
    )
