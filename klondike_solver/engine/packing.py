"""Positions and rules into the kernel, and lines out of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, islice, product

import numpy as np

from ..game.cards import FULL_DECK, UNKNOWN, Card
from ..game.dealers import deal_deck
from ..game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, WASTE, Move
from ..game.position import Position
from ..game.rules import Rules
from .cuts import Goal, is_irregular, sound_cuts
from .exports import (
    ALL_CUTS,
    COMPILED_DEALERS,
    DEALING_SCRATCH,
    DECK,
    GAME,
    HOUSE_RULES,
    LAND,
    LANE_SUITS,
    LANE_WIDTH,
    LAYOUT,
    NO_LINE,
    NO_PASS_LIMIT,
    REAL_DRAW,
    REAL_RECYCLE,
    RULES,
    TALLEST_COLUMN,
    TALON_SIZE,
    UNLIMITED,
    deal_all,
    set_up,
)
from .memory import Array

INDEX_OF = {card: LANE_SUITS.index(card.suit) * LANE_WIDTH + card.rank - 1 for card in FULL_DECK}
CARD_AT = {index: card for card, index in INDEX_OF.items()}
_NOT_BLANKS = bytes(range(256 - len(FULL_DECK)))
_BIAS_OF_A_STEP, _STEPS_OFF_THE_LINE = 200, 45
"""So a restart's noise reorders about ten moves of a line, but brings in no other."""


class Packed:
    """A position in the kernel's terms. Unknown cards get stand-ins, listed in `unknown`."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.position = position
        self.rules = rules
        try:
            self.unknown, layout = 0, layout_of(position)
        except KeyError:
            known = set(position.cards())
            unseen = [card for card in FULL_DECK if card not in known]
            self.unknown = mask_of(unseen)
            layout = layout_of(position, lambda c: INDEX_OF[unseen.pop() if c == UNKNOWN else c])
        self.layout = np.frombuffer(bytearray(layout), LAYOUT)
        left = UNLIMITED if rules.passes is None else rules.passes - 1 - position.recycles
        # Unless they earn, a line needs at most one recycle for each stock card, so a higher limit
        # is none, and more free ones are of no use.
        points, talon = rules.score_table, len(position.waste) + len(position.stock)
        self.recycles = UNLIMITED if left >= talon and points.recycle <= 0 else left
        self.free_recycles = min(max(points.free_recycles - position.recycles, 0), TALON_SIZE)

    def kernel_rules(
        self, goal: Goal, *, any_end: bool = False, prepaid: int | None = None, cuts: int = ALL_CUTS
    ) -> Array:
        """Points count only if the goal has a score. With `any_end`, no target has to be met.

        With `prepaid`, only that many recycles are allowed, and they cost nothing. `cuts` can
        switch sound cuts off, to test the others and to measure their worth.
        """
        points, position = self.rules.score_table, self.position
        recycles = self.recycles if prepaid is None else prepaid
        free = self.free_recycles if prepaid is None else prepaid
        least = (
            NO_LINE
            if points.floor is None or prepaid is not None
            else points.floor - position.score
        )
        return _kernel_rules(self.rules, goal, any_end, recycles, free, least, cuts)

    def spelling_rules(self, *, keeps_score: bool) -> Array:
        """Where the score has a floor, tidying a whole line may lower it."""
        if keeps_score:
            return self.kernel_rules("score")
        return _kernel_rules(self.rules, "score", False, self.recycles, 0, NO_LINE, 0)

    def game(
        self, goal: Goal, *, any_end: bool = False, prepaid: int | None = None, cuts: int = ALL_CUTS
    ) -> Array:
        game = np.empty(1, GAME)
        set_up(
            game,
            self.layout,
            self.kernel_rules(goal, any_end=any_end, prepaid=prepaid, cuts=cuts),
        )
        return game

    def reveal_game(self, *, cuts: int = ALL_CUTS) -> Array:
        """In which a line must show an unknown card, whatever the target."""
        game = self.game("reveal", cuts=cuts)
        game["rules"]["unknown"], game["rules"]["target_count"] = self.unknown, len(FULL_DECK) + 1
        return game


def layout_of(position: Position, index_of: Callable[[Card], int] = INDEX_OF.__getitem__) -> bytes:
    """The bytes of a `LAYOUT`. Nearly all of the work is shared by positions of one shape."""
    piles = (*chain(*position.columns), position.waste, position.stock)
    cards = bytes(map(index_of, chain(*piles))).ljust(len(FULL_DECK))
    return _blank_layout(*map(len, piles)).translate(_NOT_BLANKS + cards)


@lru_cache(256)
def _blank_layout(*sizes: int) -> bytes:
    """With a blank for each card: the byte at which `layout_of` has it in its table."""
    *halves, waste, stock = sizes
    face_down, blanks = halves[::2], iter(range(len(_NOT_BLANKS), 256))
    heights = [down + up for down, up in zip(face_down, halves[1::2], strict=True)]
    columns = b"".join([bytes(islice(blanks, n)).ljust(TALLEST_COLUMN, b"\0") for n in heights])
    talon = bytes(islice(blanks, waste + stock)).ljust(TALON_SIZE, b"\0")
    return columns + bytes(heights + face_down) + talon + bytes([waste + stock, waste])


def follow(game: Array, line: Sequence[Move]) -> None:
    """Make a search of this game try the line's moves first, in their order."""
    codes = [INDEX_OF[m.card] | LAND * (m.target != FOUNDATION) for m in line if m.card in INDEX_OF]
    order = [*dict.fromkeys(codes)]
    game["bias"] = -_BIAS_OF_A_STEP * (2 * len(FULL_DECK) + _STEPS_OFF_THE_LINE)
    game["bias"][0, order] = -_BIAS_OF_A_STEP * np.arange(len(order))


