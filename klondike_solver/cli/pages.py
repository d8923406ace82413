"""`--html FILE`."""

from pathlib import Path

from ..formats.outputs import check_writable, replacing
from ..game.errors import InputError
from .console import note


def check_page_path(path: str, *inputs: Path | None) -> None:
    """Refuse now, and not after the work."""
    page = Path(path)
    if path == "-" or page.is_dir():
        raise InputError(f"--html needs the name of a file, not {path!r}")
    if page.is_file() or not page.exists():
        check_writable(page)
    for file in filter(None, inputs):
        if page.exists() and file.exists() and page.samefile(file):
            raise InputError(f"--html would overwrite the game in {path}")


def write_page(path: str, source: str) -> None:
    with replacing(Path(path)) as page:
        page.write(source.encode(errors="replace"))
    note(f"Wrote {path}")
