import sys
import threading

import numpy as np
import pytest

import sower
from sower import Batch, GameState


def test_a_step_gives_arrays_that_can_be_kept():
    batch = Batch(3)
    first = batch.reset()
    step = batch.step([2, 0, 5])
    assert (len(batch), batch.num_features, batch.num_actions) == (3, 14, 6)
    assert [array.shape for array in step] == [(3, 14), (3, 6), (3,), (3,), (3,), (3,)]
    assert [array.dtype for array in step] == ["int16", "bool", "float32", "bool", "int8", "int16"]
    assert step.turns.tolist() == [0, 1, 1]
    assert list(batch) == [GameState(move) for move in "316"]
    assert batch[-1] == GameState("6")
    assert (first.observations == GameState().observation()).all()
    assert (batch.reset().observations == first.observations).all()


def test_the_reward_is_the_movers_and_the_game_starts_again():
    batch = Batch(2, "0,1/5,0 0 0 s")
    step = batch.step(np.array([1, 9, 1], np.uint8)[::2])
    assert (step.dones.tolist(), step.rewards.tolist()) == ([True] * 2, [-1] * 2)
    assert step.margins.tolist() == [-4, -4]
    assert batch[0] == batch.start


def test_a_seed_repeats_the_random_actions():
    first, second, third = (Batch(50, seed=seed).random_actions().tolist() for seed in (0, 0, 1))
    assert first == second != third


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 2], sower.IllegalMoveError, "game 1 .* pit 3 is empty"),
        ([-1, 0], sower.IllegalMoveError, "expected 0 to 5"),
        ([0], ValueError, "shape"),
        ([[0, 0]], ValueError, "shape"),
        ([0.0, 1.0], TypeError, "integers"),
    ],
)
def test_bad_actions_change_no_game(actions, error, cause):
    batch = Batch(2, "3")
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert list(batch) == [batch.start] * 2


def test_an_impossible_batch_is_refused():
    for size in (0, -1, 10**12):
        with pytest.raises(ValueError, match="size"):
            Batch(size)
    with pytest.raises(sower.InvalidPositionError, match="over"):
        Batch(1, "0/0")


def test_a_step_lets_other_threads_run():
    batch, interval = Batch(100_000, "1,1/1,1 0 0 s pie"), sys.getswitchinterval()
    actions, may_run, has_run = batch.random_actions(), threading.Event(), []
    other = threading.Thread(target=lambda: has_run.append(may_run.wait()))
    # With no switch by the clock, only a call that releases the GIL lets the other thread in.
    sys.setswitchinterval(1000)
    try:
        other.start()
        for _ in range(1000):
            may_run.set()
            batch.step(actions)
            if has_run:
                break
            batch = Batch(len(batch), batch.start.fen)
        assert has_run
    finally:
        sys.setswitchinterval(interval)
        other.join()
