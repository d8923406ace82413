"""What `hint` and `review` say."""

from collections.abc import Sequence

from ..game.moves import Move
from ..game.position import Position
from ..game.referee import replay
from ..game.rules import Rules
from ..solver.advice.hint import Hint, Review
from ..solver.limits import Limits
from .layout import describe_heading
from .line import describe_briefly
from .text import in_colour_of, paragraph, sections, strong
from .unknown_cards import NONE_CAN_BE_SHOWN, describe_way_to_unknown_card
from .verdict import describe_stop, describe_verdict
from .words import counted, describe_move, name_move, sentence

_MARKS = {"winnable": "wins", "unwinnable": "loses", "unknown": "unknown"}


def describe_hint(hint: Hint, limits: Limits) -> str:
    """The verdict, every legal move with its mark, and the move to play."""
    position = hint.deal.position(hint.rules)
    verdict = describe_verdict(hint.verdict, position, hint.rules)
    if hint.rules.aim.is_met(position):
        return verdict
    if hint.verdict == "unwinnable":
        return sections(
            verdict,
            paragraph(NONE_CAN_BE_SHOWN) if position.has_unknown_cards else "",
            _marked_moves(hint, position),
            "To find the move that lost it, use review." if hint.deal.history else "",
        )
    if hint.stopped_by == "unknown-cards":
        advice = describe_way_to_unknown_card(hint.deal, hint.line, hint.rules)
        return sections(verdict, _marked_moves(hint, position), advice)
    return sections(
        verdict,
        _marked_moves(hint, position),
        paragraph(describe_stop(hint.stopped_by, limits)),
        _instruction(position, hint.line, hint.rules),
    )


def describe_review(review: Review, limits: Limits) -> str:
    heading = describe_heading(review.deal, review.rules)
    return sections(
        heading, paragraph(*_findings(review), describe_stop(review.stopped_by, limits))
    )


def _marked_moves(hint: Hint, position: Position) -> str:
    if not hint.verdicts:
        return "There is no legal move."
    rows = [
        (verdict, _MARKS[verdict], describe_move(position, move), str(move))
        for wanted in ("winnable", "unknown", "unwinnable")
        for move, verdict in sorted(hint.verdicts.items(), key=lambda item: item[0] != hint.best)
        if verdict == wanted
    ]
    mark_width, words_width = (max(len(row[cell]) for row in rows) for cell in (1, 2))
    return "\n".join(
        f"  {in_colour_of(verdict, mark.ljust(mark_width))}  {words:{words_width}}  {notation}"
        for verdict, mark, words, notation in rows
    )


def _instruction(position: Position, line: Sequence[Move], rules: Rules) -> str:
    if not line:
        return ""
    first, *rest = describe_briefly(position, line, rules)
    return "\n".join([strong(f"Play: {first}"), *(f"then: {words}" for words in rest)])


def _findings(review: Review) -> list[str]:
    deal, rules = review.deal, review.rules
    played = len(deal.history)
    if review.verdict_end == "winnable":
        if rules.aim.is_met(deal.position(rules)):
            return ["The game is won."]
        mistakes = f"None of the {counted(played, 'move')} lost the game" if played > 1 else ""
        return [f"{mistakes or 'The game is not lost'}: it can still be won."]
    if review.verdict_start == "unwinnable":
        return ["No move is to blame: with these rules, the game could not be won from the start."]
    if review.losing_move is not None:
        return _blame(review, review.losing_move)
    return _what_is_known(review)


def _blame(review: Review, number: int) -> list[str]:
    deal, rules = review.deal, review.rules
    before = replay(deal.opening(rules), deal.history[: number - 1], rules)
    findings = [f"Move {number}, {name_move(before, deal.history[number - 1])}, lost the game."]
    if review.better_move is not None:
        findings.append(sentence(f"{name_move(before, review.better_move)} still wins"))
    if any(column.face_down for column in before.columns):
        findings.append("(The solver sees the face-down cards, which you could not.)")
    return findings


def _what_is_known(review: Review) -> list[str]:
    def moment(number: int) -> str:
        return f"after move {number}" if number else "at the start"

    known = []
    if review.winnable_until is not None:
        known.append(f"could be won {moment(review.winnable_until)}")
    if review.lost_from is not None:
        known.append(f"was lost by move {review.lost_from}")
    if not known:
        return ["It is unknown whether the game could ever be won, so no move is blamed."]
    return [f"The game {' and '.join(known)}.", "The rest is unknown, so no move is blamed."]