def layouts_of(deals: Sequence[Position | int], dealer: str) -> Array:
    """Of positions, or of seeds that `dealer` has."""
    layouts = np.zeros(len(deals), LAYOUT)
    if dealer in COMPILED_DEALERS and not any(isinstance(deal, Position) for deal in deals):
        seeds = np.array(deals, np.uint64).view(np.int64)
        deal_all(COMPILED_DEALERS[dealer], seeds, layouts, np.empty(DEALING_SCRATCH, np.int64))
        return layouts
    for index, deal in enumerate(deals):
        start = deal if isinstance(deal, Position) else Position.from_deck(deal_deck(deal, dealer))
        layouts[index] = np.frombuffer(layout_of(start), LAYOUT)[0]
    return layouts


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX_OF[card] for card in cards)


@cache
def _moves_by_code() -> Array:
    moves = np.empty(max(CARD_AT) + 1 << 8, object)
    moves[REAL_DRAW], moves[REAL_RECYCLE] = DRAW, RECYCLE
    for index, card in CARD_AT.items():
        for source, target in product([*COLUMNS, WASTE, FOUNDATION], [*COLUMNS, FOUNDATION]):
            moves[index << 8 | source << 4 | target] = Move._make((card, source, target))
    return moves


def unpack_moves(real: Array) -> tuple[Move, ...]:
    return tuple(_moves_by_code().take(real).tolist())


def _struct(kind: np.dtype, **fields: int) -> Array:
    return np.array([tuple(fields[name] for name in kind.names or ())], kind)


@lru_cache(1024)
def _kernel_rules(
    rules: Rules, goal: Goal, any_end: bool, recycles: int, free: int, least: int, cuts: int
) -> Array:
    points, scored, aim = rules.score_table, "score" in goal, rules.aim
    has_no_end = any_end or aim.score is not None
    is_charged = scored and points.recycle and free < recycles
    passes = None if recycles == UNLIMITED else recycles + 1
    as_searched = replace(rules, passes=passes, target="win" if any_end else rules.target)
    if is_charged and recycles == UNLIMITED:
        recycles += free
    may_fall = is_charged or rules.worry_back or not points.is_regular
    # Where no card can come back, a price for that must not loosen the bounds.
    unused_price = -points.to_foundation - max(points.waste_to_column, 0)
    return _struct(
        RULES,
        draw=rules.draw,
        recycles=recycles,
        worry_back=DECK if rules.worry_back else 0,
        any_space=rules.spaces == "any",
        home_points=scored * points.to_foundation,
        landing_points=scored * points.waste_to_column,
        turn_up_points=scored * points.turn_up,
        recycle_points=points.recycle if is_charged else 0,
        worry_points=scored * (points.foundation_to_column if rules.worry_back else unused_price),
        charged_from=recycles - free if is_charged else recycles,
        least_points=least if scored and may_fall else NO_LINE,
        is_irregular=is_irregular(rules, goal),
        target_cards=mask_of(aim.cards),
        target_count=0 if has_no_end else aim.enough,
        unknown=0,
        most_home=len(FULL_DECK) - (0 if has_no_end else len(aim.cards) - aim.enough),
        cuts=cuts & sound_cuts(as_searched, goal, charges_recycles=bool(is_charged)),
    )


def house_rules(rules: Rules) -> Array:
    """For the compiled replay, straight from the rules, with none of the search's shortcuts."""
    points = rules.score_table
    return _struct(
        HOUSE_RULES,
        **points._asdict(),
        draw=rules.draw,
        passes=NO_PASS_LIMIT if rules.passes is None else min(rules.passes, 1 << 62),
        worry_back=rules.worry_back,
        any_space=rules.spaces == "any",
        lowest_score=-(1 << 62) if points.floor is None else points.floor,
    )
