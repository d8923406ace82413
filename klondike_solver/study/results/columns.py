"""The columns of a batch's rows, and the text in their cells."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import get_args

from ...formats.tables import plain_integer
from ...game.errors import InputError
from ...game.rules import Rules
from ...game.schema import RULE_NAMES, RULE_OPTIONS, RuleOption
from ...solver.result import Verdict

Cells = Mapping[str, str]
"""A row as CSV would have it, whatever the format."""

FIRST_COLUMNS = (
    *("index", "dealer", "seed", "draw", "passes", "worry_back", "scoring", "optimize", "partial"),
    *("verdict", "move_count", "recycles", "score", "score_optimal", "moves_optimal"),
    *("score_bound", "move_count_bound", "stopped_by", "nodes", "seconds", "version"),
)
"""Scripts count on these places, so any other column comes after them."""
DEAL_HASH = "deal_hash"
"""One more column for deals from a file, which have no seed to be known by."""

GOAL_COLUMNS = ("optimize", "partial")
DEAL_COLUMNS = ("index", "dealer", "seed", DEAL_HASH)
NEEDED_COLUMNS = (
    *("index", *GOAL_COLUMNS),
    *("verdict", "score", "move_count", "score_optimal", "moves_optimal"),
)

_NOTHING = ("", "na", "n/a", "nan", "<na>", "null", "none", "-")
_TRUTHS = {
    **dict.fromkeys(("true", "1", "yes", "wahr", "vrai", "verdadero", "vero"), "true"),
    **dict.fromkeys(("false", "0", "no", "falsch", "faux", "falso"), "false"),
}


def columns(*, numbered: bool) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*FIRST_COLUMNS, *([] if numbered else [DEAL_HASH]), *RULE_NAMES)))


def cell(value: object) -> str:
    if value is None:
        return ""
    return "true" if value is True else "false" if value is False else str(value)


def rule_cells(rules: Rules) -> dict[str, str]:
    return {name: cell(value) for name, value in rules.to_dict().items()}


def as_written(saved: Cells) -> dict[str, str]:
    """Our cells of a row that another program may have saved. Raises ValueError for a bad one.

    A rule that the row lacks has its default, since the row was written before there was a choice.
    """
    decimal_mark = "," if "," in saved.get("seconds", "") else "."
    cells = dict(_LACKING)
    for name, read in _READERS.items():
        if (text := saved.get(name)) is not None:
            plain = text if text.isalnum() else plain_integer(text, decimal_mark) if text else ""
            try:
                cells[name] = read(text if name in _NEVER_INTEGERS else plain)
            except (ValueError, KeyError):
                raise ValueError(f"{text[:40]!r} cannot be its {name}") from None
    return cells


def _word(text: str) -> str:
    word = text.strip().lower()
    return "" if word in _NOTHING else word


def _integer(text: str) -> str:
    return _word(text) and str(int(text))


def _truth(text: str) -> str:
    return _TRUTHS[text.lower()]


def _decimal(text: str) -> str:
    return _word(text).replace(",", ".")


def _rule(option: RuleOption) -> Callable[[str], str]:
    def read(text: str) -> str:
        with suppress(InputError):
            return cell(option.read(text) if _word(text) else option.checked(None))
        return cell(option.read(_truth(text)))

    return cache(read)


_VERDICTS = {verdict: verdict for verdict in get_args(Verdict)}
_NEVER_INTEGERS = ("seconds", "version")
_READERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys((*FIRST_COLUMNS, DEAL_HASH), _word),
    **dict.fromkeys(("index", "score", "move_count"), _integer),
    **dict.fromkeys(("partial", "score_optimal", "moves_optimal"), _truth),
    **{option.name: _rule(option) for option in RULE_OPTIONS},
    "optimize": lambda text: text.lower().replace(" ", ""),
    "verdict": lambda text: _VERDICTS[text.lower()],
    "seconds": _decimal,
}
_LACKING = dict.fromkeys(_READERS, "") | rule_cells(Rules())
