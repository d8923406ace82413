"""What the coach says: the table as its player sees it, the moves to play, and the question."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from ..game.cards import SUITS, UNKNOWN, Card
from ..game.moves import COLUMNS, DRAW, FOUNDATION, Move
from ..game.notebook import Notebook
from ..game.position import Position
from ..game.referee import legal_moves, replay
from ..game.rules import Rules
from ..solver.advice.odds import Odds
from ..solver.blockage import Blocked
from .loss import describe_loss
from .odds import dollars, percentage
from .text import faint, paragraph, sections, strong
from .words import card_name, counted, describe_move, describe_score, listed, name_chance

FIRST_QUESTION = "Which seven cards are face up, from column 1? (Like 7H 10C AS; or type help.)"
HELP = """\
Play the moves that I list, then type what showed: 7H, 10c, qs.
Type the cards of a draw as they were turned, so the top one last.

  7H on 8S    Play a move of your own, from the board as shown.
              Also: 7H to 5, AS home, 3 5, w f, draw, recycle.
  did 2       You played only the first 2 of the moves listed.
  odds        The chance after each legal move.
  undo, redo  Take back the last thing you typed, or put it back.
  fix 8C 8S   The card that you typed as 8C is really 8S.
  board       Show the board and the moves again.
  review      Your mistakes and your luck so far.
  quit        Stop. To go on later: klondike coach --resume"""
_CELL = 5
_UNCALIBRATED = "(Chances were not measured under these rules, and may be far off.)"
_PROVED_BEST = ": proved the best from here"


@dataclass(frozen=True)
class Advice:
    """`chance` is None while a card has yet to be named. With `exact` it is proved."""

    line: tuple[Move, ...] = ()
    chance: float | None = None
    expected_score: float | None = None
    calibrated: bool = True
    exact: bool = False
    top_score: int | None = None
    richer_line: tuple[Move, ...] = ()
    """A win with more points than `line`, which plays only for the win."""
    blockage: Sequence[Blocked] = ()


def steps_of(line: Sequence[Move]) -> list[list[Move]]:
    """The rows of a listed line. Only a draw can follow itself."""
    return [list(repeats) for _, repeats in groupby(line)]


def describe_board(position: Position, rules: Rules) -> str:
    """A column's face-down cards are a count, so that the board is short."""
    counts = [f"({len(down)})" if down else "" for down, _ in position.columns]
    runs = [[card_name(card) for card in up] for _, up in position.columns]
    rows = [_row(row) for row in zip_longest(*runs, fillvalue="")]
    head = [_row(list(map(str, COLUMNS))), _row(counts)]
    tops = [
        Card(rank, suit) for rank, suit in zip(position.foundations, SUITS, strict=True) if rank
    ]
    piles = {
        "Stock": str(len(position.stock)),
        "Waste": _names(position.waste[-1:]),
        "Home": _names(tops),
        "Pass": f"{position.recycles + 1} of {rules.passes}" if (rules.passes or 1) > 1 else "",
        "Score": describe_score(position.score, rules) if position.score else "",
    }
    facts = "   ".join(f"{faint(label)} {value}" for label, value in piles.items() if value)
    return "\n".join([f"  {facts}", *map(faint, filter(None, head)), *rows])


def describe_advice(game: Notebook, advice: Advice) -> str:
    """For a line that ends by showing a card."""
    rows = _in_words(game.now, advice.line, game.rules)
    is_first_draw = advice.line == (DRAW,) and DRAW not in game.history
    if is_first_draw and len(legal_moves(game.now, game.rules)) > 1:
        rows = ["Draw: the other moves can wait"]  # Or it seems that an ace has been missed.
    caveat = [] if advice.calibrated or game.history else [faint(_UNCALIBRATED)]
    return "\n".join([_prospect(advice, game.rules), *caveat, *_numbered(rows)]) if rows else ""


