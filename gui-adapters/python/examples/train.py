"""Trains a small agent for Kalah(6,4) with masked PPO, and evaluates it.

pip install sb3-contrib
python train.py [--steps 200000] [--games 200]
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found, unused-ignore]
from stable_baselines3.common import vec_env  # type: ignore[import-not-found, unused-ignore]

import sower
import sower.gymnasium

# Where a pit's last seed falls matters more than how many it has, so each count is a feature.
ONE_HOT = np.eye(14, dtype=np.float32)
PITS = np.array([0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12])
STORE, OPPONENT_STORE = 6, 13

Features = NDArray[np.float32]


def features(observation: NDArray[np.int16]) -> Features:
    return np.ravel(ONE_HOT.take(observation[PITS], axis=0, mode="clip"))


class Lesson(gymnasium.Wrapper[Any, np.int64, Any, np.int64]):
    """Rewards each move with the seeds that it nets, which teaches faster than the result alone."""

    def __init__(self) -> None:
        super().__init__(sower.gymnasium.MancalaEnv("novice", opening_moves=4))
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(PITS) * len(ONE_HOT),))
        self._margin = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Features, dict[str, object]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._gain(observation)
        return features(observation), info

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, dict[str, object]]:
        observation, _, done, truncated, info = self.env.step(action)
        return features(observation), self._gain(observation) / 10, done, truncated, info

    def _gain(self, observation: NDArray[np.int16]) -> int:
        before, self._margin = self._margin, int(observation[STORE] - observation[OPPONENT_STORE])
        return self._margin - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000, help="moves to train on")
    parser.add_argument("--games", type=int, default=200, help="games to evaluate on")
    args = parser.parse_args()

    torch.set_num_threads(1)
    model = MaskablePPO(
        "MlpPolicy",
        vec_env.DummyVecEnv([Lesson] * 32),
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=2e-3,
        gamma=0.95,
        gae_lambda=0.7,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=1,
    )
    model.learn(args.steps)

    def policy(state: sower.GameState) -> str:
        seen, mask = features(state.observation()), state.action_mask()
        action, _ = model.predict(seen, action_masks=mask, deterministic=True)
        return state.move_of(int(action))

    print(sower.evaluate(policy, games=args.games))


if __name__ == "__main__":
    main()
