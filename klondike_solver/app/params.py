"""A request's params, described once. Options, JSON-RPC params and Python keywords follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple

from ..game.errors import InputError
from ..game.schema import RULE_OPTIONS, as_entries

_WITH_ENTRIES = [option.name for option in RULE_OPTIONS if option.has_entries]


class Param(NamedTuple):
    """One with no `metavar` is a switch."""

    help: str
    metavar: str | None = None
    kind: type[str | int | float] = str
    choices: Sequence[str] = ()
    separator: str = ""
    """If it may be given as a list, what joins the items."""
    has_opposite: bool = False
    """It is a switch that can be turned off too."""
    null_means: str | None = None
    is_local: bool = False
    """It names a file, so only a command may give it, and no other program."""

    def read(self, name: str, value: object) -> object:
        """By way of the text that would be typed, so that 2.5 is a count in no front."""
        if self.metavar is None:
            if not isinstance(value, bool):
                raise InputError(f"{name} must be true or false")
            return value
        value = as_entries(value) if name in _WITH_ENTRIES and isinstance(value, dict) else value
        items = value if self.separator and isinstance(value, list) else [value]
        if not all(type(item) in (str, int, float) for item in items):
            lists = ", or a list of them" if self.separator else ""
            raise InputError(f"{name} must be a string or a number{lists}")
        text = self.separator.join(map(str, items))
        if self.choices and (text := text.lower()) not in self.choices:
            raise InputError(f"{name}: {text[:60]!r} is not one of {', '.join(self.choices)}")
        try:
            return self.kind(text)
        except ValueError:
            wanted = "a whole number" if self.kind is int else "a number"
            raise InputError(f"{name} must be {wanted}, not {text[:60]!r}") from None


class Group(NamedTuple):
    """Params that `build` makes into one value. It has the defaults."""

    build: Callable[..., Any]
    members: Mapping[str, "Param | Group"]

    @property
    def params(self) -> dict[str, Param]:
        found: dict[str, Param] = {}
        for name, member in self.members.items():
            found |= member.params if isinstance(member, Group) else {name: member}
        return found

    def read(self, values: Mapping[str, object]) -> Any:
        given = {}
        for name, member in self.members.items():
            if isinstance(member, Group):
                given[name] = member.read(values)
            elif name in values:
                value = member.null_means if values[name] is None else values[name]
                given |= {} if value is None else {name: member.read(name, value)}
        return self.build(**given)


@cache
def group_of(kind: type[Any]) -> Group:
    """For a dataclass: those of its fields that are `Annotated` with a `Param` or a `Group`."""
    notes = {field.name: getattr(field.type, "__metadata__", ()) for field in fields(kind)}
    return Group(kind, {name: note[0] for name, note in notes.items() if note})
