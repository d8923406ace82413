"""The coach's side of the conversation: a reply to each line."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain
from typing import Any, NamedTuple

from ...formats.cards import count_cards
from ...formats.deals.board import write_notebook
from ...formats.deals.piles import from_face_up_cards
from ...formats.lines import MOST_LINE_LENGTH, meaningful_lines, quoted
from ...game.deal import Deal
from ...game.errors import IllegalMoveError, InputError
from ...game.moves import COLUMNS
from ...game.notebook import AutoPlay, Notebook
from ...game.rules import Rules, describe_rules
from ...game.view import View, moments_of
from ...solver.slices import Sliced
from ..player import PlayerChoice
from ..wording.layout import lay_out
from ..wording.reasons import reasons_for_advice, runner_up
from ..wording.review import describe_fair_findings
from ..wording.text import Board, Items, Marked, Text
from ..wording.words import sentence, with_card_names
from . import reading, wording
from .advice import Advice, advise
from .auto_play import settled
from .interview import ContradictionError, Interview
from .standing import Change, Standing
from .steps import automatic_indices

_COMMANDS = (
    *("undo", "redo", "odds", "why", "review", "board", "help", "quit"),
    *("explore", "restart", "join"),
)
_WITH_ARGUMENTS = ("play", "did", "fix", "empty")
_SHORT_FORMS = {
    **{"u": "undo", "back": "undo", "r": "redo", "b": "board", "o": "odds", "moves": "odds"},
    **{"chances": "odds", "?": "help", "h": "help", "q": "quit", "exit": "quit"},
    **{"correct": "fix", "move": "play", "p": "play", "why?": "why"},
}


class Reply(NamedTuple):
    """`remark` answers the line itself. With `shows_board`, the game is shown as it now stands."""

    remark: Text = ()
    error: str | None = None
    shows_board: bool = False
    runner_up: Sequence[str] = ()


class Coach:
    """A line changes nothing until its work has ended, so that work may be dropped at any slice.

    With `lists_steps`, `did` counts the steps that `describe` lists, and otherwise moves.
    """

    def __init__(self, rules: Rules, player: PlayerChoice, *, lists_steps: bool = False) -> None:
        player.blind.purpose(rules)  # A contradiction is refused before any card is typed.
        self.rules = rules
        self.reply = Reply()
        """To the latest line."""
        self.has_quit = False
        self._player, self._lists_steps = player, lists_steps
        self._habits: dict[str, Any] = {}
        self._interview: Interview | None = None
        self._standing: Standing | None = None
        self._earlier: list[Notebook | None] = []
        self._undone: list[Notebook] = []

    @property
    def game(self) -> Notebook | None:
        return self._standing.game if self._standing else None

    @property
    def advice(self) -> Advice:
        return self._standing.advice if self._standing else Advice()

    @property
    def ahead(self) -> Notebook | None:
        return self._standing.ahead if self._standing else None

    @property
    def is_over(self) -> bool:
        return self._standing is not None and self._standing.is_over

    @property
    def to_save(self) -> Notebook | None:
        return self._standing.to_save if self._standing else None

    @property
    def has_won(self) -> bool | None:
        """None until the end. In exploring, only a proof is one."""
        ahead = self.ahead
        if not (ahead and self.is_over) or (ahead.explores and not self.advice.exact):
            return None
        return self.rules.aim.is_met(ahead.now)

    @property
    def could_explore(self) -> bool:
        """Has a game without undo been lost?"""
        return self.has_won is False and not self._started().game.explores

    @property
    def reasons(self) -> list[str]:
        if self._standing is None:
            return []
        return wording.why_go_back(self.advice) + reasons_for_advice(
            self._standing.shown.now, self.advice.line, self.rules
        )

    @property
    def question(self) -> str | None:
        if (ahead := self.ahead) is None:
            return self._interview.prompt if self._interview else wording.FIRST_QUESTION
        return None if self.is_over else wording.ask_for_cards(ahead)

    def begin(
        self, game: Notebook | None, *, explores: bool = False, auto_play: AutoPlay | None = None
    ) -> Sliced[None]:
        """A saved game goes on exploring, and keeps its auto-play unless another is given."""
        explores = explores or bool(game and game.explores)
        auto_play = auto_play or (game.auto_play if game else "off")
        if explores and auto_play != "off":
            raise InputError(
                "to explore, turn auto-play off in your game and give --auto-play off: "
                "a card that goes home by itself can rule out the only win"
            )
        self._habits = {"explores": explores, "auto_play": auto_play}
        game = game and replace(game, **self._habits)
        reply = yield from self._turn_to(game, sentence(describe_rules(self.rules)))
        self.reply = (
            reply if game else reply._replace(remark=[[*reply.remark[0], wording.HOW_TO_JOIN]])
        )

    def hear(self, typed: str) -> Sliced[None]:
        """Take one line, and set `reply`. A line that is refused changes nothing else."""
        if len(typed) > MOST_LINE_LENGTH:
            raise InputError(f"a line is limited to {MOST_LINE_LENGTH:,} characters")
        line = next((line.text for line in meaningful_lines([typed])), "").strip()
        try:
            self.reply = (yield from self._reply_to(line)) if line else Reply()
        except (InputError, IllegalMoveError) as error:
            # After a colon come examples, which must stay as they are typed.
            fault, colon, advice = str(error).partition(": ")
            message = sentence(with_card_names(fault) + colon + advice)
            self.reply = Reply(error=message.replace("?.", "?"))

    def to_dict(self) -> dict[str, object]:
        """The fields of `coach --json`."""
        game, ahead, advice, saved = self.game, self.ahead, self.advice, self.to_save
        shown = self._standing and self._standing.shown
        view = shown and View(shown.now, self.rules)
        unasked = len(COLUMNS) * (self._interview is None)
        return {
            "remark": lay_out(self.reply.remark) or None,
            "error": self.reply.error,
            "moves": list(map(str, game.history if game else ())),
            "take_back": advice.take_back,
            "line": list(map(str, advice.line)),
            "automatic": automatic_indices(shown, advice.line) if shown else [],
            "reasons": [*self.reasons, *self.reply.runner_up],
            "richer_line": list(map(str, advice.richer_line)) or None,
            "chance": advice.chance,
            "expected_score": advice.expected_score,
            "exact": advice.exact,
            "calibrated": advice.calibrated or advice.exact,
            "play_for": self._player.blind.purpose(self.rules),
            "shows": game.shows if game else self._player.shows,
            "question": self.question,
            "cards_wanted": 0 if self.is_over else ahead.to_name if ahead else unasked,
            "won": self.has_won,
            "position": view and view.position.to_dict(),
            "unseen_cards": view and list(map(str, view.unseen_cards)),
            "game": saved and write_notebook(saved),
        }

    def describe(self) -> Text:
        game, reply, question = self._standing and self._standing.shown, self.reply, self.question
        remark = [[reply.error]] if reply.error else reply.remark
        asking = [Marked("strong", question)] if question else []
        if not (game and reply.shows_board):
            is_long = "\n" in lay_out(reply.remark)
            return [*remark, asking] if is_long else [[*chain(*remark), *asking]]
        going_back = wording.describe_take_back(self._started().game, self.advice.take_back)
        board = [*going_back, Board(game.now, game.rules, is_brief=True)]
        if question:
            return [*remark, board, [*wording.describe_advice(game, self.advice), *asking]]
        offer = [[wording.HOW_TO_EXPLORE]] if self.could_explore else []
        return [*remark, board, *wording.describe_ending(game, self.advice), *offer]

    def _reply_to(self, line: str) -> Sliced[Reply]:
        first, *others = line.split()
        word, rest = _SHORT_FORMS.get(first.lower(), first.lower()), " ".join(others)
        if self._interview and (first == "?" or word not in ("undo", "help", "quit")):
            return self._answer(self._interview, line)
        if first.lower() == "back" and rest:
            return self._go_on(*self._started().taken_back(rest))
        if word in _WITH_ARGUMENTS:
            return self._go_on(*self._change(word, rest))
        if word in _COMMANDS and not rest:
            return self._obey(word)
        if any(map(reading.is_move, reading.entries_in(line))):
            return self._go_on(*self._started().entering(line))
        if word in _COMMANDS and len(first) > 1:
            raise InputError(f"type {word} by itself")
        if first.isalpha() and len(first) > 2 and not count_cards(line)[0]:
            meant = get_close_matches(word, [*_COMMANDS, *_WITH_ARGUMENTS, "draw"])
            advice = f"did you mean {meant[0]}?" if meant else "help lists the commands"
            try:
                reading.typed_cards(line)
            except InputError:
                raise InputError(f"{quoted(line)} is not a card or a command: {advice}") from None
        return self._go_on(*self._standing.entering(line)) if self._standing else self._start(line)

    def _change(self, command: str, text: str) -> Change:
        standing = self._started()
        match command:
            case "play":
                return standing.entering(text, is_move=True)
            case "did":
                return standing.partly_followed(text, counts_steps=self._lists_steps)
            case "fix":
                return standing.fixed(text)
        return standing.with_empty_stock(text)

    def _obey(self, command: str) -> Sliced[Reply]:
        match command:
            case "undo":
                return (yield from self._undo())
            case "redo":
                return (yield from self._redo())
            case "odds":
                odds = yield from self._player.odds(self._started().named_game(), self.rules)
                return Reply([wording.describe_choices(odds)])
            case "why":
                return (yield from self._why())
            case "explore" if self._standing:
                return (yield from self._go_on(*self._standing.explored()))
            case "explore":
                self._habits = {"explores": True}
                return Reply([[wording.EXPLORING]])
            case "restart":
                return (yield from self._go_on(*self._started().restarted()))
            case "join":
                if self.game:
                    raise InputError("this game has begun: to join another, start a new coach")
                self._interview = Interview.begin(self.rules)
            case "review":
                if not (game := self._started().game).history:
                    raise InputError("there are no moves to review yet")
                review = yield from self._player.review(game, self.rules)
                return Reply(describe_fair_findings(review))
        self.has_quit = command == "quit"
        return Reply(wording.HELP if command == "help" else (), shows_board=command == "board")

    def _why(self) -> Sliced[Reply]:
        game, second = self._started().named_game(), []
        if self.advice.line and not game.explores:
            odds = yield from self._player.odds(game, self.rules)
            second = runner_up(odds) if odds.best == self.advice.line[0] else []
        reasons = [*self.reasons, *second]
        return Reply(
            [[Items(reasons) if reasons else "There is no move to explain."]], runner_up=second
        )

    def _start(self, text: str) -> Sliced[Reply]:
        cards = reading.typed_cards(text)
        if len(cards) != len(COLUMNS):
            raise InputError(f"I need 7 cards, one for each column, and that is {len(cards)}")
        return self._open(from_face_up_cards(cards), "")

    def _open(self, deal: Deal, remark: str) -> Sliced[Reply]:
        game = replace(Notebook.of(deal.showing(self._player.shows), self.rules), **self._habits)
        return self._go_on(game, remark or wording.describe_played(settled(game), 0))

    def _answer(self, interview: Interview, text: str) -> Sliced[Reply]:
        try:
            interview = interview.hearing(text)
        except ContradictionError as error:
            raise InputError(f"{error}: undo goes back a question") from None
        if interview.topics:
            self._interview = interview
            return Reply()
        remark = wording.HOW_TO_CORRECT_THE_STOCK if interview.guesses_the_stock else ""
        return (yield from self._open(interview.deal, remark))

    def _undo(self) -> Sliced[Reply]:
        if self._interview:
            self._interview = self._interview.earlier
            return Reply([["Undone."]])
        if (game := self.game) is None or not (self._earlier or game.history):
            raise InputError("there is nothing to undo")
        earlier = self._earlier[-1] if self._earlier else _before_last_card(game)
        reply = yield from self._turn_to(earlier, "Undone.")
        self._earlier, self._undone = self._earlier[:-1], [*self._undone, game]
        return reply

    def _redo(self) -> Sliced[Reply]:
        if not self._undone:
            raise InputError("there is nothing to redo")
        return self._go_on(self._undone[-1], "Redone.", undone=self._undone[:-1])

    def _started(self) -> Standing:
        if self._standing is None:
            raise InputError("first type the seven face-up cards")
        return self._standing

    def _go_on(self, game: Notebook, remark: str, undone: Sequence[Notebook] = ()) -> Sliced[Reply]:
        earlier = self.game
        reply = yield from self._turn_to(game, remark)
        self._earlier, self._undone = [*self._earlier, earlier], list(undone)
        return reply

    def _turn_to(self, game: Notebook | None, remark: str) -> Sliced[Reply]:
        game = game and settled(game)
        advice = yield from advise(game, self._player)
        self._standing, self._interview = Standing(game, advice) if game else None, None
        return Reply([[remark]], shows_board=True)


def _before_last_card(game: Notebook) -> Notebook:
    """For a resumed game: back to where the card before the latest had just been named."""
    unseen = [len(moment.view(game.rules).unseen_cards) for moment in moments_of(game, game.rules)]
    # The last unknown card is worked out, so it is never typed.
    stops = [n for n in range(1, len(game.history)) if unseen[n - 1] > max(unseen[n], 1)]
    earlier = (game.back_to(stop) for stop in reversed(stops))
    # Automatic moves may lead straight back here.
    differing = (each for each in earlier if settled(each).history != game.history)
    return next(differing, game.back_to(0))
