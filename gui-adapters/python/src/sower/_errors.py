"""What can go wrong with an engine."""


class EngineError(Exception):
    """The engine could not be started or broke the protocol. The base of the other errors."""


class RefusedError(EngineError):
    """The engine refused a position, move, option or limit. It can still be used."""


class EngineTerminatedError(EngineError):
    """The engine's process has ended."""


class EngineTimeoutError(EngineError, TimeoutError):
    """The engine did not answer in time. It can still be used if it then obeyed `stop`."""


class InvalidPositionError(RefusedError, ValueError):
    """The text or the numbers are no position of the game."""


class IllegalMoveError(RefusedError, ValueError):
    """The move or action cannot be played in its position."""


class UnsolvedError(EngineError):
    """A solve reached its limit, having proven a margin from `at_least` to `at_most`."""

    def __init__(self, at_least: int, at_most: int) -> None:
        super().__init__(at_least, at_most)
        self.at_least, self.at_most = at_least, at_most

    def __str__(self) -> str:
        return f"the solve ended early: the margin is from {self.at_least} to {self.at_most}"
