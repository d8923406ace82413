"""Checks on the arguments of public functions, so that a wrong type is named where it is given."""

import operator
import reprlib
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import Any

from .errors import InputError


class ArgumentError(InputError, TypeError):
    """An argument of the wrong type."""


def wrong_type(name: str, value: object, wanted: str) -> ArgumentError:
    """Such as: deal must be a Deal, not 4.2 (float)."""
    found = f"{reprlib.repr(value)} ({type(value).__name__})"
    return ArgumentError(f"{name} must be {wanted}, not {found}")


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong_type(name, value, wanted)


def whole_number(name: str, value: Any, wanted: str = "a whole number") -> int:
    """A plain int from any integer, NumPy's too, or from a float such as 64.0. True is not one."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise wrong_type(name, value, wanted)


def each_of(name: str, values: Iterable[Any], wanted: str) -> Iterator[Any]:
    """An iterator over a collection. Text is refused, since its letters are never meant."""
    if not isinstance(values, str | bytes):
        try:
            return iter(values)
        except TypeError:
            pass
    raise wrong_type(name, values, wanted)
