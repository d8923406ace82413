"""The params that name many numbered deals, and those that pick among them by grade."""

from ..formats.seeds.files import read_seeds
from ..formats.seeds.ranges import Seeds, parse_seeds
from ..game.dealers import seed_warning
from ..game.errors import InputError
from ..solver.difficulty import Grade, parse_grades
from .choices import Notes, as_notes
from .params import Param

SEEDS = Param("Numbered deals: 1..1000, or 7,42,100..199.", "RANGES", separator=",")
SEEDS_FROM = Param("Seeds, one a line or in a column named seed.", "FILE", is_local=True)


def load_seeds(
    ranges: str | None, path: str | None, dealer: str | None, deck_order: str | None, notes: Notes
) -> Seeds:
    """From --seeds-from if it is given, and otherwise from --seeds."""
    if deck_order is not None:
        raise InputError("--deck-order goes with a list of 52 cards, not with seeds")
    if path is not None:
        seeds = read_seeds(path, dealer)
    else:
        try:
            seeds = parse_seeds(ranges or "", dealer or "native")
        except InputError as error:
            raise InputError(f"--seeds: {error}") from None
    notes += as_notes(seeds.notes)
    notes += as_notes([seed_warning(min(seeds.spans).first, seeds.dealer)], "Warning")
    return seeds


def grades_in(difficulty: str | None) -> tuple[Grade, ...]:
    try:
        return () if difficulty is None else parse_grades(difficulty)
    except InputError as error:
        raise InputError(f"--difficulty: {error}") from None
