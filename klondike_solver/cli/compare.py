"""`klondike compare`: the same deals under several draw counts."""

import click

from ..game.errors import InputError
from ..game.schema import MOST_DRAWN
from .batch.options import DEALS_HELP, deals_options
from .batch.session import Session, session_options
from .options import rule_options_without_draw

_DRAWS = {str(draw): draw for draw in range(1, MOST_DRAWN + 1)}


@click.command("compare", epilog=DEALS_HELP)
@deals_options
@click.option(
    "--draws",
    default="1,3",
    show_default=True,
    metavar="LIST",
    help="Draw counts, such as 1,3 or 1..7. The others are compared with the first.",
)
@rule_options_without_draw
@session_options
def command(draws: str, session: Session) -> None:
    """Solve the same deals under several draw counts, and give the differences.

    \b
        klondike compare --seeds 1..1000 --summary rates.csv --plot rates.png
    """
    session.run(_parse_draws(draws))


def _parse_draws(text: str) -> list[int]:
    draws: list[int] = []
    for part in text.split(","):
        ends = [_DRAWS.get(end.strip(), 0) for end in part.split("..", 1)]
        if not 0 < ends[0] <= ends[-1]:
            raise InputError(
                f"--draws takes counts from 1 to {MOST_DRAWN}, such as 1,3 or 1..7, not {text!r}"
            )
        draws += range(ends[0], ends[-1] + 1)
    if len(set(draws)) < len(draws):
        raise InputError(f"--draws {text} names a draw count twice")
    if len(draws) < 2:
        raise InputError(f"--draws needs two counts or more: for one, use batch --draw {draws[0]}")
    return draws
