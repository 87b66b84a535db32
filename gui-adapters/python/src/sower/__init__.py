"""Drive the Sower mancala engine, or any engine that speaks its protocol.

with sower.Engine() as engine:
    print(engine.play(sower.Position(moves=[3, 6]), sower.Limit(time=0.1)).move)
"""

from ._agent import GameState, run_agent
from ._board import Board
from ._engine import Engine
from ._errors import EngineError, EngineTerminatedError, EngineTimeoutError, RefusedError
from ._replies import Advice, Info, Option, PlayResult, Solution
from ._requests import Limit, Position

__all__ = [
    "Advice",
    "Board",
    "Engine",
    "EngineError",
    "EngineTerminatedError",
    "EngineTimeoutError",
    "GameState",
    "Info",
    "Limit",
    "Option",
    "PlayResult",
    "Position",
    "RefusedError",
    "Solution",
    "run_agent",
]
