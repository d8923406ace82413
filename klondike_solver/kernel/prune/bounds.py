"""Bounds from the relaxation with no knot (docs/search.md, Dead positions)."""

from typing import NamedTuple

from ..board.bits import DECK, Cards
from ..board.game import POINT_STEP, cards_in
from ..board.state import State, load
from ..jit.compiler import Record, Records, compiled, inlined, subroutine
from ..jit.intrinsics import count
from .relaxation import (
    ALL_MOVES,
    ANY_WIN,
    NO_WASTE,
    Facts,
    Knot,
    facts_at,
    may_recycle,
    play_out,
    recycled,
)

NO_LINE = -(1 << 20)


class Aim(NamedTuple):
    """A line that earns more than `floor`, and wins if it must."""

    floor: int
    must_win: bool


class Prospects(NamedTuple):
    """Upper bounds on all that may happen from a state."""

    face_up: Cards  # May be face up in a column.
    in_reach: Cards  # May be on top of the waste.
    played: Cards  # Locked and stock cards that may move.
    home: Cards


@inlined
def _points(game: Record, origin: State, shown: Cards, home: Cards, recycles: int) -> int:
    rules = game.rules
    points: int = (
        rules.home_points * (count(home) - count(origin.home))
        + rules.landing_points * count(shown & origin.stock)
        + rules.turn_up_points * count(shown & origin.locked & ~origin.tops)
        + rules.recycle_points * recycles
    )
    return points


@inlined
def _earned(game: Record, origin: State, facts: Facts, must_win: bool) -> int:
    if must_win and facts.home != DECK:
        return NO_LINE
    return _points(game, origin, facts.shown, facts.home, facts.recycles)


@inlined
def is_achieved(game: Record, origin: State, facts: Facts, aim: Aim) -> bool:
    return _earned(game, origin, facts, aim.must_win) > aim.floor


@inlined
def recycle_may_pay(game: Record, origin: State, facts: Facts, aim: Aim) -> bool:
    most = _points(game, origin, DECK, DECK, facts.recycles + 1)
    return may_recycle(game, origin, facts) and most > aim.floor


@inlined
def style_for(game: Record, origin: State, aim: Aim) -> int:
    rules = game.rules
    if not rules.home_points:
        return ANY_WIN
    least_waste = min(rules.landing_points, -rules.worry_points - rules.home_points)
    can_afford_it = _points(game, origin, DECK, DECK, 0) - least_waste > aim.floor
    return ALL_MOVES if can_afford_it else NO_WASTE


@inlined
def _same_cards(facts: Facts, other: Facts) -> bool:
    return facts.face_up + facts.played + facts.home == other.face_up + other.played + other.home


@subroutine
def may_achieve(game: Record, origin: State, facts: Facts, aim: Aim) -> bool:
    """Does the relaxation meet the aim, one pass after another? If not, the state is dead."""
    style = style_for(game, origin, aim)
    facts = play_out(game, origin, facts, Knot(0, 0), style)
    while not is_achieved(game, origin, facts, aim):
        if not recycle_may_pay(game, origin, facts, aim):
            return False
        before, facts = facts, play_out(game, origin, recycled(game, facts), Knot(0, 0), style)
        if _same_cards(before, facts):
            return False
    return True


@subroutine
def prospects_of(game: Record, state: State, with_recycles: bool) -> Prospects:
    facts = play_out(game, state, facts_at(game, state), Knot(0, 0), ALL_MOVES)
    reach = facts.reach
    while with_recycles and may_recycle(game, state, facts):
        before, facts = facts, play_out(game, state, recycled(game, facts), Knot(0, 0), ALL_MOVES)
        reach |= facts.reach
        if _same_cards(before, facts):
            break
    return Prospects(facts.face_up, cards_in(game, reach), facts.played, facts.home)


@compiled
def score_ceiling(games: Records, must_win: bool) -> int:
    """No line from the start earns more than this."""
    game = games[0]
    start = load(game.start)
    ceiling = _points(game, start, DECK, DECK, 0)
    while not may_achieve(game, start, facts_at(game, start), Aim(ceiling - 1, must_win)):
        ceiling -= POINT_STEP
    return ceiling


@compiled
def stuck_at_start(games: Records) -> tuple[Cards, Cards]:
    """The locked cards that can never move, and the cards that can never go home."""
    start = load(games[0].start)
    prospects = prospects_of(games[0], start, start.recycles > 0)
    return start.locked & ~prospects.played, DECK & ~prospects.home
