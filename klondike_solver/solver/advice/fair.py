"""A review that judges each move by what its player could see, and keeps luck apart."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import fsum
from threading import Event
from typing import NamedTuple

from ..._version import __version__
from ...game.arguments import check_type
from ...game.cards import Card
from ...game.deal import Deal
from ...game.moves import Move
from ...game.notebook import Sight, sights_of
from ...game.position import Position
from ...game.rules import Rules
from .odds import Odds, odds_of

_DIGITS = 6  # As the player's own figures have.


class Change(NamedTuple):
    """What one move did to a figure: it went from `before` to `before - cost + luck`."""

    before: float
    cost: float
    luck: float

    @staticmethod
    def between(before: float, chosen: float, after: float) -> "Change":
        """`chosen` is the move's worth before any card that it shows is known."""
        cost = max(round(before - chosen, _DIGITS), 0.0)
        return Change(before, cost, round(after - before + cost, _DIGITS))


@dataclass(frozen=True, kw_only=True)
class JudgedMove:
    """`position` is before the move, as it was seen. `money` is None unless the score is."""

    number: int
    position: Position
    move: Move
    better_move: Move | None
    shown: tuple[Card, ...]
    chance: Change
    money: Change | None

    @property
    def stake(self) -> Change:
        """The change in what the game is played for."""
        return self.money or self.chance

    @property
    def cost(self) -> float:
        return self.chance.cost


@dataclass(frozen=True, kw_only=True)
class FairReview:
    """Estimates, by the best blind player. The last chance less the first is `luck - cost`."""

    deal: Deal
    rules: Rules
    moves: tuple[JudgedMove, ...]
    chances: tuple[float, ...]
    """Before the first move, and after each."""
    expected_scores: tuple[float, ...]
    """Likewise, if the score is money."""
    calibrated: bool

    @property
    def mistakes(self) -> list[JudgedMove]:
        """Costliest first."""
        costly = [move for move in self.moves if move.cost or move.stake.cost]
        return sorted(costly, key=lambda move: (-move.cost, -move.stake.cost))

    @property
    def cost(self) -> float:
        return round(fsum(move.cost for move in self.moves), _DIGITS)

    @property
    def luck(self) -> float:
        return round(fsum(move.chance.luck for move in self.moves), _DIGITS)

    def to_dict(self) -> dict[str, object]:
        """The fields of `review --fair --json`."""
        mistakes = [
            {
                "number": move.number,
                "move": str(move.move),
                "better_move": str(move.better_move),
                "cost": move.cost,
                "score_cost": move.money and move.money.cost,
            }
            for move in self.mistakes
        ]
        reveals = [
            {"number": move.number, "cards": list(map(str, move.shown)), "luck": move.chance.luck}
            for move in self.moves
            if move.shown
        ]
        return {
            **self.rules.to_dict(),
            "moves": list(map(str, self.deal.history)),
            "chances": list(self.chances),
            "expected_scores": list(self.expected_scores) or None,
            "mistakes": mistakes,
            "reveals": reveals,
            "cost": self.cost,
            "luck": self.luck,
            "calibrated": self.calibrated,
            "version": __version__,
        }


def fair_review(deal: Deal, rules: Rules | None = None, cancel: Event | None = None) -> FairReview:
    """Judge the moves of `deal.history`. If it is cancelled, only the first of them."""
    check_type("deal", deal, Deal, "a Deal")
    check_type("rules", rules, Rules | None, "a Rules")
    rules = rules or deal.default_rules()
    deal.start.check()
    deal.position(rules)  # An illegal move is reported with its number.
    sights = list(sights_of(deal, rules))
    opinions: list[Odds] = []
    for opinion in _opinions(sights, deal.history):
        opinions.append(opinion)
        if cancel and cancel.is_set():
            break
    history = deal.history[: len(opinions) - 1]
    return FairReview(
        deal=replace(deal, history=history),
        rules=rules,
        moves=tuple(
            _judge(number, move, opinions[number - 1], opinions[number], sights[number].shown)
            for number, move in enumerate(history, 1)
        ),
        chances=tuple(opinion.chance for opinion in opinions),
        expected_scores=tuple(o.expected_score for o in opinions if o.expected_score is not None),
        calibrated=all(opinion.calibrated for opinion in opinions),
    )


def _opinions(sights: list[Sight], history: tuple[Move, ...]) -> Iterator[Odds]:
    opinion = odds_of(sights[0].view, every_move=False)
    yield opinion
    for move, (view, _) in zip(history, sights[1:], strict=True):
        if move == opinion.best and opinion.line[1:]:  # Along its own line, nothing is news to it.
            opinion = replace(opinion, view=view, line=opinion.line[1:])
        else:
            opinion = odds_of(view, every_move=False)
        yield opinion


def _judge(
    number: int, move: Move, before: Odds, after: Odds, shown: tuple[Card, ...]
) -> JudgedMove:
    if before.best in (move, None):
        chance, score = before.chance, before.expected_score
    elif shown or after.view.position.shows_unknown_card:
        priced = odds_of(before.view)
        chance, score = priced.chances[move], priced.expected_scores.get(move)
    else:
        chance, score = after.chance, after.expected_score
    money = None
    if before.expected_score is not None and score is not None and after.expected_score is not None:
        money = Change.between(before.expected_score, score, after.expected_score)
    return JudgedMove(
        number=number,
        position=before.known_position,
        move=move,
        better_move=None if before.best == move else before.best,
        shown=shown,
        chance=Change.between(before.chance, chance, after.chance),
        money=money,
    )
