"""The chance of winning for a player who cannot see the hidden cards, and its move."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..._version import __version__
from ...engine import loading
from ...game.arguments import check_type
from ...game.cards import UNKNOWN
from ...game.deal import Deal, Shows
from ...game.errors import InputError
from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules
from ...game.view import View, view_of
from ..blind.naming import with_last_card
from ..blind.players import BlindPlayer, PlayerName, PlayFor
from ..findings import Findings
from ..limits import Limits
from ..slices import Sliced, finish
from ..solve import search

# In nodes, so that the answer is the same on any machine.
_LIMITS = Limits(seconds=None, nodes=100_000, memory_mib=64)


@dataclass(frozen=True, kw_only=True)
class Odds:
    """A chance is an estimate that this player goes on to win, or to meet the target.
    If `chance` is `exact`, it is proved.

    `line` ends with the first move that shows an unseen card, or else with the game. It is empty
    if the game is over, or if a card that is face up has yet to be named. The expected scores are
    None, and empty, unless the player plays for the score, or that is money.
    """

    view: View
    player: PlayerName
    play_for: PlayFor
    shows: Shows
    chance: float
    expected_score: float | None
    line: tuple[Move, ...]
    chances: Mapping[Move, float]
    expected_scores: Mapping[Move, float]
    exact: bool
    calibrated: bool

    @property
    def best(self) -> Move | None:
        return self.line[0] if self.line else None

    @property
    def known_position(self) -> Position:
        """The view's position, with its last unknown card worked out. The line starts here."""
        return with_last_card(self.view).position

    def to_dict(self) -> dict[str, object]:
        """The fields of `odds --json`."""
        return {
            **self.view.rules.to_dict(),
            "player": self.player,
            "play_for": self.play_for,
            "shows": self.shows,
            "chance": self.chance,
            "expected_score": self.expected_score,
            "best": self.best and str(self.best),
            "line": list(map(str, self.line)),
            "chances": {str(move): chance for move, chance in self.chances.items()},
            "expected_scores": {str(move): score for move, score in self.expected_scores.items()},
            "exact": self.exact,
            "calibrated": self.calibrated,
            "version": __version__,
        }


def odds(
    deal: Deal | View,
    rules: Rules | None = None,
    *,
    player: PlayerName = "best",
    play_for: PlayFor | None = None,
    shows: Shows = "all",
    every_move: bool = True,
) -> Odds:
    """Advise from what a player has seen of the deal, and from nothing else.

    A view has its own rules, and every card that it names has been seen. Without `every_move` it
    is several times as fast, and gives no chance for the other moves.
    """
    check_type("deal", deal, Deal | View, "a Deal or a View")
    check_type("rules", rules, Rules | None, "a Rules")
    blind = BlindPlayer(player, play_for, shows)
    if isinstance(deal, Deal):
        deal.start.check()
        deal = deal.showing(shows)
        view, blind = view_of(deal, rules or deal.default_rules()), blind.of(deal)
    else:
        view = deal
        check_type("a view's rules", view.rules, Rules, "a Rules")
        if rules not in (None, view.rules):
            raise InputError("a view has its own rules: leave out the others")
        Deal(view.position).opening(view.rules).check()
    return finish(odds_in_slices(view, blind, every_move=every_move))


def odds_in_slices(view: View, player: BlindPlayer, *, every_move: bool = True) -> Sliced[Odds]:
    with loading:
        from ...engine.engine import borrowed_engine
        from ..blind.networks import is_calibrated
        from ..blind.pricing import price

    play_for = player.purpose(view.rules)
    with borrowed_engine() as engine:
        prices = yield from price(engine, view, player, every_move=every_move)
    line, prospect, prospects, exact = prices
    if view.rules.aim.score is not None and not view.rules.score_table.is_regular:
        exact &= prospect.chance == 1  # The player's bound on a score is for regular tables alone.
    if not (exact or prospect.chance) and (yield from _is_proved_lost(view)):
        exact = True
        if prospect.expected_score is None and set(view.position.face_down_cards) - {UNKNOWN}:
            line = ()  # It would turn up the cards that have been seen, all for nothing.
        prospects = {move: each._replace(chance=0.0) for move, each in prospects.items()}
    scores = {move: score for move, (_, score) in prospects.items() if score is not None}
    return Odds(
        view=view,
        player=player.name,
        play_for=play_for,
        shows=player.shows,
        chance=prospect.chance,
        expected_score=prospect.expected_score,
        line=line,
        chances={move: chance for move, (chance, _) in prospects.items()},
        expected_scores=scores,
        exact=exact,
        calibrated=exact or is_calibrated(view, player),
    )


def _is_proved_lost(view: View) -> Sliced[bool]:
    """Whatever the unknown cards are."""
    position = with_last_card(view).position
    findings = Findings(position, view.rules, is_shown=False)
    result = yield from search(Deal(position), findings, "none", False, _LIMITS, None, None)
    if result.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return result.verdict == "unwinnable"
