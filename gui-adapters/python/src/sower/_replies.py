"""What an engine answers, and how its lines are read."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Info:
    """One line of a search. What the engine did not report is None.

    `score` is the expected final store difference for the side to move, in seeds. `bound` tells
    if it is only a lower or upper bound, and `proven` if it is the value under perfect play.
    """

    score: float | None = None
    bound: Literal["lower", "upper"] | None = None
    proven: bool = False
    pv: tuple[str, ...] = ()
    multipv: int = 1
    depth: int | None = None
    seldepth: int | None = None
    nodes: int | None = None
    nps: int | None = None
    hashfull: int | None = None
    tbhits: int | None = None
    time: float | None = None


@dataclass(frozen=True, kw_only=True)
class PlayResult:
    """The engine's move, None in a finished game, with the reply it expects and its best line."""

    move: str | None
    ponder: str | None
    info: Info


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The final store difference for the side to move under perfect play, and a move for it."""

    value: int
    move: str
    info: Info


@dataclass(frozen=True, kw_only=True)
class Advice:
    """A move, None in a finished game, with the reason for it and the lines that were weighed."""

    move: str | None
    reason: str
    lines: tuple[Info, ...]


@dataclass(frozen=True, kw_only=True)
class Option:
    """An option that the engine offers. `type` is check, spin, combo, button or string."""

    name: str
    type: str
    default: str | None
    min: int | None
    max: int | None
    choices: tuple[str, ...]


def _integer(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[-+]?[0-9]{1,20}", text) else None


def parse_info(line: str) -> Info | None:
    """Reads an `info` line that has a score or a pv, passing over the fields it does not know."""
    head, _, pv = f"{line} ".partition(" string ")[0].partition(" pv ")
    tokens = head.split()
    following = dict(pairwise(tokens))
    centiseeds, milliseconds = _integer(following.get("cp")), _integer(following.get("time"))
    if tokens[:1] != ["info"] or (centiseeds is None and not pv):
        return None
    return Info(
        score=None if centiseeds is None else centiseeds / 100,
        bound="lower" if "lowerbound" in tokens else "upper" if "upperbound" in tokens else None,
        proven="proven" in tokens,
        pv=tuple(pv.split()),
        multipv=_integer(following.get("multipv")) or 1,
        depth=_integer(following.get("depth")),
        seldepth=_integer(following.get("seldepth")),
        nodes=_integer(following.get("nodes")),
        nps=_integer(following.get("nps")),
        hashfull=_integer(following.get("hashfull")),
        tbhits=_integer(following.get("tbhits")),
        time=None if milliseconds is None else milliseconds / 1000,
    )


def parse_option(line: str) -> Option | None:
    """Reads an `option` line."""
    found = re.fullmatch(r"option name (.+?) type (\S+)(.*)", line)
    if found is None:
        return None
    name, kind, rest = found.groups()
    if kind == "string":
        pairs = [("default", rest.removeprefix(" default").strip())]
    else:
        parts = re.split(r" (default|min|max|var)(?= |$)", rest)
        pairs = list(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True))
    values = dict(pairs)
    return Option(
        name=name,
        type=kind,
        default=values.get("default"),
        min=_integer(values.get("min")),
        max=_integer(values.get("max")),
        choices=tuple(value for key, value in pairs if key == "var"),
    )
