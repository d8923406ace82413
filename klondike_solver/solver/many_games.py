"""Many games that are played at once, a move at a time, as the vector environment plays them."""

from collections.abc import Sequence

import numpy as np

from ..engine.exports import DECK, LANE_SUITS, SEAT, SIGHT, look_at_games, play_actions
from ..engine.memory import Array
from ..engine.packing import Packed, house_rules, layouts_of, mask_of
from ..game.cards import SUITS
from ..game.deal import Deal
from ..game.errors import SolverFaultError
from ..game.rules import Rules
from ..game.view import moments_of

_ANY_SCORE = -(1 << 62)


class ManyGames:
    """After `look`, `sights` has a row for each game, with what its player sees and may do.

    The cards and the actions are numbered as in the environment.
    """

    def __init__(self, count: int, rules: Rules) -> None:
        self.sights = np.zeros(count, SIGHT)
        self._seats, self._scratch = np.zeros(count, SEAT), np.zeros(8, np.int64)
        self._new_seat = _seat_at(Deal.from_seed(0), rules)
        self._new_seat["hidden"] = DECK  # The first look shows those that are face up.

    def deal(self, games: Array, seeds: Sequence[int]) -> None:
        """Begin the games that have these numbers again, with native deals."""
        self._seats[games] = self._new_seat
        self._seats["layout"][games] = layouts_of(seeds, "native")

    def set_out(self, games: Array, deal: Deal, rules: Rules) -> None:
        """Begin them all where this deal's moves end. It has no unknown card."""
        self._seats[games] = _seat_at(deal, rules)

    def look(self) -> None:
        self.sights.view(np.uint8).fill(0)
        look_at_games(self._seats, self.sights, self._scratch)

    def play(self, actions: Array) -> None:
        """One for each game, and within range. Those that the last `look` ruled out do nothing."""
        if play_actions(self._seats, self.sights, actions, self._scratch):
            raise SolverFaultError("the replay did not accept an action that was marked legal")


def _seat_at(deal: Deal, rules: Rules) -> Array:
    *_, (position, hidden, _) = moments_of(deal, rules)
    seat, aim = np.zeros(1, SEAT), rules.aim
    heights = [position.foundations[SUITS.index(suit)] for suit in LANE_SUITS]
    seat["rules"], seat["layout"] = house_rules(rules), Packed(position, rules).layout
    seat["totals"] = position.score, position.move_count, position.recycles, heights
    seat["target_cards"], seat["target_count"] = mask_of(aim.cards), aim.enough
    seat["least_score"] = _ANY_SCORE if aim.score is None else aim.score
    seat["hidden"], seat["on_show"] = mask_of(hidden), rules.draw if deal.shows == "all" else 1
    return seat
