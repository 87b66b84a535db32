"""The Sower mancala engine and solver, in this process or as a client of any engine.

state = sower.GameState().after(3)
print(sower.Searcher().play(state, sower.Limit(time=0.1)).move)
"""

import importlib
from typing import TYPE_CHECKING

from ._agent import run_agent
from ._batch import Batch, Step
from ._board import Board
from ._engine import Engine
from ._errors import (
    EngineError,
    EngineTerminatedError,
    EngineTimeoutError,
    IllegalMoveError,
    InvalidPositionError,
    RefusedError,
    UnsolvedError,
)
from ._evaluation import Evaluation, evaluate
from ._native import VERSION as _VERSION
from ._native import GameState
from ._options import LEVELS, VARIANTS
from ._replies import Advice, Info, Option, PlayResult, Solution
from ._requests import Limit, Position
from ._searcher import MoveValues, Searcher, move_values

__version__ = _VERSION

__all__ = [
    "LEVELS",
    "VARIANTS",
    "Advice",
    "Batch",
    "Board",
    "Engine",
    "EngineError",
    "EngineTerminatedError",
    "EngineTimeoutError",
    "Evaluation",
    "GameState",
    "IllegalMoveError",
    "Info",
    "InvalidPositionError",
    "Limit",
    "MoveValues",
    "Option",
    "PlayResult",
    "Position",
    "RefusedError",
    "Searcher",
    "Solution",
    "Step",
    "UnsolvedError",
    "evaluate",
    "move_values",
    "run_agent",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The modules that need an extra are imported when they are first named."""
        if name in ("gymnasium", "openspiel", "pettingzoo"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
