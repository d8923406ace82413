"""Playing with undo: show every card that can be shown, then win (docs/proofs/exploring.md)."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import loading
from ...game.cards import UNKNOWN
from ...game.deal import Deal
from ...game.errors import SolverFaultError
from ...game.moves import COLUMNS, Move, Pile
from ...game.position import Position
from ...game.referee import Table, replay, up_to_the_target
from ...game.rules import Rules
from ...game.view import View
from ..budget import Budget, LimitReachedError
from ..limits import Limits
from ..result import Goal, Result, Verdict
from ..slices import Sliced
from ..solve import solve_in_slices

Line = tuple[Move, ...]

# All in nodes, so that the advice is the same on any machine.
_ANOTHER_WAY = Limits(seconds=None, nodes=300, memory_mib=64)
_FIRST_WAY = replace(_ANOTHER_WAY, nodes=5_000)
_FINISH = replace(_ANOTHER_WAY, nodes=20_000)
_PROOF = Limits(seconds=None, nodes=200_000_000)
_MOST_WAYS = 4


class Plan(NamedTuple):
    """Undo `take_back` moves, then play `line`.

    With no verdict, the line ends by showing a card. "winnable" means that it wins, "unwinnable"
    that no line from the start does, and "unknown" that the search for a proof met its limit.
    """

    take_back: int = 0
    line: Line = ()
    verdict: Verdict | None = None


def plan_in_slices(start: Position, history: Line, rules: Rules) -> Sliced[Plan]:
    """`start` names every card that has been seen, in this line or in one that was taken back."""
    return _Explorer(start, history, rules).plan()


@dataclass(frozen=True)
class _Explorer:
    start: Position
    history: Line
    rules: Rules

    def plan(self) -> Sliced[Plan]:
        now = self._after(len(self.history))
        if self.rules.aim.is_met(now):
            return Plan(verdict="winnable")
        if not now.has_unknown_cards:
            return (yield from self._to_the_end())
        if self.rules.target != "win":  # It may need no more cards.
            line = (yield from self._solve(_with_stand_ins(now), "moves", _FINISH)).moves
            if line and self._to_first_card(now, line[:-1]) is None:
                return self._checked(Plan(0, line, "winnable"))
        try:
            plan = yield from self._to_a_card()
        except LimitReachedError:
            return Plan(verdict="unknown")
        if plan is None and self.rules.target != "win":
            return (yield from replace(self, start=_with_stand_ins(self.start))._to_the_end())
        return plan or Plan(verdict="unwinnable")

    def _to_a_card(self) -> Sliced[Plan | None]:
        """None if no line from the start shows one."""

        def shows_one(kept: int) -> Sliced[bool]:
            return bool((yield from self._ways(kept, most=1)))

        plans = yield from self._ways(len(self.history))
        if not plans:
            for kept in sorted({0, (yield from self._latest(shows_one))}):
                plans += yield from self._ways(kept)
        if not plans:
            way = yield from _way_to_a_card(self.start, self.rules, _PROOF, ())
            plans = [self._cut_short(0, way)] if way else []
        return min(plans, key=self._cost_of_a_card, default=None)

    def _ways(self, kept: int, most: int = _MOST_WAYS) -> Sliced[list[Plan]]:
        """From after `kept` moves, a line to each of the nearest piles with unknown cards."""
        position = self._after(kept)
        ways: list[Line] = []
        with suppress(LimitReachedError):
            while len(ways) < most:
                limits, piles = _ANOTHER_WAY if ways else _FIRST_WAY, [w[-1].source for w in ways]
                if not (way := (yield from _way_to_a_card(position, self.rules, limits, piles))):
                    break
                ways.append(way)
        return [self._cut_short(kept, way) for way in ways]

    def _to_the_end(self) -> Sliced[Plan]:
        def wins(kept: int) -> Sliced[bool]:
            result = yield from self._solve(self._after(kept), "none", _FINISH)
            return result.verdict == "winnable"

        played = len(self.history)
        stops = {played} if (yield from wins(played)) else {0, (yield from self._latest(wins))}
        plans = []
        for kept in sorted(stops):
            result = yield from self._solve(self._after(kept), "moves", _FINISH)
            plans += [self._plan(kept, result.moves, "winnable")] if result.moves else []
        if not plans:
            result = yield from self._solve(self.start, "none", _PROOF)
            if result.verdict != "winnable":
                return Plan(verdict=result.verdict)
            plans = [self._plan(0, result.moves, "winnable")]
        return self._checked(min(plans, key=self._actions))

    def _latest(self, is_good: Callable[[int], Sliced[bool]]) -> Sliced[int]:
        """The most moves that can be kept, or else 0. Keeping all is known to be no good."""
        good, bad = 0, len(self.history)
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if (yield from is_good(middle)) else (good, middle)
        return good

    def _after(self, kept: int) -> Position:
        return replay(self.start, self.history[:kept], self.rules)

    def _solve(self, position: Position, goal: Goal, limits: Limits) -> Sliced[Result]:
        """Only a win has moves. Money is no concern here, and would be sought in a lost game."""
        rules = self.rules
        if rules.aim.score is None:
            rules, position = (
                replace(rules, scoring="standard", points=None),
                position._replace(score=0),
            )
        result = yield from solve_in_slices(Deal(position), rules, goal, False, limits)
        if result.stopped_by == "interrupt":
            raise KeyboardInterrupt
        return result if result.verdict == "winnable" else replace(result, moves=())

    def _to_first_card(self, position: Position, line: Line) -> Line | None:
        """As far as the move that first leaves an unknown card on top of a pile."""
        table = Table(position, self.rules)
        for number, move in enumerate(line, 1):
            table.play(move)
            pile = table.face_up[move.source] if move.source in COLUMNS else table.waste
            if UNKNOWN in pile[-1:]:
                return line[:number]
        return None

    def _cut_short(self, kept: int, way: Line) -> Plan:
        """A way to one pile may pass another unknown card, or meet the target."""
        position = self._after(kept)
        line = self._to_first_card(position, way)
        assert line is not None
        won = up_to_the_target(position, line, self.rules)
        return self._plan(kept, won or line, "winnable" if won else None)

    def _plan(self, kept: int, line: Line, verdict: Verdict | None) -> Plan:
        """No move is taken back only to be played again, unless a restart makes that quicker."""
        while self.history[kept : kept + 1] == line[:1] != ():
            kept, line = kept + 1, line[1:]
        undone = len(self.history) - kept
        if self.start.is_opening and 1 + kept < undone:
            return Plan(len(self.history), self.history[:kept] + line, verdict)
        return Plan(undone, line, verdict)

    def _end_of(self, plan: Plan) -> Position:
        return replay(self._after(len(self.history) - plan.take_back), plan.line, self.rules)

    def _checked(self, plan: Plan) -> Plan:
        if not self.rules.aim.is_met(self._end_of(plan)):
            raise SolverFaultError("the plan's winning line does not win")
        return plan

    def _actions(self, plan: Plan) -> int:
        is_restart = self.start.is_opening and plan.take_back == len(self.history) > 0
        return (1 if is_restart else plan.take_back) + len(plan.line)

    def _cost_of_a_card(self, plan: Plan) -> int:
        """Each unknown card that still lies under the one shown is worth an action."""
        source = plan.line[-1].source
        under = self._end_of(plan).columns[source - 1].face_down if source in COLUMNS else ()
        return self._actions(plan) - under.count(UNKNOWN)


def _with_stand_ins(position: Position) -> Position:
    return position.with_cards(View(position, Rules()).unseen_cards)


def _way_to_a_card(
    position: Position, rules: Rules, limits: Limits, skipped: Sequence[Pile]
) -> Sliced[Line]:
    """To an unknown card outside the `skipped` piles. Empty if it is proved that there is none."""
    with loading:
        from ...engine.engine import borrowed_engine
        from ...engine.packing import Packed
        from ...engine.reveal import RevealSearch, unknown_outside

    packed, budget = Packed(position, rules), Budget(limits)
    if not (wanted := unknown_outside(packed, skipped)):
        return ()
    game = packed.reveal_game()
    game["rules"]["unknown"] = wanted
    with borrowed_engine() as engine:
        search = RevealSearch(game, engine.memory, budget.memory)
        is_found = yield from budget.finds_a_line(search)
        return engine.real_moves(packed, search.line, tidy=False) if is_found else ()
