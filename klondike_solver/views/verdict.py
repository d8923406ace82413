"""Verdicts, and why a search stopped short of one."""

from ..game.position import Position
from ..game.rules import Rules, describe_rules
from ..solver.limits import Limits
from ..solver.result import Stop, Verdict
from .text import in_colour_of
from .words import counted

_OF_A_TARGET = {
    "Won": "The target is met",
    "Winnable": "The target can be met",
    "Unwinnable": "The target cannot be met",
}


def describe_verdict(verdict: Verdict, position: Position, rules: Rules) -> str:
    """One line. It names the rules, since under others the verdict may differ."""
    word = "Won" if rules.aim.is_met(position) else verdict.capitalize()
    if rules.target != "win" and verdict != "unknown":
        word = _OF_A_TARGET[word]
    return f"{in_colour_of(verdict, word)} with {describe_rules(rules)}."


def describe_stop(stop: Stop | None, limits: Limits) -> str:
    """Why the search stopped early, and what to do about it. Empty if it did not."""
    match stop:
        case "time-limit":
            return f"The search stopped at its limit of {limits.seconds:g} s: raise --time-limit."
        case "max-nodes":
            nodes = counted(limits.nodes or 0, "node")
            return f"The search stopped at its limit of {nodes}: raise --max-nodes."
        case "memory":
            return f"The search stopped at its limit of {limits.memory_mib:,} MiB: raise --memory."
        case "interrupt":
            return "The search was interrupted."
        case "unknown-cards":
            return "The outcome depends on cards that you have not seen."
        case None:
            return ""
