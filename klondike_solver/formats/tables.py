"""Tables that a spreadsheet may have saved: their header, and their numbers."""

import csv
import re
from collections.abc import Collection
from typing import NamedTuple

DELIMITERS = ",;\t|"
MOST_TITLE_LINES = 20

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,'’ \xa0\u202f])\d{3}(\1\d{3})*(?=$|[.,]0+$)")
_WHOLE = re.compile(r"(-?\d{1,15})[.,]00?")


class Header(NamedTuple):
    delimiter: str
    headings: list[str]

    @property
    def names(self) -> list[str]:
        """`Move count` is the column move_count. NumPy starts its header with `#`."""
        return [
            re.sub(r"[\s-]+", "_", each.strip("#\ufeff \xa0").lower()) for each in self.headings
        ]


def read_header(line: str, keys: Collection[str]) -> Header | None:
    """This line as a header, if it has several columns and one of them is among `keys`."""
    for delimiter in DELIMITERS:
        text = line.rstrip("\r\n")[: csv.field_size_limit()]
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        header = Header(delimiter, cells)
        if len(cells) > 1 and any(name in keys for name in header.names):
            return header
    return None


def plain_integer(cell: str, decimal_mark: str = "") -> str:
    """`1234` for `1,234`, `1234.0`, `'1234` or `="1234"`. Any other text is left as it is."""
    cell = cell.strip().removeprefix("=").strip('"').removeprefix("'").strip().replace("−", "-")
    if (grouped := _GROUPED.match(cell)) and grouped[1] != (decimal_mark or "."):
        return grouped[0].replace(grouped[1], "")
    if decimal_mark:  # Without it, 1.000 may be one or a thousand.
        cell = re.sub(rf"(?<=\{decimal_mark}0)0+$", "", cell)
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell
