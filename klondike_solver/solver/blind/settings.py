"""The rules and the purpose, as the numbers that the compiled player works with."""

from ...engine.exports import POINT, USUAL_POINTS
from ...engine.player import target_settings
from ...game.position import STOCK_SIZE, Position
from ...game.rules import Rules
from ...game.scoring import Points
from .players import BlindPlayer

_CHANCE_WEIGHT = 4
"""At this weight, 20 points are worth 0.24% of a win. It is more where recycles are dear."""
_PASSES_TO_SCOUT = 7
_AMPLE_PASSES = STOCK_SIZE + 2
"""One to see the stock, and then as many recycles as it has cards."""
_USUAL_WIN, _EASY_SCORE = 705, 200
"""About what a win scores before its recycles, and what a game can score with no win."""


def _on_offer(points: Points) -> int:
    """What the cards of a deal can earn, which sets the scale of a table."""
    earned = points.perfect_score - points.deal
    return earned if earned > 0 else USUAL_POINTS


def has_ample_passes(rules: Rules) -> bool:
    return rules.passes is None or rules.passes >= _AMPLE_PASSES


def is_about_points(rules: Rules, player: BlindPlayer) -> bool:
    return player.purpose(rules) == "score" or rules.aim.score is not None


def minds_recycles(rules: Rules, player: BlindPlayer) -> bool:
    return is_about_points(rules, player) and rules.score_table.recycle != 0


def scouts(rules: Rules, player: BlindPlayer) -> bool:
    """Can the player spare a pass, just to see the stock?"""
    if rules.draw == 1:
        return has_ample_passes(rules) and not minds_recycles(rules, player)
    passes, points, least = rules.passes or _AMPLE_PASSES, rules.score_table, rules.aim.score
    if least is not None and points.recycle:
        usual_win, easy_score = (
            points.deal + score * _on_offer(points) // USUAL_POINTS
            for score in (_USUAL_WIN, _EASY_SCORE)
        )
        affordable = 1 + points.free_recycles + (least - usual_win) // points.recycle
        passes = min(passes, affordable) if least >= easy_score else 0
    return passes >= _PASSES_TO_SCOUT and not player.sees_top_only(rules)


def settings_for(position: Position, rules: Rules, player: BlindPlayer) -> dict[str, int]:
    points, minds = rules.score_table, minds_recycles(rules, player)
    target, states_score = target_settings(rules.aim, points, position), player.states_score(rules)
    if not (points.is_regular or is_about_points(rules, player) or states_score):
        points = Rules().score_table  # Or it might give up a win that costs points.
    if rules.aim.kind in ("cards", "rank", "home") and not states_score:
        # Or the player would put the target off, to gather points.
        points = points._replace(to_foundation=0, waste_to_column=0, turn_up=0)
    is_for_win = player.purpose(rules) == "win"
    on_offer = _on_offer(points)
    # Where recycles are free, nothing but the price of a move keeps a game short.
    move_price = (POINT if points.recycle else 3 * POINT) * on_offer // USUAL_POINTS
    dearness = 1 + abs(points.recycle) * USUAL_POINTS // on_offer // 50
    chance_weight = max(_CHANCE_WEIGHT * dearness * on_offer // USUAL_POINTS, _CHANCE_WEIGHT)
    return target | {
        "draw": rules.draw,
        "worry_back": rules.worry_back,
        "any_space": rules.spaces == "any",
        "shows_top": player.sees_top_only(rules),
        "scouts": scouts(rules, player),
        "to_foundation": points.to_foundation,
        "waste_to_column": points.waste_to_column,
        "turn_up": points.turn_up,
        "recycle": points.recycle,
        "foundation_to_column": points.foundation_to_column,
        "stops_at_zero": points.floor is not None and is_about_points(rules, player),
        "chance_weight": chance_weight * is_for_win,
        "move_price": 1 if states_score or target["has_score_target"] else move_price,
        "minds_recycles": minds,
        "cashes_out": states_score,
    }
