"""What the coach says: the moves to play, and its question."""

from collections.abc import Sequence
from dataclasses import replace

from ...game.cards import UNKNOWN
from ...game.moves import DRAW, Move
from ...game.notebook import Notebook
from ...game.referee import legal_moves, replay
from ...solver.advice.odds import Odds
from ..wording.line import places_of_unknown_cards
from ..wording.loss import describe_loss
from ..wording.odds import ROUGH, describe_each_move, describe_mean_score, name_chance, percentage
from ..wording.reasons import what_is_blocked
from ..wording.text import Grid, Items, Marked, Section, Text
from ..wording.words import card_names, counted, describe_score, listed, name_move
from .advice import Advice
from .steps import automatic_indices, steps_in

FIRST_QUESTION = "Which seven cards are face up, from column 1? (Like 7H 10C AS; or type help.)"
HOW_TO_JOIN = "If your game is already under way, type join."
WHEN_THE_STOCK_RUNS_OUT = (
    "When it runs out, type empty, or with the cards of the last draw: empty 4C 5C."
)
HOW_TO_CORRECT_THE_STOCK = (
    f"I will count every card that you cannot see as still in the stock. {WHEN_THE_STOCK_RUNS_OUT}"
)
EXPLORING = (
    "From now on I keep every card that you see, and may ask you to take moves back. If your game "
    "has auto-play, turn it off."
)
OFFER = "If your game has undo or restart, I can go on to a win or to a proof that there is none"
HOW_TO_EXPLORE = f"{OFFER}: from this ending, type explore."
_COMMANDS = [
    ("7H on 8S", "Play a move of your own, from the board as shown."),
    ("", "Also: 7H to 5, AS home, 3 5, w f, draw, recycle."),
    ("", "Several: 7H on 8S, 9C, draw 4C 5C 6C."),
    ("did 2", "You played only the first 2 of the moves listed."),
    ("why", "The reasons for those moves, and the next best move."),
    ("odds", "The chance after each legal move."),
    ("undo, redo", "Take back the last thing you typed, or put it back."),
    ("fix 8C 8S", "The card that you typed as 8C is really 8S."),
    ("board", "Show the board and the moves again."),
    ("review", "Your mistakes and your luck so far."),
    ("explore", "Your game has undo: use it to see cards, and to win."),
    ("back 3, restart", "While exploring: you took moves back in your game."),
    ("join", "At the start: your game is already under way."),
    ("quit", "Stop. To go on later: klondike coach --resume"),
]
HELP: Text = [
    [
        "Play the moves that I list, then type what showed: 7H, 10c, qs.",
        "Type the cards of a draw as they were turned, so the top one last.",
    ],
    [Grid("<<", _COMMANDS)],
]


def describe_advice(game: Notebook, advice: Advice) -> Section:
    """For a line that ends by showing a card."""
    rules = game.rules
    if not (rows := [step.words for step in steps_in(game, advice.line)]):
        return []
    if game.explores:
        unseen = game.now.cards().count(UNKNOWN)
        return [f"{counted(unseen, 'card')} still unseen.", Items(rows, is_numbered=True)]
    is_first_draw = advice.line == (DRAW,) and DRAW not in game.history
    if is_first_draw and len(legal_moves(game.now, rules)) > 1:
        rows = ["Draw: the other moves can wait"]  # Or it seems that an ace has been missed.
    prospect = f"{name_chance(rules)}: about {percentage(advice.chance or 0)}."
    prospect = prospect.replace("about <", "under ").replace("about >", "over ")
    if advice.expected_score is not None:
        prospect += f" Expected score: {describe_mean_score(advice.expected_score, rules)}."
    caveat = "" if advice.calibrated or game.history else Marked("faint", ROUGH)
    return [prospect, caveat, Items(rows, is_numbered=True)]


def describe_take_back(game: Notebook, moves: int, then: str = "The table is then:") -> Section:
    """`game` has them still. `then` points to the table without them."""
    if not moves:
        return []
    if moves == len(game.history) and game.start.is_opening:
        return [Marked("strong", "Restart the same deal."), then]
    first = name_move(game.taking_back(moves).now, game.history[-moves])
    counting = ", counting each draw and each turn of the waste" if moves > 1 else ""
    return [
        Marked("strong", f"Take back {counted(moves, 'move')}{counting}."),
        f"The last to undo is {first}. {then}",
    ]


