"""The rules of play. Every move that the program shows or accepts passes through `Table`."""

from collections.abc import Iterable, Iterator

from .cards import KING, SUITS, UNKNOWN, Card
from .errors import IllegalMoveError
from .moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, Move, Pile
from .position import Column, Position
from .rules import Rules


class Table:
    """A game in progress. An illegal move raises, and changes nothing."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.rules = rules
        self.points = rules.points
        self.face_down: dict[Pile, list[Card]] = {}
        self.face_up: dict[Pile, list[Card]] = {}
        for number, column in zip(COLUMNS, position.columns, strict=True):
            self.face_down[number] = list(column.face_down)
            self.face_up[number] = list(column.face_up)
        self.stock = list(position.stock)
        self.waste = list(position.waste)
        self.foundations = dict(zip(SUITS, position.foundations, strict=True))
        self.recycles = position.recycles
        self.score = position.score
        self.move_count = position.move_count

    def position(self) -> Position:
        return Position(
            tuple([Column(tuple(self.face_down[n]), tuple(self.face_up[n])) for n in COLUMNS]),
            tuple(self.stock),
            tuple(self.waste),
            tuple(self.foundations.values()),
            self.recycles,
            self.score,
            self.move_count,
        )

    def objection(self, move: Move) -> str | None:
        """The rule that this move would break, or None if it is legal."""
        card, source, target = move
        if source == STOCK:
            if target != WASTE:
                return "cards go from the stock to the waste"
            return None if self.stock else "the stock is empty"
        if target == STOCK:
            return self._objection_to_recycle()
        if card == UNKNOWN:
            return "that card is not known"
        if source == target:
            return f"{card} would stay where it is"
        return self._objection_to_lifting(card, source, target) or self._objection_to_placing(
            card, target
        )

    def play(self, move: Move) -> None:
        if reason := self.objection(move):
            raise IllegalMoveError(str(move), reason)
        card, source, target = move
        if source == STOCK:
            self.waste += self.stock[: self.rules.draw]
            del self.stock[: self.rules.draw]
            self.move_count += 1
        elif target == STOCK:
            self.stock, self.waste = self.waste, []
            self.recycles += 1
            self.score += self.points.recycle
        else:
            self._move_cards(card, source, target)
            self.move_count += 1

    def legal_moves(self) -> list[Move]:
        return [move for move in self._candidate_moves() if self.objection(move) is None]

    def _candidate_moves(self) -> Iterator[Move]:
        cards = [(card, number) for number in COLUMNS for card in self.face_up[number]]
        cards += [(card, WASTE) for card in self.waste[-1:]]
        if self.rules.worry_back:
            cards += [(Card(top, s), FOUNDATION) for s, top in self.foundations.items() if top]
        wanted_rank = {n: run[-1].rank - 1 if run else KING for n, run in self.face_up.items()}
        for card, source in cards:
            if card.rank == self.foundations.get(card.suit, 0) + 1:
                yield Move(card, source, FOUNDATION)
            yield from (Move(card, source, n) for n in COLUMNS if card.rank == wanted_rank[n])
        yield DRAW
        yield RECYCLE

    def _objection_to_recycle(self) -> str | None:
        if self.stock:
            return "the stock is not empty yet"
        if not self.waste:
            return "the waste is empty"
        passes = self.rules.passes
        if passes is not None and self.recycles + 1 >= passes:
            return f"the rules allow only {passes} pass{'' if passes == 1 else 'es'}"
        return None

    def _objection_to_lifting(self, card: Card, source: Pile, target: Pile) -> str | None:
        if source == WASTE:
            if not self.waste:
                return "the waste is empty"
            if self.waste[-1] != card:
                return f"the top of the waste is {self.waste[-1]}, not {card}"
        elif source == FOUNDATION:
            if not self.rules.worry_back:
                return "a card may leave a foundation only with worry-back"
            if self.foundations[card.suit] != card.rank:
                return f"{card} is not the top card of its foundation"
        elif card not in self.face_up[source]:
            if card in self.face_down[source]:
                return f"{card} is still face down"
            return f"{card} is not in column {source}"
        elif target == FOUNDATION and self.face_up[source][-1] != card:
            return f"{card} is covered by {self.face_up[source][-1]}"
        return None

    def _objection_to_placing(self, card: Card, target: Pile) -> str | None:
        if target == FOUNDATION:
            next_rank = self.foundations[card.suit] + 1
            if card.rank != next_rank:
                return f"the foundation needs {Card(next_rank, card.suit)} first"
        elif target == WASTE:
            return "no card may be put on the waste"
        elif not self.face_up[target]:
            if card.rank != KING:
                return "only a king may fill an empty column"
        elif not card.fits_on(top := self.face_up[target][-1]):
            return f"{card} does not fit on {top}: columns build down in alternating colours"
        return None

    def _move_cards(self, card: Card, source: Pile, target: Pile) -> None:
        run = [card]
        if source == WASTE:
            self.waste.pop()
            if target != FOUNDATION:
                self.score += self.points.waste_to_column
        elif source == FOUNDATION:
            self.foundations[card.suit] -= 1
            self.score += self.points.foundation_to_column
        else:
            column = self.face_up[source]
            start = column.index(card)
            run = column[start:]
            del column[start:]
            if not column and self.face_down[source]:
                column.append(self.face_down[source].pop())
                self.score += self.points.turn_up
        if target == FOUNDATION:
            self.foundations[card.suit] += 1
            self.score += self.points.to_foundation
        else:
            self.face_up[target] += run


def legal_moves(position: Position, rules: Rules) -> list[Move]:
    return Table(position, rules).legal_moves()


def play(position: Position, move: Move, rules: Rules) -> Position:
    table = Table(position, rules)
    table.play(move)
    return table.position()


def replay(position: Position, moves: Iterable[Move], rules: Rules) -> Position:
    """The position after these moves. An illegal one raises, with its number."""
    table = Table(position, rules)
    for number, move in enumerate(moves, 1):
        try:
            table.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(error.move, error.reason, number) from None
    return table.position()
