"""A game to solve, and where it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from .arguments import check_type, each_of, wrong_type
from .cards import UNKNOWN, Card
from .dealers import deal_deck
from .errors import InputError
from .moves import Move
from .own_points import changed
from .position import Position
from .referee import replay
from .rules import Rules
from .scoring import SCORING_SYSTEMS, Points

Shows = Literal["all", "top"]
_Item = TypeVar("_Item", Card, Move)


@dataclass(frozen=True)
class Deal:
    """A starting position, and the moves played from it so far.

    `stated` pairs each rule that its file named with its value. A scoring and points among them
    are those that the score of `start` was earned under.
    """

    start: Position
    history: tuple[Move, ...] = ()
    dealer: str | None = None
    seed: int | None = None
    stated: tuple[tuple[str, Any], ...] = ()
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What was skipped or assumed in reading its file, a sentence each."""
    stock_seen: bool = field(default=False, compare=False)
    """It is a typed board, so the player has seen the cards that its stock names."""
    shows: Shows = field(default="all", repr=False)
    """Whether its player sees every card of a draw, or only the one left on top."""
    score_typed: bool = field(default=False, compare=False, repr=False)
    """Its file gave a score, which may have been earned under any scoring."""
    is_checked: bool = field(default=False, compare=False, repr=False, init=False)
    """A dealer made it, so it is a sound opening with every card known."""

    def __post_init__(self) -> None:
        check_type("start", self.start, Position, "a position: see Deal.from_seed and parse_deal")

    @staticmethod
    def from_seed(seed: int, dealer: str = "native") -> "Deal":
        start = Position.from_deck(deal_deck(seed, dealer))
        deal = Deal(start, dealer=dealer, seed=seed if isinstance(seed, int) else int(seed))
        object.__setattr__(deal, "is_checked", True)
        return deal

    @staticmethod
    def from_deck(deck: str | Iterable[Card | str]) -> "Deal":
        """From 52 cards in dealing order, or their names, such as `7C 3H KC ...`."""
        return Deal(Position.from_deck(_all_of("deck", deck, Card)))

    def after(self, moves: str | Move | Iterable[Move | str]) -> "Deal":
        """The same game, further on. The moves are checked when the rules are known."""
        return replace(self, history=(*self.history, *_all_of("moves", moves, Move)))

    def up_to(self, moves: int) -> "Deal":
        """The same game, after only its first `moves` moves."""
        return replace(self, history=self.history[:moves])

    def showing(self, shows: Shows) -> "Deal":
        """The same game, if it may be one that shows less."""
        return replace(self, shows=shows) if shows == "top" else self

    def hidden_at_first(self, end: Position) -> set[Card]:
        """The cards that its player had not seen before the first move. The last led to `end`.

        Whoever types some face-down cards, but not all, has seen those. One that the moves turn up
        had to be typed anyway, so it is taken to have been unseen until then.
        """
        start, hidden = self.start, set(self.start.face_down_cards)
        if self.stock_seen:
            return hidden.difference(end.face_down_cards) if UNKNOWN in hidden else hidden
        if self.shows == "top":
            return hidden.union(start.stock, start.waste)
        return hidden if start.recycles else hidden.union(start.stock)

    @property
    def stated_rules(self) -> dict[str, Any]:
        return dict(self.stated)

    def stating(self, **rules: Any) -> "Deal":
        """The same game, from a file that names these rules too."""
        return replace(self, stated=tuple(sorted((self.stated_rules | rules).items())))

    def noting(self, *notes: str) -> "Deal":
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def default_rules(self) -> Rules:
        """The default rules, or those that the deal's file named."""
        return Rules(**self.stated_rules)

    def scored_by(self, rules: Rules) -> "Deal":
        """The same game, with the score that it has earned under the scoring of these rules."""
        check_type("rules", rules, Rules, "a Rules")
        start, points = self.start, rules.score_table
        earned = points.deal + points.to_foundation * sum(start.foundations)
        earned_under = self._stated_scoring(rules.draw)
        if earned_under is None and self.score_typed and points.wins_pay_alike:
            if start.score in (0, earned):
                return self
            remark = (
                f"under {rules.system.title} scoring these cards have earned {earned}, not "
                f"{start.score}: to keep your score, add the line 'Scoring: {rules.scoring}'"
                + (f" and the line 'Points: {rules.points}'" if rules.points else "")
            )
            return replace(self, start=start._replace(score=earned)).noting(remark)
        if earned_under is None or earned_under[1] == points:
            return self
        if start.is_opening:
            start = start._replace(score=0)
        elif start.score or start.move_count:
            if not points.wins_pay_alike:
                lines = "Scoring, Points" if rules.points or self._stated_points else "Scoring"
                raise InputError(
                    f"the board's score was earned under {earned_under[0]}, and the cards do not "
                    f"show what it would be under {rules.system.title}{_with(rules.points)}: "
                    f"change its {lines} and Score lines"
                )
            start = start._replace(score=earned)
        rescored = replace(self, start=start).stating(scoring=rules.scoring)
        has_points = rules.points or self._stated_points
        return rescored.stating(points=rules.points) if has_points else rescored

    @property
    def _stated_points(self) -> str | None:
        return self.stated_rules.get("points")

    def _stated_scoring(self, draw: int) -> tuple[str, Points] | None:
        """In words, and its table."""
        scoring, points = self.stated_rules.get("scoring"), self._stated_points
        if not (scoring or points):
            return None
        system = SCORING_SYSTEMS[scoring or Rules.scoring]
        return f"{system.title} scoring{_with(points)}", changed(system.table_for(draw), points)

    def opening(self, rules: Rules) -> Position:
        """The position before `history`. A fresh deal has paid its stake."""
        start = self.scored_by(rules).start
        if rules.passes is not None and start.recycles >= rules.passes:
            raise InputError(
                f"the position is on pass {start.recycles + 1}, "
                f"but the rules allow only {rules.passes}"
            )
        points = rules.score_table
        if points.deal and not start.score and start.is_opening:
            start = start._replace(score=points.deal)
        if points.floor is not None and start.score < points.floor:
            raise InputError(
                f"a {rules.system.title} score{_with(rules.points)} is never below {points.floor}, "
                f"so not {start.score}"
            )
        return start

    def position(self, rules: Rules) -> Position:
        """The position reached."""
        opening = self.opening(rules)
        return replay(opening, self.history, rules) if self.history else opening


def _with(points: object) -> str:
    return f" with points {points}" if points else ""


def _all_of(name: str, given: Any, kind: type[_Item]) -> list[_Item]:
    """Cards or moves, each as an object or as `str` writes it."""
    wanted = f"{kind.__name__} objects or their text"
    if isinstance(given, kind):
        return [given]
    items = []
    for item in each_of(name, given.split() if isinstance(given, str) else given, wanted):
        if isinstance(item, str):
            item = UNKNOWN if item == "?" and kind is Card else kind.parse(item)
        elif not isinstance(item, kind):
            if not isinstance(item, tuple) or len(item) != len(kind._fields):
                raise wrong_type(name, item, wanted)
            item = kind(*item)
        items.append(item)
    return items
