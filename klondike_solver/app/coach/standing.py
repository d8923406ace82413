"""A game with its advice, and the game that each thing typed would make of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from ...formats.cards import scan_cards
from ...game.cards import UNKNOWN
from ...game.errors import IllegalMoveError, InputError
from ...game.notebook import Notebook
from ..wording.words import card_name, counted, with_card_names
from . import reading
from .advice import Advice
from .auto_play import settled
from .steps import steps_in
from .wording import EXPLORING, describe_played


class Change(NamedTuple):
    game: Notebook
    remark: str


@dataclass(frozen=True)
class Standing:
    """`game` stops short of the advice, until a card that it shows proves it was followed."""

    game: Notebook
    advice: Advice

    @cached_property
    def shown(self) -> Notebook:
        """The game once any moves have been taken back. The advised line starts here."""
        return self.game.taking_back(self.advice.take_back)

    @cached_property
    def ahead(self) -> Notebook:
        """The game once the advice has been followed."""
        return self.shown.playing(self.advice.line)

    @property
    def is_over(self) -> bool:
        """Is there no card left to ask for?"""
        return not self.ahead.to_name or self.game.rules.aim.is_met(self.ahead.now)

    @property
    def to_save(self) -> Notebook:
        """The last moves show no card, so nothing will ever confirm that they were played."""
        return self.ahead if self.is_over else self.game

    def named_game(self) -> Notebook:
        if self.game.to_name:
            raise InputError("first name what showed, or undo")
        return self.game

    def entering(self, line: str, *, is_move: bool = False) -> Change:
        """Moves and cards. Cards that come first are those that the advice has shown."""
        first, *others = reading.entries_in(line)
        if is_move or reading.is_move(first):
            since, game = self._after_own_move(first)
        elif self.is_over:
            raise InputError("no card is left to name")
        else:
            since, game = len(self.ahead.history), reading.after_cards(first, self.ahead)
        for entry in others:
            game = (reading.after_moves if reading.is_move(entry) else reading.after_cards)(
                entry, game
            )
        worked_out = set(game.start.cards()).difference(self.game.start.cards(), scan_cards(line))
        remarks = [f"The last card is {card_name(card)}." for card in worked_out]
        return Change(game, " ".join([describe_played(game, since), *remarks]).strip())

    def _after_own_move(self, text: str) -> tuple[int, Notebook]:
        """How many moves had been played on the board that it starts from, and the game after it.

        A move that is not legal on the board as shown may be so partway through the advice, or
        before anything is taken back.
        """
        game, shown, line, objection = self.named_game(), self.shown, self.advice.line, None
        starts = (settled(shown.playing(line[:followed])) for followed in range(len(line) + 1))
        for start in chain(takewhile(lambda start: not start.to_name, starts), [game]):
            try:
                after = reading.after_moves(text, start)
            except (InputError, IllegalMoveError) as error:
                objection = objection or error
            else:
                return len((game if start is game else shown).history), after
        assert objection is not None
        raise objection

    def partly_followed(self, text: str, *, counts_steps: bool) -> Change:
        shown, line = self.shown, self.advice.line
        sizes = [1] * len(line)
        if counts_steps:
            sizes = [step.moves for step in steps_in(shown, line, is_finish=self.is_over)]
        if text not in map(str, range(0 if self.advice.take_back else 1, len(sizes) + 1)):
            raise InputError("say how many of the listed moves you played, as in: did 1")
        game = settled(shown.playing(line[: sum(sizes[: int(text)])]))
        return Change(game, describe_played(game, len(shown.history)))

    def fixed(self, text: str) -> Change:
        game = self.game
        words = [word for word in text.split() if word.lower() not in ("is", "was", "to", "->")]
        if len(cards := reading.typed_cards(" ".join(words))) != 2:
            raise InputError("give the card as you typed it, then the real one, as in: fix 8C 8S")
        typed, real = cards
        fixed = game.correcting(typed, real)
        is_swap = real in game.start.cards() and typed in game.start.cards()
        remark = (
            f"{typed} and {real} have changed places." if is_swap else f"{typed} is now {real}."
        )
        if typed not in game.start.cards():
            remark = f"{real} is now {typed}."
        if lost := len(game.history) - len(fixed.history):
            remark += f" That made a move illegal, so I went back {counted(lost, 'move')}."
        return Change(fixed, with_card_names(remark))

    def explored(self) -> Change:
        if (game := self.to_save).explores:
            raise InputError("we are exploring already")
        return Change(replace(game, explores=True, auto_play="off"), EXPLORING)

    def taken_back(self, text: str) -> Change:
        game = self.game
        if not game.explores:
            raise InputError("to keep the cards of moves that you take back, first type: explore")
        if text not in map(str, range(1, len(game.history) + 1)):
            raise InputError(f"the game has {counted(len(game.history), 'move')} to take back")
        return Change(game.taking_back(int(text)), f"Back {counted(int(text), 'move')}.")

    def restarted(self) -> Change:
        if not self.game.start.is_opening:
            raise InputError("I joined this game later, so after a restart, start a new coach")
        return self.taken_back(str(len(self.game.history)))

    def with_empty_stock(self, text: str) -> Change:
        """It has run out, with these cards if there are any."""
        ahead, cards = self.ahead, reading.typed_cards(text)
        is_drawing = UNKNOWN in ahead.drawn
        if len(cards) > (len(ahead.drawn) if is_drawing else 0):
            raise InputError("with an empty stock, name only the cards of a draw that I asked for")
        if cards:
            missing = len(ahead.now.stock) + len(ahead.drawn) - len(cards)
            game = reading.after_cards(text, ahead.with_shorter_stock(missing))
        else:
            game = replace(ahead, history=ahead.history[:-1]) if is_drawing else self.game
            game = game.with_shorter_stock(len(game.now.stock))
        return Change(game, "So the other cards are in the waste.")
