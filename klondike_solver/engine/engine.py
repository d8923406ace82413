"""An engine owns the searches' memory, and answers one question at a time."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..game.moves import Move
from ..game.rules import Rules
from .cuts import sound_cuts
from .exports import LAZY_MOVES, SPELLING_BUFFER, TALON_SIZE, spell
from .knots import KnotFinder
from .lines import FIRST_FRAMES, KnotSearch, LineSearch, Relay, SearchMemory
from .memory import Array
from .packing import Packed, unpack_moves
from .player import PlayerMemory


class Engine:
    """Memory that a question may not need is made when it first does."""

    def __init__(self) -> None:
        self.spelling_buffer = np.empty(1, SPELLING_BUFFER)
        self.spelled = _room_for_real_moves(FIRST_FRAMES)
        self._memories: dict[bool, SearchMemory] = {}

    @property
    def memory(self) -> SearchMemory:
        return self._memory(second=False)

    @cached_property
    def screen_memory(self) -> SearchMemory:
        return SearchMemory()

    @cached_property
    def player_memory(self) -> PlayerMemory:
        return PlayerMemory()

    def _memory(self, *, second: bool) -> SearchMemory:
        if second not in self._memories:
            self._memories[second] = SearchMemory()
        return self._memories[second]

    def shrink(self) -> None:
        """Give back what a hard question took."""
        for memory in self._memories.values():
            memory.shrink()

    def line_search(
        self, game: Array, limit: int, *, second: bool = False, keeps_traps: bool = False
    ) -> LineSearch:
        """It ends the engine's last search, unless just one of them is `second`.

        It may keep that one's traps and failures if the deal, the target and the rules of play
        are the same, and each recycle costs the same in both.
        """
        kind = Relay if is_lazy(game) else KnotSearch
        return kind(game, self._memory(second=second), limit, keeps_traps)

    def knot_finder(self, packed: Packed, limit: int, *, with_traps: bool) -> KnotFinder:
        return KnotFinder(packed, self.memory, limit, with_traps)

    def real_moves(
        self, packed: Packed, line: Array, *, tidy: bool, keeps_score: bool = True
    ) -> tuple[Move, ...]:
        """A search's line, spelled out. With `keeps_score`, tidying it loses no points."""
        real = self.spelled if len(line) <= FIRST_FRAMES else _room_for_real_moves(len(line))
        rules = packed.spelling_rules(keeps_score=keeps_score)
        length = spell(packed.layout, rules, line.copy(), tidy, self.spelling_buffer, real)
        return unpack_moves(real[:length])


def is_lazy(game: Array) -> bool:
    return bool(game["rules"]["cuts"][0] & LAZY_MOVES)


def is_lazy_if_prepaid(rules: Rules) -> bool:
    return bool(sound_cuts(replace(rules, passes=1), "score", charges_recycles=False) & LAZY_MOVES)


def _room_for_real_moves(line_length: int) -> Array:
    """A move may need a column emptied and a hop, and a stock card two passes."""
    return np.empty(3 * line_length + 2 * TALON_SIZE * (TALON_SIZE + 1), np.int64)


_idle: list[Engine] = []


class borrowed_engine:  # noqa: N801
    """One that nothing else is using: there are as many as questions that are open at once.

    It is a class because `contextmanager` would slow a typical verdict by a few parts in 100.
    """

    def __enter__(self) -> Engine:
        try:
            self._engine = _idle.pop()
        except IndexError:
            self._engine = Engine()
        return self._engine

    def __exit__(self, *_: object) -> None:
        self._engine.shrink()
        _idle.append(self._engine)
