"""The rules of play. Every move that the program shows or accepts passes through `Table`."""

from collections.abc import Iterable, Iterator
from operator import length_hint

from .cards import KING, SUITS, Card
from .errors import IllegalMoveError
from .moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, Move
from .position import Column, Position
from .rules import Rules

_RED = "DH"


class Table:
    """A game in progress. An illegal move raises, and changes nothing."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.rules = rules
        self.points = rules.score_table
        self.face_down = {n: [*column[0]] for n, column in enumerate(position.columns, 1)}
        self.face_up = {n: [*column[1]] for n, column in enumerate(position.columns, 1)}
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
        return self._play([move], only_checks=True)

    def play(self, move: Move) -> None:
        if reason := self._play([move]):
            raise IllegalMoveError(str(move), reason)

    def play_all(self, moves: Iterable[Move]) -> None:
        """An illegal move raises with its number, after those before it have been played."""
        line = list(moves)
        pending = iter(line)
        if reason := self._play(pending):
            number = len(line) - length_hint(pending)
            raise IllegalMoveError(str(line[number - 1]), reason, number)

    def _play(self, moves: Iterable[Move], *, only_checks: bool = False) -> str | None:
        """Play up to the first objection. One loop, as every line that is shown comes through."""
        rules, points, face_up, foundations = (
            self.rules,
            self.points,
            self.face_up,
            self.foundations,
        )
        stock, waste, draw, floor = self.stock, self.waste, rules.draw, points.floor
        for move in moves:
            # 1. The stock.
            source, target = move.source, move.target
            if source == STOCK:
                if target != WASTE:
                    return "cards go from the stock to the waste"
                if not stock:
                    return "the stock is empty"
                if not only_checks:
                    waste += stock[:draw]
                    del stock[:draw]
                    self.move_count += 1
                continue
            if target == STOCK:
                if (reason := self._objection_to_recycle()) or only_checks:
                    return reason
                stock += waste
                waste.clear()
                self.recycles += 1
                self.score += points.recycle if self.recycles > points.free_recycles else 0
                self.score = self.score if floor is None else max(self.score, floor)
                continue

            # 2. May the card be lifted?
            card = move.card
            rank, suit = card.rank, card.suit
            if not rank:
                return "that card is not known"
            if source == target:
                return f"{card} would stay where it is"
            if source == WASTE:
                if not waste:
                    return "the waste is empty"
                if waste[-1] != card:
                    return f"the top of the waste is {waste[-1]}, not {card}"
            elif source == FOUNDATION:
                if not rules.worry_back:
                    return "a card may leave a foundation only with worry-back"
                if foundations[suit] != rank:
                    return f"{card} is not the top card of its foundation"
            else:
                run = face_up[source]
                depth = rank - run[-1].rank + 1 if run else 0  # From the top.
                if not (run[-1] == card if depth == 1 else card in run):
                    if card in self.face_down[source]:
                        return f"{card} is still face down"
                    return f"{card} is not in column {source}"
                if target == FOUNDATION and depth > 1:
                    return f"{card} is covered by {run[-1]}"

            # 3. May it be put down?
            if target == FOUNDATION:
                if rank != foundations[suit] + 1:
                    return f"the foundation needs {Card(foundations[suit] + 1, suit)} first"
            elif target == WASTE:
                return "no card may be put on the waste"
            elif face_up[target]:
                top = face_up[target][-1]
                if top.rank != rank + 1 or (top.suit in _RED) == (suit in _RED):
                    return (
                        f"{card} does not fit on {top}: columns build down in alternating colours"
                    )
            elif rank != KING and rules.spaces == "kings":
                return "only a king may fill an empty column"
            if only_checks:
                continue

            # 4. Move it, with its run.
            self.move_count += 1
            if target == FOUNDATION:
                foundations[suit] = rank
                self.score += points.to_foundation
            elif source == WASTE:
                face_up[target].append(card)
                self.score += points.waste_to_column
            elif source == FOUNDATION:
                face_up[target].append(card)
                foundations[suit] -= 1
                self.score += points.foundation_to_column
            else:
                face_up[target] += run[-depth:]
            if source == WASTE:
                waste.pop()
            elif source != FOUNDATION:
                del run[-depth:]
                if not run and self.face_down[source]:
                    run.append(self.face_down[source].pop())
                    self.score += points.turn_up
            if floor is not None and self.score < floor:
                self.score = floor
        return None

    def legal_moves(self) -> list[Move]:
        return [move for move in self._candidate_moves() if self.objection(move) is None]

    def _candidate_moves(self) -> Iterator[Move]:
        cards = [(card, number) for number in COLUMNS for card in self.face_up[number]]
        cards += [(card, WASTE) for card in self.waste[-1:]]
        if self.rules.worry_back:
            cards += [(Card(top, s), FOUNDATION) for s, top in self.foundations.items() if top]
        top_rank = {n: run[-1].rank if run else None for n, run in self.face_up.items()}
        for card, source in cards:
            if card.rank == self.foundations.get(card.suit, 0) + 1:
                yield Move(card, source, FOUNDATION)
            yield from (
                Move(card, source, n) for n in COLUMNS if top_rank[n] in (None, card.rank + 1)
            )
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


def legal_moves(position: Position, rules: Rules) -> list[Move]:
    return Table(position, rules).legal_moves()


def play(position: Position, move: Move, rules: Rules) -> Position:
    table = Table(position, rules)
    table.play(move)
    return table.position()


def replay(position: Position, moves: Iterable[Move], rules: Rules) -> Position:
    """The position after these moves. An illegal one raises, with its number."""
    table = Table(position, rules)
    table.play_all(moves)
    return table.position()


def up_to_the_target(
    position: Position, moves: Iterable[Move], rules: Rules
) -> tuple[Move, ...] | None:
    """The legal moves as far as the one that first meets the target. None if none does."""
    table, line, aim = Table(position, rules), tuple(moves), rules.aim
    if aim.is_met(position):
        return ()
    for number, move in enumerate(line, 1):
        table.play(move)
        may_be_met = move.target == FOUNDATION or aim.score is not None
        if may_be_met and aim.is_met_by(tuple(table.foundations.values()), table.score):
            return line[:number]
    return None


def points_on_offer(position: Position, rules: Rules) -> int:
    """If every stock card lands, and every card turns up and goes home, once each."""
    points = rules.score_table
    return (
        points.to_foundation * (52 - sum(position.foundations))
        + points.waste_to_column * (len(position.stock) + len(position.waste))
        + points.turn_up * sum(len(column.face_down) for column in position.columns)
    )
