"""Where compiled code is kept. Imports nothing heavy."""

import hashlib
import os
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_SETTINGS_THAT_CHANGE_CODE = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_OPT")


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very kernel, or None.

    Numba notices edits to a function's own file but not to those of its callees, so the
    folder is named after all the sources.
    """
    digest = hashlib.sha256(sys.version.encode())
    numba = find_spec("numba")
    for path in [*sorted(Path(__file__).parent.glob("*.py")), Path((numba and numba.origin) or "")]:
        digest.update(f"{path} {path.stat().st_mtime_ns}".encode() + path.read_bytes())
    digest.update(repr([os.environ.get(name) for name in _SETTINGS_THAT_CHANGE_CODE]).encode())
    root = os.environ.get("KLONDIKE_CACHE_DIR") or platformdirs.user_cache_dir("klondike-solver")
    folder = Path(root, digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
