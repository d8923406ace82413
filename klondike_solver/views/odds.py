"""What `odds` says."""

from ..game.moves import Move
from ..solver.advice.odds import Odds
from .line import describe_briefly
from .text import paragraph, sections, strong
from .unknown_cards import places_of_unknown_cards
from .words import describe_move


def describe_odds(odds: Odds) -> str:
    """The chance, every legal move with the chance after it, and the line to play."""
    rules = odds.view.rules
    if rules.aim.is_met(odds.view.position):
        return strong("The game is won." if rules.target == "win" else "The target is met.")
    caveat = "The player was not measured under these rules, so its chances are not calibrated."
    return sections(
        paragraph(strong(describe_prospect(odds)), "" if odds.calibrated else caveat),
        _priced_moves(odds),
        _instruction(odds),
    )


def percentage(chance: float, *, exact: bool = False) -> str:
    """`53%`. An estimate is never rounded to a certainty."""
    if exact or 0.005 < chance < 0.995 or chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def dollars(score: float) -> str:
    return f"{'-' if round(score, 2) < 0 else '+'}${abs(score):.2f}"


def describe_prospect(odds: Odds) -> str:
    score = odds.expected_score
    if odds.view.rules.target != "win":
        return f"Estimated chance of meeting the target: {percentage(odds.chance)}."
    if odds.exact:
        verdict = f"Nothing is hidden, and the game {'can' if odds.chance else 'cannot'} be won."
        return verdict if score is None else f"{verdict} Its best score is {dollars(score)}."
    chance = f"Estimated chance of winning: {percentage(odds.chance)}."
    return chance if score is None else f"{chance} Expected score: {dollars(score)}."


def _priced_moves(odds: Odds) -> str:
    def merit(move: Move) -> tuple[bool, float]:
        return move == odds.best, (odds.expected_scores or odds.chances)[move]

    moves = sorted(odds.chances, key=merit, reverse=True)
    words = {move: describe_move(odds.known_position, move) for move in moves}
    width = max(map(len, words.values()), default=0)
    return "\n".join(
        f"  {percentage(odds.chances[move], exact=odds.exact):>4}  "
        + (f"{dollars(odds.expected_scores[move]):>8}  " if odds.expected_scores else "")
        + f"{words[move]:{width}}  {move}"
        for move in moves
    )


def _instruction(odds: Odds) -> str:
    position = odds.known_position
    if position.shows_unknown_card:
        places = places_of_unknown_cards(position)
        return f"Type in what is showing {places}, in place of ?, and ask again."
    if not odds.line:
        return "There is no way on."
    first, *rest = describe_briefly(position, odds.line, odds.view.rules)
    return "\n".join([strong(f"Play: {first}"), *(f"then: {words}" for words in rest)])
