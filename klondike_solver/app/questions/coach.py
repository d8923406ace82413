"""What does the coach say next? The asker keeps the game, so nothing is stored."""

from dataclasses import dataclass, field
from typing import Annotated, get_args

from ...formats.pictures.reading import STOCK_NOTE
from ...game.notebook import AutoPlay, Notebook
from ...solver.slices import Sliced
from ..choices import Notes
from ..coach.session import Coach
from ..coach.wording import WHEN_THE_STOCK_RUNS_OUT
from ..params import Param
from ..player import BEST_PLAYER, PlayerChoice
from ..request import Answer, Progress, Request

_EXPLORE = Param(
    "Your game has undo or restart. The coach keeps every card that you have seen, may ask you to "
    "take moves back, and ends with a win or a proof that there is none."
)
_AUTO_PLAY = Param(
    "The cards that your game sends home by itself: safe ones are aces, twos and those on which "
    "no card could still lie.  [default: off]",
    "off|aces|safe",
    choices=get_args(AutoPlay),
)


@dataclass(frozen=True, kw_only=True)
class Question(Request):
    """Get advice through a game that you play elsewhere, typing only the cards that show.

    It starts from the seven face-up cards, or from DEAL, and never looks at a hidden card. The
    game is saved after every step, in a file that review, odds and hint read. Every game is kept.
    """

    player: Annotated[PlayerChoice, BEST_PLAYER] = field(default_factory=PlayerChoice)
    explore: Annotated[bool, _EXPLORE] = False
    auto_play: Annotated[AutoPlay | None, _AUTO_PLAY] = None
    say: Annotated[str | None, Param("One line, as it is typed to the coach.", "TEXT")] = None

    def coach(self, notes: Notes, *, lists_steps: bool = False) -> Sliced[Coach]:
        """For a front that keeps it from line to line. `lists_steps` is as for `Coach`."""
        named = self.game.load_if_named(notes)
        if any(STOCK_NOTE in note for note in notes):
            notes.append(WHEN_THE_STOCK_RUNS_OUT)
        game = named and Notebook.of(named[0].showing(self.player.shows), named[1])
        coach = Coach(self.game.rule_choice.rules(game), self.player, lists_steps=lists_steps)
        yield from coach.begin(game, explores=self.explore, auto_play=self.auto_play)
        return coach

    def _answer(self, progress: Progress) -> Sliced[Answer]:
        coach = yield from self.coach(progress.notes)
        if self.say is not None:
            yield from coach.hear(self.say)
        return Answer(coach.to_dict(), coach.describe)
