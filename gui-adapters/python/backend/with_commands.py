"""The build backend: maturin's, after the two commands are built and put in the package.

maturin builds a module or binaries, and not both. Cargo's variables, such as `CARGO_BUILD_TARGET`,
apply to both builds, which share the compiled library.
"""

import json
import shutil
import subprocess
from collections.abc import Mapping
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

_Settings = Mapping[str, Any] | None


def build_wheel(
    wheel_directory: str, config_settings: _Settings = None, metadata_directory: str | None = None
) -> str:
    _build_commands()
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: _Settings = None, metadata_directory: str | None = None
) -> str:
    _build_commands()
    return str(maturin.build_editable(wheel_directory, config_settings, metadata_directory))


def _build_commands() -> None:
    # A source archive has the manifest elsewhere.
    manifest = maturin.get_config().get("manifest-path", "Cargo.toml")
    command = ["cargo", "build", "--locked", "--release", "--package=sower", "--bins"]
    command += [f"--manifest-path={manifest}", "--message-format=json-render-diagnostics"]
    for line in subprocess.check_output(command).splitlines():
        if executable := json.loads(line).get("executable"):
            shutil.copy(executable, "src/_sower_commands")
