"""`klondike coach`: advice beside a game that is played elsewhere."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

import click

from ..formats.lines import MOST_LINE_LENGTH, meaningful_lines
from ..game.errors import InputError, KlondikeError
from ..game.notebook import Notebook
from ..game.rules import describe_rules
from ..play.coach.saving import SaveFile
from ..play.coach.session import Reply, Session
from ..solver.warmup import blind_player, certificates, verdicts_and_scores
from ..views import coach as wording
from ..views.text import paragraph, printable, sections, strong
from ..views.words import sentence
from . import options
from .console import note, show, show_json
from .progress import ensure_compiled
from .status import Status

_PROMPT = "> "


@click.command("coach", epilog=options.DEAL_HELP)
@options.deal_options
@options.rule_options
@click.option("--save", metavar="FILE", help="Keep the game here.  [default: in your data folder]")
@click.option("--resume", is_flag=True, help="Go on with the latest game, or the one in --save.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each reply.")
def command(
    game: options.DealChoice,
    rule_choice: options.RuleChoice,
    save: str | None,
    resume: bool,
    as_json: bool,
) -> None:
    """Get advice through a game that you play elsewhere, typing only the cards that show.

    It starts from the seven face-up cards, or from DEAL, and never looks at a hidden card. The
    game is saved after every step, in a file that review, odds and hint read.
    """
    if save == "-":
        raise InputError("--save needs the name of a file")
    file = SaveFile(None if save is None else Path(save), resumes=resume)
    session = _open_session(game, rule_choice, file if resume else None)
    # A game that was resumed after its end stays open, to undo or to fix a card.
    may_end = not (resume and session.is_over)
    speak = _speak_json if as_json else _speak
    reply = Reply(sentence(describe_rules(session.rules)), shows_board=True)
    try:
        while not session.has_quit:
            if reply.shows_board:
                _save(session, file)
            speak(session, reply)
            may_end = may_end or not session.is_over
            if (may_end and session.is_over) or (line := _read_line(quietly=as_json)) is None:
                break
            reply = session.reply_to(line)
    except KeyboardInterrupt:
        note("")
        _say_goodbye(session, file, save)
        sys.exit(Status.INTERRUPTED)
    _say_goodbye(session, file, save)


def _open_session(
    game: options.DealChoice, rule_choice: options.RuleChoice, saved: SaveFile | None
) -> Session:
    notebook = None
    if saved:
        if game != options.DealChoice():
            raise InputError("--resume takes no deal: name a saved game with --save")
        notebook = saved.read()
        if rule_choice.rules(notebook) != notebook.rules:
            raise InputError(f"the saved game has its own rules: {describe_rules(notebook.rules)}")
    elif game.is_given:
        notebook = Notebook.of(*game.load(rule_choice))
    elif game != options.DealChoice():
        raise InputError("--dealer and --after need a deal: --seed N, or a file")
    rules = rule_choice.rules(notebook)
    ensure_compiled(blind_player, verdicts_and_scores, certificates)
    return Session(rules, notebook)


def _save(session: Session, file: SaveFile) -> None:
    try:
        if game := session.ahead if session.is_over else session.game:
            file.write(game)
    except KlondikeError as error:
        note(f"Warning: {error}. I will try again after the next step.")


def _question(session: Session) -> str | None:
    if (ahead := session.ahead) is None:
        return wording.FIRST_QUESTION
    return None if session.is_over else wording.ask_for_cards(ahead)


def _speak(session: Session, reply: Reply) -> None:
    remark = paragraph(printable(reply.error)) if reply.error else reply.remark
    question = _question(session)
    asking = strong(question) if question else ""
    if (game := session.game) and reply.shows_board:
        describe = wording.describe_advice if question else wording.describe_ending
        advice = describe(game, session.advice)
        board = wording.describe_board(game.now, game.rules)
        if remark:
            show(remark)
        show("\n" + sections(board, "\n".join(filter(None, [advice, asking]))))
    else:
        show(("\n\n" if "\n" in reply.remark else "\n").join(filter(None, [remark, asking])))


def _speak_json(session: Session, reply: Reply) -> None:
    ahead, advice = session.ahead, session.advice
    wanted = 0 if session.is_over else ahead.to_name if ahead else 7
    show_json(
        {
            "remark": click.unstyle(reply.remark) or None,
            "error": reply.error,
            "moves": list(map(str, session.game.history if session.game else ())),
            "line": list(map(str, advice.line)),
            "richer_line": list(map(str, advice.richer_line)) or None,
            "chance": advice.chance,
            "expected_score": advice.expected_score,
            "exact": advice.exact,
            "calibrated": advice.calibrated,
            "question": _question(session),
            "cards_wanted": wanted,
            "won": session.rules.aim.is_met(ahead.now) if ahead and session.is_over else None,
        }
    )


def _read_line(*, quietly: bool) -> str | None:
    """None at the end of the input. A line from a pipe is echoed, so the output reads the same."""
    prompt = "" if quietly else _PROMPT
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines by itself.
            import readline  # noqa: F401
        try:
            typed = input(prompt)
        except EOFError:
            typed = None
        except UnicodeDecodeError:
            typed = "\ufffd"
    else:
        click.echo(prompt, nl=False)
        raw = sys.stdin.buffer.readline(MOST_LINE_LENGTH + 1)
        if len(raw) > MOST_LINE_LENGTH:
            raise InputError(f"a line is limited to {MOST_LINE_LENGTH:,} characters")
        typed = raw.decode(errors="replace").strip() if raw else None
    if not quietly and (typed is None or not sys.stdin.isatty()):
        show(printable(typed or ""))
    return typed and next((line.text for line in meaningful_lines([typed])), "")


def _say_goodbye(session: Session, file: SaveFile, save: str | None) -> None:
    if session.game is None or not file.path.exists():
        return
    resume = "klondike coach --resume" + (f" --save {shlex.quote(save)}" if save else "")
    if not session.is_over:
        note(f"Saved. To go on: {resume}")
        return
    note(f"To review the game: klondike review {shlex.quote(str(file.path))}")
    if (ahead := session.ahead) and not session.rules.aim.is_met(ahead.now):
        note(f"To undo, or fix a card: {resume}")
