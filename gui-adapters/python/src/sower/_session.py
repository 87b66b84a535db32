"""Commands and their answers, kept in step whatever interrupts them."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Generator, Sequence

from ._errors import EngineError, RefusedError
from ._process import Process

DEFAULT_COMMAND = "sower"
_ERROR = "info string error:"


def _deadline(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds


def _keyword(line: str) -> str:
    return line.partition(" ")[0]


class Session:
    """One exchange at a time with a process that has `timeout` seconds to obey `stop`."""

    def __init__(self, argv: Sequence[str], timeout: float) -> None:
        self._process = Process(argv)
        self._timeout = timeout
        self._busy = threading.Lock()

    @property
    def is_inherited(self) -> bool:
        """Whether its process serves the one that this was forked from."""
        return self._process.is_inherited

    def exchange(
        self, commands: Sequence[str], closing: str, seconds: float | None
    ) -> Generator[str, None, None]:
        """Sends commands, and yields each reply up to the one whose keyword is `closing`."""
        if not self._busy.acquire(blocking=False):
            raise EngineError("the engine is busy with another call")
        try:
            self._process.send(*commands)
            deadline, refusal = _deadline(seconds), None
            try:
                while _keyword(line := self._process.receive(deadline)) != closing:
                    if line.startswith(_ERROR):
                        # The first error is the cause of those that follow.
                        refusal = refusal or line.removeprefix(_ERROR).strip()
                    else:
                        yield line
            except BaseException:
                self._abandon(closing)
                raise
        finally:
            self._busy.release()
        if refusal is not None:
            raise RefusedError(refusal)
        yield line

    def close(self) -> None:
        """Ends the process, even in the middle of a search."""
        if self._busy.locked() or self.is_inherited:
            self._process.kill()
        self._process.close(self._timeout)

    def _abandon(self, closing: str) -> None:
        """Reads to the end of an unwanted answer, which would pass for the next command's."""
        in_step = False
        try:
            with contextlib.suppress(EngineError):
                self._process.send("stop")
                deadline = _deadline(self._timeout)
                while not in_step:
                    in_step = _keyword(self._process.receive(deadline)) == closing
        finally:
            if not in_step:
                self._process.kill()
