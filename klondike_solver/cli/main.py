"""The `klondike` program: finds the command, and turns every expected failure into one message."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from itertools import takewhile
from typing import Any, NoReturn

import click

from .._version import __version__
from ..game.errors import KlondikeError, SolverFaultError
from .console import HELD_FIELDS, note, show_json
from .status import Status

# Summaries are kept here so that `klondike --help` imports no command.
COMMANDS = {
    "solve": "Say whether a deal can be won, and how.",
    "hint": "Mark each legal move as winning or losing, and pick one.",
    "odds": "Give the chance of winning, and a move, without peeking.",
    "coach": "Get advice through a real game, typing only the cards that show.",
    "review": "Find the move that lost a game, or your mistakes and luck.",
    "verify": "Replay a line of moves: legal or not, won or not, its score.",
    "deal": "Show, convert or select deals.",
    "batch": "Solve many deals, and give the win rate.",
    "compare": "Solve the same deals under several draw counts.",
    "serve": "Answer another program's requests, in JSON-RPC.",
    "play": "Play a game in the terminal.",
    "records": "Show your best scores and times.",
}
_WANTS_JSON = "klondike.json"


class Program(click.Group):
    """Imports `cli/<name>.py` only when that command is run. A plain question needs no file."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if find_spec(f".{cmd_name}", __package__) is None:
            from .asking import plain_command

            return plain_command(cmd_name)
        command: click.Command = import_module(f".{cmd_name}", __package__).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            raise click.UsageError(
                f"there is no command {args[0]!r}: choose from {', '.join(COMMANDS)}"
            )
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Looked for here, since a usage error stops click before it has read every option.
        ctx.meta[_WANTS_JSON] = "--json" in takewhile("--".__ne__, args)
        with _failures_reported(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_reported(ctx):
            return super().invoke(ctx)


@contextmanager
def _failures_reported(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.ClickException as error:
        _fail(ctx, re.sub(r"\n\t", " ", error.format_message()))
    except KlondikeError as error:
        for line in getattr(error, "__notes__", ()):
            note(line)
        _fail(ctx, str(error))
    except SolverFaultError as error:
        _fail(ctx, f"{error}. This is a bug: please report it", Status.FAULT)
    except BrokenPipeError:
        _discard_output()
        sys.exit(Status.CLOSED_PIPE)
    except OSError as error:
        cause = error.strerror or str(error)
        _fail(ctx, f"{error.filename}: {cause}" if error.filename else cause)
    except MemoryError:
        _fail(ctx, "the machine ran out of memory: try a smaller --memory")
    except (KeyboardInterrupt, click.Abort):
        note("Interrupted.")
        sys.exit(Status.INTERRUPTED)


def _fail(ctx: click.Context, message: str, status: Status = Status.BAD_INPUT) -> NoReturn:
    note(f"Error: {message}")
    try:
        if ctx.meta.get(_WANTS_JSON):
            show_json({**ctx.meta.get(HELD_FIELDS, {}), "error": message})
        sys.stdout.flush()
    except OSError:
        _discard_output()
    sys.exit(status)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain of it a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    "klondike",
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start with: klondike solve --seed 42",
)
@click.version_option(__version__, message="klondike %(version)s")
def main() -> None:
    """Prove whether a Klondike deal can be won, with what score and in how few moves.

    The solver sees every card, face-down ones too, so a player who cannot see them may lose a
    winnable deal without making a mistake.
    """
