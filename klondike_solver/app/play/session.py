"""A player at the table: one game after another, the help that they ask for, and their records."""

import random
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from ...game.deal import Deal
from ...game.errors import IllegalMoveError, KlondikeError
from ...game.moves import Move
from ...game.position import Position
from ...game.referee import play, replay
from ...game.rules import Rules
from ...solver.advice.hint import review_in_slices
from ...solver.advice.odds import Odds
from ...solver.difficulty import Grade
from ...solver.result import Verdict
from ...solver.selection import Selection
from ...solver.slices import Sliced
from ...solver.solve import solve_in_slices
from ..player import PlayerChoice
from ..wording.reasons import reason_to_begin
from ..wording.words import (
    counted,
    describe_move,
    describe_score,
    listed,
    name_move,
    sentence,
    with_card_names,
)
from .autosave import Autosave
from .game import PlayedGame
from .gestures import finishes_itself, finishing_moves, is_stuck, moves_home
from .record import RecordsError
from .standings import bests_beaten_by
from .summary import LIMITS, Summary

Action = Literal[
    "undo", "redo", "all_home", "hint", "fair_hint", "chance", "can_win", "step_back", "dismiss"
]
Suggestion = Action | Literal["give_up", "deal"]

# A deal that is hard to decide is passed over: another is quicker to find.
_DEALING_LIMITS = replace(LIMITS, seconds=2)
# A hint should come at once, so it takes any win if the best one is slow to find.
_BEST_SCORE_LIMITS = replace(LIMITS, seconds=1)
_SEEDS = range(1, 10**9)  # Short enough to read out to a friend.


class Message(NamedTuple):
    """A front adds how to do what is suggested. `move` is a hint, to mark on the table."""

    text: str = ""
    suggests: Suggestion | None = None
    move: Move | None = None


_VERDICTS: dict[Verdict, Message] = {
    "winnable": Message("Yes, this game can still be won."),
    "unwinnable": Message("This game cannot be won from here.", "step_back"),
    "unknown": Message("The solver could not tell in the time it had."),
}


def random_seed() -> int:
    return random.choice(_SEEDS)


def random_deal() -> Deal:
    return Deal.from_seed(random_seed())


