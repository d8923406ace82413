"""One game as an environment, played by the referee."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..app.wording.layout import lay_out
from ..app.wording.text import Board
from ..app.wording.words import describe_heading
from ..game.arguments import whole_number
from ..game.cards import FULL_DECK, KING, SUITS, UNKNOWN, Card
from ..game.errors import InputError
from ..game.game import Game
from ..game.moves import COLUMNS, FOUNDATION, STOCK, Move
from ..game.position import STOCK_SIZE
from .options import GivenRules, check_choices, rules_from

Observation = dict[str, Any]

_CODES = {card: code for code, card in enumerate((*FULL_DECK, UNKNOWN), 1)}
_TARGETS = (*COLUMNS, FOUNDATION)
_ACTIONS = 1 + len(FULL_DECK) * len(_TARGETS)
_TALLEST_COLUMN = len(COLUMNS) - 1 + KING
_LARGE = 2**30
_MEASURES: dict[str, Callable[[Game], float]] = {
    "cards": lambda game: game.cards_home,
    "score": lambda game: game.score,
    "win": lambda game: game.is_won,
}


class KlondikeEnv(gymnasium.Env[Observation, np.int64]):
    """The observation is the game's `View`, in numbers. `reward` names what a step is paid for."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    game: Game

    def __init__(
        self, rules: GivenRules = None, reward: str = "cards", render_mode: str | None = None
    ) -> None:
        check_choices("reward", [reward], _MEASURES)
        check_choices("render_mode", [render_mode], [*self.metadata["render_modes"], None])
        self.rules, self.render_mode, self._reward = rules_from(rules), render_mode, reward
        self.action_space = spaces.Discrete(_ACTIONS)
        most = _CODES[UNKNOWN]
        self.observation_space = spaces.Dict(
            columns=spaces.Box(0, most, (len(COLUMNS), _TALLEST_COLUMN), np.int8),
            stock=spaces.Box(0, most, (STOCK_SIZE,), np.int8),
            waste=spaces.Box(0, most, (STOCK_SIZE,), np.int8),
            foundations=spaces.Box(0, KING, (len(SUITS),), np.int8),
            recycles=spaces.Box(0, _LARGE, (1,), np.int32),
            score=spaces.Box(-_LARGE, _LARGE, (1,), np.int32),
        )
        self._legal: dict[int, Move] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal `options["deal"]`, or else the deal with this seed, or else a random one."""
        check_choices("an option of reset", options or (), ["deal"])
        super().reset(seed=seed)
        deal = (options or {}).get("deal", seed)
        self.game = Game(random_seed(self.np_random) if deal is None else deal, self.rules)
        return self._look()

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing."""
        if (number := whole_number("action", action)) not in range(_ACTIONS):
            raise InputError(f"action must be 0 to {_ACTIONS - 1}, not {number}")
        measure = _MEASURES[self._reward]
        before = measure(self.game)
        if number in self._legal:
            self.game.play(self._legal[number])
        observation, info = self._look()
        return observation, float(measure(self.game) - before), not self._legal, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Maskable learners ask for it by this name."""
        mask = np.zeros(_ACTIONS, np.int8)
        mask[list(self._legal)] = 1
        return mask

    @staticmethod
    def action_of(move: Move) -> int:
        if STOCK in (move.source, move.target):
            return 0
        return 1 + (_CODES[move.card] - 1) * len(_TARGETS) + _TARGETS.index(move.target)

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        deal, view = self.game.deal, self.game.view
        return lay_out([[describe_heading(deal, view.rules)], [Board(view.position, view.rules)]])

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        self._legal = {self.action_of(move): move for move in self.game.legal_moves}
        position = self.game.view.position
        columns = [_padded(down + up, _TALLEST_COLUMN) for down, up in position.columns]
        observation: Observation = {
            "columns": np.array(columns, np.int8),
            "stock": np.array(_padded(position.stock, STOCK_SIZE), np.int8),
            "waste": np.array(_padded(position.waste[::-1], STOCK_SIZE), np.int8),
            "foundations": np.array(position.foundations, np.int8),
            "recycles": np.array([position.recycles], np.int32),
            "score": np.array([position.score], np.int32),
        }
        return observation, {"action_mask": self.action_masks(), "is_success": self.game.is_won}


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def _padded(cards: Sequence[Card], length: int) -> list[int]:
    return [_CODES[card] for card in cards] + [0] * (length - len(cards))