def why_go_back(advice: Advice) -> list[str]:
    sought = "new card" if advice.chance is None else "win"
    return [f"I find no {sought} without going back."] if advice.take_back else []


def describe_ending(game: Notebook, advice: Advice) -> Text:
    if not game.explores or game.rules.aim.is_met(game.playing(advice.line).now):
        return _describe_last_moves(game, advice)
    if not advice.exact:
        return [[Marked("strong", "My search met its limit, with neither a win nor a proof.")]]
    start = game.opening(game.rules)
    verdict = "wins" if game.rules.target == "win" else "meets the target"
    origin = "the deal as it was dealt" if start.is_opening else "the position where I joined"
    why, *more = filter(None, describe_loss(start, advice.blockage))
    return [[Marked("strong", f"Proved: from {origin}, no line {verdict}."), *why], *more]


def _describe_last_moves(game: Notebook, advice: Advice) -> Text:
    position, rules = game.now, game.rules
    plays_to_win = rules.target == "win"

    def finish(heading: str, line: Sequence[Move]) -> Section:
        score = replay(position, line, rules).score
        proof = ": proved the best from here" if score == advice.top_score else ""
        total = f"Score {describe_score(score, rules)}{proof}."
        return [Marked("strong", heading), _listed(game, line, is_finish=True), total]

    end = replay(position, advice.line, rules)
    score = f"Score {describe_score(end.score, rules)}."
    if rules.aim.is_met(end):
        if not advice.line:
            return [[Marked("strong", f"{'Won' if plays_to_win else 'Target met'}. {score}")]]
        deed = "wins" if plays_to_win else "meets the target"
        text = [finish(f"No guesses are left. This {deed}:", advice.line)]
        if advice.richer_line:
            text.append(
                finish("If you play for points, finish this way instead:", advice.richer_line)
            )
        return text
    rest: Section = [
        "The last moves:" if advice.line else "",
        _listed(game, advice.line, is_finish=True),
        f"It ends with {counted(sum(end.foundations), 'card')} home. {score}",
        Items([] if advice.blockage else what_is_blocked(end, rules)),
    ]
    if not advice.exact:
        deed = "win" if plays_to_win else "meet the target"
        return [[Marked("strong", f"I see no way to {deed} from here."), *rest]]
    verdict = "the game is lost" if plays_to_win else "the target cannot be met"
    if position.has_unknown_cards:
        return [[Marked("strong", f"Whatever is hidden, {verdict}."), *rest]]
    why, *more = filter(None, describe_loss(position, advice.blockage))
    return [[Marked("strong", f"Nothing is hidden now, and {verdict}."), *why], *more, rest]


def ask_for_cards(game: Notebook) -> str:
    """For a game in which some cards are showing that have not been named."""
    drawn, places = game.drawn, places_of_unknown_cards(game.now)
    if drawn.count(UNKNOWN) < game.to_name:
        return f"What turned up {listed(places)}?"
    if len(drawn) == 1:
        is_whole_draw = game.shows == "all" or game.rules.draw == 1
        return "Which card did you draw?" if is_whole_draw else "Which card is on top of the waste?"
    if set(drawn) == {UNKNOWN}:
        return f"Which {len(drawn)} cards did you draw? (Top card last.)"
    return f"You drew {card_names(drawn)}. What stands for ?"


def describe_played(game: Notebook, since: int) -> str:
    """The moves after the first `since`."""
    before, moves = replace(game, history=game.history[:since]), game.history[since:]
    if not (steps := [step.words for step in steps_in(before, moves)]):
        return ""
    is_automatic = len(automatic_indices(before, moves)) == len(moves)
    return f"{'' if is_automatic else 'You played: '}{'; '.join(steps)}."


def describe_choices(odds: Odds) -> Section:
    if not odds.chances:
        return ["There is no legal move."]
    heading = f"{name_chance(odds.view.rules)} after each move:"
    return [heading, describe_each_move(odds, whole_run=True)]


def _listed(game: Notebook, line: Sequence[Move], *, is_finish: bool) -> Items:
    steps = steps_in(game, line, is_finish=is_finish)
    return Items([step.words for step in steps], is_numbered=True)
