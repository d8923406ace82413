"""What the build leaves beside the libraries, and the checks that they belong to this package."""

import json
import zlib
from pathlib import Path
from typing import Any

from .._version import __version__
from ..game.errors import KlondikeError

BUILT = Path(__file__).with_name("built")
MANIFEST = "manifest.json"

_KERNEL = Path(__file__).parents[1] / "kernel"


class LibraryError(KlondikeError):
    """The compiled kernel cannot be used."""

    @staticmethod
    def since(fault: str) -> "LibraryError":
        cure = "run `python -m tools.build library`" if is_checkout() else "install it again"
        return LibraryError(f"the compiled search of klondike-solver {fault}: {cure}")


def is_checkout() -> bool:
    """A wheel leaves the kernel's source out."""
    return (_KERNEL / "exports.py").exists()


def source_checksum() -> int:
    """Of what the library is built from, which leaves out the part for C and JavaScript."""
    checksum, paths = 0, (path for path in _KERNEL.rglob("*.py") if path.parent.name != "embedded")
    for path in [*sorted(paths, key=str), Path(__file__).with_name("status.py")]:
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


def read_manifest(folder: Path = BUILT) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        checksum, version = manifest.pop("checksum"), manifest["version"]
    except FileNotFoundError:
        raise LibraryError.since("is missing") from None
    except (ValueError, LookupError, AttributeError, TypeError):
        raise LibraryError.since("is damaged") from None
    if checksum != checksum_of(manifest):
        raise LibraryError.since("is damaged")
    if version != __version__:
        raise LibraryError.since(f"belongs to version {version}, not {__version__}")
    if is_checkout() and manifest["source"] != source_checksum():
        raise LibraryError.since("is older than its source")
    return manifest


def symbol_of(entry_point: str) -> str:
    return f"klondike_{entry_point}"


def checksum_of(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest).encode())
