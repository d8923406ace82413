"""The search of the blind player. It takes a view, so it has no hidden card to pass on."""

from collections.abc import Generator, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ..game.cards import FULL_DECK, KING, SUITS, UNKNOWN, Card
from ..game.moves import DRAW, FOUNDATION, RECYCLE, Move
from ..game.position import Position
from ..game.rules import Rules
from ..game.scoring import Points
from ..game.targets import Target
from ..game.view import View
from .exports import (
    DECK,
    DRAW_STEP,
    FIRST_NODES,
    HELD_COUNT,
    LAND,
    LANE_SUITS,
    LANE_WIDTH,
    MOST_LEAVES,
    MOST_NODES,
    NETWORK,
    NO_CARD,
    NO_PASS_LIMIT,
    ONE,
    POINT,
    PRESENT,
    SEARCHER,
    STOP,
    TALON_SIZE,
    VIEW,
    Player,
    begin_line,
    follow_line,
)
from .memory import GROWTH, Array, aligned_zeros
from .packing import INDEX_OF, mask_of
from .status import FOUND, NODES_FULL

_MOST_RECYCLES, _MOST_FREE_RECYCLES = 1 << 20, 255
_HIGHEST_SCORE = 1 << 24
"""Far beyond any target, and far short of making a value overflow."""
_NODES_IN_A_SLICE = 1 << 14


class Step(NamedTuple):
    """A move without its piles, and without the hops that it needs."""

    card: Card
    lands: bool  # If not, it goes home.


TURN_STOCK = Step(UNKNOWN, lands=False)
"""A draw, or a recycle."""

_STEPS = {DRAW_STEP: TURN_STOCK} | {
    index | lands * LAND: Step(card, lands)
    for card, index in INDEX_OF.items()
    for lands in (False, True)
}
_CODES = {step: code for code, step in _STEPS.items()}


class Plan(NamedTuple):
    """The steps until an unseen card shows, and the estimates at their end."""

    steps: list[Step]
    goes_on: bool
    chance: float
    score: float
    """The expected one. It is true only if the search was given the game's own points."""
    is_proved: bool
    """If the game ends here with its target unmet, no line would have met it."""


