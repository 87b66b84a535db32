"""Searching and solving in this process."""

from __future__ import annotations

import os
import time as clock
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from . import _native
from ._checks import MOST_64_BITS, count, game_state
from ._errors import RefusedError
from ._native import GameState
from ._replies import Info, PlayResult, Solution
from ._requests import Limit, Position, checked_limit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_THREADS = 256
MAX_MIB = 1 << 20
#: The seconds that a search with no limit may add, where that should give a proof.
PROOF_TIME = 6

_Boards = Iterable[GameState | Position | str | Iterable[Any]]


class MoveValues(NamedTuple):
    """What each move of some boards is worth.

    `values` has a row for each board and a column for each action: the final store difference for
    the side to move, under perfect play. It is NaN for an illegal action, and throughout a board
    that is not `solved`.
    """

    values: NDArray[np.float32]
    solved: NDArray[np.bool_]


class Searcher:
    """The engine in this process, for any game. Its tables carry over from call to call.

    `hash` and `table_memory` are in MiB. `tables` is a file or folder from `sower tables build`,
    and `book` a file from `sower book build`. Without `own_book` no book is read. A call releases
    the GIL, and Ctrl-C ends it and leaves the searcher usable. It serves one call at a time. A copy
    or a pickle has the settings alone.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int | None = None,
        table_memory: int | None = None,
        tables: str | os.PathLike[str] | None = None,
        own_book: bool = True,
        book: str | os.PathLike[str] | None = None,
    ) -> None:
        self._settings: dict[str, Any] = {
            "threads": count("threads", threads, 1, MAX_THREADS),
            "hash": None if hash is None else count("hash", hash, 1, MAX_MIB),
            "table_memory": table_memory and count("table_memory", table_memory, 0, MAX_MIB),
            "tables": tables,
            "own_book": own_book,
            "book": book,
        }
        self._engine = _native.Searcher(**self._settings)

    def __reduce__(self) -> tuple[partial[Searcher], tuple[()]]:
        return partial(Searcher, **self._settings), ()

    def clear(self) -> None:
        """Forgets earlier searches."""
        self._engine.clear()

    def play(
        self,
        state: GameState,
        limit: Limit | None = None,
        *,
        level: str | int | None = None,
        elo: int | None = None,
        seed: int | None = None,
    ) -> PlayResult:
        """The engine's move: at full strength, at one of `LEVELS`, or at a rating.

        With no limit it takes a second, or longer where that should give a proof. Below wise the
        scores have random errors, which `seed` repeats.
        """
        if level is not None and elo is not None:
            raise ValueError("give a level or an elo, and not both")
        query = _query(state, limit) | {
            "level": None if level is None else str(level),
            "elo": None if elo is None else count("elo", elo, *_native.SCALE),
            # To the library, 0 is no seed.
            "seed": 0 if seed is None else count("seed", seed, 0, MOST_64_BITS) % MOST_64_BITS + 1,
        }
        info = next(iter(self._search(state, query)), Info())
        move, ponder, *_ = (*info.pv, None, None)
        return PlayResult(move=move, ponder=ponder, info=info)

    @overload
    def analyse(
        self, state: GameState, limit: Limit | None = None, *, multipv: None = None
    ) -> Info: ...

    @overload
    def analyse(
        self, state: GameState, limit: Limit | None = None, *, multipv: int
    ) -> list[Info]: ...

    def analyse(
        self, state: GameState, limit: Limit | None = None, *, multipv: int | None = None
    ) -> Info | list[Info]:
        """The best line, or with `multipv` a list of up to that many, best first.

        A line's `proven` tells whether its score is exact or an estimate.
        """
        wanted = 1 if multipv is None else count("multipv", multipv, 1, 2**32 - 1)
        lines = self._search(state, _query(state, limit) | {"lines": wanted})
        return next(iter(lines), Info()) if multipv is None else lines

    def solve(self, state: GameState, limit: Limit | None = None) -> Solution:
        """The exact value of an unfinished position, or `UnsolvedError` at the limit."""
        query, started = _query(state, limit), clock.monotonic()
        if state.is_game_over:
            raise RefusedError("the game is over, so there is nothing to solve")
        value, line, nodes = self._engine.solve(state, query)
        wdl = (1000 * (value > 0), 1000 * (value == 0), 1000 * (value < 0))
        took = clock.monotonic() - started
        info = Info(
            score=float(value), proven=True, wdl=wdl, pv=tuple(line), nodes=nodes, time=took
        )
        return Solution(value=value, move=line[0], info=info)

    def move_values(
        self,
        boards: _Boards,
        *,
        time: float | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        **rules: str | int | bool,
    ) -> MoveValues:
        """Every move's exact value in many boards of one size. It needs NumPy.

        A board is a `GameState`, or a FEN or an observation under `rules`. `time` is the seconds
        for them all, spent on the cheapest first, and `nodes` caps each attempt at one. It uses
        every core, unless `threads` is given.
        """
        import numpy as np

        if isinstance(boards, str | GameState | Position):
            raise TypeError(f"expected a list or an array of boards, got {boards!r}")
        start = GameState(None, **rules)
        states = [_board(index, board, rules) for index, board in enumerate(boards)]
        sizes = {state.num_actions for state in states} or {start.num_actions}
        if len(sizes) > 1:
            raise ValueError(f"expected boards of one size, got {sorted(sizes)} actions")
        found = self._solve_many(states, Limit(time=time, nodes=nodes), threads)
        values = np.full((len(states), sizes.pop()), np.nan, np.float32)
        for row, moves in zip(values, found, strict=True):
            for action, value in moves or ():
                row[action] = value
        return MoveValues(values, np.array([moves is not None for moves in found], np.bool_))

    def _search(self, state: GameState, query: dict[str, object]) -> list[Info]:
        lines = self._engine.search(state, query)
        return [Info(pv=tuple(line.pop("pv")), **line) for line in lines]

    def _solve_many(
        self, states: Sequence[GameState], limit: Limit, threads: int | None
    ) -> list[list[tuple[int, int]] | None]:
        workers = None if threads is None else count("threads", threads, 1, MAX_THREADS)
        distinct = list(dict.fromkeys(states))
        found = self._engine.solve_many(distinct, workers, limit.time, _whole(limit.nodes))
        values = dict(zip(distinct, found, strict=True))
        return [values[state] for state in states]


def move_values(
    boards: _Boards,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    **rules: str | int | bool,
) -> MoveValues:
    """`Searcher.move_values` on a new searcher. Keep one to use its tables again."""
    return Searcher().move_values(boards, time=time, nodes=nodes, threads=threads, **rules)


def _board(index: int, board: Any, rules: dict[str, str | int | bool]) -> GameState:
    try:
        if isinstance(board, str | Position):
            return GameState(board, **rules)
        if not isinstance(board, GameState):
            return GameState.from_observation(board, **rules)
        if rules and GameState(board.position, **(board.rules | rules)) != board:
            raise ValueError(f"{board!r} is not under the rules {rules}")
    except (TypeError, ValueError) as error:
        raise type(error)(f"board {index}: {error}") from None
    return board


def _whole(number: float | None, most: int = MOST_64_BITS) -> int | None:
    return None if number is None else min(int(number), most)


def _query(state: GameState, limit: Limit | None) -> dict[str, object]:
    limit = Limit() if limit is None else checked_limit(limit)
    is_south = game_state(state).turn == "south"
    left = limit.south_clock if is_south else limit.north_clock
    increment = (limit.south_inc if is_south else limit.north_inc) or 0
    moves_to_go = _whole(limit.remaining_moves, 2**32 - 1) or None
    return {
        "time": limit.time,
        "depth": _whole(limit.depth),
        "nodes": _whole(limit.nodes),
        "clock": None if left is None else (left, increment, moves_to_go),
        "proof_time": PROOF_TIME if limit == Limit() else 0,
        "lines": 1,
        "level": None,
        "elo": None,
        "seed": 0,
    }
