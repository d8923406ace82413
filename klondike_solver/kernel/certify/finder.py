"""A search for the verdict, kept open so that it can be asked why each state fails."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..board.bits import Cards
from ..board.game import UNLIMITED
from ..packing import Packed
from ..prove.drivers import LineSearch
from ..prove.search import Memory
from ..prune.cuts import ALL_CUTS, IDLE_MOVES, SAFE_CARDS
from ..prune.nogoods import NOGOOD, Nogood
from ..prune.visits import NOT_MET
from ..status import PAUSED
from .trials import NO_INDEX, first_to_refute, recall_start

_RECENT_KNOTS = 12
_PATIENCE = 20_000_000
"""For so many nodes, every run of the search learns knots."""
_PLAIN_RUNS = 4
_DEAD = Nogood(0, 0, 1)


class Progress(NamedTuple):
    """How a state differs from the position that the search began with."""

    moved: Cards  # Those that are free or home.
    up: Cards
    home: Cards
    drawn: Cards  # The stock cards that this pass has turned.
    recycles: int
    points: int


class KnotFinder(LineSearch):
    """Once it is exhausted, `go_to` a state and ask for its `knot`."""

    def __init__(self, packed: Packed, memory: Memory, limit: int, spares_safe_cards: bool) -> None:
        # A move that the search leaves out teaches it nothing, yet a knot must answer that too.
        cuts = ALL_CUTS & ~IDLE_MOVES & ~(0 if spares_safe_cards else SAFE_CARDS)
        score = packed.rules.aim.score
        game = packed.game("verdict" if score is None else "score", cuts=cuts)
        super().__init__(game, memory, limit)
        if score is not None:
            self.ceiling = score - packed.position.score
            self.floor = self.ceiling - 1
        self._first, self._steps = self._game["start"][0].copy(), self._game["step"][0].tolist()
        self._points = 0
        self._recent: list[Nogood] = []

    def advance(self, nodes: int, most_nodes: int) -> int:
        """It pauses before each restart, to skip the runs that would do without knots."""
        search = self._memory.searches[0]
        to_restart = int(search["next_restart"]) - self.nodes if search["run"] else nodes
        status = super().advance(min(nodes, max(to_restart, 1)), most_nodes)
        is_due = status == PAUSED and search["next_restart"] <= self.nodes < _PATIENCE
        if is_due and (search["run"] + 1) & _PLAIN_RUNS:
            search["run"] += _PLAIN_RUNS
        return status

    def go_to(self, state: Progress) -> None:
        locked, stock = (int(self._first[name]) & ~state.moved for name in ("locked", "stock"))
        progress, waste = self._slots(locked | stock), self._slots(stock & state.drawn)
        recycles = int(self._first["recycles"])
        recycles = max(recycles - state.recycles, UNLIMITED if recycles >= UNLIMITED else 0)
        start = locked, locked & state.up, stock, state.home, progress, waste, recycles
        self._game["start"][0], self._points = start, state.points

    @property
    def has_been_here(self) -> bool:
        return recall_start(self._game, self._memory, self._points) != NOT_MET

    def search_from_here(self) -> None:
        """The next `advance` does that, with all that the search has learnt."""
        self._memory.searches["has_new_start"] = True
        self._memory.searches["first_points"] = self._points

    def knot(self, *, thorough: bool, shrinks: bool = False) -> Nogood | None:
        """One that refutes the state. Only the search's latest knots are tried, and its own."""
        guesses = [_DEAD, *self._recent]
        if (number := recall_start(self._game, self._memory, self._points)) != NOT_MET:
            guesses.append(Nogood(*self._memory.nogoods[number].tolist()))
        if thorough:
            guesses += map(Nogood._make, self._memory.searches["killers"][0].tolist())
        return self._first_to_refute(guesses, shrinks)

    def _first_to_refute(self, guesses: Iterable[Nogood], shrinks: bool) -> Nogood | None:
        by_size = sorted({guess for guess in guesses if guess.size}, key=lambda g: g[::-1])
        nogoods = np.array([(*knot, 2 * size + 50) for *knot, size in by_size], NOGOOD)
        index = first_to_refute(
            self._game, self._memory, self._points, self.floor, nogoods, shrinks
        )
        self.nodes = int(self._memory.searches["trial"]["nodes"][0])
        if index == NO_INDEX:
            return None
        found = Nogood(*nogoods[index].tolist())
        if found.leaving | found.homing:
            others = [nogood for nogood in self._recent if nogood[:2] != found[:2]]
            self._recent = [found, *others][:_RECENT_KNOTS]
        return found._replace(leaving=found.leaving | found.homing & int(self._first["stock"]))

    def _slots(self, cards: Cards) -> int:
        return sum(step for card, step in enumerate(self._steps) if cards >> card & 1)