class Session:
    """Every method returns at once. A front calls `think` between them, and shows the attributes.

    Only the latest question matters, so a new one, or a move, drops the work on the last. A game
    is saved after every change. With `deals_blind`, a new one need not be winnable. With
    `grades`, it is of one of those.
    """

    def __init__(
        self,
        autosave: Autosave,
        rules: Rules,
        *,
        deals_blind: bool = False,
        grades: tuple[Grade, ...] = (),
    ) -> None:
        self.autosave = autosave
        self._rules = rules
        self._deals_blind = deals_blind
        self._selection = Selection(grades, _DEALING_LIMITS)
        kind = f" that is {listed(grades, 'or')}" if grades else ""
        self._looking = f"Looking for a winnable deal{kind}"
        self._player = PlayerChoice()
        self._work: Sliced[None] | None = None
        self.start(None)

    def start(self, game: PlayedGame | None) -> None:
        """Put a game on the table, or clear it. The clock waits for the player's first action."""
        self.game = game
        self.message = Message()
        self.summary: Summary | None = None
        """Once the game has ended. It fills in as the session thinks."""
        self.shows_chance = False  # Or the next game would count as helped, unasked.
        self.odds: Odds | None = None
        self._hints: dict[Position, Move] = {}
        self._work_on(None)
        if game and game.is_won:
            self._end(game)

    @property
    def is_under_way(self) -> bool:
        """Has a game been begun, and not ended? Then `deal` and `restart` record it as lost."""
        game = self.game
        return bool(game and not game.has_ended and self.autosave.record_of(game))

    def deal(self) -> None:
        if self.is_under_way:
            self.give_up()
        self._rules = self.game.rules if self.game else self._rules
        self.start(PlayedGame.begin(random_deal(), self._rules) if self._deals_blind else None)
        if self.game is None:
            self.message = Message(f"{self._looking}...")
            self._work_on(self._deal_winnable())

    def restart(self) -> None:
        """Help with a deal carries over, and so does having been told which move lost it."""
        if game := self.game:
            assisted = game.assisted or bool(self.summary and self.summary.review)
            if self.is_under_way:
                self.give_up()
            self.start(PlayedGame.begin(game.deal.up_to(0), game.rules, assisted=assisted))

    def give_up(self) -> None:
        if (game := self.game) and not game.has_ended:
            game.given_up = True
            game.clock.stop()
            self.autosave.save(game)
            self._end(game)

    def retry_from_winnable(self) -> None:
        """After a loss: another game, from the last position that the summary proved winnable."""
        if self.game and self.summary and (moves := self.summary.winnable_until) is not None:
            self.start(PlayedGame(self.game.deal.up_to(moves), self.game.rules, assisted=True))

    def pause(self) -> bool:
        """Stop the clock, and save it. Was it running?"""
        if not (self.game and self.game.clock.is_running):
            return False
        self.game.clock.stop()
        self.autosave.save(self.game)
        return True

    def save_clock(self) -> None:
        """For a front to call now and then."""
        if self.game and self.game.clock.is_running:
            self.autosave.save(self.game)
        else:
            self.autosave.retry()

    def play(self, move: Move | str) -> bool:
        """Was it played? If it is illegal, `message` says why."""
        if not self.game or self.game.has_ended:
            return False
        try:
            self._play(self.game, [move])
        except IllegalMoveError as error:
            self.message = Message(sentence(with_card_names(error.reason)))
            return False
        return True

    def do(self, action: Action) -> None:
        """Asking again for the hint that is showing plays it."""
        if not (game := self.game) or game.has_ended:
            return
        position, rules = game.position, game.rules
        match action:
            case "undo" if game.moves:
                game.go_back_to(len(game.moves) - 1)
                self._changed(game)
            case "redo" if game.undone:
                self._play(game, game.undone[-1:])
            case "undo" | "redo":
                self.message = Message(f"There is nothing to {action}.")
            case "all_home":
                if moves := finishing_moves(position, rules) or moves_home(position, rules):
                    self._play(game, moves)
                else:
                    self.message = Message("No card can go home.")
            case "hint" | "fair_hint" if self.message.move and self.message.suggests == action:
                self._play(game, [self.message.move])
            case "chance":
                self.shows_chance = not self.shows_chance
                caveat = "The chance is an estimate, from what you can see."
                self.message = Message(caveat if self.shows_chance else "")
                self._work_on(None)
            case "dismiss":
                self.message = Message()
                self._work_on(None)
            case _:
                questions = {
                    "hint": self._hint,
                    "fair_hint": self._fair_hint,
                    "can_win": self._can_win,
                    "step_back": self._step_back,
                }
                self.message = Message("Thinking... You can play on.")
                self._work_on(self._answering(questions[action](game)))

    def think(self) -> bool:
        """Do one slice of work. False if there was none to do."""
        if self._work is None and self.game and self.shows_chance and self.odds is None:
            self._work = self._estimate(self.game)
        if (work := self._work) is None:
            return False
        self._work = None  # It may end by starting other work, which then takes its place.
        try:
            next(work)
        except StopIteration:
            pass
        except (KlondikeError, MemoryError) as error:
            self.shows_chance = False
            self.message = Message(sentence(f"the solver stopped: {str(error) or 'out of memory'}"))
        else:
            self._work = work
        return True

    def to_dict(self) -> dict[str, object]:
        """All that the player may know. The position names no card that they have not seen."""
        text, suggests, move = self.message
        fields = {"message": text, "suggests": suggests, "hint": move and str(move)}
        if (game := self.game) is None:
            return {**fields, "position": None}
        odds = self.odds if self.shows_chance else None
        return {
            **fields,
            **game.rules.to_dict(),
            "position": game.view.position.to_dict(),
            "moves": list(map(str, game.moves)),
            "legal_moves": [] if game.has_ended else list(map(str, game.legal_moves)),
            "seconds": game.clock.seconds,
            "assisted": game.assisted,
            "won": game.is_won if game.has_ended else None,
            "chance": odds and odds.chance,
            "expected_score": odds and odds.expected_score,
            "summary": self.summary and self.summary.to_dict(),
            "not_saved": self.autosave.trouble,
        }

    def _work_on(self, work: Sliced[None] | None) -> None:
        if self._work is not None:
            self._work.close()
        self._work = work

    def _play(self, game: PlayedGame, moves: Sequence[Move | str]) -> None:
        for move in moves:
            if not game.is_won:
                game.play(move)
        if finishes_itself(game.position):
            for move in finishing_moves(game.position, game.rules):
                game.play(move)
        self._changed(game)

    def _changed(self, game: PlayedGame) -> None:
        self._work_on(None)
        self.odds, self.message = None, Message()
        position, rules = game.position, game.rules
        if game.is_won:
            game.clock.stop()
        else:
            game.clock.start()
        self.autosave.save(game)
        if game.is_won:
            self._end(game)
        elif finish := finishing_moves(position, rules):
            score = describe_score(replay(position, finish, rules).score, rules)
            self.message = Message(f"The rest plays itself, for a score of {score}.", "all_home")
        elif is_stuck(position, rules):
            self.message = Message("No move leads anywhere.", "give_up")

    def _end(self, game: PlayedGame) -> None:
        self.summary = summary = Summary(game)
        self.shows_chance, self.message = False, Message()
        if record := self.autosave.record_of(game):
            with suppress(RecordsError):  # Autosave reports trouble with the store.
                summary.bests_beaten = bests_beaten_by(record, self.autosave.store.games())
        self._work_on(self._sum_up(game, summary))

    def _sum_up(self, game: PlayedGame, summary: Summary) -> Sliced[None]:
        best = yield from summary.find_best()
        if best.score_optimal and self.autosave.record_of(game):
            self.autosave.save(game, optimal_score=best.score)
        yield from summary.find_the_rest(self._player)

    def _deal_winnable(self) -> Sliced[None]:
        candidates = ((random_seed(), self._rules) for _ in count())
        tried = 0
        with closing(self._selection.judge_in_slices(candidates)) as judgements:
            for judgement in judgements:
                if judgement and judgement.deal:
                    self.start(PlayedGame.begin(judgement.deal, self._rules))
                    return
                if judgement:
                    tried += 1
                    self.message = Message(f"{self._looking}: {tried:,} tried.")
                yield

    def _answering(self, question: Sliced[Message]) -> Sliced[None]:
        self.message = yield from question

    def _count_as_help(self, game: PlayedGame) -> None:
        game.assisted = True
        game.clock.start()
        self.autosave.save(game)

    def _estimate(self, game: PlayedGame) -> Sliced[None]:
        self.odds = yield from self._player.odds(game.deal, game.rules, every_move=False)
        if not game.assisted:
            self._count_as_help(game)

    def _fair_hint(self, game: PlayedGame) -> Sliced[Message]:
        yield from self._estimate(game)
        if not ((odds := self.odds) and (move := odds.best)):
            return Message("From what you can see, there is no way on.", "give_up")
        why = reason_to_begin(odds.known_position, odds.line, game.rules)
        words = why or f"{describe_move(game.position, move)}."
        return Message(f"Fair hint: {words}", "fair_hint", move)

    def _hint(self, game: PlayedGame) -> Sliced[Message]:
        """From a high-scoring win, or under Vegas from the most money if there is no win."""
        deal, rules, position = game.deal, game.rules, game.position
        # Hints keep to one line. A fresh search after each move could lead round in circles.
        if position not in self._hints:
            best = yield from solve_in_slices(deal, rules, None, False, _BEST_SCORE_LIMITS)
            if best.verdict == "unknown":
                plain = yield from solve_in_slices(deal, rules, "none", False, LIMITS)
                best = (
                    plain if plain.verdict == "winnable" else replace(best, verdict=plain.verdict)
                )
            if not best.moves:
                return self._tell_verdict(game, best.verdict)
            self._hints = {}
            for move in best.moves:
                self._hints[position], position = move, play(position, move, rules)
        self._count_as_help(game)
        move = self._hints[game.position]
        return Message(f"Hint: {describe_move(game.position, move)}.", "hint", move)

    def _can_win(self, game: PlayedGame) -> Sliced[Message]:
        result = yield from solve_in_slices(game.deal, game.rules, "none", False, LIMITS)
        return self._tell_verdict(game, result.verdict)

    def _tell_verdict(self, game: PlayedGame, verdict: Verdict) -> Message:
        if verdict != "unknown":
            self._count_as_help(game)
        return _VERDICTS[verdict]

    def _step_back(self, game: PlayedGame) -> Sliced[Message]:
        review = yield from review_in_slices(game.deal, game.rules, LIMITS)
        if review.verdict_start == "unknown":
            return _VERDICTS["unknown"]
        self._count_as_help(game)
        if (until := review.winnable_until) is None:
            return Message("This deal could never be won.", "deal")
        if not (later := game.moves[until:]):
            return Message("This game can still be won, so there is no need to step back.")
        game.go_back_to(until)
        self._changed(game)
        back = f"Back {counted(len(later), 'move')}"
        if review.losing_move is None:
            return Message(f"{back}, to the last position that was proved winnable.")
        return Message(f"{back}: the game was lost by {name_move(game.position, later[0])}.")
