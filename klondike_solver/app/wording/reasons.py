"""Why this line, in short sentences."""

from collections.abc import Sequence

from ...game.cards import FULL_DECK, UNKNOWN, Card
from ...game.moves import Move
from ...game.position import Position
from ...game.referee import legal_moves, points_on_offer, replay
from ...game.rules import Rules
from ...solver.advice.odds import Odds
from ...solver.advice.reasons import Kind, Reason, find_reasons
from .odds import describe_mean_score, percentage
from .words import card_name, counted, listed, name_move, sentence, where_is

_SENTENCES: dict[Kind, str] = {
    "wins": "these moves {win}",
    "turns up": "{move} turns up {card} in column {source}{depth}",
    "shows": "drawing shows more of the stock, which has {cards} unseen",
    "clears": "{move} clears column {source} for {card}",
    "gives a place": "{move} makes a place for {card}",
    "frees": "{move} uncovers {card}, which can go home",
    "opens the foundation": "{move} lets {card} follow it",
    "brings into reach": "{move} brings {card} within reach of the draws",
    "is safe": "{mover} can go home, since no card is left that could lie on it",
    "goes home": "{move} makes {cards} home",
    "leaves the stock": "{move} leaves {cards} in the stock and waste",
    "reaches": "drawing brings {card} to the top of the waste",
    "takes the place": "{move} would take the place that {card} needs",
    "puts out of reach": "{move} would put {card} out of reach of the draws",
    "has no king": "{move} would empty column {source}, but no king is ready for it",
    "may be needed": "{mover} could go home, but {card} may yet need to lie on it",
    "can wait": "{move} can wait: it will still be there afterwards",
}


def reasons_for(position: Position, line: Sequence[Move], rules: Rules) -> list[str]:
    """They may name any card that `position` does, so for fair advice give the player's view."""
    return [describe_reason(reason, rules) for reason in find_reasons(position, line, rules)]


def reason_to_begin(position: Position, line: Sequence[Move], rules: Rules) -> str | None:
    """What the line's first move achieves. The sentence names that move."""
    for moves in (line, line[:1]):
        for reason in find_reasons(position, moves, rules):
            if (reason.position, reason.move) == (position, line[0]) and reason.kind != "wins":
                return describe_reason(reason, rules)
    return None


def reasons_for_advice(position: Position, line: Sequence[Move], rules: Rules) -> list[str]:
    """Advice that neither shows a card nor wins gives the game up, so it says what is blocked."""
    end = replay(position, line, rules)
    goes_on = end.shows_unknown_card or rules.aim.is_met(end)
    return reasons_for(position, line, rules) + ([] if goes_on else what_is_blocked(end, rules))


def what_is_blocked(position: Position, rules: Rules) -> list[str]:
    """Each card that lies on face-down ones and cannot move, with what it could lie on.

    Those are beside the point if a target needs more points than are left.
    """
    most = position.score + points_on_offer(position, rules)
    if (
        rules.worry_back and rules.score_table.floor is not None
    ):  # From there, a card comes back for nothing.
        most += rules.score_table.to_foundation * sum(position.foundations)
    if rules.aim.score is not None and rules.score_table.is_regular and most < rules.aim.score:
        return [f"The cards cannot bring the score above {most}."]

    def located(card: Card) -> str:
        is_named = card in position.cards()
        return f"{card_name(card)} ({where_is(card, position) if is_named else 'not seen'})"

    movers = {move.card for move in legal_moves(position, rules)}
    sentences = []
    for number, (down, up) in enumerate(position.columns, 1):
        if down and up[0] not in movers:
            parents = [located(card) for card in FULL_DECK if up[0].fits_on(card)]
            sentences.append(
                f"{card_name(up[0])} blocks {counted(len(down), 'card')} in column {number}, "
                f"for want of {listed(parents or ['an empty column'], 'or')}."
            )
    return sentences


def runner_up(odds: Odds) -> list[str]:
    """One sentence, or none. The odds must price every move."""
    position, rules = odds.known_position, odds.view.rules
    scores = odds.expected_scores if odds.play_for == "score" else {}
    merits = scores or odds.chances
    if not (odds.best and (others := [move for move in merits if move != odds.best])):
        return []

    def worth(move: Move) -> str:
        return (
            describe_mean_score(scores[move], rules) if scores else percentage(odds.chances[move])
        )

    second = max(others, key=merits.__getitem__)
    estimates = f"an estimated {worth(second)} against {worth(odds.best)}"
    return [f"Next best is {name_move(position, second)}: {estimates}."]


def describe_reason(reason: Reason, rules: Rules) -> str:
    kind, position, move, card, number = reason
    words = _SENTENCES[kind].format(
        move=name_move(position, move),
        mover=card_name(move.card),
        source=move.source,
        card="a card" if card == UNKNOWN else card_name(card),
        cards=counted(number, "card"),
        depth=f" ({number} face down)" if number > 1 else ", the last one face down there",
        win="win the game" if rules.target == "win" else "meet the target",
    )
    return sentence(words)
