"""The binaries `sower` and `sower-verify`, which lie in this folder, and their launchers.

They are in a package, where every installer leaves them. It is not `sower`, so that a command
starts without importing that.
"""

import os
import sys


def path(name: str) -> str:
    """Where a binary is."""
    return os.path.join(os.path.dirname(__file__), name + ".exe" * (sys.platform == "win32"))


def _run(name: str) -> None:
    if sys.platform == "win32":
        import signal
        import subprocess

        # Windows cannot replace a process. The child gets Ctrl-C too, and decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([path(name), *sys.argv[1:]]))
    os.execv(path(name), [name, *sys.argv[1:]])


def sower() -> None:
    _run("sower")


def sower_verify() -> None:
    _run("sower-verify")
