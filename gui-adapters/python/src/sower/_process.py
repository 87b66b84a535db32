"""An engine's process as lines in and out, none of which can block past a deadline."""

from __future__ import annotations

import contextlib
import logging
import os
import queue
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from typing import IO

import _sower_commands

from ._errors import EngineError, EngineTerminatedError, EngineTimeoutError

MAX_LINE_BYTES = 16 << 20
# An engine that is further ahead of its reader than this is made to wait.
MAX_WAITING_LINES = 1000

# Ctrl-C and a notebook's Interrupt go to a whole process group, so an engine gets its own.
if sys.platform == "win32":
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_GROUP = 0

_log = logging.getLogger("sower")


def _read_lines(stream: IO[bytes], lines: queue.Queue[bytes], ended: threading.Event) -> None:
    with stream:
        while not ended.is_set():
            line = stream.readline(MAX_LINE_BYTES + 1)
            lines.put(line)
            if not line:
                return


def _write_lines(stream: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    # The reader reports an engine that has gone.
    with contextlib.suppress(OSError), stream:
        while line := lines.get():
            stream.write(line)
            stream.flush()


def _end(
    owner: int,
    child: subprocess.Popen[bytes],
    incoming: queue.Queue[bytes],
    outgoing: queue.SimpleQueue[bytes],
    ended: threading.Event,
) -> None:
    # After a fork, the engine and the queues' locks are still the parent's.
    if os.getpid() != owner:
        return
    ended.set()
    child.kill()
    child.wait()
    # Wake both threads, so that they close their pipes, and any caller waiting for a line.
    outgoing.put(b"")
    with contextlib.suppress(queue.Empty):
        while True:
            incoming.get_nowait()
    incoming.put(b"")


class Process:
    """A child process that is killed when this is collected or Python exits."""

    def __init__(self, argv: Sequence[str]) -> None:
        if not argv:
            raise ValueError("the engine's command is empty")
        self._program = argv[0]
        executable = _sower_commands.path("sower") if self._program == "sower" else None
        try:
            self._child = subprocess.Popen(
                argv,
                executable=executable,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=_OWN_GROUP,
            )
        except OSError as error:
            raise EngineError(f"cannot start {self._program!r}: {error.strerror}") from error
        self._incoming: queue.Queue[bytes] = queue.Queue(MAX_WAITING_LINES)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        ended = threading.Event()
        self._owner = os.getpid()
        parts = (self._owner, self._child, self._incoming, self._outgoing, ended)
        self.kill = weakref.finalize(self, _end, *parts)
        reading = (self._child.stdout, self._incoming, ended)
        writing = (self._child.stdin, self._outgoing)
        threading.Thread(target=_read_lines, args=reading, daemon=True).start()
        threading.Thread(target=_write_lines, args=writing, daemon=True).start()

    @property
    def is_inherited(self) -> bool:
        """Whether it was running when this process was forked from the one that it serves."""
        return self._owner != os.getpid() and self.kill.alive

    def send(self, *lines: str) -> None:
        """Writes commands."""
        if not self.kill.alive:
            raise self._terminated()
        for line in lines:
            if "\n" in line or "\r" in line:
                raise ValueError(f"a command cannot hold a line break: {line!r}")
            _log.debug("< %s", line)
        self._outgoing.put("".join(f"{line}\n" for line in lines).encode())

    def receive(self, deadline: float | None) -> str:
        """The next line, waiting until `deadline` on the monotonic clock at most."""
        if not self.kill.alive:
            raise self._terminated()
        wait = None if deadline is None else min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
        raw = None
        # Checked first, so that a stream of chatter cannot put the deadline off.
        if wait is None or wait > 0:
            with contextlib.suppress(queue.Empty):
                raw = self._incoming.get(timeout=wait)
        if raw is None:
            raise EngineTimeoutError(f"{self._program!r} did not answer in time")
        if not raw:
            self.close(1)
            raise self._terminated()
        if len(raw) > MAX_LINE_BYTES:
            self.kill()
            raise EngineError(f"{self._program!r} wrote a line over {MAX_LINE_BYTES} bytes")
        line = raw.decode("utf-8-sig", errors="replace").replace("\t", " ").strip()
        _log.debug("> %s", line)
        return line

    def close(self, patience: float | None) -> None:
        """Asks the process to exit, and kills it after `patience` seconds."""
        if self.kill.alive:
            self.send("quit")
            self._outgoing.put(b"")
            try:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._child.wait(patience)
            finally:
                self.kill()

    def _terminated(self) -> EngineTerminatedError:
        code = self._child.returncode
        return EngineTerminatedError(f"{self._program!r} has ended, with exit code {code}")
