"""What an engine is asked: a position, and the limits of a search."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from ._board import Board, parse_board, picture
from ._errors import EngineError
from ._native import GameState


def word(value: str | int) -> str:
    """One token of a command, so that a caller's text cannot become a second one."""
    text = str(value)
    if text.split() != [text]:
        raise ValueError(f"expected one word with no spaces, got {text!r}")
    return text


def words(values: str | Iterable[str | int]) -> tuple[str, ...]:
    """Moves, from a sequence or from one string with spaces between them."""
    return tuple(map(word, values.split() if isinstance(values, str) else values))


def _pasted(fen: str | Iterable[object]) -> str:
    if not isinstance(fen, Iterable) or isinstance(fen, bytes | Mapping):
        raise TypeError(f"expected a FEN or a list of seeds, got {fen!r}")
    text = fen if isinstance(fen, str) else f"[{', '.join(map(str, fen))}]"
    return " ".join(text.split())


@dataclass(frozen=True, init=False)
class Position:
    """A FEN, or the start if there is none, and the moves played from it.

    In place of a FEN it takes any pasted position, as text or as a list of numbers.
    The engine knows the rules, so it is the one that refuses a bad FEN or an illegal move.
    Oware ends when a position repeats, which only the moves can show.
    """

    fen: str | None
    moves: tuple[str, ...]

    def __init__(
        self, fen: str | Iterable[object] | None = None, moves: str | Iterable[str | int] = ()
    ) -> None:
        object.__setattr__(self, "fen", None if fen is None else _pasted(fen))
        object.__setattr__(self, "moves", words(moves))

    def after(self, *moves: str | int) -> Position:
        """This position with more moves played."""
        return Position(self.fen, (*self.moves, *moves))

    def board(self) -> Board:
        """The board. Any moves are played under the default rules: `Engine.board` uses its own."""
        return self._as_written() or GameState(self).board

    def _as_written(self) -> Board | None:
        return parse_board(self.fen) if self.fen and not self.moves else None

    def _repr_svg_(self) -> str | None:
        """A notebook shows the plain `repr` in place of None."""
        try:
            return picture(self.board(), "" if self._as_written() else " (default rules)")
        except EngineError:
            return None


def board_of(answer: str) -> Board:
    """The board in an engine's answer to `query fen`."""
    board = parse_board(answer)
    if board is None:
        raise EngineError(f"expected a FEN, got {answer[:80]!r}")
    return board


@dataclass(frozen=True, kw_only=True)
class Limit:
    """When a search ends: at the first of these that it reaches. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    south_clock: float | None = None
    north_clock: float | None = None
    south_inc: float | None = None
    north_inc: float | None = None
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None and not (math.isfinite(value) and value >= 0):
                raise ValueError(f"{field.name} must be finite and not negative, got {value}")


def position_command(position: Position) -> str:
    """The command that sets up a position."""
    if not isinstance(position, Position):
        raise TypeError(f"expected a position such as Position(moves=[3, 6]), got {position!r}")
    return f"position {position_text(position)}"


def position_text(given: Position | Iterable[object]) -> str:
    """A position or a list of seeds, as the arguments of `position`."""
    position = given if isinstance(given, Position) else Position(given)
    start = "startpos" if position.fen is None else position.fen
    # After `fen`, a list of moves would be read as a board.
    if position.fen is not None and ("/" in start or not any(map(str.isdigit, start))):
        start = f"fen {start}"
    return " ".join([start, *(["moves", *position.moves] if position.moves else [])])


def checked_limit(limit: object) -> Limit:
    if not isinstance(limit, Limit):
        raise TypeError(f"expected a limit such as Limit(time=0.5), got {limit!r}")
    return limit


def limit_words(limit: Limit) -> list[str]:
    """A limit as the arguments of `go`."""
    limit = checked_limit(limit)
    counts = {"depth": limit.depth, "nodes": limit.nodes, "movestogo": limit.remaining_moves}
    times = {
        "movetime": limit.time,
        "p1time": limit.south_clock,
        "p2time": limit.north_clock,
        "p1inc": limit.south_inc,
        "p2inc": limit.north_inc,
    }
    return [
        *(f"{name} {int(count)}" for name, count in counts.items() if count is not None),
        *(f"{name} {round(time * 1000)}" for name, time in times.items() if time is not None),
    ]


def longest_search(limit: Limit) -> float | None:
    """The seconds that a search may take, or None if time does not bound it."""
    if limit.time is not None:
        return limit.time
    if limit.south_clock is not None and limit.north_clock is not None:
        return max(limit.south_clock, limit.north_clock)
    return 1.0 if limit == Limit() else None
