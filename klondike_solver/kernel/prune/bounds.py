"""Bounds from the relaxation with no knot (docs/proofs/search.md, Dead positions)."""

from typing import NamedTuple

from ..board.bits import DECK, Cards
from ..board.game import NO_LINE, Game, cards_in, meets_target
from ..board.moves import EARLY_RECYCLE, recycle_toll
from ..board.state import State, load
from ..compiler import Struct, entry_point, inlined, subroutine
from ..compiler.intrinsics import count
from .irregular import most_points
from .relaxation import (
    ALL_MOVES,
    ANY_WIN,
    FORGO_NOTHING,
    Facts,
    Knot,
    facts_at,
    may_recycle,
    play_out,
    recycled,
)

_ANY_SCORE = -(1 << 30)


class Aim(NamedTuple):
    """A line from some state that meets the game's target, and earns more than `floor`."""

    floor: int
    # Where the score has a floor: the most that falling to it adds to a line's gains, which is
    # nearly always less than nothing. NO_LINE if no line that falls to it meets the aim.
    reset: int


class Prospects(NamedTuple):
    """Upper bounds on all that may happen from a state."""

    face_up: Cards  # May be face up in a column.
    in_reach: Cards  # May be on top of the waste.
    played: Cards  # Locked and stock cards that may move.
    home: Cards


@inlined
def homings_to(game: Struct, origin: State, home: Cards) -> int:
    """How many more cards can be home at the end of a line, if only these can."""
    most: int = min(count(home), game.rules.most_home)
    return most - count(origin.home)


@inlined
def gains(game: Struct, origin: State, shown: Cards, home: Cards) -> int:
    """The most that a line earns if only these cards show in a column, and only those go home."""
    rules = game.rules
    points: int = (
        rules.home_points * homings_to(game, origin, home)
        + rules.landing_points * count(shown & origin.stock)
        + rules.turn_up_points * count(shown & origin.locked & ~origin.tops)
    )
    return points


@inlined
def _free_recycles(game: Struct, state: State) -> int:
    free: int = max(state.recycles - game.rules.charged_from, 0)
    return free


@inlined
def _points_after_a_reset(game: Struct, state: State) -> int:
    """Where a line whose score is reset stands, at best, before its gains are added."""
    rules = game.rules
    if rules.worry_back:
        return int(rules.least_points + rules.home_points * count(state.home))
    return int(rules.least_points - rules.landing_points * _free_recycles(game, state))


@inlined
def may_reset(game: Struct, state: State, floor: int) -> bool:
    """Can a line from here be reset, and still end above the floor? If in doubt, it can."""
    if game.rules.is_irregular:
        return True
    if game.rules.least_points == NO_LINE:
        return False
    return _points_after_a_reset(game, state) + gains(game, state, DECK, DECK) > floor


@inlined
def aim_from(game: Struct, state: State, points: int, floor: int) -> Aim:
    """What is left to do for a line that has earned `points`, and must end above `floor`.

    Under an irregular table the relaxation is asked only whether the target can be met.
    """
    if game.rules.is_irregular:
        return Aim(_ANY_SCORE, NO_LINE)
    if may_reset(game, state, floor):
        return Aim(floor - points, _points_after_a_reset(game, state) - points)
    return Aim(floor - points, NO_LINE)


@inlined
def early_recycle(game: Struct, state: State, points: int, aim: Aim) -> int:
    """Its bit, if a recycle earns, or may cost less now than when a card calls for it."""
    rules = game.rules
    if rules.recycle_points > 0:
        return 1 << EARLY_RECYCLE if state.stock and state.recycles else 0
    may_fall = rules.least_points != NO_LINE if rules.is_irregular else aim.reset != NO_LINE
    if not (may_fall and state.waste and state.recycles):
        return 0
    toll, may_lose_more = recycle_toll(game, state.recycles), rules.worry_back | rules.is_irregular
    may_pay = toll and (may_lose_more or points + toll < rules.least_points)
    return 1 << EARLY_RECYCLE if may_pay else 0


