"""What `solve` says after its verdict: the line, what is proved of it, and what it cost."""

from ..game.cards import FULL_DECK
from ..game.moves import FOUNDATION, RECYCLE, WASTE
from ..game.position import Position
from ..game.referee import Table, replay
from ..game.rules import Rules
from ..solver.limits import Limits
from ..solver.result import Result
from .line import describe_line
from .text import paragraph, sections
from .unknown_cards import describe_way_to_unknown_card
from .verdict import describe_stop
from .words import counted, describe_length, describe_score, listed


def describe_solution(result: Result, limits: Limits) -> str:
    position = result.deal.position(result.rules)
    if result.stopped_by == "unknown-cards":
        return describe_way_to_unknown_card(result.deal, result.moves, result.rules)
    stop = describe_stop(result.stopped_by, limits)
    if result.score is None:
        return paragraph(stop)
    end = replay(position, result.moves, result.rules)
    deed = "win" if result.rules.target == "win" else "meet the target"
    summary = [_score(result, end), _length(result, end), _gap(result, end), paragraph(stop)]
    return sections(
        "" if _succeeds(result) or not result.moves else f"The best line found does not {deed}:",
        describe_line(position, result.moves, result.rules),
        "\n".join(filter(None, summary)),
    )


def describe_progress(so_far: Result) -> str:
    """One short line about a search that is still running."""
    facts = [f"{so_far.seconds:.0f} s", counted(so_far.nodes, "node")]
    if so_far.score is not None and so_far.move_count is not None:
        score = f"score {describe_score(so_far.score, so_far.rules)}"
        if so_far.score_bound is not None and so_far.score_bound > so_far.score:
            score += f" (at most {describe_score(so_far.score_bound, so_far.rules)})"
        length = counted(so_far.move_count, "move")
        if so_far.move_count_bound:
            length += f" (at least {so_far.move_count_bound})"
        facts += [score] if "moves" not in so_far.optimize else [length]
    task = "Searching" if so_far.verdict == "unknown" else "Improving"
    return f"{task}: {', '.join(facts)}. Ctrl-C stops."


def _succeeds(result: Result) -> bool:
    return result.verdict == "winnable"


def _score(result: Result, end: Position) -> str:
    score = f"Score {describe_score(end.score, result.rules)}"
    if not end.is_won:
        score += f", with {counted(sum(end.foundations), 'card')} on the foundations"
    if result.score_optimal:
        return paragraph(
            f"{score}: proved the best{' from here' if _is_under_way(result) else ''}."
        )
    if result.score_bound is not None and ("score" in result.optimize or not _succeeds(result)):
        bound = describe_score(result.score_bound, result.rules)
        rivals = "win" if end.is_won else "line"
        return paragraph(f"{score}; no {rivals} scores more than {bound}.")
    return f"{score}."


def _length(result: Result, end: Position) -> str:
    length = describe_length(end)
    if result.deal.history:
        length += " in the whole game"
    rivals = " with that score" if "score" in result.optimize and result.score_optimal else ""
    if "moves" not in result.optimize:
        return f"{length}."
    if result.moves_optimal:
        origin = " from here" if _is_under_way(result) else ""
        return paragraph(f"{length}: proved the fewest moves{rivals}{origin}.")
    if result.move_count_bound:
        return paragraph(f"{length}; none{rivals} has fewer than {result.move_count_bound} moves.")
    return f"{length}; there may be a shorter line."


def _gap(result: Result, end: Position) -> str:
    """Where a win's points went."""
    rules = result.rules
    if rules.system.is_money or not end.is_won:
        return ""
    start = result.deal.opening(rules)
    ceiling = _perfect_score(start, rules)
    if end.score == ceiling:
        return "That is a perfect game." if start.deck else ""
    moves = (*result.deal.history, *result.moves)
    points, table = rules.points, Table(start, rules)
    recycled, returned = [], []
    for move in moves:
        before = table.score
        table.play(move)
        if move == RECYCLE and table.score < before:
            recycled.append(before - table.score)
        elif move.source == FOUNDATION:
            returned.append(before - table.score - points.to_foundation)
    skipped = [points.waste_to_column for move in moves if move[1:] == (WASTE, FOUNDATION)]
    if sum(returned) < 0:  # Taken back at a score of 0, they were paid for twice.
        return ""
    costs = [
        (recycled, "recycle", ""),
        (skipped, "card", " that skipped the columns"),
        (returned, "card", " taken back from the foundations"),
    ]
    losses = [
        f"{sum(prices)} for {counted(len(prices), noun)}{which}"
        for prices, noun, which in costs
        if sum(prices)
    ]
    perfect = "a perfect" if start.deck else "this position's ceiling of"
    return paragraph(f"That is {perfect} {ceiling}, less {listed(losses)}.")


def _perfect_score(position: Position, rules: Rules) -> int:
    """The score of a win that loses no points from here on: 745 for a new deal."""
    points = rules.points
    return (
        position.score
        + points.to_foundation * (len(FULL_DECK) - sum(position.foundations))
        + points.waste_to_column * (len(position.stock) + len(position.waste))
        + points.turn_up * sum(len(column.face_down) for column in position.columns)
    )


def _is_under_way(result: Result) -> bool:
    return bool(result.deal.history) or result.deal.start.deck is None
