"""A screenshot given as a deal: what was read from it is shown, and a doubt stops the command."""

from ..formats.pictures.reading import Reading
from ..game.deal import Deal
from ..game.errors import InputError
from .wording.words import listed


def piles_to_check(reading: Reading) -> str:
    columns = [pile for pile in reading.doubtful if pile.isdigit()]
    others = [f"the {pile}" for pile in reading.doubtful if not pile.isdigit()]
    if columns:
        columns[0] = f"column{'s' * (len(columns) > 1)} {columns[0]}"
    return listed([*columns, *others])


def how_to_correct(reading: Reading) -> str:
    fault = f" (as it is read, {reading.fault})" if reading.fault else ""
    return (
        f"I am not sure of {piles_to_check(reading)}{fault}. Save the board as a text file, "
        "correct the lines marked CHECK, and give that file in place of the picture"
    )


def deal_if_sure(reading: Reading, notes: list[str]) -> Deal:
    shown = ["The picture is read as:", *(f"  {line}" for line in reading.board())]
    if reading.doubtful:
        error = InputError(how_to_correct(reading))
        for line in shown:
            error.add_note(line)
        raise error
    notes += shown
    return reading.deal()
