"""What the game tells the player, as plain text."""

from ..game.rules import Rules
from ..game.schema import RULE_OPTIONS
from ..solver.advice.fair import FairReview
from ..solver.advice.hint import Review
from ..solver.advice.odds import Odds
from ..solver.result import Result, Verdict
from ..views import fair
from ..views.odds import dollars, percentage
from ..views.text import printable
from ..views.words import (
    counted,
    describe_deal,
    describe_score,
    listed,
    name_move,
    sentence,
    with_card_names,
)
from .game import Game
from .questions import Debrief
from .report import clock_time

VERDICTS: dict[Verdict, str] = {
    "winnable": "Yes, this game can still be won.",
    "unwinnable": "This game cannot be won from here. Press b to step back.",
    "unknown": "The solver could not tell in the time it had.",
}
_MISTAKES_SHOWN = 2


def title(game: Game) -> str:
    """The deal and the rules, in short. The passes are shown beside the stock."""
    usual = Rules().to_dict() | {"draw": None, "passes": game.rules.passes}
    chosen = [(option, getattr(game.rules, option.name)) for option in RULE_OPTIONS]
    phrases = [option.in_words(value) for option, value in chosen if value != usual[option.name]]
    # A narrow screen cuts the end off, and the target matters most.
    phrases.sort(key=lambda phrase: game.rules.target not in (phrase or "").split())
    return printable(", ".join(filter(None, [describe_deal(game.deal(0)), *phrases])))


def objection(reason: str) -> str:
    """The referee's reason, with cards as they look on the table."""
    return sentence(with_card_names(reason))


def stepped_back(game: Game, review: Review) -> str:
    """Call it before the moves are undone."""
    if review.lost_from == 0:
        return "This deal could never be won. Press n for another."
    if review.verdict_end == "winnable":
        return "This game can still be won, so there is no need to step back."
    if review.winnable_until is None:
        return VERDICTS["unknown"]
    back = f"Back {counted(len(game.moves) - review.winnable_until, 'move')}"
    if review.losing_move is None:
        return f"{back}, to the last position that was proved winnable."
    return f"{back}: the game was lost by {_name_move_number(game, review.losing_move)}."


def summary(game: Game, debrief: Debrief, records_set: list[str]) -> str:
    """The player's game beside the best one."""
    position, best = game.position, debrief.best
    best_score, best_moves = ("...", "") if best is None else _best_figures(best, game)
    lines = [
        f"{'':8}{'You':>8}{'Optimal':>16}",
        f"{'Score':8}{describe_score(position.score, game.rules):>8}{best_score:>16}",
        f"{'Moves':8}{position.move_count:>8}{best_moves:>16}",
        *([f"{'Recycles':8}{position.recycles:>8}"] if position.recycles else []),
        f"{'Time':8}{clock_time(game.clock.seconds):>8}",
        "",
        _on_the_win(game, best) if game.is_won else _on_the_loss(game, debrief.review),
    ]
    if records_set:
        lines.append(f"A new record: {listed(records_set)}!")
    if game.assisted:
        lines.append("Recorded as a game with help.")
    if game.moves:
        lines += ["", *_fairly(debrief.fair)]
    return "\n".join(lines)


def prospect(odds: Odds) -> str:
    """For the status line."""
    if odds.expected_score is not None:
        return f"Expect [b]{dollars(odds.expected_score)}[/]"
    return f"Chance [b]{percentage(odds.chance, exact=odds.exact)}[/]"


def _fairly(review: FairReview | None) -> list[str]:
    if review is None:
        return ["Judging your moves by what you could see..."]
    mistakes = fair.main_mistakes(review)[:_MISTAKES_SHOWN]
    return [
        "Judged by what you could see:",
        fair.describe_totals(review),
        *(f"Move {m.number}: {fair.describe_mistake(m, review.rules)}" for m in mistakes),
    ]


def _best_figures(best: Result, game: Game) -> tuple[str, str]:
    """Only what was proved stands without a qualifier."""
    any_line_counts = best.verdict == "unwinnable" or game.rules.system.is_money
    found = [game.position.score] if game.is_won or any_line_counts else []
    if best.score is not None and (best.verdict == "winnable" or any_line_counts):
        found.append(best.score)
    if not found:
        return "not found", ""
    score = describe_score(max(found), game.rules)
    if not best.score_optimal:
        return f"{score} or more", ""
    if best.verdict != "winnable" or best.move_count is None:
        return score, ""
    if best.moves_optimal:
        return score, str(best.move_count)
    matched = game.is_won and game.position.score == best.score
    fewest = min(best.move_count, game.position.move_count) if matched else best.move_count
    return score, f"{fewest} or fewer"


def _on_the_win(game: Game, best: Result | None) -> str:
    if best is None:
        return "Looking for the best line..."
    if not best.score_optimal or best.score is None:
        return "The solver could not prove the optimal score in the time it had."
    if shortfall := best.score - game.position.score:
        return f"{_points(shortfall, game.rules)} short of the optimal score."
    if best.moves_optimal and best.move_count == game.position.move_count:
        return "A perfect game: the optimal score, in the fewest moves."
    return "You reached the optimal score."


def _on_the_loss(game: Game, review: Review | None) -> str:
    if review is None:
        return "Looking for the move that lost it..."
    if review.lost_from == 0:
        return "No move lost it: this deal could never be won."
    if review.verdict_end == "winnable":
        return "No move lost it: it could still be won."
    if (number := review.losing_move) is None:
        until = review.winnable_until
        proved = f" It was winnable up to move {until}." if until else ""
        return f"The solver could not find a losing move in the time it had.{proved}"
    text = f"Move {number} lost it: {_name_move_number(game, number)}."
    if review.better_move is None:
        return text
    better = name_move(game.positions[number - 1], review.better_move)
    return f"{text}\n{sentence(f'{better} would have kept the win')}"


def _name_move_number(game: Game, number: int) -> str:
    return name_move(game.positions[number - 1], game.moves[number - 1])


def _points(points: int, rules: Rules) -> str:
    return f"${points}" if rules.system.is_money else counted(points, "point")
