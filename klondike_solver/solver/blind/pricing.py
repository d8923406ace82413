"""The player's line from a view, and what each legal move there is worth."""

from statistics import fmean
from typing import NamedTuple

from ...game.moves import Move
from ...game.referee import Table
from ...game.view import View
from .calibration import Prospect, prospect_of
from .mind import Mind
from .naming import with_cards, with_last_card
from .players import PlayerName
from .spelling import play_steps


class Prices(NamedTuple):
    line: tuple[Move, ...]
    prospect: Prospect
    after_moves: dict[Move, Prospect]
    exact: bool


def price(view: View, player: PlayerName, *, every_move: bool) -> Prices:
    view = with_last_card(view)
    position, rules = view.position, view.rules
    if position.shows_unknown_card:
        return Prices((), _before_naming(view, player), {}, exact=False)
    mind = Mind(view, player)
    thought = mind.think()
    line = tuple(play_steps(Table(position, rules), thought.steps))
    prospect = prospect_of(thought, position, rules, player)
    moves = view.legal_moves if every_move and not position.is_won else line[:1]
    after_moves = dict.fromkeys(moves, prospect)
    for move in moves:
        if move not in line[:1] and (step := mind.step_of(move)):
            mind.start_again()
            other = prospect_of(mind.think(first=step), position, rules, player)
            after_moves[move] = _no_better(other, prospect)
    return Prices(line, prospect, after_moves, thought.is_proved and not position.has_unknown_cards)


def _no_better(other: Prospect, best: Prospect) -> Prospect:
    """A move that the player passed over may look a shade better on its own: call it a tie."""
    if other.expected_score is None or best.expected_score is None:
        return Prospect(min(other.chance, best.chance), None)
    return Prospect(other.chance, min(other.expected_score, best.expected_score))


def _before_naming(view: View, player: PlayerName) -> Prospect:
    """The mean over the cards that a face-up `?` may be."""
    unseen, prospects = view.unseen_cards, []
    for cut in range(len(unseen)):
        named = with_cards(view.position, unseen[cut:] + unseen[:cut], face_up_only=True)
        prospects.append(price(View(named, view.rules), player, every_move=False).prospect)
    scores = [score for _, score in prospects if score is not None]
    chance = round(fmean(chance for chance, _ in prospects), 6)
    return Prospect(chance, round(fmean(scores), 4) if scores else None)
