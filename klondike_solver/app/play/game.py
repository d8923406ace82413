"""One player's game: the moves so far, the clock, and whether help was used."""

import time
from collections.abc import Callable
from dataclasses import replace

from ...game.deal import Deal
from ...game.game import Game
from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules


class Clock:
    """A stopwatch, stopped to begin with."""

    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._banked = seconds
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        if self._running_since is None:
            return self._banked
        return self._banked + self._now() - self._running_since

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    def start(self) -> None:
        if self._running_since is None:
            self._running_since = self._now()

    def stop(self) -> None:
        self._banked = self.seconds
        self._running_since = None


class PlayedGame(Game):
    """The deal's history can be undone like any other moves."""

    def __init__(
        self,
        deal: Deal,
        rules: Rules,
        *,
        assisted: bool = False,
        undos: int = 0,
        seconds: float = 0.0,
    ) -> None:
        super().__init__(replace(deal, history=(), stock_seen=False), rules)
        self.assisted = assisted
        self.undos = undos
        self.clock = Clock(seconds)
        self.given_up = False
        self.undone: list[Move] = []
        """The moves that can be redone, the next one last."""
        for move in deal.history:
            self._advance(move)

    @staticmethod
    def begin(deal: Deal, rules: Rules, *, assisted: bool = False) -> "PlayedGame":
        """A new game. A head start counts as help, or a one-move win would take every record."""
        start = deal.start
        is_whole = start.deck and not deal.history and start.score in (0, rules.score_table.deal)
        return PlayedGame(deal, rules, assisted=assisted or not is_whole)

    @property
    def position(self) -> Position:
        return self._position

    def position_after(self, moves: int) -> Position:
        return self._moments[moves].position

    @property
    def has_ended(self) -> bool:
        """A game with no legal move has not, since its player may still undo."""
        return self.given_up or self.is_won

    def go_back_to(self, moves: int) -> None:
        """Undo all but the first `moves` moves."""
        for _ in self.moves[moves:]:
            self.undone.append(self.undo())
            self.undos += 1

    def _advance(self, move: Move) -> None:
        super()._advance(move)
        self.undone = self.undone[:-1] if self.undone[-1:] == [move] else []
