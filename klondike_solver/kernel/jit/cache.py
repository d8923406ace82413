"""Where compiled code is kept. Imports nothing heavy."""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

import platformdirs

_SETTINGS_THAT_CHANGE_CODE = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_OPT")


@cache
def cache_folder() -> Path:
    """Named after all the kernel's sources, since a function's code holds that of its callees."""
    digest = hashlib.sha256(sys.version.encode())
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    if (numba := find_spec("numba")) and numba.origin:
        sources.append(Path(numba.origin).with_name("_version.py"))
    for path in sources:
        digest.update(path.read_bytes())
    digest.update(repr([os.environ.get(name) for name in _SETTINGS_THAT_CHANGE_CODE]).encode())
    root = os.environ.get("KLONDIKE_CACHE_DIR") or platformdirs.user_cache_dir("klondike-solver")
    return Path(root, digest.hexdigest()[:16])


def read_entry(name: str) -> bytes | None:
    """None if it is missing or damaged: zlib's checksum keeps broken code from being run."""
    try:
        return zlib.decompress((cache_folder() / name).read_bytes())
    except (OSError, zlib.error):
        return None


def write_entry(name: str, content: bytes) -> None:
    """All of it or none. If that fails, the next run compiles again."""
    draft = cache_folder() / f"draft-{uuid4().hex}"
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        draft.write_bytes(zlib.compress(content, 1))
        draft.replace(cache_folder() / name)
    except OSError:
        with suppress(OSError):
            draft.unlink()
