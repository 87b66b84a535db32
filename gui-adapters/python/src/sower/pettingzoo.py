"""Any of Sower's games as a PettingZoo environment for two agents.

This module needs the `pettingzoo` extra.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

from ._environment import RENDER_MODES, SIDES, Arena, Reward
from ._native import GameState

__all__ = ["MancalaEnv", "env", "raw_env"]

_Observation = dict[str, NDArray[Any]]


class MancalaEnv(AECEnv[str, _Observation, int | None]):  # type: ignore[misc]
    """`player_0` is South and `player_1` is North. After an extra turn the same agent acts again.

    An observation has the agent's own `observation` of the board, and an `action_mask`. The reward
    comes at the end: 1, 0 or -1, or with `reward="margin"` the difference of the stores. An illegal
    action raises `IllegalMoveError`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "sower_mancala_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        fen: str | None = None,
        reward: Reward = "outcome",
        render_mode: str | None = None,
        **rules: str | int | bool,
    ) -> None:
        self._arena = Arena(GameState(fen, **rules), reward, render_mode)
        self.render_mode = render_mode
        #: The game as it stands.
        self.game_state = self._arena.start
        self.possible_agents = ["player_0", "player_1"]
        self._sides = dict(zip(self.possible_agents, SIDES, strict=True))
        actions = self.game_state.num_actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._sides}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._arena.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._sides
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so the seed changes nothing."""
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._enter(self._arena.start)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError(f"expected an action of {agent}, got None")
        else:
            self._enter(self.game_state.child(action))
            self._accumulate_rewards()

    def observe(self, agent: str) -> _Observation:
        state, side = self.game_state, self._sides[agent]
        mask = state.action_mask() & (side == state.turn)
        return {"observation": state.observation(side), "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        return self._arena.render(self.game_state)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _enter(self, state: GameState) -> None:
        self.game_state = state
        self.agent_selection = self.possible_agents[SIDES.index(state.turn)]
        self.rewards = {
            agent: self._arena.reward(state, self._sides[agent]) for agent in self.agents
        }
        self.terminations = dict.fromkeys(self.agents, state.is_game_over)
        if self.render_mode == "human":
            self.render()


#: PettingZoo's name for an environment without its wrappers.
raw_env = MancalaEnv


def env(**settings: Any) -> AECEnv[str, _Observation, int | None]:
    """`MancalaEnv` in the wrappers of PettingZoo's own board games: an illegal action loses."""
    raw = MancalaEnv(**settings)
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=raw._arena.forfeit)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
