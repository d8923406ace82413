"""The door to the compiled player. It takes a view, so it has no hidden card to pass on."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...game.cards import FULL_DECK, KING, SUITS, UNKNOWN, Card
from ...game.moves import DRAW, FOUNDATION, RECYCLE, Move
from ...game.rules import Rules
from ...game.view import View
from ...kernel.blind import mind as layout
from ...kernel.blind import sight
from ...kernel.blind.network import LOWER_HALF, ONE
from ...kernel.blind.player import think
from ...kernel.board.bits import DECK, LANE_SUITS, LANE_WIDTH
from .networks import aligned_zeros, load_network, schooling_for, scouts
from .players import PlayerName

_INDEX_OF = {card: LANE_SUITS.index(card.suit) * LANE_WIDTH + card.rank - 1 for card in FULL_DECK}
_MOST_RECYCLES = 1 << 20


class Step(NamedTuple):
    """A move without its piles, and without the draws and hops that it needs."""

    card: Card
    lands: bool  # If not, it goes home.


TURN_STOCK = Step(UNKNOWN, lands=False)
"""A draw, or a recycle."""

_STEPS = {sight.DRAW: TURN_STOCK} | {
    index | lands * sight.LAND: Step(card, lands)
    for card, index in _INDEX_OF.items()
    for lands in (False, True)
}
_CODES = {step: code for code, step in _STEPS.items()}


class Thought(NamedTuple):
    """The steps until a card shows, and the network's uncalibrated estimates at their end."""

    steps: list[Step]
    goes_on: bool
    chance: float
    cards_home: float
    is_proved: bool


class Memory(threading.local):
    """A thread's working memory. Pages that no search reaches are never touched."""

    def __init__(self) -> None:
        self.minds = aligned_zeros(1, layout.MIND)
        self.nodes = aligned_zeros(layout.MOST_NODES, sight.SIGHT)
        self.leaves = aligned_zeros(layout.MOST_LEAVES, sight.SIGHT)
        self.held = aligned_zeros(layout.HELD_COUNT, sight.SIGHT)


_memory = Memory()


class Mind:
    """Follows one game from a view with no unknown card face up. A thread has one at a time."""

    def __init__(self, view: View, player: PlayerName) -> None:
        rules, schooling = view.rules, schooling_for(view.rules)
        self._for_money = rules.system.is_money
        self._arrays = (
            _memory.minds,
            load_network(schooling.name),
            _memory.nodes,
            _memory.leaves,
            _memory.held,
        )
        self._mind, self._sight = _memory.minds[0], _memory.held[layout.PRESENT]
        self._steps = _memory.minds["steps"][0]
        settings = settings_for(rules, schooling.effort(player))
        for name, value in settings.items():
            self._mind[name] = value
        self._start = packed(view, salt=hash((schooling.name, *settings.values())))
        self.start_again()

    def start_again(self) -> None:
        _memory.held[layout.PRESENT] = self._start[0]

    def think(
        self, *, shown: Sequence[Card] = (), first: Step | None = None, valued: bool = True
    ) -> Thought:
        """Go on from the end of the last thought, at which these cards showed, in this order."""
        cards = np.array([_INDEX_OF[card] for card in reversed(shown)], np.int64)
        length, value = think(*self._arrays, cards, _CODES[first] if first else sight.STOP, valued)
        chance, share = (value >> 32) / ONE, (value & LOWER_HALF) / ONE
        if self._for_money:
            chance, share = share, chance
        return Thought(
            steps=[_STEPS[code] for code in self._steps[:length].tolist()],
            goes_on=bool(self._sight["showing"] or self._sight["turning"]),
            chance=chance,
            cards_home=share * len(FULL_DECK),
            is_proved=bool(self._mind["is_proved"]),
        )

    def step_of(self, move: Move) -> Step | None:
        """None for a hop in the first view, which changes nothing that matters."""
        if move in (DRAW, RECYCLE):
            return TURN_STOCK
        lands, is_free = move.target != FOUNDATION, self._start["free"][0] >> _INDEX_OF[move.card]
        return None if lands and is_free & 1 else Step(move.card, lands)


def settings_for(rules: Rules, effort: layout.Effort) -> dict[str, int]:
    return effort._asdict() | {
        "draw": rules.draw,
        "worry_back": rules.worry_back,
        "any_space": rules.spaces == "any",
        "for_money": rules.system.is_money,
        "cashes_out": rules.system.is_money or rules.target != "win",
        "scouts": scouts(rules),
    }


def packed(view: View, salt: int = 0) -> np.ndarray:
    position, rules = view.position, view.rules
    talon = position.waste + position.stock
    fields = dict.fromkeys(("free", "tops", "home", "over_one", "over_two", "over_four"), 0)
    for suit, height in zip(SUITS, position.foundations, strict=True):
        fields["home"] |= ((1 << height) - 1) << LANE_SUITS.index(suit) * LANE_WIDTH
    for down, up in position.columns:
        fields["free"] |= _set_of(up[1:])
        has_its_place = not down and (not up or up[0].rank == KING or rules.spaces == "any")
        fields["free" if has_its_place else "tops"] |= _set_of(up[:1])
        for digit, name in enumerate(("over_one", "over_two", "over_four")):
            fields[name] |= _set_of(up[:1]) * (len(down) >> digit & 1)
    fields["stock"] = _set_of(talon)
    fields["unknown"] = DECK & ~sum(fields[name] for name in ("free", "tops", "home", "stock"))
    fields["slots"] = (1 << len(talon)) - 1
    fields["waste"] = (1 << len(position.waste)) - 1
    fields["unseen"] = sum(1 << slot for slot, card in enumerate(talon) if card == UNKNOWN)
    fields["recycles"] = (
        min(rules.passes - 1 - position.recycles, _MOST_RECYCLES)
        if rules.passes
        else sight.UNLIMITED
    )
    cards = [_INDEX_OF.get(card, sight.NO_CARD) for card in talon]
    fields["told"] = hash((salt, str((cards, fields))))
    record = np.zeros(1, sight.SIGHT)
    for name, value in fields.items():
        record[name] = value
    record["talon"] = cards + [sight.NO_CARD] * (sight.SLOT_COUNT - len(cards))
    return record


def _set_of(cards: Sequence[Card]) -> int:
    return sum(1 << _INDEX_OF[card] for card in cards if card != UNKNOWN)
