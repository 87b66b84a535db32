"""Any of Sower's games as a Gymnasium environment, against Sower at a chosen strength.

This module needs the `gymnasium` extra. Importing it registers `sower/Mancala-v0`.
"""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._checks import count
from ._environment import RENDER_MODES, SIDES, Arena, Reward, Side
from ._native import GameState
from ._options import level_name
from ._requests import Limit
from ._searcher import Searcher

__all__ = ["MancalaEnv", "env"]

_Observation = NDArray[np.int16]
_ID = "sower/Mancala-v0"
#: Starts to try, for one in which the agent gets a move.
_MOST_STARTS = 100
_MOST_OPENING_MOVES = 1000


class MancalaEnv(gymnasium.Env[_Observation, np.int64]):
    """A step is the agent's move, and then Sower's until the agent is to move again.

    Sower plays at `level`, or at the rating `elo`, within `limit`. The agent has `side`, or either
    by chance, and a game begins with `opening_moves` random moves. The reward comes at the end: 1,
    0 or -1, or with `reward="margin"` the difference of the stores. An illegal action loses the
    game. `action_masks()` and `info["action_mask"]` give the legal ones.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        level: str | int | None = None,
        *,
        elo: int | None = None,
        limit: Limit | None = None,
        side: Side | None = None,
        opening_moves: int = 0,
        fen: str | None = None,
        reward: Reward = "outcome",
        render_mode: str | None = None,
        **rules: str | int | bool,
    ) -> None:
        if side not in (None, *SIDES):
            raise ValueError(f"side is {side!r}, expected 'south', 'north' or None")
        self._arena = Arena(GameState(fen, **rules), reward, render_mode)
        self._sides = SIDES if side is None else (side,)
        self._opening_moves = count("opening_moves", opening_moves, 0, _MOST_OPENING_MOVES)
        self._level, self._elo = "novice" if level is None and elo is None else level, elo
        # Perfect takes what its proofs need. The others play as they did when they were rated.
        is_perfect = level is not None and level_name(level) == "perfect"
        self._limit = limit or Limit(nodes=None if is_perfect else _native.SCALE_NODES)
        self._sower, self._seed = Searcher(hash=16 if is_perfect else 2), 0
        self._is_running = False
        # A bad level is refused now, and not in the middle of training.
        self._sower.play(GameState("0/0"), self._limit, level=self._level, elo=elo)
        self.render_mode = render_mode
        #: The game as it stands, and the agent's side in it.
        self.game_state, self.side = self._arena.start, self._sides[0]
        self.observation_space = self._arena.observation_space()
        self.action_space = spaces.Discrete(self.game_state.num_actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(_MOST_STARTS):
            self._sower.clear()
            self._seed = int(self.np_random.integers(2**63))
            self.side = self._sides[self.np_random.integers(len(self._sides))]
            self._enter(self._opening())
            if self._is_running:
                return self.game_state.observation(self.side), self._info()
        raise ValueError(
            "the game ends before the agent's first move: choose another side or start"
        )

    def step(self, action: np.int64) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset()")
        is_legal = (
            count("action", action, 0, self.game_state.num_actions - 1)
            in self.game_state.legal_actions
        )
        if is_legal:
            self._enter(self.game_state.child(action))
            reward = self._arena.reward(self.game_state, self.side)
        else:
            self._is_running, reward = False, self._arena.forfeit
        info = self._info() | {"illegal_action": not is_legal}
        return self.game_state.observation(self.side), reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that sb3-contrib looks for."""
        return self.game_state.action_mask()

    def render(self) -> Any:
        return self._arena.render(self.game_state)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8)}

    def _opening(self) -> GameState:
        state = self._arena.start
        for _ in range(self._opening_moves):
            if not state.is_game_over:
                state = state.child(self.np_random.choice(state.legal_actions))
        return state

    def _enter(self, state: GameState) -> None:
        """Lets Sower move until it is the agent's turn."""
        while not state.is_game_over and state.turn != self.side:
            strength: dict[str, Any] = {"level": self._level, "elo": self._elo, "seed": self._seed}
            state = state.after(self._sower.play(state, self._limit, **strength).info.pv[0])
        self.game_state, self._is_running = state, not state.is_game_over
        if self.render_mode == "human":
            self.render()


def env(level: str | int | None = None, **settings: Any) -> gymnasium.Env[_Observation, np.int64]:
    """`MancalaEnv`, as `gymnasium.make` wraps it."""
    return gymnasium.make(_ID, level=level, **settings)


gymnasium.register(_ID, entry_point=f"{__name__}:MancalaEnv")
