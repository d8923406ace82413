"""Why a game is lost."""

from collections.abc import Sequence

from ..game.cards import ACE, Card
from ..game.moves import COLUMNS
from ..game.position import Position
from ..solver.blockage import MOST_CARDS, Blocked, Fault
from .text import paragraph, sections
from .unknown_cards import NONE_CAN_BE_SHOWN
from .words import card_name, listed

_CONSEQUENCES: dict[Fault, str] = {
    "takes a place": "Moving {} to a column takes up a place that another card could use.",
    "shifts the stock": "Playing {} from the stock changes what the draws can reach, and may take "
    "up a place.",
    "goes home": "While {} is home, no card can lie on it.",
}


def describe_loss(
    position: Position,
    blockage: Sequence[Blocked],
    *,
    is_won_with_worry_back: bool = False,
) -> str:
    if position.has_unknown_cards:
        reason = paragraph(NONE_CAN_BE_SHOWN)
    elif blockage:
        reason = sections(_describe_stuck(position, blockage), _describe_knot(blockage))
    else:
        reason = "Every way of playing it comes to a dead end."
    if not is_won_with_worry_back:
        return reason
    rescue = paragraph(
        "It can be won if your game lets a card come back from a foundation to a column.",
        "To see how, add --worry-back.",
    )
    return sections(reason, rescue)


def _describe_stuck(position: Position, blockage: Sequence[Blocked]) -> str:
    """Each with what it needs, as far as that keeps the cards that are named few."""
    stuck = [blocked for blocked in blockage if blocked.fault not in _CONSEQUENCES]
    if not stuck:
        return ""
    if stuck[0].fault == "may never move":
        lines = ["However you play, at least one of these cards never moves:"]
    else:
        lines = [f"{'This card' if len(stuck) == 1 else 'These cards'} can never move:"]
    named, tops = {blocked.card for blocked in blockage}, [blocked.card for blocked in stuck]
    for blocked in stuck:
        line = f"{card_name(blocked.card)} {_pile_of(position, blocked.card)}"
        wanted = {*blocked.parents, *filter(None, [blocked.needs_home])}
        if len(named | wanted) <= MOST_CARDS and blocked.card.rank != ACE:
            named |= wanted
            line += f" needs {', or '.join(_needs(position, blocked, tops))}"
        lines.append(paragraph(f"{line}.", indent="  ", hang="  "))
    return "\n".join(lines)


def _describe_knot(blockage: Sequence[Blocked]) -> str:
    lines = [
        paragraph(consequence.format(listed(names, "or")), indent="  ", hang="  ")
        for fault, consequence in _CONSEQUENCES.items()
        if (names := [card_name(blocked.card) for blocked in blockage if blocked.fault == fault])
    ]
    return "\n".join(["No order of play gets around this:", *lines]) if lines else ""


def _needs(position: Position, blocked: Blocked, tops: Sequence[Card]) -> list[str]:
    def located(cards: Sequence[Card]) -> str:
        places = {card_name(c): _whereabouts(position, c, blocked, tops) for c in cards}
        if len(shared := set(places.values())) == 1:
            return f"{listed(places, 'or')} ({shared.pop()})"
        return listed((f"{name} ({place})" for name, place in places.items()), "or")

    needs = []
    if blocked.parents:
        needs.append(f"to lie on {located(blocked.parents)}")
    if blocked.fits_a_space:
        needs.append("an empty column")
    if blocked.needs_home is not None:
        needs.append(f"{located([blocked.needs_home])} to go home first")
    else:
        needs.append("to come to the top, to go home")
    return needs


def _pile_of(position: Position, card: Card) -> str:
    for number, column in zip(COLUMNS, position.columns, strict=True):
        if card in column.face_down + column.face_up:
            return f"in column {number}"
    if card in position.stock + position.waste:
        return "in the stock" if card in position.stock else "in the waste"
    return "already home"


def _whereabouts(position: Position, card: Card, waiting: Blocked, tops: Sequence[Card]) -> str:
    for down, up in position.columns:
        if card in (pile := down + up):
            above = pile[pile.index(card) + 1 :]
            if waiting.card in above:
                return "under it"
            if covers := [top for top in tops if top in above]:
                return f"under {card_name(covers[0])}"
    return ("stuck " if card in waiting.stuck_in_stock else "") + _pile_of(position, card)
