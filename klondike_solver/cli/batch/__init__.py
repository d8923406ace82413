"""`klondike batch`: a row for each deal, and the win rate."""

import click

from ..options import rule_options
from .options import DEALS_HELP, deals_options
from .session import Session, session_options


@click.command("batch", epilog=DEALS_HELP)
@deals_options
@rule_options
@session_options
def command(session: Session) -> None:
    """Solve or play many deals, and give the win rate with its 95% interval.

    \b
        klondike batch --seeds 1..10000 --draw 1 --out rows.csv
        klondike batch --seeds 1..10000 --player quick
    """
    session.run(draws=[None])
