import random
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

from klondike_solver import Deal, InputError, Rules, solve
from tests.small_positions import game_with_points

NAME = "klondike_solver.gym:Klondike-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [None, Rules(scoring="vegas", draw=1, worry_back=True)])
def test_gymnasiums_own_checker_has_no_complaint(rules):
    check_env(gymnasium.make(NAME, rules=rules, render_mode="ansi").unwrapped)


@pytest.mark.parametrize(("reward", "total"), [("cards", 52), ("win", 1), ("score", 260)])
def test_a_winning_line_is_paid_in_full(reward, total):
    rules = Rules(scoring="vegas", passes=None)
    env = gymnasium.make(NAME, rules=rules, reward=reward)
    env.reset(seed=42)
    steps = [env.step(env.unwrapped.action_of(move)) for move in solve(42, rules).moves]
    _, rewards, ends, _, infos = zip(*steps, strict=True)
    assert (sum(rewards), sum(ends), ends[-1], infos[-1]["is_success"]) == (total, 1, True, True)


def test_the_mask_has_an_action_for_each_legal_move_and_others_do_nothing():
    env = gymnasium.make(NAME, rules=Rules(worry_back=True, spaces="any"), max_episode_steps=300)
    observation, info = env.reset(seed=3)
    env.action_space.seed(3)
    game, truncated = env.unwrapped.game, False
    while not truncated:
        assert info["action_mask"].sum() == len(game.legal_moves)
        assert observation in env.observation_space
        unmoved, reward, *_ = env.step(env.action_space.sample(1 - info["action_mask"]))
        assert (data_equivalence(unmoved, observation), reward) == (True, 0)
        observation, _, _, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
    assert len(game.moves) == 150
    with pytest.raises(InputError, match="0 to 416"):
        env.step(417)


def test_an_observation_holds_no_hidden_card():
    deck = list(Deal.from_seed(1).start.deck)
    deck[1], deck[-1] = deck[-1], deck[1]
    env = gymnasium.make(NAME)
    observation, _ = env.reset(seed=1)
    assert data_equivalence(observation, env.reset(options={"deal": Deal.from_deck(deck)})[0])
    assert [(observation[name] == 53).sum() for name in ("columns", "stock")] == [21, 24]


def both(count, mode=AutoresetMode.NEXT_STEP, **options):
    """The compiled vector environment, and Gymnasium's own around the plain one."""
    compiled = gymnasium.make_vec(NAME, count, autoreset_mode=mode, **options)
    assert type(compiled).__name__ == "KlondikeVectorEnv"
    return compiled, gymnasium.make_vec(NAME, count, "sync", {"autoreset_mode": mode}, **options)


def alike(envs, method, *arguments, **options):
    """The plain one takes `reset_mask` out of its options, so it goes last."""
    ours, theirs = (getattr(env, method)(*arguments, **options) for env in envs)
    assert data_equivalence(ours, theirs, exact=True)
    return ours


def some_actions(rng, masks):
    """Mostly legal, and home if they can be, so that games are won too."""
    merits = rng.random(masks.shape) + masks * (rng.random((len(masks), 1)) < 0.9)
    merits[:, 8::8] += masks[:, 8::8] * 0.6
    return merits.argmax(axis=1)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_steps_as_the_plain_one_does(mode):
    rng, numbers, ends = random.Random(str(mode)), np.random.default_rng(1), np.zeros(3)
    for _ in range(12):
        position, rules = game_with_points(rng, (3, 12))
        rules = replace(rules, target=rng.choice([rules.target, "home:3"]))
        reward = rng.choice(["cards", "score", "win"])
        envs = both(3, mode, rules=rules, reward=reward, max_episode_steps=35)
        deal = rng.choice([Deal(position), Deal.from_seed(9).after("draw").showing("top")])
        options = rng.choice([None, {"deal": deal}, {"deal": deal}])
        alike(envs, "reset", seed=rng.getrandbits(60), options=options)
        for _ in range(80):
            actions = some_actions(numbers, envs[0].action_masks())
            *_, terminations, truncations, infos = alike(envs, "step", actions)
            wins = infos.get("final_info", infos)["is_success"]
            ends += terminations.sum(), truncations.sum(), wins.sum()
            if mode == AutoresetMode.DISABLED and (ended := terminations | truncations).any():
                alike(envs, "reset", options={"reset_mask": ended})
    assert ends.min() >= 5


def test_gymnasiums_vector_wrappers_see_no_difference():
    envs = []
    for env in both(2, rules={"scoring": "vegas", "draw": 1}, reward="score", max_episode_steps=60):
        env = wrappers.NormalizeReward(wrappers.FlattenObservation(env))
        envs.append(wrappers.RecordEpisodeStatistics(env))
    _, infos = alike(envs, "reset", seed=[5, 9])
    for _ in range(150):
        actions = infos["action_mask"].argmax(axis=1)
        ours, theirs = (env.step(actions) for env in envs)
        assert data_equivalence(ours[:4], theirs[:4])
        infos = ours[4]
    assert list(envs[0].return_queue) == list(envs[1].return_queue) != []


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_spec_with_a_dict_of_rules_survives_json(make):
    rules = {"draw": 1, "passes": 2, "points": {"turn-up": 3}}
    again = make(EnvSpec.from_json(make(NAME, rules=rules).spec.to_json()))
    assert again.unwrapped.rules == Rules(draw=1, passes=2, points="turn-up=3")


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_unknown_options_are_refused(make):
    with pytest.raises(InputError, match=r"a rule must be one of draw, .*not 'drawn'"):
        make(NAME, rules={"drawn": 1})
    with pytest.raises(InputError, match="reward must be one of"):
        make(NAME, reward="money")
    with pytest.raises(TypeError, match="draw"):
        make(NAME, draw=1)
    with pytest.raises(InputError, match="not 'seed'"):
        make(NAME).reset(options={"seed": 4})


def test_the_vector_environment_refuses_what_it_cannot_play():
    envs = gymnasium.make_vec(NAME, 2, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    for actions in ([0, 417], [-1, 0], [0], [0.5, 0]):
        with pytest.raises(InputError, match="action"):
            envs.step(actions)
    for seed in (-1, 2**64 - 1, [1]):
        with pytest.raises(InputError, match="seed"):
            envs.reset(seed=seed)
    assert envs.step([0, 0])[3].all()
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
