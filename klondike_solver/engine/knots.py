"""A search for the verdict, kept open so that it can be asked why each state fails."""

from typing import NamedTuple

import numpy as np

from .exports import (
    ALL_CUTS,
    DETOUR,
    NO_INDEX,
    NOGOOD,
    NOT_MET,
    TRAPS,
    UNLIMITED,
    Nogood,
    first_to_refute,
    recall_start,
)
from .lines import KnotSearch, SearchMemory
from .packing import Packed

Cards = int

_RECENT_KNOTS = 12
_SCATTER, _MOST_BIAS = 389, 1009
_DEAD = Nogood(0, 0, 1)


class Changes(NamedTuple):
    """How a state differs from the position that the search began with."""

    moved: Cards  # Those that are free or home.
    up: Cards
    home: Cards
    drawn: Cards  # The stock cards that this pass has turned.
    recycles: int
    points: int


class Trap(NamedTuple):
    """Bounds on the states of a set from which no line meets the target."""

    moved: Cards
    maybe_moved: Cards
    home: Cards
    up: Cards
    reach: Cards
    recycles: int  # Made since the search's start.


class KnotFinder(KnotSearch):
    """Once it is exhausted, `go_to` a state and ask for its `knot`."""

    def __init__(self, packed: Packed, memory: SearchMemory, limit: int, with_traps: bool) -> None:
        cuts = ALL_CUTS & ~DETOUR & ~(0 if with_traps else TRAPS)  # Reasons must fit this game.
        score = packed.rules.aim.score
        game = packed.game("verdict" if score is None else "score", cuts=cuts)
        super().__init__(game, memory, limit)
        if score is not None:
            self.ceiling = score - packed.position.score
            self.floor = self.ceiling - 1
        self._first, self._steps = self._game["start"][0].copy(), self._game["step"][0].tolist()
        self._points = 0
        self._recent: list[Nogood] = []

    def reorder(self, order: int) -> None:
        """Each number above 0 makes the search try moves in another order than the usual."""
        bias = self._game["bias"][0]
        bias[:] = np.arange(len(bias)) ** 2 * order * _SCATTER % _MOST_BIAS

    def traps(self) -> list[Trap]:
        """Oldest first. Without a score target, every move from one leads to another."""
        traps = self._memory.knots.traps[: self._memory.knots.trials["traps"][0]]
        facts, in_slots = traps["facts"], self._game["in_slots"][0]
        reach = np.sum([in_slots[byte][facts["reach"] >> 8 * byte & 255] for byte in range(3)], 0)
        columns = [facts[name] for name in ("certain", "played", "home", "face_up")]
        columns += [reach, self._first["recycles"] - traps["recycles_left"]]
        return [*map(Trap._make, np.column_stack(columns).tolist())]

    def go_to(self, state: Changes) -> None:
        locked, stock = (int(self._first[name]) & ~state.moved for name in ("locked", "stock"))
        progress, waste = self._slots(locked | stock), self._slots(stock & state.drawn)
        recycles = int(self._first["recycles"])
        recycles = max(recycles - state.recycles, UNLIMITED if recycles >= UNLIMITED else 0)
        start = locked, locked & state.up, stock, state.home, progress, waste, recycles
        self._game["start"][0], self._points = start, state.points

    @property
    def has_been_here(self) -> bool:
        return recall_start(self._game, self._memory.knots, self._points) != NOT_MET

    def search_from_here(self) -> None:
        """The next `advance` does that, with all that the search has learnt."""
        self._memory.knots.searches["has_new_start"] = True
        self._memory.knots.searches["first_points"] = self._points

    def knot(self, *, least_budget: int = 50, shrinks: bool = False) -> Nogood | None:
        """One that refutes the state unaided by traps: the search's own, or one of the latest."""
        guesses = {_DEAD, *self._recent}
        if (number := recall_start(self._game, self._memory.knots, self._points)) != NOT_MET:
            guesses.add(Nogood(*self._memory.knots.nogoods[number].tolist()))
        by_size = sorted((guess for guess in guesses if guess.size), key=lambda g: g[::-1])
        nogoods = np.array([(*knot, 2 * size + least_budget) for *knot, size in by_size], NOGOOD)
        index = first_to_refute(
            self._game, self._memory.knots, self._points, self.floor, nogoods, shrinks
        )
        self.nodes = int(self._memory.knots.trials["nodes"][0])
        if index == NO_INDEX:
            return None
        found = Nogood(*nogoods[index].tolist())
        if found.leaving | found.homing:
            others = [nogood for nogood in self._recent if nogood[:2] != found[:2]]
            self._recent = [found, *others][:_RECENT_KNOTS]
        return found

    def _slots(self, cards: Cards) -> int:
        return sum(step for card, step in enumerate(self._steps) if cards >> card & 1)
