"""`klondike play`."""

import os
import sys
from importlib.util import find_spec

import click

from ..app.choices import GAME, GameChoice
from ..app.play.autosave import Autosave
from ..app.play.game import PlayedGame
from ..app.play.record import latest_unfinished
from ..app.play.session import Session
from ..app.seeds import grades_in
from ..game.errors import InputError, KlondikeError
from ..solver.difficulty import GRADES
from ..storage.records import RecordsFile
from .console import is_terminal, note
from .options import DEAL_HELP, options_of
from .status import Status


@click.command("play", epilog=DEAL_HELP)
@options_of(GAME, "game")
@click.option("--blind", is_flag=True, help="Deal any random game, winnable or not.")
@click.option(
    "--difficulty", metavar="GRADES", help=f"Deal games of these grades: {', '.join(GRADES)}."
)
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished game.")
def command(game: GameChoice, blind: bool, difficulty: str | None, resume: bool) -> None:
    """Play a game in the terminal, with keys or the mouse.

    Without DEAL it is a random game that can be won. Every move is saved: see `klondike records`.
    """
    grades = grades_in(difficulty)
    if grades and (blind or resume or game.names_a_deal):
        raise InputError("--difficulty picks the deal, so it takes no DEAL, --blind or --resume")
    autosave, rules = Autosave(RecordsFile()), game.rule_choice.rules()
    session = Session(autosave, rules, deals_blind=blind, grades=grades)
    saved = autosave.store.games()
    unfinished, notes, is_offered = latest_unfinished(saved), list[str](), False
    if resume:
        if game != GameChoice():
            raise InputError("--resume takes no deal and no rules: the saved game has its own")
        if unfinished is None:
            raise InputError("there is no unfinished game to resume")
        session.start(autosave.resume(unfinished))
    elif named := game.load_if_named(notes):
        session.start(PlayedGame.begin(*named))
    elif unfinished and unfinished.last_played == max(record.last_played for record in saved):
        is_offered = not grades and (not game.rule_choice.given or rules == unfinished.rules)
        if is_offered:
            session.start(autosave.resume(unfinished))
    for remark in notes:
        note(remark)

    _check_screen()
    from ..tui.app import KlondikeApp

    app = KlondikeApp(session, is_offered=is_offered)
    try:
        app.run()
    finally:
        session.pause()
    status = Status.INTERRUPTED if app.was_interrupted else app.return_code or Status.ANSWERED
    try:
        autosave.close()
    except KlondikeError as error:
        for line in f"Error: {error}".split("\n"):
            note(line)
        status = Status.BAD_INPUT
    else:
        if session.is_under_way:
            note("Game saved. To go on with it: klondike play --resume")
    sys.exit(status)


def _check_screen() -> None:
    if find_spec("textual") is None:
        raise KlondikeError(
            'the game needs Textual: run pip install ".[play]" in the project\'s folder'
        )
    if not is_terminal(sys.stdout):
        raise KlondikeError("the game needs a terminal")
    if not sys.stdin.isatty():
        # The deal came down a pipe, so the keys must come from the terminal itself.
        try:
            with open("CONIN$" if os.name == "nt" else os.ttyname(sys.stdout.fileno())) as keys:
                os.dup2(keys.fileno(), sys.stdin.fileno())
        except OSError:
            raise KlondikeError("the game needs a keyboard: give the deal as a file") from None
