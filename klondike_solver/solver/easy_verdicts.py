"""Verdicts from one short compiled search, which is all that most fresh deals need."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..engine import loading
from ..game.deal import Deal
from ..game.position import Position
from ..game.rules import Rules
from .limits import Limits
from .result import Result

if TYPE_CHECKING:
    from ..engine.chunks import DecidedLine

_ANY_DEAL = Deal.from_seed(0)
_MOST_NODES, _NODES_FOR_ONE = 10_000, 2_000
"""Most deals need far fewer, and the others lose little by starting again."""
_MOST_NODES_WITH_ANY_PASSES = 100_000
"""Here so few deals are hard that a chunk stays short, and no second search wants a turn."""
_SECONDS_FOR_A_NODE = 1e-6
"""At most. These searches never look at the clock, so they must fit in the time limit."""


def easy_verdicts(
    deals: Sequence[Deal | int], dealer: str, rules: Rules, partial: bool, limits: Limits
) -> list[dict[str, Any] | None]:
    """The fields of each deal's `Result` for the goal "none", but for its cards.

    None for a deal that needs `solve`: it is hard, has begun, or has unknown cards or a target.
    """
    answers: list[dict[str, Any] | None] = [None] * len(deals)
    nodes = _nodes_allowed(
        rules, limits, _MOST_NODES if rules.passes else _MOST_NODES_WITH_ANY_PASSES
    )
    if not nodes:
        return answers
    with loading:
        from ..engine.chunks import decide

    fresh = {
        index: deal.start if isinstance(deal, Deal) else deal
        for index, deal in enumerate(deals)
        if not isinstance(deal, Deal) or _is_fresh(deal)
    }
    found = decide([*fresh.values()], dealer, rules, nodes, limits.memory_mib << 20)
    lost = Result(
        deal=_ANY_DEAL, rules=rules, optimize="none", partial=partial, verdict="unwinnable"
    )
    blank = lost.to_dict(cards=False)
    for index, figures in zip(fresh, found, strict=True):
        if figures is not None:
            deal = deals[index]
            source, seed = (deal.dealer, deal.seed) if isinstance(deal, Deal) else (dealer, deal)
            is_winnable, move_count, recycles, score, nodes, seconds = figures
            fields = answers[index] = blank | {"nodes": nodes, "seconds": round(seconds, 6)}
            fields.update(dealer=source, seed=None if seed is None else str(seed))
            if is_winnable:
                fields.update(
                    verdict="winnable", move_count=move_count, recycles=recycles, score=score
                )
    return answers


def easy_result(deal: Deal, rules: Rules, partial: bool, limits: Limits) -> Result | None:
    """The same for one deal, as a whole result."""
    nodes = _nodes_allowed(rules, limits, _NODES_FOR_ONE)
    if not (nodes and _is_fresh(deal)):
        return None
    found = _loaded_decide_one()(deal.start, rules, nodes, limits.memory_mib << 20)
    if found is None:
        return None
    (is_won, move_count, recycles, score, nodes, seconds), moves = found
    return Result(
        deal=deal,
        rules=rules,
        optimize="none",
        partial=partial,
        verdict="winnable" if is_won else "unwinnable",
        moves=moves,
        move_count=move_count if is_won else None,
        recycles=recycles if is_won else None,
        score=score if is_won else None,
        nodes=nodes,
        seconds=seconds,
    )


@cache
def _loaded_decide_one() -> "Callable[[Position, Rules, int, int], DecidedLine | None]":
    """Even an import that has been done takes a twentieth as long as a typical verdict."""
    with loading:
        from ..engine.chunks import decide_one

    return decide_one


def _nodes_allowed(rules: Rules, limits: Limits, most: int) -> int:
    if rules.target != "win":
        return 0
    in_time = min(limits.seconds / _SECONDS_FOR_A_NODE, most) if limits.seconds else most
    return min(limits.nodes or most, int(in_time))


def _is_fresh(deal: Deal) -> bool:
    start, is_opening = deal.start, deal.is_checked or bool(deal.start.deck)
    return is_opening and not (deal.history or start.score or start.move_count)
