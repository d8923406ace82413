"""Refute a state by searching only the choices of a knot (docs/proofs/search.md, Knots)."""

from ..board.bits import Cards, lowest
from ..board.moves import GO_HOME, LAND, is_stock_open
from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import trailing_zeros
from .bounds import is_achieved, may_achieve, recycle_may_pay, style_for
from .hashing import PROBES, first_entry
from .origin import NO_TRAP, Origin, has_traps
from .relaxation import (
    Facts,
    Knot,
    blurred,
    facts_at,
    knot_moves,
    load_facts,
    play_knot_move,
    play_out,
    recycled,
    store_facts,
)
from .traps import find_trap, narrow_to
from .workspace import DEEPEST, Workspace

REFUTED, ESCAPED, UNDECIDED = range(3)
NO_MOVE = -1
_RECYCLE = -2


@inlined
def _covers(facts: Facts, other: Facts) -> bool:
    """Does `facts` describe every state that `other` does?"""
    extras = (
        facts.certain & ~other.certain
        | other.face_up & ~facts.face_up
        | other.shown & ~facts.shown
        | other.played & ~facts.played
        | other.home & ~facts.home
        | other.reach & ~facts.reach
    )
    return extras == 0 and facts.recycles <= other.recycles and facts.forgone <= other.forgone


@inlined
def _vacancy(met: Array, steps: Array, number: int, facts: Facts, knot: Knot) -> int:
    """Where to remember this, or -1 if something that covers it has been met in this trial."""
    first = first_entry(met, facts.certain + 3 * (facts.home & knot.homing))
    for index in range(first, first + PROBES):
        if met[index].trial != number:
            break
        if _covers(load_facts(steps[met[index].step].facts), facts):
            return -1
    return index


@inlined
def _is_trapped(
    game: Struct, workspace: Workspace, origin: Origin, facts: Facts, first: int
) -> bool:
    trial, traps = workspace.trials[0], workspace.traps
    number = find_trap(game, workspace, origin, facts, first)
    if number != NO_TRAP:
        trial.leaving |= traps[number].leaving
        trial.homing |= traps[number].homing
    return number != NO_TRAP


@inlined
def _take_move(game: Struct, frame: Struct, facts: Facts) -> int:
    """First moves before the others, which may go round in circles."""
    cards: Cards = frame.landings | frame.homings
    if cards & game.locked & ~facts.played:
        cards &= game.locked & ~facts.played
    elif cards & ~facts.certain:
        cards &= ~facts.certain
    elif frame.homings:
        cards = frame.homings
    elif frame.may_recycle:
        frame.may_recycle = False
        return _RECYCLE
    if frame.landings & lowest(cards):
        frame.landings ^= lowest(cards)
        return trailing_zeros(cards) | LAND
    frame.homings ^= lowest(cards)
    return trailing_zeros(cards) | GO_HOME


@inlined
def as_tried(game: Struct, origin: Origin, knot: Knot) -> Knot:
    """Without the safe cards, whose moves harm nothing, unless they shift the stock."""
    homing = knot.homing & ~origin.safe
    shifting = 0 if is_stock_open(game, origin.state) else game.stock
    leaving = knot.leaving & (shifting | ~origin.safe)
    return Knot(leaving | homing & (game.stock | origin.state.home), homing)


@subroutine
def try_knot(game: Struct, workspace: Workspace, origin: Origin, knot: Knot, budget: int) -> int:
    """REFUTED proves that no line from the origin meets the aim. The others prove nothing."""
    trial, state, aim = workspace.trials[0], origin.state, origin.aim
    trial.number += 1
    trial.size = trial.chosen = trial.leaving = trial.homing = 0
    trial.escape = NO_MOVE
    steps = workspace.traps[trial.traps : trial.most_traps]
    budget = min(budget, len(steps))
    met = workspace.met[: 2 * budget + 64]  # A short trial stays in the processor's cache.
    knot, facts, depth = as_tried(game, origin, knot), facts_at(game, state), -1
    first = origin.first_outline
    if has_traps(origin):
        # The less that a trap knows of the origin, the more states it holds.
        facts = blurred(game, facts, ~knot.leaving, origin.safe & state.home)
    while True:
        index = _vacancy(met, steps, trial.number, facts, knot)
        if index >= 0 and not (depth >= 0 and _is_trapped(game, workspace, origin, facts, first)):
            if trial.size >= budget or trial.nodes >= trial.last_node or depth + 1 == DEEPEST:
                return UNDECIDED
            style = style_for(game, state, facts, aim)
            facts = play_out(game, state, facts, knot, style)
            frame = trial.frames[depth + 1]
            met[index].trial = trial.number
            met[index].step = frame.step = trial.size
            store_facts(steps[trial.size].facts, facts)
            trial.size += 1
            trial.nodes += 1
            if is_achieved(game, state, facts, aim):
                return ESCAPED
            frame.landings, frame.homings = knot_moves(game, facts, knot, style)
            frame.may_recycle = recycle_may_pay(game, state, facts, aim)
            has_moves = frame.landings | frame.homings | frame.may_recycle
            # Traps serve better than this test, and leave no branch of a proof unwritten.
            if has_moves and (has_traps(origin) or may_achieve(game, state, facts, aim)):
                depth += 1
                frame.first_outline = narrow_to(workspace, first, facts, knot)
                trial.chosen |= frame.landings | frame.homings

        while depth >= 0:
            frame = trial.frames[depth]
            if frame.landings | frame.homings | frame.may_recycle:
                break
            depth -= 1
        if depth < 0:
            return REFUTED
        frame = trial.frames[depth]
        facts, first = load_facts(steps[frame.step].facts), frame.first_outline
        move = _take_move(game, frame, facts)
        if depth == 0:
            trial.escape = move
        facts = recycled(game, facts) if move == _RECYCLE else play_knot_move(game, facts, move)
