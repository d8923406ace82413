"""The boards of sigoden/klondike. They look like ours, but the stock is drawn from the right."""

import re

from ...game.deal import Deal
from .fields import Field, Fields
from .piles import COLUMN_LABELS, deal_of

_COLUMN = re.compile(r"tableau[1-7]:", re.I)
_ITS_OWN = re.compile(r"^drawcount:|[♣♦♥♠](?:\w\w?[♣♦♥♠]|\|\w)|: *\|\w", re.I)


def wrote(fields: Fields) -> bool:
    columns = [field.line.text for field in fields.values() if field.is_column]
    is_labelled_so = bool(columns) and all(map(_COLUMN.match, columns))
    return is_labelled_so and any(_ITS_OWN.search(field.line.text) for field in fields.values())


def read(fields: Fields) -> Deal:
    line = next(iter(fields.values())).line
    left_out = {label: Field(label, "", line) for label in (*COLUMN_LABELS, "stock")}
    return deal_of(left_out | fields, is_drawn_from_right=True)
