"""Many games as one vector environment, played in compiled code."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..game.arguments import whole_number
from ..game.dealers import check_seed
from ..game.errors import InputError
from ..game.game import Game
from ..game.rules import Rules
from ..solver.many_games import ManyGames
from .options import GivenRules, check_choices
from .single import KlondikeEnv, Observation, random_seed

Array = NDArray[Any]
Infos = dict[str, Any]

_MEASURES = {"cards": "cards_home", "score": "score", "win": "is_won"}
_MODES = [mode.value for mode in AutoresetMode]


class KlondikeVectorEnv(VectorEnv[Observation, Array, Array]):
    """It gives what a `SyncVectorEnv` of as many `KlondikeEnv`s would, but renders nothing."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: GivenRules = None,
        reward: str = "cards",
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError('to render, give make_vec vectorization_mode="sync"')
        check_choices("autoreset_mode", [getattr(autoreset_mode, "value", autoreset_mode)], _MODES)
        self.num_envs, single = _positive("num_envs", num_envs), KlondikeEnv(rules, reward)
        self.rules, self._measure = single.rules, _MEASURES[reward]
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.action_space = batch_space(single.action_space, self.num_envs)
        is_endless = max_episode_steps in (None, -1)  # As `gymnasium.make` has it.
        self._most_steps = (
            np.inf if is_endless else _positive("max_episode_steps", max_episode_steps)
        )
        self._games = ManyGames(self.num_envs, self.rules or Rules())
        self._names = tuple(cast(spaces.Dict, single.observation_space).keys())
        self._generators: dict[int, np.random.Generator] = {}
        self._steps = np.zeros(self.num_envs, np.int64)
        self._needs_reset = np.ones(self.num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Infos]:
        """Game `n` gets `seed + n`. With `options["reset_mask"]`, only the games that it marks."""
        options = options or {}
        check_choices("an option of reset", options, ["deal", "reset_mask"])
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InputError(f"reset_mask must be an array of {self.num_envs} booleans")
        seeds, games = self._seeds_from(seed), np.flatnonzero(chosen)
        given = None if options.get("deal") is None else Game(options["deal"], self.rules)
        for game in games.tolist():
            if seeds[game] is not None or game not in self._generators:
                self._generators[game], _ = seeding.np_random(seeds[game])
        if given:
            self._games.set_out(games, given.deal, given.rules)
        else:
            self._deal(games, [None if "deal" in options else seeds[game] for game in games])
        self._steps[games], self._needs_reset[games] = 0, False
        self._games.look()
        return self._observations(), self._infos(chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, Infos]:
        """An action that a game's mask rules out changes nothing."""
        actions, sights, mode = self._checked(actions), self._games.sights, self.autoreset_mode
        ended = self._needs_reset
        if len(self._generators) < self.num_envs or (
            ended.any() and mode != AutoresetMode.NEXT_STEP
        ):
            raise ResetNeeded(f"game {ended.argmax()} must be reset before its next step")
        before = sights[self._measure].astype(np.float64)
        self._games.play(actions)
        self._steps += 1
        self._deal_again(ended)
        self._games.look()
        rewards = np.where(ended, 0.0, (sights[self._measure] - before).ravel())
        terminations, truncations = ~(sights["may_go_on"] | ended), self._steps >= self._most_steps
        self._needs_reset, infos = terminations | truncations, {}
        if mode == AutoresetMode.SAME_STEP and self._needs_reset.any():
            infos = self._final_infos(self._needs_reset)
            self._deal_again(self._needs_reset)
            self._needs_reset = np.zeros(self.num_envs, bool)
            self._games.look()
        infos |= self._infos(np.ones(self.num_envs, bool))
        return self._observations(), rewards, terminations, truncations, infos

    def action_masks(self) -> NDArray[np.int8]:
        """A row for each game, with 1 for each legal action."""
        return self._games.sights["mask"].copy()

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence | np.ndarray):
            seed = range(first := whole_number("seed", seed), first + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"there are {len(seed)} seeds for {self.num_envs} games")
        for each in seed:
            check_seed(0 if each is None else each)
        return [None if each is None else int(each) for each in seed]

    def _checked(self, actions: ArrayLike) -> Array:
        given, count = np.asarray(actions), self._games.sights["mask"].shape[1]
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(f"actions must be {self.num_envs} whole numbers, one for each game")
        if len(wrong := given[(given < 0) | (given >= count)]):
            raise InputError(f"action must be 0 to {count - 1}, not {wrong[0]}")
        return np.ascontiguousarray(given, np.int64)

    def _deal(self, games: Array, seeds: Sequence[int | None]) -> None:
        pairs = zip(games.tolist(), seeds, strict=True)
        self._games.deal(
            games, [random_seed(self._generators[n]) if seed is None else seed for n, seed in pairs]
        )

    def _deal_again(self, ended: Array) -> None:
        if len(games := np.flatnonzero(ended)):
            self._deal(games, [None] * len(games))
            self._steps[games] = 0

    def _observations(self) -> Observation:
        return {name: self._games.sights[name].copy() for name in self._names}

    def _infos(self, chosen: Array) -> Infos:
        """As Gymnasium has them: `_NAME` marks the games that give a NAME, and the rest have 0."""
        masks = self.action_masks()
        masks[~chosen] = 0
        infos = {"action_mask": masks, "is_success": self._games.sights["is_won"] & chosen}
        return infos | {f"_{name}": chosen.copy() for name in infos}

    def _final_infos(self, ended: Array) -> Infos:
        last, sights = np.full(self.num_envs, None, object), self._games.sights
        for game in np.flatnonzero(ended):
            last[game] = {name: sights[name][game].copy() for name in self._names}
        infos = {"final_obs": last, "final_info": self._infos(ended)}
        return infos | {f"_{name}": ended.copy() for name in infos}


def _positive(name: str, value: object) -> int:
    if (number := whole_number(name, value)) < 1:
        raise InputError(f"{name} must be 1 or more, not {number}")
    return number
