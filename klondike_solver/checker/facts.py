"""Facts about a game, and what a move does to them (docs/proofs/certificates.md, the lemmas)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game.cards import FULL_DECK, KING, SUITS, UNKNOWN
from ..game.moves import COLUMNS
from ..game.position import Position
from ..game.rules import Rules
from ..game.scoring import Points
from .sets import (
    ACES,
    BIT,
    DECK,
    KINGS,
    Cards,
    and_above,
    below,
    children,
    each,
    pairs,
    parents,
    set_of,
)

_NO_POINTS = Points(0, 0, 0, 0, 0, 0)


class Facts(NamedTuple):
    """They *describe* every position of which all this is true."""

    moved: Cards  # These are free or home.
    maybe_moved: Cards  # No others are.
    home: Cards  # No others are home.
    up: Cards  # No others are face up in a column.
    reach: Cards  # Drawing brings no others to the top of the waste in this pass.
    recycles: int  # At least so many have been made since the start.
    credit: int  # The score is at most this, plus the position's worth.

    def covers(self, other: "Facts") -> bool:
        """If so, they describe all that the other facts do."""
        extras = self.moved & ~other.moved | other.maybe_moved & ~self.maybe_moved
        extras |= other.home & ~self.home | other.up & ~self.up | other.reach & ~self.reach
        return not extras and self.recycles <= other.recycles and self.credit >= other.credit


class Knot(NamedTuple):
    """The moves that are followed one at a time. All others are merged."""

    leaving: Cards  # The first move of these.
    homing: Cards  # The moves of these to and from their foundations.


NO_KNOT = Knot(0, 0)
EVERY_MOVE = Knot(DECK, DECK)


class Game:
    """The rules, and where the cards lie at the start."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.rules, self.aim, self.wanted = rules, rules.aim, set_of(rules.aim.cards)
        self.points = _NO_POINTS if self.aim.score is None else rules.score_table
        self.unknown = DECK & ~set_of(card for card in position.cards() if card != UNKNOWN)
        stand_ins = each(self.unknown)

        self.talon = [BIT.get(card) or next(stand_ins) for card in position.waste + position.stock]
        self.piles = [  # The locked cards of each column, from the table up.
            [BIT.get(card) or next(stand_ins) for card in down + up[:1]]
            for down, up in position.columns
            if down or (up and up[0].rank != KING)
        ]
        self.stock, self.locked = sum(self.talon), sum(map(sum, self.piles))
        self.beneath = {pile[n]: pile[n - 1] for pile in self.piles for n in range(1, len(pile))}
        self.lids = sum(self.beneath)
        self.bottoms = self.locked & ~self.lids

        self.free_recycles = self.points.free_recycles - position.recycles
        left = None if rules.passes is None else rules.passes - 1 - position.recycles
        # Lifting a limit only adds lines. Where recycles earn, those would have no best score.
        is_lifted = left is None or (left >= len(self.talon) and self.points.recycle <= 0)
        self.most_recycles = None if is_lifted else left
        self.counts_recycles = self.most_recycles is not None or self.points.recycle != 0

        heights = dict(zip(SUITS, position.foundations, strict=True))
        home = set_of(card for card in FULL_DECK if card.rank <= heights[card.suit])
        moved, drawn = DECK & ~self.stock & ~self.locked, len(position.waste)
        reach = sum(self.talon[:drawn][-1:]) | self._drawn(self.talon[drawn:], 0, 0)
        credit = 0 if self.aim.score is None else position.score - self.worth(home, moved)
        self.start = self.exactly(moved, home, reach, 0, credit)

    def exactly(self, moved: Cards, home: Cards, reach: Cards, recycles: int, credit: int) -> Facts:
        """The facts where it is known just which cards have moved, and which are home."""
        tops = sum(next((c for c in reversed(pile) if not c & moved), 0) for pile in self.piles)
        return Facts(moved, moved, home, tops | moved & ~home, reach, recycles, credit)

    def may_succeed(self, facts: Facts) -> bool:
        """If not, no position that they describe meets the target, or shows an unknown card."""
        if (facts.up | facts.reach) & self.unknown:
            return True
        if self.aim.score is not None:
            return facts.credit + self._extreme_worth(facts, most=True) >= self.aim.score
        return (facts.home & self.wanted).bit_count() >= self.aim.enough

    def worth(self, home: Cards, moved: Cards) -> int:
        """The points for the cards at home, less those still to come from stock and turn-ups."""
        return (
            self.points.to_foundation * home.bit_count()
            - max(self.points.waste_to_column, 0) * (self.stock & ~moved).bit_count()
            - self.points.turn_up * (self.lids & ~moved).bit_count()
        )

    def _extreme_worth(self, facts: Facts, *, most: bool) -> int:
        """The most, or the least, that a position which they describe may be worth."""
        home = facts.home if (self.points.to_foundation > 0) == most else facts.moved & ~facts.up
        lifted = facts.maybe_moved if (self.points.turn_up > 0) == most else facts.moved
        played = facts.maybe_moved if most else facts.moved
        return self.worth(home, lifted & self.lids | played & self.stock)

    def merged(self, facts: Facts, knot: Knot) -> Facts:
        """Wider facts, which stay true through every move that is not a branch (lemma 5)."""
        moved, maybe_moved, home, up, reach, recycles, credit = facts
        lifted, played = moved, None
        while True:
            if played != maybe_moved & self.stock:
                played = maybe_moved & self.stock
                if not self.counts_recycles:
                    reach |= self._drawn(self.talon, moved, maybe_moved)
                reach |= self._uncovered(reach & maybe_moved, moved, maybe_moved)
            landings, homings = self._moves(moved, maybe_moved, home, up, reach)
            knot_landings, knot_homings = self._of_knot(knot, moved, maybe_moved)
            landings, homings = landings & ~knot_landings, homings & ~knot_homings
            movers, shown = landings | homings, landings
            for card in each(movers & self.lids & ~lifted):
                shown |= self.beneath[card] & ~moved
            lifted |= movers
            if not (movers & ~maybe_moved or homings & ~home or shown & ~up):
                return self._floored(Facts(moved, maybe_moved, home, up, reach, recycles, credit))
            maybe_moved, home, up = maybe_moved | movers, home | homings, up | shown

    def branches(self, facts: Facts, knot: Knot) -> Iterator[Facts]:
        """The facts after each of the knot's moves, and after a recycle that counts (lemma 6)."""
        landings, homings = self._moves(*facts[:5])
        knot_landings, knot_homings = self._of_knot(knot, facts.moved, facts.maybe_moved)
        for card in each(landings & knot_landings):
            yield self._floored(self._after(facts, card, goes_home=False))
        for card in each(homings & knot_homings):
            yield self._floored(self._after(facts, card, goes_home=True))
        is_last_pass = self.most_recycles is not None and facts.recycles >= self.most_recycles
        if self.counts_recycles and not is_last_pass:
            # More recycles may have been made than are known of, so one that earns is never free.
            is_free = facts.recycles < self.free_recycles and self.points.recycle < 0
            toll = 0 if is_free else self.points.recycle
            reach = self._drawn(self.talon, facts.moved, facts.maybe_moved)
            yield self._floored(Facts(*facts[:4], reach, facts.recycles + 1, facts.credit + toll))

    def _of_knot(self, knot: Knot, moved: Cards, maybe_moved: Cards) -> tuple[Cards, Cards]:
        """The cards whose landing is a branch, and those whose going home is."""
        leaving = knot.leaving & ~maybe_moved
        homing = knot.homing & (moved | ~self.stock)
        return leaving | knot.homing & moved, homing | leaving & self.stock

    def _moves(
        self, moved: Cards, maybe_moved: Cards, home: Cards, up: Cards, reach: Cards
    ) -> tuple[Cards, Cards]:
        """No other cards can land in a column, and no others go home (lemmas 1 and 2)."""
        free = moved & ~home
        (one_up, two_up), (one_taken, two_taken) = pairs(up), pairs(parents(free))
        if self.rules.spaces == "kings":
            two_up = self._up_at_once(two_up, up & ~moved & self.locked)
        room = one_up & ~one_taken | two_up & ~two_taken
        columns = (self.bottoms & ~maybe_moved | free & KINGS).bit_count()
        if self.rules.spaces == "any":
            columns += ((one_taken & ~one_up).bit_count() + (two_taken & ~two_up).bit_count()) // 2
        if columns >= len(COLUMNS):
            placed, bare = children(room), up & room
        elif self.rules.spaces == "any":
            placed, bare = DECK, up
        else:
            placed, bare = children(room) | KINGS, up & room
        landers = up & ~moved | reach
        if self.rules.worry_back:
            landers |= home & ~below(moved & ~up)
        return landers & placed, (bare | reach) & (home << 1 | ACES)

    def _up_at_once(self, twins: Cards, locked: Cards) -> Cards:
        """Those of these pairs that may be face up together, and not only in turn (lemma 1)."""
        at_once = more = twins & (KINGS | pairs(locked)[0])
        while more := children(more) & twins & ~at_once:
            at_once |= more
        return at_once

    def _after(self, facts: Facts, card: Cards, *, goes_home: bool) -> Facts:
        moved, maybe_moved, home, up, reach, recycles, credit = facts
        if card & self.stock & ~moved:
            undrawn = self.talon[self.talon.index(card) + 1 :]
            reach &= self._drawn(undrawn, moved, maybe_moved)
            reach |= self._uncovered(card, moved, maybe_moved)
            landing = self.points.waste_to_column
            credit += min(-landing if goes_home else landing, 0)
        elif card & self.lids & ~moved:
            up |= self.beneath[card] & ~moved
        elif card & moved and not goes_home:
            credit += self.points.foundation_to_column + self.points.to_foundation
        if goes_home:
            home, up = home | card, up & ~card
        else:
            home, up = home & ~and_above(card), up | card
        return Facts(moved | card, maybe_moved | card, home, up, reach, recycles, credit)

    def _drawn(self, stock: Sequence[Cards], moved: Cards, maybe_moved: Cards) -> Cards:
        """The cards that may end a draw, if what is left of these is the stock (lemma 3)."""
        ends = last = place = loose = 0
        for card in stock:
            if not card & moved:
                place += 1
                if place % self.rules.draw <= loose:
                    ends |= card
                if card & maybe_moved:
                    last, loose = last | card, loose + 1
                else:
                    last = card
        return ends | last

    def _uncovered(self, played: Cards, moved: Cards, maybe_moved: Cards) -> Cards:
        """The cards that may lie straight under one of these in the waste (lemma 3)."""
        cards = is_open = 0
        for card in reversed(self.talon):
            if not card & moved:
                if is_open:
                    cards |= card
                is_open = card & played or (is_open and card & maybe_moved)
        return cards

    def _floored(self, facts: Facts) -> Facts:
        """Where the score has a floor, a move may raise the credit so far (lemma 4)."""
        if self.points.floor is None:
            return facts
        at_the_floor = self.points.floor - self._extreme_worth(facts, most=False)
        return facts._replace(credit=max(facts.credit, at_the_floor))
