"""One whole game, played without seeing the hidden cards."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import count

from ...engine.engine import borrowed_engine
from ...engine.player import BlindSearch, Plan
from ...game.cards import Card
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.moves import COLUMNS, Move
from ...game.position import Position
from ...game.referee import Table
from ...game.rules import Rules
from ...game.view import view_of
from ..slices import finish
from .naming import with_last_card
from .networks import blind_search
from .players import BlindPlayer
from .pricing import prospect_of
from .spelling import play_steps

_BEST = BlindPlayer()


@dataclass(frozen=True, kw_only=True)
class BlindGame:
    """`moves` continues from the deal's position, and the referee played them to `end`."""

    moves: tuple[Move, ...]
    end: Position
    won: bool
    """Or with a target, that it was met."""
    chance: float
    """Of that, as the player estimated it before its first move."""

    @property
    def cards_home(self) -> int:
        return sum(self.end.foundations)

    @property
    def score(self) -> int:
        return self.end.score


def play_blind(deal: Deal, rules: Rules, player: BlindPlayer = _BEST) -> BlindGame:
    """Play until the game is won or its target met, or there is no way on."""
    if deal.start.has_unknown_cards:
        raise InputError("a deal with unknown cards cannot be played to its end: ask odds")
    table = Table(deal.position(rules), rules)
    view = with_last_card(view_of(deal.showing(player.shows), rules))
    with borrowed_engine() as engine:
        lines = list(lines_played(table, blind_search(engine, view, player), player, valued=[0]))
    moves, end = tuple([move for _, line in lines for move in line]), table.position()
    chance = prospect_of(lines[0][0], rules, player).chance
    return BlindGame(moves=moves, end=end, won=rules.aim.is_met(end), chance=chance)


def lines_played(
    table: Table, search: BlindSearch, player: BlindPlayer, *, valued: Container[int]
) -> Iterator[tuple[Plan, list[Move]]]:
    """Play on a table with all its cards, and tell the search only those that show.

    Only the plans whose numbers are in `valued` have estimates.
    """
    on_show = 1 if player.sees_top_only(table.rules) else table.rules.draw
    shown: list[Card] = []
    for number in count():
        plan = finish(search.plan(shown=shown, valued=number in valued))
        line = play_steps(table, plan.steps)
        yield plan, line
        if not plan.goes_on:
            return
        source = line[-1].source
        shown = table.face_up[source] if source in COLUMNS else table.waste[-on_show:]
