"""What to tell a player whose board has cards marked `?`."""

from collections.abc import Sequence

from ..game.cards import UNKNOWN
from ..game.deal import Deal
from ..game.moves import COLUMNS, DRAW, Move, move_line
from ..game.position import Position
from ..game.referee import replay
from ..game.rules import Rules
from .line import describe_line
from .text import paragraph, sections
from .words import counted, listed

NONE_CAN_BE_SHOWN = "No unknown card can ever be shown, so it does not matter what they are."


def describe_way_to_unknown_card(deal: Deal, line: Sequence[Move], rules: Rules) -> str:
    """The line that shows an unknown card, and a request to type that card in."""
    position = deal.position(rules)
    unseen = counted(position.cards().count(UNKNOWN), "card")
    reason = f"The outcome depends on {unseen} that you have not seen, and none is guessed."
    places = places_of_unknown_cards(replay(position, line, rules))
    if not line:
        return paragraph(reason, f"Type in what is showing {places}, in place of ?, and ask again.")
    return sections(
        paragraph(reason, "To see one, play:"),
        describe_line(position, line, rules),
        paragraph(
            f"Then type in the card that shows {places}.",
            "Type in the others of that draw too." if line[-1] == DRAW and rules.draw > 1 else "",
            "Put it in place of its ?, leave the rest of your board as it is, and ask again with:",
        ),
        f'  --after "{move_line((*deal.history, *line))}"',
    )


def places_of_unknown_cards(position: Position) -> str:
    columns = zip(COLUMNS, position.columns, strict=True)
    places = [f"in column {number}" for number, column in columns if UNKNOWN in column.face_up]
    if UNKNOWN in position.waste[-1:]:
        places.append("on the waste")
    return listed(places or ["on the table"])
