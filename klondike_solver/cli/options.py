"""The params of `app/` as options. A group of them reaches its command as one value."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any

import click

from ..app.choices import DEALER, DECK_ORDER, LIMITS, PARTIAL, RULES, as_notes, goal_param
from ..app.params import Group, Param
from .console import note

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]

DEAL_HELP = (
    "DEAL is --seed N, a file (a deck line, a typed board, or another program's deal or saved "
    "game), a screenshot in PNG or JPEG, - for standard input, or a Green Felt link."
)
_ON_STANDARD_INPUT = ("deal", "say")
"""Params for which a command reads a file or the keyboard."""


def bundle(
    name: str, build: Callable[..., object], *parameters: Decorator, keys: Iterable[str] = ()
) -> Decorator:
    """Add these parameters to a command, which receives `build(**their values)` as `name`.

    `keys` names the parameters, if the signature of `build` does not.
    """
    wanted = tuple(keys or inspect.signature(build).parameters)

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def bundled(**values: Any) -> Any:
            ours = {key: values.pop(key) for key in wanted if key in values}
            return callback(**values, **{name: build(**ours)})

        decorated: Callback = bundled
        for parameter in reversed(parameters):
            decorated = parameter(decorated)
        return decorated

    return decorate


def option_of(name: str, param: Param) -> Decorator:
    if name == "source":
        return click.argument(name, metavar=param.metavar, required=False)
    label = name.replace("_", "-")
    if param.metavar is None and param.has_opposite:
        return click.option(f"--{label}/--no-{label}", default=None, help=param.help)
    if param.metavar is None:
        return click.option(f"--{label}", is_flag=True, help=param.help)
    kind = click.Choice(param.choices, case_sensitive=False) if param.choices else param.kind
    return click.option(f"--{label}", type=kind, metavar=param.metavar, help=param.help)


def options_of(group: Group, name: str) -> Decorator:
    def build(**values: object) -> object:
        return group.read({key: value for key, value in values.items() if value is not None})

    params = {key: param for key, param in group.params.items() if key not in _ON_STANDARD_INPUT}
    return bundle(name, build, *map(option_of, params, params.values()), keys=params)


def optimize_option(default_in_words: str) -> Decorator:
    return option_of("optimize", goal_param(default_in_words))


def show_notes(remarks: Iterable[str]) -> None:
    """Say what a reader skipped or assumed."""
    for remark in as_notes(remarks):
        note(remark)


rule_options = options_of(RULES, "rule_choice")
limit_options = options_of(LIMITS, "limits")
dealer_option = option_of("dealer", DEALER)
deck_order_option = option_of("deck_order", DECK_ORDER)
partial_option = option_of("partial", PARTIAL)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
