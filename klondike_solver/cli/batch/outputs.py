"""The options that say where a batch's results go, and what may be replaced."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from ...formats.outputs import check_writable
from ...game.errors import InputError
from ...study.results import result_file, summary_file
from ...study.run import Retry
from ...views import plot
from ..options import bundle

_SIGNATURE_BYTES = 2048


@dataclass(frozen=True, kw_only=True)
class Outputs:
    out: Path | None
    summary: Path | None
    plot: Path | None
    resume: bool
    retry_unknown: bool
    retry_unproved: bool
    overwrite: bool

    @property
    def retry(self) -> Retry | None:
        return "unproved" if self.retry_unproved else "unknown" if self.retry_unknown else None

    @property
    def resumes(self) -> bool:
        return self.resume or self.retry is not None

    def check(self, inputs: Iterable[str | None]) -> None:
        """Raise unless every file can be written without loss."""
        resume_option = f"--retry-{self.retry}" if self.retry else "--resume"
        if self.resumes and self.overwrite:
            raise InputError(f"give either {resume_option} or --overwrite, not both")
        if self.resumes and self.out is None:
            raise InputError(f"{resume_option} needs --out, the file of rows to go on with")
        self._check_distinct(inputs)
        if self.out:
            check_writable(self.out, result_file.SUFFIXES)
            if self.out.exists() and not (self.resumes or self.overwrite):
                raise InputError(
                    f"{self.out} exists: add --resume to go on, or --overwrite to replace it"
                )
        if self.summary:
            check_writable(self.summary, summary_file.SUFFIXES)
            self._check_replaceable(self.summary, summary_file.SIGNATURE)
        if self.plot:
            check_writable(self.plot, plot.SUFFIXES)
            self._check_replaceable(self.plot, plot.SIGNATURE)
            plot.check_can_plot()

    def _check_distinct(self, inputs: Iterable[str | None]) -> None:
        taken = {_identity(name): "the input" for name in inputs if name not in (None, "-")}
        for option, path in (
            ("--out", self.out),
            ("--summary", self.summary),
            ("--plot", self.plot),
        ):
            if path and (other := taken.setdefault(_identity(path), option)) != option:
                raise InputError(f"{option} and {other} are the same file, {path}")

    def _check_replaceable(self, path: Path, signature: bytes) -> None:
        """Resuming brings an earlier summary or plot up to date, but spares any other file."""
        if self.overwrite or not path.exists():
            return
        if not self.resumes:
            raise InputError(f"{path} exists: add --overwrite to replace it")
        with path.open("rb") as stream:
            if signature not in stream.read(_SIGNATURE_BYTES):
                raise InputError(f"{path} exists, and no batch wrote it: choose another name")


def _identity(path: str | Path) -> object:
    if os.path.exists(path):
        status = os.stat(path)
        return status.st_dev, status.st_ino
    return os.path.realpath(path)


_FILE = click.Path(readable=False, path_type=Path)

output_options = bundle(
    "outputs",
    Outputs,
    click.option("--out", type=_FILE, metavar="FILE", help="A row for each deal: .csv or .jsonl."),
    click.option("--summary", type=_FILE, metavar="FILE", help="The statistics, as .csv."),
    click.option("--plot", type=_FILE, metavar="FILE", help="A picture of them: .png or .svg."),
    click.option("--resume", is_flag=True, help="Keep the rows in --out, and make the rest."),
    click.option("--retry-unknown", is_flag=True, help="Resume, and solve the unknown rows again."),
    click.option(
        "--retry-unproved",
        is_flag=True,
        help="Resume, and solve again every row that hit a limit, unproved optima too.",
    ),
    click.option("--overwrite", is_flag=True, help="Replace files that exist."),
)
