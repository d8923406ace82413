"""Positions from real play, under mixed rules. Each depends on its number alone."""

import random
from functools import lru_cache

from klondike_solver import Deal, Rules
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.referee import Table
from klondike_solver.game.view import view_of
from klondike_solver.solver.blind.game import play_blind
from klondike_solver.solver.blind.players import BlindPlayer

_FIRST_SEED = 9_300_001
_POSITIONS_IN_A_GAME = 4


@lru_cache(1)
def _game(number):
    rng = random.Random(number)
    draw = rng.choice([1, 1, 1, 3, 3, 3, 3, 2, 4, 5, 6, 7])
    rules = Rules(
        draw=draw,
        passes=rng.choice([None, None, None, None, draw, draw, 1, 2, 3, 6, 7, 25, 26]),
        worry_back=rng.random() < 0.4,
        spaces=rng.choice(["kings", "kings", "kings", "any"]),
    )
    deal = Deal.from_seed(_FIRST_SEED + number)
    return deal, rules, play_blind(deal, rules, BlindPlayer("quick")).moves


def played(number):
    """A moment in a game of the quick player, which may have made a few careless moves just before.

    Some have every card named, and some have only what a player has seen, or a little more or less.
    """
    deal, rules, moves = _game(number // _POSITIONS_IN_A_GAME)
    rng = random.Random(-1 - number)
    deal = deal.after(
        moves[: rng.choice([0, len(moves), *rng.choices(range(len(moves) + 1), k=18)])]
    )
    table = Table(deal.position(rules), rules)
    for _ in range(rng.choice([0, 0, 1, 2, 6])):
        if legal := table.legal_moves():
            table.play(move := rng.choice(legal))
            deal = deal.after(move)
    position, luck = table.position(), rng.random()
    if luck < 0.75:
        return position, rules
    unseen = set(view_of(deal, rules).unseen_cards)
    if luck > 0.96:  # After an undo.
        unseen -= {card for card in position.face_down_cards if rng.random() < 0.4}
    elif luck > 0.955:  # A card has just been turned, and has yet to be named.
        unseen |= {up[0] for down, up in position.columns[:2] if len(up) == 1}
        unseen |= set(position.waste[-1:])
    return position.with_each_card(lambda card: UNKNOWN if card in unseen else card), rules
