"""What an engine answers, and how its lines are read."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal

_NUMBER = r"[-+]?[0-9]{1,20}(\.[0-9]{0,20})?(e[-+]?[0-9]{1,2})?"
_MOVE = re.compile(r"swap|[0-9]+(:[0-9,]+)?")


@dataclass(frozen=True, kw_only=True)
class Info:
    """One line of a search. What the engine did not report is None.

    `score` is the expected final store difference for the side to move, in seeds. `bound` tells
    if it is only a lower or upper bound, and `proven` if it is the value under perfect play.
    `wdl` is that side's chances of a win, a draw and a loss, in thousandths.
    Another engine may report `mate`, the moves to a win, or to a loss if it is not above 0. That
    counts as a bound of one seed.
    """

    score: float | None = None
    bound: Literal["lower", "upper"] | None = None
    proven: bool = False
    wdl: tuple[int, int, int] | None = None
    mate: int | None = None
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
    """A move, None in a finished game, with the reason for it and a line for each move.

    `level` is the name of the level that gave it, or the rating, or None for an engine that has
    neither. Below wise, the scores have that level's random errors.
    """

    move: str | None
    reason: str
    lines: tuple[Info, ...]
    level: str | int | None = None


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


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(_NUMBER, text) else None


def _chances(tokens: list[str]) -> tuple[int, int, int] | None:
    found = re.search(r" wdl ([0-9]{1,4}) ([0-9]{1,4}) ([0-9]{1,4})(?: |$)", " ".join(tokens))
    return (int(found[1]), int(found[2]), int(found[3])) if found else None


def parse_info(line: str) -> Info | None:
    """Reads an `info` line that has a score or a pv. Its fields may come in any order."""
    tokens = list(takewhile("string".__ne__, line.lower().split()))
    numbers = {name: _number(text) for name, text in pairwise(tokens)}
    after_pv = tokens[tokens.index("pv") + 1 :] if "pv" in tokens else []
    pv = tuple(takewhile(_MOVE.fullmatch, after_pv))

    def whole(name: str) -> int | None:
        number = numbers.get(name)
        return None if number is None else round(number)

    centiseeds, mate, milliseconds = numbers.get("cp"), whole("mate"), numbers.get("time")
    bound: Literal["lower", "upper"] | None
    bound = "lower" if "lowerbound" in tokens else "upper" if "upperbound" in tokens else None
    proven = "proven" in tokens
    if centiseeds is None and mate is not None:
        centiseeds, bound, proven = (100, "lower", False) if mate > 0 else (-100, "upper", False)
    if tokens[:1] != ["info"] or (centiseeds is None and not pv):
        return None
    return Info(
        score=None if centiseeds is None else centiseeds / 100,
        bound=bound,
        proven=proven,
        wdl=_chances(tokens),
        mate=mate,
        pv=pv,
        multipv=whole("multipv") or 1,
        depth=whole("depth"),
        seldepth=whole("seldepth"),
        nodes=whole("nodes"),
        nps=whole("nps"),
        hashfull=whole("hashfull"),
        tbhits=whole("tbhits"),
        time=None if milliseconds is None else milliseconds / 1000,
    )


def completed(earlier: Info, later: Info) -> Info:
    """The later line, or both together if one has only the score and the other only the pv."""
    if later.score is None and not earlier.pv:
        return replace(earlier, pv=later.pv)
    if earlier.score is None and not later.pv:
        return replace(later, pv=earlier.pv)
    return later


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
