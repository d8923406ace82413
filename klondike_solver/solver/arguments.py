"""Checks on the arguments that `solve`, `hint` and `review` share."""

from typing import get_args

from ..game.arguments import check_type, whole_number, wrong_type
from ..game.deal import Deal
from ..game.errors import InputError
from ..game.rules import Rules
from .limits import Limits
from .result import Goal

_GOALS = get_args(Goal)


def checked_question(
    deal: Deal | int,
    rules: Rules | None,
    limits: Limits,
    cancel: object = None,
    on_progress: object = None,
) -> tuple[Deal, Rules]:
    """The deal, which may be given as its seed, and its rules."""
    if not isinstance(deal, Deal):
        wanted = "a Deal or a seed (parse_deal reads text)"
        deal = Deal.from_seed(whole_number("deal", deal, wanted))
    check_type("rules", rules, Rules | None, "a Rules, such as Rules(draw=1)")
    check_type("limits", limits, Limits, "a Limits, such as Limits(seconds=10)")
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise wrong_type("cancel", cancel, "a threading.Event")
    if on_progress is not None and not callable(on_progress):
        raise wrong_type("on_progress", on_progress, "a function")
    if not deal.is_checked:
        deal.start.check()
    return deal, rules or deal.default_rules()


def check_goal(goal: object) -> None:
    if goal not in _GOALS:
        raise InputError(f"the goal must be none, score, moves or score,moves, not {goal!r}")
