"""What is known of a position so far. No line gets in without the referee's replay."""

from dataclasses import dataclass

from ..game.errors import IllegalMoveError, SolverFaultError
from ..game.moves import Move
from ..game.position import Position
from ..game.referee import replay, up_to_the_target
from ..game.rules import Rules
from .result import Verdict


@dataclass(frozen=True)
class Line:
    moves: tuple[Move, ...]
    end: Position


@dataclass
class Findings:
    """The bounds are proved, and cover the whole game."""

    position: Position
    rules: Rules
    is_shown: bool = True
    """Will anyone read the line? If not, it need not be tidied."""
    verdict: Verdict = "unknown"
    line: Line | None = None
    score_bound: int | None = None
    move_count_bound: int | None = None

    def end_at_once(self) -> None:
        """The target has been met already."""
        self.verdict, self.line = "winnable", Line((), self.position)
        self.score_bound, self.move_count_bound = self.position.score, self.position.move_count

    def replayed(self, moves: tuple[Move, ...], *, must_win: bool) -> Line:
        """With `must_win` the line has to meet the target, and is cut short where it does."""
        try:
            if must_win and self.rules.target != "win":
                moves = up_to_the_target(self.position, moves, self.rules) or ()
            end = replay(self.position, moves, self.rules)
        except IllegalMoveError as error:
            raise SolverFaultError(f"the search made an illegal move: {error}") from error
        if must_win and not self.rules.aim.is_met(end):
            raise SolverFaultError("the search's winning line does not win")
        return Line(moves, end)
