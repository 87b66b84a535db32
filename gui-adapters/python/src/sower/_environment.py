"""What the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from ._errors import InvalidPositionError
from ._native import GameState

Side = Literal["south", "north"]
Reward = Literal["outcome", "margin"]

SIDES: tuple[Side, Side] = ("south", "north")
RENDER_MODES = ["ansi", "human"]


class Arena:
    """Where an environment's games start, how they are scored, and how they are shown."""

    def __init__(self, start: GameState, reward: Reward, render_mode: str | None) -> None:
        if start.is_game_over:
            raise InvalidPositionError("the game is over before it starts")
        if reward not in ("outcome", "margin"):
            raise ValueError(f"reward is {reward!r}, expected 'outcome' or 'margin'")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is {render_mode!r}, expected None, 'ansi' or 'human'")
        self.start, self._reward, self._render_mode = start, reward, render_mode
        seeds = sum(start.pits + start.opponent_pits) + start.store + start.opponent_store
        #: What an illegal action earns: the worst that a game can.
        self.forfeit = -1.0 if reward == "outcome" else -float(seeds)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, self.start._upper_bounds(), dtype=np.int16)

    def reward(self, state: GameState, side: Side) -> float:
        """0 until the game is over."""
        margin = state.margin(side) if state.is_game_over else 0
        return float(margin if self._reward == "margin" else (margin > 0) - (margin < 0))

    def render(self, state: GameState) -> str | None:
        if self._render_mode == "human":
            print(state, end="\n\n")
        return str(state) if self._render_mode == "ansi" else None
