"""A command as a method: its own options read the params, and its own callback answers."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import click

from ...game.errors import InputError
from ...game.schema import RULE_OPTIONS
from ..request import Request

METHODS = ("solve", "hint", "odds", "review", "verify", "deal")

_RULES = {option.name: option for option in RULE_OPTIONS}
_LIST_SEPARATORS = {"MOVES": " ", "RANGES": ","}
# Free text may name a file or a host, so it is withheld unless its metavar is one of these.
_PLAIN_TEXTS = {"N", *_LIST_SEPARATORS, *(option.metavar for option in RULE_OPTIONS)} - {None}
_PLAIN_TYPES = (click.Choice, click.types.IntParamType, click.types.FloatParamType)


class Method:
    def __init__(self, command: click.Command) -> None:
        self._command = command
        self._defaults = command.make_context(command.name, ["--json"]).params
        options = {
            option.opts[0].removeprefix("--").replace("-", "_"): option
            for option in command.params
            if isinstance(option, click.Option)
        }
        self.options = {name: option for name, option in options.items() if _is_plain(option)}
        self.withheld = options.keys() - self.options.keys()

    def read(self, params: Mapping[str, object]) -> dict[str, Any]:
        """The arguments of the command's callback."""
        values = dict(self._defaults)
        for name, value in params.items():
            if name == "deal":
                if not isinstance(value, str | None):
                    raise InputError("deal must be the text of a deal: a number goes in seed")
                values["deal_text"] = value
            elif (option := self.options.get(name)) is None:
                raise InputError(self._refusal(name))
            elif value is not None:
                values[str(option.name)] = _converted(name, value, option)
            elif name in _RULES and None in _RULES[name].words.values():
                values[name] = _RULES[name].write(None)  # As in a result: no limit on passes.
        return values | {"as_json": True}

    def call(self, values: dict[str, Any], request: Request) -> Mapping[str, object]:
        assert self._command.callback
        with suppress(SystemExit), click.Context(self._command, obj=request):
            self._command.callback(**values)
        if request.answer is None:
            raise RuntimeError("the command gave no answer")
        return request.answer

    def _refusal(self, name: str) -> str:
        if name in self.withheld:
            return f"{name} is not served: a request cannot name a file, a record or a host"
        return f"there is no param {name[:60]!r}: choose from deal, {', '.join(self.options)}"


@cache
def method_called(name: str) -> Method:
    return Method(import_module(f"..{name}", __package__).command)


def _is_plain(option: click.Option) -> bool:
    if option.type is click.STRING:
        return option.metavar in _PLAIN_TEXTS
    return option.is_bool_flag or isinstance(option.type, _PLAIN_TYPES)


def _converted(name: str, value: object, option: click.Option) -> object:
    """By way of the text that would be typed, so that 2.5 is no more a count here than there."""
    if option.is_bool_flag:
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false")
        return value
    separator = _LIST_SEPARATORS.get(option.metavar or "")
    items = value if separator and isinstance(value, list) else [value]
    if not all(type(item) in (str, int, float) for item in items):
        lists = ", or a list of them" if separator else ""
        raise InputError(f"{name} must be a string or a number{lists}")
    try:
        return option.type.convert((separator or "").join(map(str, items)), option, None)
    except click.BadParameter as error:
        raise InputError(f"{name}: {error.message}") from None
