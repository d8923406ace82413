"""The door to the searches. An engine owns their memory, and answers one question at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..game.cards import KING, Card
from ..game.deal import Deal
from ..game.errors import SolverFaultError
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules
from .board.dealing import COMPILED_DEALERS, DEALT
from .board.game import GAME, NO_LINE, POINT_STEP
from .board.layout import TALON_SIZE
from .certify.finder import KnotFinder, Progress
from .fresh.drivers import FreshStartSearch, LazyFreshStartSearch
from .jit.compiler import Records, Words
from .lazy.records import LazyMemory, lazy_memory, lazy_share
from .lines.spelling import DESK, spell
from .packing import Packed, cards_of, house_rules, unpack_moves
from .prove.chunk import ILLEGAL, decide_chunk, empty_chunk
from .prove.drivers import LineSearch, RevealSearch, first_memory, within
from .prove.records import Memory
from .prove.relay import Relay
from .prune.bounds import score_ceiling, stuck_at_start
from .prune.cuts import LAZY_MOVES, sound_cuts
from .prune.table import copy_entries
from .shortest.driver import ShortestSearch
from .status import EXHAUSTED, FOUND

__all__ = [
    "POINT_STEP",
    "Engine",
    "Glance",
    "KnotFinder",
    "LazyFreshStartSearch",
    "LineSearch",
    "Packed",
    "Progress",
    "Records",
    "Relay",
    "engine",
    "is_lazy",
    "is_lazy_if_prepaid",
]

_ANY_OPENING = Deal.from_seed(0).start


class Glance(NamedTuple):
    """A verdict from a short search. The totals are those of the win that `solve` would give."""

    is_winnable: bool
    move_count: int
    recycles: int
    score: int
    nodes: int
    seconds: float


class Engine:
    def __init__(self) -> None:
        self._memory, self._lazy = first_memory(), lazy_memory()
        self._desks = np.empty(1, DESK)
        self._real = _room_for_real_moves(len(self._memory.line))

    @cached_property
    def _second_memories(self) -> tuple[Memory, LazyMemory]:
        return first_memory(), lazy_memory()

    def warm_up(self) -> None:
        """Run the code that only some searches for a verdict or a score come to."""
        self.stuck_cards(Packed(_ANY_OPENING, Rules()))
        one_pass = Packed(_ANY_OPENING, Rules(passes=1)).game("verdict")
        self.line_search(one_pass, 1 << 30).advance(1, 1)
        copy_entries(self._memory.table[:0], self._memory.table)

    def line_search(
        self, game: Records, limit: int, *, second: bool = False, keeps_traps: bool = False
    ) -> LineSearch | Relay:
        """It ends the engine's last search, unless just one of them is `second`.

        It may keep that one's traps and failures if the deal, the target and the rules of play
        are the same, and each recycle costs the same in both.
        """
        memory, lazy = self._second_memories if second else (self._memory, self._lazy)
        if is_lazy(game):
            return Relay(game, memory, lazy, limit, keeps_traps)
        return LineSearch(game, memory, limit, keeps_traps)

    def fresh_start_search(self, packed: Packed, limit: int) -> LineSearch:
        """For the best win in draw 1, with unlimited passes and a score that stops at 0."""
        game = packed.game("score")
        game["rules"]["least_points"] = NO_LINE
        return FreshStartSearch(game, self._memory, limit, packed.position.score)

    def lazy_fresh_start_search(
        self, packed: Packed, recycles: int, limit: int
    ) -> LazyFreshStartSearch:
        """For a win with so many recycles after a reset. It follows a lazy `line_search`."""
        game, prepaid = packed.game("score"), packed.game("score", prepaid=recycles)
        return LazyFreshStartSearch(game, prepaid, self._lazy, limit)

    def knot_finder(self, packed: Packed, limit: int, *, with_traps: bool) -> KnotFinder:
        return KnotFinder(packed, self._memory, limit, with_traps)

    def reveal_search(self, packed: Packed, limit: int) -> RevealSearch:
        return RevealSearch(packed.game("verdict"), packed.unknown, limit)

    def shortest_search(
        self, game: Records, position: Position, points: int, length: int, limit: int
    ) -> ShortestSearch:
        return ShortestSearch(game, position, points, length, limit)

    def real_moves(
        self, packed: Packed, line: Words, *, tidy: bool, keeps_score: bool = True
    ) -> tuple[Move, ...]:
        """A search's line, spelled out. With `keeps_score`, tidying it loses no points."""
        real = (
            self._real if len(line) <= len(self._memory.line) else _room_for_real_moves(len(line))
        )
        rules = packed.spelling_rules(keeps_score=keeps_score)
        length = spell(packed.layouts, rules, line.copy(), tidy, self._desks, real)
        return unpack_moves(real[:length])

    def score_ceiling(self, game: Records) -> int:
        return score_ceiling(game)

    def stuck_cards(self, packed: Packed) -> tuple[frozenset[Card], frozenset[Card]]:
        """The cards that can never leave their place in a column, and those never home."""
        stuck, never_home = stuck_at_start(packed.game("verdict"))
        return cards_of(stuck), cards_of(never_home)

    def glance(
        self, deals: Sequence[Position | int], dealer: str, rules: Rules, nodes: int, limit: int
    ) -> list[Glance | None]:
        """Openings, or seeds of `dealer`, in one call without the GIL. None: `nodes` is too few."""
        chunk, code = empty_chunk(len(deals)), COMPILED_DEALERS.get(dealer, DEALT)
        if code != DEALT and not any(isinstance(deal, Position) for deal in deals):
            chunk.seeds.view(np.uint64)[:] = np.array(deals, np.uint64)
        else:
            code = DEALT
            for index, deal in enumerate(deals):
                start = deal if isinstance(deal, Position) else Deal.from_seed(deal, dealer).start
                chunk.layouts[index] = Packed(start, rules).layouts[0]
        chunk.totals["score"] = rules.points.deal
        opening = Packed(_ANY_OPENING, rules)
        decide_chunk(
            chunk,
            code,
            opening.kernel_rules("verdict"),
            opening.spelling_rules(keeps_score=False),
            house_rules(rules),
            nodes,
            np.zeros(1, GAME),
            within(self._memory, limit),
            lazy_share(self._lazy, limit),
            self._desks,
            self._real,
        )
        status, totals = chunk.answers["status"], chunk.totals
        is_won = (status == FOUND) & (totals["home"] == KING).all(axis=1)
        if (status == ILLEGAL).any() or (is_won != (status == FOUND)).any():
            raise SolverFaultError("the replay did not accept a search's winning line")
        columns = [is_won, totals["move_count"], totals["recycles"], totals["score"]]
        columns += [chunk.answers["nodes"], chunk.answers["nanoseconds"] / 1e9]
        glances = map(Glance._make, zip(*[column.tolist() for column in columns], strict=True))
        is_decided = (is_won | (status == EXHAUSTED)).tolist()
        return [glance if sure else None for glance, sure in zip(glances, is_decided, strict=True)]


def is_lazy(game: Records) -> bool:
    return bool(game["rules"]["cuts"][0] & LAZY_MOVES)


def is_lazy_if_prepaid(rules: Rules) -> bool:
    return bool(sound_cuts(replace(rules, passes=1), "score", charges_recycles=False) & LAZY_MOVES)


def _room_for_real_moves(line_length: int) -> Words:
    """A move may need a column emptied and a hop, and a stock card two passes."""
    return np.empty(3 * line_length + 2 * TALON_SIZE * (TALON_SIZE + 1), np.int64)


_idle: list[Engine] = []


@contextmanager
def engine() -> Iterator[Engine]:
    """An engine that nothing else is using: there are as many as threads that search at once."""
    try:
        borrowed = _idle.pop()
    except IndexError:
        borrowed = Engine()
    try:
        yield borrowed
    finally:
        _idle.append(borrowed)
