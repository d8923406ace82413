"""The blind player's estimates."""

from ...game.moves import Move
from ...game.rules import Rules
from ...solver.advice.odds import Odds
from .line import ask_what_is_showing, describe_next_moves
from .text import Grid, Marked, Section, Text
from .words import describe_move

ROUGH = "The player was not trained on points like these, so its estimates are rough."


def describe_odds(odds: Odds) -> Text:
    """The chance, every legal move with the chance after it, and the line to play."""
    position, rules = odds.known_position, odds.view.rules
    if rules.aim.is_met(position):
        end = "The game is won." if rules.target == "win" else "The target is met."
        return [[Marked("strong", end)]]
    advice: Section = describe_next_moves(position, odds.line, rules) or ["There is no way on."]
    return [
        [Marked("strong", _prospect(odds)), "" if odds.calibrated else Marked("faint", ROUGH)],
        [describe_each_move(odds)],
        [ask_what_is_showing(position)] if position.shows_unknown_card else advice,
    ]


def describe_each_move(odds: Odds, *, whole_run: bool = False) -> Grid:
    """Best first."""
    scores, rules = odds.expected_scores, odds.view.rules
    merits = scores if odds.play_for == "score" else odds.chances
    width = len("+$208.00" if rules.system.is_money else "745.0")

    def row(move: Move) -> list[str]:
        chance = percentage(odds.chances[move]).rjust(len("100%"))
        score = [describe_mean_score(scores[move], rules).rjust(width)] if scores else []
        words = describe_move(odds.known_position, move, whole_run=whole_run)
        return [chance, *score, words, str(move)]

    moves = sorted(merits, key=lambda move: (move != odds.best, -merits[move]))
    return Grid(">><<" if scores else "><<", list(map(row, moves)))


def name_chance(rules: Rules) -> str:
    return "Chance of winning" if rules.target == "win" else "Chance of meeting the target"


def percentage(chance: float, *, exact: bool = False) -> str:
    """`53%`. An estimate is never rounded to a certainty."""
    if exact or 0.005 < chance < 0.995 or chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def dollars(score: float) -> str:
    return f"{'-' if round(score, 2) < 0 else '+'}${abs(score):.2f}"


def describe_mean_score(score: float, rules: Rules) -> str:
    return dollars(score) if rules.system.is_money else f"{round(score, 1) + 0.0:.1f}"


def _prospect(odds: Odds) -> str:
    rules, score = odds.view.rules, odds.expected_score
    is_hidden = odds.known_position.has_unknown_cards
    if not odds.exact:
        verdict = f"Estimated {name_chance(rules).lower()}: {percentage(odds.chance)}."
    else:
        verdict = "Whatever is hidden, the" if is_hidden else "Nothing is hidden, and the"
        can = "can" if odds.chance else "cannot"
        verdict += f" game {can} be won." if rules.target == "win" else f" target {can} be met."
    if score is None:
        return verdict
    is_vegas = rules.system.is_money and not rules.points
    is_best = odds.exact and is_vegas and odds.play_for == "score" and not is_hidden
    lead = "Its best score is" if is_best else "Expected score:"
    return f"{verdict} {lead} {describe_mean_score(score, rules)}."