def describe_ending(game: Notebook, advice: Advice) -> str:
    position, rules = game.now, game.rules
    end = replay(position, advice.line, rules)
    moves, score = _last_moves(position, advice.line, rules), describe_score(end.score, rules)
    if rules.aim.is_met(end):
        if not moves:
            return strong(f"{'Won' if rules.target == 'win' else 'Target met'}. Score {score}.")
        deed = "wins" if rules.target == "win" else "meets the target"
        total = f"Score {score}{_PROVED_BEST if end.score == advice.top_score else ''}."
        win = "\n".join([strong(f"No guesses are left. This {deed}:"), *moves, total])
        return sections(win, _richer_win(position, advice, rules))
    total = f"It ends with {counted(sum(end.foundations), 'card')} home. Score {score}."
    rest = "\n".join([*(["The last moves:", *moves] if moves else []), total])
    if not advice.exact:
        deed = "win" if rules.target == "win" else "meet the target"
        return f"{strong(f'I see no way to {deed} from here.')}\n{rest}"
    verdict = "the game is lost" if rules.target == "win" else "the target cannot be met"
    why = describe_loss(position, advice.blockage)
    return sections(f"{strong(f'Nothing is hidden now, and {verdict}.')}\n{why}", rest)


def ask_for_cards(game: Notebook) -> str:
    """For a game in which some cards are showing that have not been named."""
    position, drawn = game.now, game.drawn
    places = [f"in column {n}" for n, (_, up) in enumerate(position.columns, 1) if UNKNOWN in up]
    if UNKNOWN in drawn and not places:
        if len(drawn) == 1:
            return "Which card did you draw?"
        if set(drawn) == {UNKNOWN}:
            return f"Which {len(drawn)} cards did you draw? (Top card last.)"
        return f"You drew {_names(drawn)}. What stands for ?"
    if game.to_name > len(places):
        places.append("on the waste")
    return f"What turned up {listed(places)}?"


def describe_played(position: Position, moves: Sequence[Move], rules: Rules) -> str:
    return paragraph(f"You played: {'; '.join(_in_words(position, moves, rules))}.")


def describe_choices(odds: Odds) -> str:
    """Every legal move, best first."""
    merits = odds.expected_scores or odds.chances
    rows = [
        f"  {percentage(odds.chances[move], exact=odds.exact):>4}  "
        + (f"{dollars(odds.expected_scores[move]):>8}  " if odds.expected_scores else "")
        + describe_move(odds.known_position, move, whole_run=True)
        for move in sorted(merits, key=lambda move: (move != odds.best, -merits[move]))
    ]
    heading = f"{name_chance(odds.view.rules)} after each move:"
    return "\n".join([heading, *rows]) if rows else "There is no legal move."


def _prospect(advice: Advice, rules: Rules) -> str:
    text = f"{name_chance(rules)}: about {percentage(advice.chance or 0)}."
    if advice.expected_score is not None:
        text += f" Expected score: {dollars(advice.expected_score)}."
    return text.replace("about <", "under ").replace("about >", "over ")


def _richer_win(position: Position, advice: Advice, rules: Rules) -> str:
    if not (line := advice.richer_line):
        return ""
    score = replay(position, line, rules).score
    total = (
        f"Score {describe_score(score, rules)}{_PROVED_BEST if score == advice.top_score else ''}."
    )
    heading = strong("If you play for points, finish this way instead:")
    return "\n".join([heading, *_last_moves(position, line, rules), total])


def _last_moves(position: Position, line: Sequence[Move], rules: Rules) -> list[str]:
    """Cards that go home one after another share a row."""
    rows = []
    for goes_home, group in groupby(line, lambda move: move.target == FOUNDATION):
        moves = list(group)
        if goes_home and len(moves) > 1:
            rows.append(f"To the foundations: {_names([move.card for move in moves])}")
        else:
            rows += _in_words(position, moves, rules)
        position = replay(position, moves, rules)
    return _numbered(rows)


def _numbered(rows: Sequence[str]) -> list[str]:
    width = len(str(len(rows)))
    return [
        paragraph(f"{number:{width}}. {row}", indent="  ", hang=" " * (width + 2))
        for number, row in enumerate(rows, 1)
    ]


def _in_words(position: Position, line: Sequence[Move], rules: Rules) -> list[str]:
    rows = []
    for step in steps_of(line):
        words = describe_move(position, step[0], whole_run=True)
        position = replay(position, step, rules)
        if step[0] == DRAW:
            words += f" {len(step)} times" if len(step) > 1 else ""
            words += "" if (top := position.waste[-1]) == UNKNOWN else f" ({card_name(top)} on top)"
        rows.append(words)
    return rows


def _row(cells: Sequence[str]) -> str:
    return "".join(cell.rjust(_CELL) for cell in cells).rstrip()


def _names(cards: Sequence[Card]) -> str:
    return " ".join(map(card_name, cards))
