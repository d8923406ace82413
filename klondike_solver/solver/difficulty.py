"""How hard a deal is: the share of its games that an ordinary player loses."""

from typing import Literal, NamedTuple

from ..engine import loading
from ..game.deal import Deal
from ..game.dealers import deal_deck
from ..game.errors import InputError
from ..game.rules import Rules
from .slices import Sliced, finish

Grade = Literal["easy", "medium", "hard", "expert", "master", "grandmaster"]

GAMES = 1000
GRADES: dict[Grade, float] = {
    "easy": 0.0,
    "medium": 0.06,
    "hard": 0.38,
    "expert": 0.62,
    "master": 0.85,
    "grandmaster": 0.98,
}
"""The least difficulty of each grade."""

_ARRANGEMENTS = 20
"""Where cards are unknown, the games are shared among this many ways to fill them in."""


class Grading(NamedTuple):
    difficulty: float
    grade: Grade

    @staticmethod
    def of(losses: int) -> "Grading":
        difficulty = losses / GAMES
        return Grading(difficulty, [name for name in GRADES if GRADES[name] <= difficulty][-1])


def parse_grades(text: str) -> tuple[Grade, ...]:
    """Read names joined by commas. They come back once each, the easiest first."""
    names = text.lower().replace(",", " ").split() or [text]
    for name in names:
        if name not in GRADES:
            raise InputError(f"{name[:60]!r} is not a grade: choose from {', '.join(GRADES)}")
    return tuple(grade for grade in GRADES if grade in names)


def grade_deal(deal: Deal, rules: Rules) -> Grading:
    """For a deal that is known to be winnable: a lost one would pass for a grandmaster's."""
    return finish(grade_in_slices(deal, rules))


def grade_in_slices(deal: Deal, rules: Rules) -> Sliced[Grading]:
    with loading:
        from ..engine.grading import losses_in_slices
        from ..engine.packing import Packed

    position = deal.position(rules)
    positions = [position]
    if position.has_unknown_cards:
        known = set(position.cards())
        decks = map(deal_deck, range(_ARRANGEMENTS))
        positions = [position.with_cards(c for c in deck if c not in known) for deck in decks]
    losses = 0
    for each in positions:
        for more in losses_in_slices(Packed(each, rules), GAMES // len(positions)):
            losses += more
            yield
    return Grading.of(losses)