def target_settings(target: Target, points: Points, position: Position) -> dict[str, int]:
    """Where the score only counts the cards that are home, a score is a number of cards."""
    enough, least = target.enough, target.score
    if least is not None and points.wins_pay_alike:
        more = -((position.score - least) // points.to_foundation)
        enough, least = sum(position.foundations) + more, None
    if enough > len(target.cards):
        least = 2 * _HIGHEST_SCORE
    return {
        "wanted": mask_of(target.cards),
        "enough": enough,
        "least_score": -2 * _HIGHEST_SCORE if least is None else least - (points.floor or 0),
        "has_target": least is not None or enough != len(FULL_DECK),
        "has_score_target": least is not None,
    }


def score_and_free_recycles(
    position: Position, rules: Rules, settings: Mapping[str, int]
) -> tuple[int, int]:
    """As the player counts them. Where points only break ties, no recycle is counted as free."""
    points = rules.score_table
    score = position.score - (points.floor or 0) * settings["stops_at_zero"]
    free_recycles = min(max(points.free_recycles - position.recycles, 0), _MOST_FREE_RECYCLES)
    return (
        min(max(score, -_HIGHEST_SCORE), _HIGHEST_SCORE),
        free_recycles * settings["minds_recycles"],
    )


class PlayerMemory:
    def __init__(self) -> None:
        self.arrays = Player(
            aligned_zeros(1, SEARCHER),
            np.empty(0, NETWORK),  # Each search brings its own.
            *_room_for_nodes(FIRST_NODES),
            aligned_zeros(MOST_LEAVES, VIEW),
            aligned_zeros(HELD_COUNT, VIEW),
        )

    def grow(self) -> None:
        nodes, visited, stack = _room_for_nodes(min(GROWTH * len(self.arrays.nodes), MOST_NODES))
        self.arrays = self.arrays._replace(nodes=nodes, visited=visited, stack=stack)


def _room_for_nodes(nodes: int) -> tuple[Array, Array, Array]:
    return aligned_zeros(nodes, VIEW), np.zeros(2 * nodes, np.int64), np.empty(nodes, np.int64)


class BlindSearch:
    """Follows one game from a view with no unknown card face up. `name` is the network's."""

    def __init__(
        self,
        memory: PlayerMemory,
        view: View,
        name: str,
        network: Array,
        settings: Mapping[str, int],
    ) -> None:
        if memory.arrays.network is not network:
            memory.arrays = memory.arrays._replace(network=network)
        self._memory, searcher = memory, memory.arrays.searcher
        self._steps, self._is_proved = searcher["steps"][0], searcher["is_proved"]
        for setting, value in settings.items():
            searcher[setting] = value
        buried = [
            [INDEX_OF.get(card, NO_CARD) for card in down] for down, _ in view.position.columns
        ]
        for row, cards in zip(searcher["face_down"][0], buried, strict=True):
            row[: len(cards)] = cards
        self._start = _packed_view(view, settings, salt=(name, *settings.values(), buried))
        self._points_left_out = view.position.score - int(self._start["score"][0])
        self.start_again()

    def start_again(self) -> None:
        self._memory.arrays.held[PRESENT] = self._start[0]

    def plan(
        self, *, shown: Sequence[Card] = (), first: Step | None = None, valued: bool = True
    ) -> Generator[None, None, Plan]:
        """Go on from the end of the last plan, at which these cards showed, in this order."""
        memory = self._memory
        cards = int.from_bytes([INDEX_OF[card] + 1 for card in shown])
        begin_line(memory.arrays, cards, _CODES[first] if first else STOP)
        while True:
            status, length, goes_on, chance, score = follow_line(
                memory.arrays, valued, _NODES_IN_A_SLICE
            )
            if status == FOUND:
                break
            if status == NODES_FULL:
                memory.grow()
            yield
        return Plan(
            steps=[_STEPS[code] for code in self._steps[:length].tolist()],
            goes_on=bool(goes_on),
            chance=chance / ONE,
            score=score / POINT + self._points_left_out,
            is_proved=bool(self._is_proved[0]),
        )

    def step_of(self, move: Move) -> Step | None:
        """None for a hop in the first view, which changes nothing that matters."""
        if move in (DRAW, RECYCLE):
            return TURN_STOCK
        lands, is_free = move.target != FOUNDATION, self._start["free"][0] >> INDEX_OF[move.card]
        return None if lands and is_free & 1 else Step(move.card, lands)


def _packed_view(view: View, settings: Mapping[str, int], salt: object) -> Array:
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
    fields["buried"] = _set_of(position.face_down_cards)
    if fields["buried"]:
        tops = [INDEX_OF[up[0]] if down else NO_CARD for down, up in position.columns]
        fields["columns"] = int.from_bytes(tops, "little")
    fields["slots"] = (1 << len(talon)) - 1
    fields["waste"] = (1 << len(position.waste)) - 1
    fields["unseen"] = sum(1 << slot for slot, card in enumerate(talon) if card == UNKNOWN)
    fields["recycles"] = (
        min(rules.passes - 1 - position.recycles, _MOST_RECYCLES) if rules.passes else NO_PASS_LIMIT
    )
    fields["score"], fields["free_recycles"] = score_and_free_recycles(position, rules, settings)
    cards = [INDEX_OF.get(card, NO_CARD) for card in talon]
    # It keys the cache of estimates, which outlives the game. `hash` has too few bits in a browser.
    digest = blake2b(repr((salt, cards, fields)).encode(), digest_size=8).digest()
    fields["told"] = int.from_bytes(digest, signed=True)
    packed = np.zeros(1, VIEW)
    for name, value in fields.items():
        packed[name] = value
    packed["talon"] = cards + [NO_CARD] * (TALON_SIZE - len(cards))
    return packed


def _set_of(cards: Sequence[Card]) -> int:
    return mask_of(card for card in cards if card != UNKNOWN)
