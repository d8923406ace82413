"""What was read from a picture, and what in it must be checked."""

from dataclasses import dataclass, field

from ...game.cards import FULL_DECK, SUITS, UNKNOWN, deck_line
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.moves import COLUMNS
from ...game.position import Cards, Column, Position

COLUMN_PILES, WASTE, FOUNDATIONS = tuple(map(str, COLUMNS)), "waste", "foundations"
PILES = (*COLUMN_PILES, WASTE, FOUNDATIONS)
STOCK_NOTE = (
    "a picture does not show how many cards are under the waste, so all are counted in the stock"
)


@dataclass(frozen=True)
class Reading:
    columns: tuple[Cards, ...]
    """Each from its deepest card, with UNKNOWN for one that is face down."""
    waste: Cards
    """The cards that show, the top one last."""
    foundations: Cards
    """Their top cards."""
    doubtful: tuple[str, ...] = ()
    """Some of `PILES`."""
    box: tuple[float, float, float, float] = field(default=(0, 0, 0, 0), compare=False)
    """The left, top, right and bottom of the game in the picture."""

    @property
    def position(self) -> Position:
        """Every card that is nowhere else is in the stock. It may be one that no game reaches."""
        columns = []
        for cards in self.columns:
            depth = min(cards.count(UNKNOWN), max(len(cards) - 1, 0))
            columns.append(Column(cards[:depth], cards[depth:]))
        tops = {card.suit: card.rank for card in self.foundations}
        shown = Position(tuple(columns), (), self.waste, tuple(tops.get(s, 0) for s in SUITS))
        return shown._replace(stock=(UNKNOWN,) * (len(FULL_DECK) - len(shown.cards())))

    @property
    def fault(self) -> str | None:
        """Why no game of Klondike could look like this."""
        try:
            self.position.check()
        except InputError as error:
            return str(error)
        return None

    @property
    def guesses_the_stock(self) -> bool:
        """Could some of the cards that are counted in the stock be under the waste's?"""
        return bool(self.waste and self.position.stock)

    def deal(self) -> Deal:
        """Whatever is doubtful is taken as it was read, so ask the user first."""
        self.position.check()
        return Deal(self.position, stock_seen=True, notes=(STOCK_NOTE,) * self.guesses_the_stock)

    def board(self) -> list[str]:
        """Lines to correct and read back. They leave out the stock, which follows from the rest."""
        piles = dict(zip(PILES, (*self.columns, self.waste, self.foundations), strict=True))
        lines = {
            pile: f"{pile.title()}: {deck_line(cards)}".strip() for pile, cards in piles.items()
        }
        width = max(map(len, lines.values()))
        return [
            f"{lines[pile]:{width}}  # CHECK" if pile in self.doubtful else lines[pile]
            for pile in (WASTE, FOUNDATIONS, *COLUMN_PILES)
        ]

    def to_dict(self) -> dict[str, object]:
        return {
            "columns": [list(map(str, cards)) for cards in self.columns],
            "waste": list(map(str, self.waste)),
            "foundations": list(map(str, self.foundations)),
            "doubtful": list(self.doubtful),
        }
