"""One whole game, played without seeing the hidden cards."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...game.deal import Deal
from ...game.errors import InputError
from ...game.moves import COLUMNS, Move
from ...game.position import Position
from ...game.referee import Table
from ...game.rules import Rules
from ...game.view import view_of
from .calibration import prospect_of
from .mind import Mind, Thought
from .naming import with_last_card
from .players import PlayerName, check_player
from .spelling import play_steps


@dataclass(frozen=True, kw_only=True)
class BlindGame:
    """`moves` continues from the deal's position, and the referee played them to `end`."""

    moves: tuple[Move, ...]
    end: Position
    chance: float
    """Of winning, as the player estimated it before its first move."""

    @property
    def won(self) -> bool:
        return self.end.is_won

    @property
    def cards_home(self) -> int:
        return sum(self.end.foundations)

    @property
    def score(self) -> int:
        return self.end.score


def play_blind(deal: Deal, rules: Rules, player: PlayerName = "best") -> BlindGame:
    """Play until the game is won, or there is no way on."""
    position = deal.position(rules)
    table = Table(position, rules)
    lines = list(lines_played(table, deal, player))
    return BlindGame(
        moves=tuple([move for _, line in lines for move in line]),
        end=table.position(),
        chance=prospect_of(lines[0][0], position, rules, player).chance,
    )


def lines_played(
    table: Table, deal: Deal, player: PlayerName, *, all_valued: bool = False
) -> Iterator[tuple[Thought, list[Move]]]:
    """Play on the deal's table, and tell the player only the cards that show."""
    check_player(player)
    if deal.start.has_unknown_cards:
        raise InputError("a deal with unknown cards cannot be played to its end: ask odds")
    mind = Mind(with_last_card(view_of(deal, table.rules)), player)
    thought = mind.think()
    while True:
        line = play_steps(table, thought.steps)
        yield thought, line
        if not thought.goes_on:
            return
        source = line[-1].source
        shown = table.face_up[source] if source in COLUMNS else table.waste[-table.rules.draw :]
        thought = mind.think(shown=shown, valued=all_valued)
