"""The file that a coached game is kept in."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from ...formats.deals import parse_deal
from ...formats.deals.board import write_notebook
from ...formats.outputs import check_writable, replacing, write_errors_named
from ...formats.text import read_text
from ...game.errors import IllegalMoveError, InputError, KlondikeError
from ...game.notebook import Notebook
from ..records import data_folder


class SaveFile:
    """A new game first copies whatever the file held to a name that ends in `.old`."""

    def __init__(self, path: Path | None, *, resumes: bool) -> None:
        self._bookmark = data_folder() / "coach-latest"
        self.path = path or (resumes and self._latest()) or data_folder() / "coach.txt"
        self._is_ours = resumes
        self._is_bookmarked = False
        if resumes and not self.path.exists():
            raise InputError(f"there is no game to resume in {self.path}")
        if path is None:
            with write_errors_named(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
        check_writable(self.path)

    def read(self) -> Notebook:
        text = read_text(self.path)
        try:
            deal = parse_deal(text)
            deal.position(deal.default_rules())
        except (InputError, IllegalMoveError) as error:
            raise InputError(f"{self.path}: {error}") from None
        return Notebook.of(deal, deal.default_rules())

    def write(self, game: Notebook) -> None:
        if not self._is_ours and self.path.is_file() and self.path.stat().st_size:
            with write_errors_named(earlier := self.path.with_name(f"{self.path.name}.old")):
                shutil.copyfile(self.path, earlier)
        self._is_ours = True
        with replacing(self.path) as file:
            file.write(f"{write_notebook(game)}\n".encode())
        if not self._is_bookmarked:
            self._is_bookmarked = True
            with suppress(OSError, KlondikeError):  # The game is safe, and --save finds it.
                self._bookmark.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self._bookmark) as file:
                    file.write(os.fsencode(self.path.resolve()))

    def _latest(self) -> Path | None:
        return Path(os.fsdecode(self._bookmark.read_bytes())) if self._bookmark.is_file() else None
