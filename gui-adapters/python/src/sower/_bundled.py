"""The engine that a wheel installs along with this package."""

from __future__ import annotations

from functools import cache
from importlib import metadata


@cache
def bundled_engine() -> str | None:
    """Its path, which need not be on PATH. None if the package was installed from source."""
    try:
        files = metadata.files("sower-mancala") or []
    except metadata.PackageNotFoundError:
        return None
    return next((str(file.locate()) for file in files if file.name in ("sower", "sower.exe")), None)
