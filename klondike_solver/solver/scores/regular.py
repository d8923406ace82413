"""A regular table that scores every win as an irregular one does (docs/proofs/points.md)."""

from dataclasses import replace

from ...engine.packing import Packed
from ...game.own_points import MOST_POINTS, write_changes
from ...game.referee import points_on_offer


def regular_for_wins(packed: Packed) -> Packed:
    """The game as it is, unless only its points for going home and turning up are irregular.

    Every win has as many of those, so others can take their place, and the score make up for it.
    """
    position, rules, points = packed.position, packed.rules, packed.rules.score_table
    if points.is_regular or points.floor is not None or rules.target != "win":
        return packed
    back = points.to_foundation + points.foundation_to_column - 1 if rules.worry_back else 0
    table = points._replace(to_foundation=1, turn_up=0, foundation_to_column=back)
    if not table.is_regular or back < -MOST_POINTS:
        return packed
    regular = replace(rules, points=write_changes(table._asdict()))
    shift = points_on_offer(position, rules) - points_on_offer(position, regular)
    return Packed(position._replace(score=position.score + shift), regular)
