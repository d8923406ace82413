"""Why a game is lost."""

from collections.abc import Sequence

from ..game.cards import KING, Card
from ..game.moves import COLUMNS
from ..game.position import Position
from ..solver.blockage import Blocked
from .text import paragraph, sections
from .unknown_cards import NONE_CAN_BE_SHOWN
from .words import card_name, listed


def describe_loss(
    position: Position, blockage: Sequence[Blocked], *, is_won_with_worry_back: bool = False
) -> str:
    if position.has_unknown_cards:
        reason = paragraph(NONE_CAN_BE_SHOWN)
    elif blockage:
        reason = _describe_blockage(position, blockage)
    else:
        reason = "Every way of playing it comes to a dead end."
    if not is_won_with_worry_back:
        return reason
    rescue = paragraph(
        "It can be won if your game lets a card come back from a foundation to a column.",
        "To see how, add --worry-back.",
    )
    return sections(reason, rescue)


def _describe_blockage(position: Position, blockage: Sequence[Blocked]) -> str:
    """The topmost blocked card of each column. Those under it need no further reason."""
    tops = [blocked for blocked in blockage if blocked.covered_by is None]
    lines = [f"{'This card' if len(tops) == 1 else 'These cards'} can never move:"]
    for blocked in tops:
        name = f"{card_name(blocked.card)} in column {blocked.column}"
        needs = ", or ".join(_needs(position, blocked, tops))
        reason = f"{name} needs {needs}." if needs else f"{name}."
        lines.append(paragraph(reason, indent="  ", hang="  "))
    wanted = {card for blocked in tops for card in (*blocked.parents, blocked.needs_home)}
    if wanted & {*position.stock, *position.waste}:
        lines.append("The cards in the stock and waste can never be brought where they are needed.")
    return "\n".join(lines)


def _needs(position: Position, blocked: Blocked, tops: Sequence[Blocked]) -> list[str]:
    def located(cards: Sequence[Card]) -> str:
        places = {card_name(card): _whereabouts(position, card, blocked, tops) for card in cards}
        if len(shared := set(places.values())) == 1:
            return f"{listed(places, 'or')} ({shared.pop()})"
        return listed((f"{name} ({place})" for name, place in places.items()), "or")

    needs = []
    if blocked.card.rank == KING:
        needs.append("an empty column")
    elif blocked.parents:
        needs.append(f"to lie on {located(blocked.parents)}")
    if blocked.needs_home is not None:
        needs.append(f"{located([blocked.needs_home])} to go home first")
    return needs


def _whereabouts(position: Position, card: Card, waiting: Blocked, tops: Sequence[Blocked]) -> str:
    if card in position.stock:
        return "in the stock"
    if card in position.waste:
        return "in the waste"
    for number, column in zip(COLUMNS, position.columns, strict=True):
        pile = column.face_down + column.face_up
        if card not in pile:
            continue
        above = pile[pile.index(card) + 1 :]
        if waiting.card in above:
            return "under it"
        covers = [top.card for top in tops if top.card in above] or above
        return f"under {card_name(covers[0])}" if covers else f"in column {number}"
    return "already home"