@inlined
def _losses(game: Struct, origin: State, recycles: int, forgone: int, aim: Aim) -> int:
    """The least that a line's gains are cut by, after so many recycles and points forgone."""
    paid = max(recycles - _free_recycles(game, origin), 0)
    in_full: int = forgone - game.rules.recycle_points * paid
    forfeit: int = min(game.rules.landing_points, -game.rules.recycle_points) * max(paid - 1, 0)
    return min(in_full, forfeit - aim.reset)


@inlined
def slack_of(game: Struct, origin: State, recycles: int, forgone: int, aim: Aim) -> int:
    """By how much a line would beat the floor, if it gave up no more points than these cost."""
    return (
        gains(game, origin, DECK, DECK) - _losses(game, origin, recycles, forgone, aim) - aim.floor
    )


@inlined
def slack_to_keep(game: Struct, origin: State, recycles: int, forgone: int, aim: Aim) -> int:
    """With a failure. What cannot be won at all fails with any slack."""
    if game.rules.is_irregular or not game.rules.home_points:
        return -NO_LINE
    return slack_of(game, origin, recycles, forgone, aim)


@inlined
def is_achieved(game: Struct, origin: State, facts: Facts, aim: Aim) -> bool:
    if game.rules.unknown:
        return bool(game.rules.unknown & (facts.face_up | cards_in(game, facts.reach)))
    if not meets_target(game, facts.home):
        return False
    losses = _losses(game, origin, facts.recycles, facts.forgone, aim)
    return gains(game, origin, facts.shown, facts.home) - losses > aim.floor


@inlined
def recycle_may_pay(game: Struct, origin: State, facts: Facts, aim: Aim) -> bool:
    if not may_recycle(game, origin, facts):
        return False
    return slack_of(game, origin, facts.recycles + 1, facts.forgone, aim) > 0


@inlined
def style_for(game: Struct, origin: State, facts: Facts, aim: Aim) -> int:
    rules = game.rules
    if not rules.home_points:
        return ANY_WIN
    least_forgone = min(rules.landing_points, -rules.worry_points - rules.home_points)
    can_afford_it = slack_of(game, origin, facts.recycles, facts.forgone, aim) > least_forgone
    return ALL_MOVES if can_afford_it or aim.reset != NO_LINE else FORGO_NOTHING


@inlined
def _same_cards(one: Facts, other: Facts) -> bool:
    return one.face_up + one.played + one.home == other.face_up + other.played + other.home


@subroutine
def may_achieve(game: Struct, origin: State, facts: Facts, aim: Aim) -> bool:
    """Does the relaxation meet the aim, one pass after another? If not, the state is dead."""
    style = style_for(game, origin, facts, aim)
    facts = play_out(game, origin, facts, Knot(0, 0), style)
    while not is_achieved(game, origin, facts, aim):
        if not recycle_may_pay(game, origin, facts, aim):
            return False
        before, facts = facts, play_out(game, origin, recycled(game, facts), Knot(0, 0), style)
        if _same_cards(before, facts):
            return False
    return True


@subroutine
def prospects_of(game: Struct, state: State, with_recycles: bool) -> Prospects:
    facts = play_out(game, state, facts_at(game, state), Knot(0, 0), ALL_MOVES)
    reach = facts.reach
    while with_recycles and may_recycle(game, state, facts):
        before, facts = facts, play_out(game, state, recycled(game, facts), Knot(0, 0), ALL_MOVES)
        reach |= facts.reach
        if _same_cards(before, facts):
            break
    played = facts.played & (state.locked | state.stock)
    return Prospects(facts.face_up, cards_in(game, reach), played, facts.home)


@entry_point
def score_ceiling(game: Game) -> int:
    """No line from the start that meets the target earns more than this. There must be one."""
    start = load(game.start)
    if game.rules.is_irregular:
        return most_points(game, start, 0)
    reached, facts = NO_LINE, facts_at(game, start)
    ceiling = gains(game, start, DECK, DECK) + max(aim_from(game, start, 0, NO_LINE).reset, 0)
    while reached < ceiling:
        middle = reached + ceiling + 1 >> 1
        if may_achieve(game, start, facts, aim_from(game, start, 0, middle - 1)):
            reached = middle
        else:
            ceiling = middle - 1
    return ceiling
