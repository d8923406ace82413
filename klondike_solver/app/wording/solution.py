"""What a search found: its verdict, its line, what is proved of that, and why it stopped."""

from ...game.cards import FULL_DECK
from ...game.moves import FOUNDATION, RECYCLE, WASTE
from ...game.position import Position
from ...game.referee import Table, replay
from ...game.rules import Rules, describe_rules
from ...solver.limits import Limits
from ...solver.result import Result, Stop, Verdict
from .line import describe_line, describe_way_to_unknown_card
from .text import Marked, Text
from .words import counted, describe_length, describe_score, listed

_OF_A_TARGET = {
    "Won": "The target is met",
    "Winnable": "The target can be met",
    "Unwinnable": "The target cannot be met",
}


def describe_verdict(verdict: Verdict, position: Position, rules: Rules) -> Marked:
    """It names the rules, since under others the verdict may differ."""
    word = "Won" if rules.aim.is_met(position) else verdict.capitalize()
    if rules.target != "win" and verdict != "unknown":
        word = _OF_A_TARGET[word]
    return Marked(verdict, word, f" with {describe_rules(rules)}.")


def describe_stop(stop: Stop | None, limits: Limits, *, names_option: bool = True) -> str:
    """Why the search stopped early, and which option would help. Empty if it did not."""
    match stop:
        case "time-limit" | "max-nodes" | "memory":
            limit = {
                "time-limit": f"{limits.seconds or 0:g} s",
                "max-nodes": counted(limits.nodes or 0, "node"),
                "memory": f"{limits.memory_mib:,} MiB",
            }[stop]
            advice = f": raise --{stop}" if names_option else ""
            return f"The search stopped at its limit of {limit}{advice}."
        case "interrupt":
            return "The search was interrupted."
        case "unknown-cards":
            return "The outcome depends on cards that you have not seen."
        case None:
            return ""


def describe_solution(result: Result, limits: Limits) -> Text:
    position, rules = result.deal.position(result.rules), result.rules
    if result.stopped_by == "unknown-cards":
        return describe_way_to_unknown_card(result.deal, result.moves, rules)
    stop = describe_stop(result.stopped_by, limits)
    if result.score is None:
        return [[stop]]
    end = replay(position, result.moves, rules)
    deed = "win" if rules.target == "win" else "meet the target"
    falls_short = result.moves and result.verdict != "winnable"
    return [
        [f"The best line found does not {deed}:" if falls_short else ""],
        describe_line(position, result.moves, rules),
        [*describe_totals(result, end), _points_lost(result, end), stop],
    ]


def describe_totals(result: Result, end: Position) -> list[str]:
    """The score and the length of the line that leads to `end`, with what is proved of each."""
    return [_score(result, end), _length(result, end)]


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
    return f"{task}: {', '.join(facts)}."


def _score(result: Result, end: Position) -> str:
    score = f"Score {describe_score(end.score, result.rules)}"
    if not end.is_won:
        score += f", with {counted(sum(end.foundations), 'card')} on the foundations"
    if result.score_optimal:
        return f"{score}: proved the best{_origin(result)}."
    seeks_score = "score" in result.optimize or result.verdict != "winnable"
    if result.score_bound is not None and seeks_score:
        bound = describe_score(result.score_bound, result.rules)
        rivals = "win" if end.is_won else "line"
        return f"{score}; no {rivals} scores more than {bound}."
    return f"{score}."


def _length(result: Result, end: Position) -> str:
    length = describe_length(end)
    if result.deal.history:
        length += " in the whole game"
    rivals = " with that score" if "score" in result.optimize and result.score_optimal else ""
    if "moves" not in result.optimize:
        return f"{length}."
    if result.moves_optimal:
        return f"{length}: proved the fewest moves{rivals}{_origin(result)}."
    if result.move_count_bound:
        return f"{length}; none{rivals} has fewer than {result.move_count_bound} moves."
    return f"{length}; there may be a shorter line."


def _points_lost(result: Result, end: Position) -> str:
    """How a win falls short of a perfect game."""
    rules = result.rules
    if rules.system.is_money or not (end.is_won and rules.score_table.is_regular):
        return ""
    start = result.deal.opening(rules)
    ceiling = _perfect_score(start, rules)
    if end.score == ceiling:
        return "That is a perfect game." if start.deck else ""
    moves = (*result.deal.history, *result.moves)
    points, table = rules.score_table, Table(start, rules)
    recycled, returned = [], []
    for move in moves:
        before = table.score
        table.play(move)
        if move == RECYCLE and table.score < before:
            recycled.append(before - table.score)
        elif move.source == FOUNDATION:
            returned.append(before - table.score - points.to_foundation)
    skipped = [points.waste_to_column for move in moves if move[1:] == (WASTE, FOUNDATION)]
    if sum(returned) < 0:  # A score that stops at 0 let cards go home again at a profit.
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
    return f"That is {perfect} {ceiling}, less {listed(losses)}."


def _perfect_score(position: Position, rules: Rules) -> int:
    """The score of a win that loses no points from here on: 745 for a new deal."""
    points = rules.score_table
    return (
        position.score
        + points.to_foundation * (len(FULL_DECK) - sum(position.foundations))
        + points.waste_to_column * (len(position.stock) + len(position.waste))
        + points.turn_up * sum(len(column.face_down) for column in position.columns)
    )


def _origin(result: Result) -> str:
    return " from here" if result.deal.history or result.deal.start.deck is None else ""
