"""Files that are checked before the work, and written whole or not at all."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..game.errors import InputError, KlondikeError


def check_writable(path: Path, suffixes: Sequence[str] = ()) -> None:
    """Raise unless a file of one of these kinds could be written here. Nothing is changed."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"cannot tell the format of {path}: end it in {' or '.join(suffixes)}")
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not an ordinary file")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    with write_errors_named(path):
        if path.exists():
            path.open("r+b").close()
        probe = _scratch_beside(path, f"probe-{os.getpid()}")
        probe.open("xb").close()
        probe.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the file's place once it is complete and on the disk."""
    # The name is always the same, so that what a killed run leaves is cleared by the next.
    scratch = _scratch_beside(path, "partial")
    with write_errors_named(path):
        if path.exists() and not path.is_file():  # A pipe or a device has no contents to lose.
            with path.open("wb") as stream:
                yield stream
            return
        with suppress(FileNotFoundError):
            path.open("r+b").close()  # Renaming would replace a read-only file too.
        try:
            scratch.unlink(missing_ok=True)
            with scratch.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(path, scratch)
            scratch.replace(os.path.realpath(path))
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def write_errors_named(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise write_error(path, error) from None


def write_error(path: Path, error: OSError) -> KlondikeError:
    return KlondikeError(f"cannot write {path}: {(error.strerror or str(error)).lower()}")


def _scratch_beside(path: Path, purpose: str) -> Path:
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name[-50:]}.{purpose}")
