"""One player's game: the moves so far, the clock, and whether help was used."""

import time
from collections.abc import Callable
from dataclasses import replace

from ..game.deal import Deal
from ..game.errors import InputError
from ..game.moves import Move
from ..game.position import Position
from ..game.referee import play
from ..game.rules import Rules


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


class Game:
    """Starts after the deal's history, which can be undone like any other moves."""

    def __init__(
        self,
        deal: Deal,
        rules: Rules,
        *,
        assisted: bool = False,
        undos: int = 0,
        seconds: float = 0.0,
    ) -> None:
        if deal.start.has_unknown_cards:
            raise InputError("a game needs every card: this position has unknown ones")
        self.rules = rules
        self.assisted = assisted
        self.undos = undos
        self.clock = Clock(seconds)
        self.given_up = False
        self._deal = replace(deal, stock_seen=False)  # The screen shows the stock face down.
        self.undone: list[Move] = []
        """The moves that can be redone, the next one last."""
        self.moves: list[Move] = []
        self.positions = [deal.opening(rules)]
        for move in deal.history:
            self.play(move)

    @staticmethod
    def begin(deal: Deal, rules: Rules, *, assisted: bool = False) -> "Game":
        """A new game. A head start counts as help, or a one-move win would take every record."""
        start = deal.start
        is_whole = start.deck and not deal.history and start.score in (0, rules.points.deal)
        return Game(deal, rules, assisted=assisted or not is_whole)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def is_won(self) -> bool:
        return self.rules.aim.is_met(self.position)

    @property
    def is_over(self) -> bool:
        return self.given_up or self.is_won

    def deal(self, moves: int | None = None) -> Deal:
        """The deal with the game so far as its history, or only the first `moves` of it."""
        return replace(self._deal, history=tuple(self.moves[:moves]))

    def play(self, move: Move) -> None:
        self.positions.append(play(self.position, move, self.rules))
        self.moves.append(move)
        self.undone = self.undone[:-1] if self.undone[-1:] == [move] else []

    def give_up(self) -> None:
        self.given_up = True
        self.clock.stop()

    def go_back_to(self, moves: int) -> None:
        """Undo all but the first `moves` moves."""
        self.undos += len(self.moves[moves:])
        self.undone += reversed(self.moves[moves:])
        del self.moves[moves:]
        del self.positions[moves + 1 :]
