"""An OpenSpiel bot for its `mancala` game, which is Kalah with 6 pits and 4 seeds.

This module needs the `openspiel` extra.
"""

from __future__ import annotations

import pyspiel  # type: ignore[import-not-found]

from ._engine import Engine
from ._errors import EngineError
from ._requests import Limit, Position

__all__ = ["Bot", "to_action", "to_position"]

# OpenSpiel numbers the cells round the board: a store, six pits, a store, six pits.
_CELLS_A_SIDE = 7
_RULES: dict[str, str | int | bool] = {
    "Variant": "kalah",
    "Pits": 6,
    "Seeds": 4,
    "EmptyCapture": False,
    "PieRule": False,
}


def to_position(state: pyspiel.State) -> Position:
    """The position of a `mancala` state. Player 0 is South."""
    game = state.get_game().get_type().short_name
    if game != "mancala":
        raise ValueError(f"expected a state of OpenSpiel's mancala, got one of {game}")
    return Position(moves=[action % _CELLS_A_SIDE for action in state.history()])


def to_action(state: pyspiel.State, move: str | int) -> int:
    """The action for a move of the state's current player."""
    for action in state.legal_actions():
        if str(action % _CELLS_A_SIDE) == str(move):
            return int(action)
    raise ValueError(f"{move} is not a legal move in this state")


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either seat with an engine, whose rules it sets. The caller closes the engine."""

    def __init__(self, engine: Engine, limit: Limit) -> None:
        super().__init__()
        self._engine = engine
        self._limit = limit
        offered = {name.lower() for name in engine.options}
        engine.configure({name: value for name, value in _RULES.items() if name.lower() in offered})

    def step(self, state: pyspiel.State) -> int:
        """The engine's action."""
        move = self._engine.play(to_position(state), self._limit).move
        try:
            return to_action(state, move or "none")
        except ValueError as error:
            raise EngineError(f"the engine's move was refused: {error}") from error

    def restart(self) -> None:
        """Starts a new game."""
        self._engine.new_game()

    def restart_at(self, state: pyspiel.State) -> None:
        """Starts a new game. Each `step` reads the whole state, so none is kept."""
        self.restart()
