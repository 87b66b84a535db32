"""What can go wrong with an engine."""


class EngineError(Exception):
    """The engine could not be started or broke the protocol. The base of the other errors."""


class RefusedError(EngineError):
    """The engine refused a position, move, option or limit. It can still be used."""


class EngineTerminatedError(EngineError):
    """The engine's process has ended."""


class EngineTimeoutError(EngineError, TimeoutError):
    """The engine did not answer in time. It can still be used if it then obeyed `stop`."""
