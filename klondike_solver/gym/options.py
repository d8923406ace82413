"""Checks on the options that both environments take."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

from ..game.arguments import check_type
from ..game.errors import InputError
from ..game.rules import Rules
from ..game.schema import RULE_NAMES

GivenRules: TypeAlias = Rules | Mapping[str, Any] | None


def rules_from(given: GivenRules) -> Rules | None:
    """A dict stands for `Rules`, so that a spec can be written as JSON."""
    if isinstance(given, Mapping):
        check_choices("a rule", given, RULE_NAMES)
        return Rules(**given)
    check_type("rules", given, Rules | None, "a Rules, a dict of its options, or None")
    return given


def check_choices(name: str, given: Iterable[object], known: Collection[object]) -> None:
    for choice in given:
        if choice not in known:
            raise InputError(f"{name} must be one of {', '.join(map(str, known))}, not {choice!r}")
