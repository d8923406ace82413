"""What the coach recommends: the blind player's line, and a proof once nothing is hidden."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...game.deal import Deal
from ...game.moves import Move
from ...game.notebook import Notebook
from ...game.position import Position
from ...game.referee import replay
from ...game.rules import Rules
from ...solver.advice.exploring import plan_in_slices
from ...solver.blockage import Blocked, blockage_in_slices
from ...solver.limits import Limits
from ...solver.slices import Sliced
from ..player import PlayerChoice
from ..request import solve_on_the_way
from .auto_play import following

# In nodes, so that the advice is the same on any machine.
_LIMITS = Limits(seconds=0, nodes=200_000, memory_mib=64)
_MOST_EXTRA_MOVES = 60
"""That a person would play for more points. The best score can take over a thousand."""


@dataclass(frozen=True)
class Advice:
    """`chance` is None while a card has yet to be named, and in exploring until the end.

    With `exact` it is proved. `line` is played after `take_back` moves have been undone.
    """

    line: tuple[Move, ...] = ()
    chance: float | None = None
    expected_score: float | None = None
    exact: bool = False
    calibrated: bool = True
    top_score: int | None = None
    richer_line: tuple[Move, ...] = ()
    """A win with more points than `line`, which was found more quickly."""
    blockage: Sequence[Blocked] = ()
    take_back: int = 0


def advise(game: Notebook | None, player: PlayerChoice) -> Sliced[Advice]:
    if game is None or game.to_name:
        return Advice()
    if game.explores:
        return (yield from _explore(game))
    advice = yield from _play_on(game, player)
    if game.auto_play == "off":
        return advice
    return (yield from _with_automatic_moves(game, advice, player))


def _explore(game: Notebook) -> Sliced[Advice]:
    start = game.opening(game.rules)
    take_back, line, verdict = yield from plan_in_slices(start, game.history, game.rules)
    if verdict == "unwinnable":
        # A knot that counts the passes can take seconds. One that does not holds under any limit.
        passes = game.rules.passes if game.rules.score_table.recycle > 0 else None
        blockage = yield from blockage_in_slices(start, replace(game.rules, passes=passes))
        return Advice(chance=0.0, exact=True, blockage=blockage)
    wins = verdict == "winnable"
    return Advice(line, 1.0 if wins else None, exact=wins, take_back=take_back)


def _with_automatic_moves(game: Notebook, advice: Advice, player: PlayerChoice) -> Sliced[Advice]:
    """Wherever they spoil the line, the player is asked again."""
    ahead, latest = game, advice
    while latest.line:
        before, ahead = ahead, following(ahead, latest.line)
        if ahead.is_waiting or sum(ahead.now.foundations) <= sum(before.now.foundations):
            break
        latest = yield from _play_on(ahead, player)
    line = ahead.history[len(game.history) :]
    if game.rules.aim.is_met(ahead.now):
        return replace(latest, line=line, chance=1.0, exact=True, richer_line=())
    if advice.exact and advice.chance:  # That win did not allow for the automatic moves.
        return replace(advice, line=line, exact=False) if ahead.to_name else Advice(line, 0.0)
    return replace(advice, line=line)


def _play_on(game: Notebook, player: PlayerChoice) -> Sliced[Advice]:
    position, rules = game.now, game.rules
    blind = yield from player.odds(game, rules, every_move=False)
    advice = Advice(blind.line, blind.chance, blind.expected_score, blind.exact, blind.calibrated)
    if position.has_unknown_cards:
        return advice
    best = yield from solve_on_the_way(Deal(position), rules, None, _LIMITS)
    end = replay(position, advice.line, rules)
    if best.verdict == "unwinnable":
        blockage = yield from blockage_in_slices(position, rules)
        return replace(advice, chance=0.0, exact=True, blockage=blockage)
    if not rules.aim.is_met(end):
        earns_less = blind.play_for == "score" and (best.score or 0) <= end.score
        if best.verdict == "unknown" or earns_less:
            return advice
        advice = Advice(best.moves)  # The blind player missed this win.
    is_for_points = blind.play_for == "score" and advice.line == blind.line
    if len(advice.line) > _MOST_EXTRA_MOVES and not is_for_points:
        advice = replace(advice, line=(yield from _quickest(position, advice.line, rules)))
    if advice.line != blind.line:
        end = replay(position, advice.line, rules)
        advice = replace(advice, expected_score=None if blind.expected_score is None else end.score)
    richer_line = best.moves if (best.score or 0) > end.score and rules.target == "win" else ()
    if len(richer_line) > len(advice.line) + _MOST_EXTRA_MOVES:
        richer_line = yield from _plain_finish(position, rules)
        is_too_long = len(richer_line) > len(advice.line) + _MOST_EXTRA_MOVES
        if is_too_long or replay(position, richer_line, rules).score <= end.score:
            richer_line = ()
    return replace(
        advice,
        chance=1.0,
        exact=True,
        top_score=best.score if best.score_optimal else None,
        richer_line=richer_line if best.verdict == "winnable" else (),
    )


def _plain_finish(position: Position, rules: Rules) -> Sliced[tuple[Move, ...]]:
    """The best score in few moves, with no card brought back. Empty if no such win is found."""
    plain = replace(rules, worry_back=False)
    result = yield from solve_on_the_way(Deal(position), plain, "score,moves", _LIMITS)
    return result.moves if result.verdict == "winnable" else ()


def _quickest(position: Position, line: tuple[Move, ...], rules: Rules) -> Sliced[tuple[Move, ...]]:
    """This win, unless a person would balk at its length."""
    result = yield from solve_on_the_way(Deal(position), rules, "moves", _LIMITS)
    is_far_shorter = len(result.moves) + _MOST_EXTRA_MOVES < len(line)
    return result.moves if result.verdict == "winnable" and is_far_shorter else line
