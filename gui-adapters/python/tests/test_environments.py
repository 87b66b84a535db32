import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import sower
import sower.gymnasium
from sower import GameState


def play_out(env, seed):
    """The observations and the reward of a game of random legal actions."""
    env.action_space.seed(seed)
    observation, info = env.reset(seed=seed)
    seen, done = [observation.tolist()], False
    while not done:
        observation, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        assert done or reward == 0
        seen.append(observation.tolist())
    return seen, reward


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoo_passes_its_own_tests(variant):
    api_test(sower.pettingzoo.env(variant=variant))
    api_test(sower.pettingzoo.raw_env(variant=variant, reward="margin"))
    seed_test(lambda: sower.pettingzoo.env(variant=variant))


def test_an_extra_turn_is_the_same_agents_and_each_sees_its_own_side():
    env = sower.pettingzoo.env(render_mode="ansi")
    env.reset()
    env.step(2)
    assert (env.agent_selection, env.render()) == ("player_0", str(GameState("3")))
    south, north = env.observe("player_0"), env.observe("player_1")
    assert (south["action_mask"].tolist(), north["action_mask"].sum()) == ([1, 1, 0, 1, 1, 1], 0)
    assert (np.roll(south["observation"], 7) == north["observation"]).all()
    env.step(2)
    assert (env.rewards, all(env.terminations.values())) == ({"player_0": -1, "player_1": 0}, True)


@pytest.mark.parametrize(("reward", "size"), [("outcome", 1), ("margin", 4)])
def test_both_agents_get_the_result(reward, size):
    env = sower.pettingzoo.env(fen="0,1/5,0 0 0 s", reward=reward)
    env.reset()
    env.step(1)
    assert env.rewards == {"player_0": -size, "player_1": size}


@pytest.mark.filterwarnings("error")
def test_gymnasium_passes_its_own_test(variant):
    check_env(sower.gymnasium.env(variant=variant, opening_moves=3).unwrapped)


@pytest.mark.parametrize("level", sower.LEVELS)
def test_a_seed_repeats_a_game_against_each_level(level):
    env = gymnasium.make("sower/Mancala-v0", level=level, pits=4, seeds=3, reward="margin")
    seen, reward = play_out(env, 1)
    assert play_out(env, 1) == play_out(copy.deepcopy(env), 1) == (seen, reward)
    assert reward == seen[-1][4] - seen[-1][9]


def test_a_higher_level_is_harder_to_beat():
    weak, strong = sower.gymnasium.env("foolish"), sower.gymnasium.env(elo=1900)
    totals = [sum(play_out(env, seed)[1] for seed in range(30)) for env in (weak, strong)]
    assert totals[0] > totals[1] + 5


def test_the_agent_has_either_side_or_the_one_asked_for():
    either, north = sower.gymnasium.MancalaEnv(), sower.gymnasium.MancalaEnv(side="north")
    for env, sides in [(either, {"south", "north"}), (north, {"north"})]:
        assert {env.reset(seed=seed) and env.game_state.turn for seed in range(20)} == sides


def test_an_illegal_action_loses():
    env = sower.gymnasium.MancalaEnv(side="south", reward="margin")
    env.reset()
    env.step(2)
    assert not env.action_masks()[2]
    _, reward, done, _, info = env.step(2)
    assert (reward, done, info["illegal_action"]) == (-48, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_it_runs_in_a_vector_of_processes():
    envs = gymnasium.make_vec("sower/Mancala-v0", 2, vectorization_mode="async", side="south")
    envs.reset(seed=1)
    assert envs.step([2, 2])[4]["action_mask"].tolist() == [[1, 1, 0, 1, 1, 1]] * 2
    envs.close()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": "sage"}, "expected foolish"),
        ({"side": "east"}, "side"),
        ({"reward": "joy"}, "reward"),
        ({"fen": "0/0"}, "over"),
        ({"pits": 1, "seeds": 1, "side": "north"}, "before the agent's first move"),
    ],
)
def test_an_impossible_environment_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        sower.gymnasium.MancalaEnv(**settings).reset()
