"""What the first step of the build leaves for the others."""

import json
from pathlib import Path
from typing import Any

HALVES = ("verdicts", "others")
"""The kernel is compiled in two halves, which take about as long and can be done at once."""
EMBEDDED = "embedded"
"""In place of a half: the whole of the C library and the JavaScript package."""
DESCRIPTION = "kernel.json"


def code_of(folder: Path, half: str) -> Path:
    return folder / f"{half}.ll"


def read_description(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / DESCRIPTION).read_bytes()))
