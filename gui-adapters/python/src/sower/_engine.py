"""An engine: searches, options and queries."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, Literal, TypeVar, overload

from ._board import Board
from ._errors import EngineError, EngineTerminatedError, RefusedError
from ._options import level_name
from ._replies import (
    Advice,
    Info,
    Option,
    PlayResult,
    Solution,
    completed,
    parse_info,
    parse_option,
)
from ._requests import (
    Limit,
    Position,
    board_of,
    limit_words,
    longest_search,
    position_command,
    word,
    words,
)
from ._session import DEFAULT_COMMAND, Session

_Self = TypeVar("_Self", bound="Engine")
_Answer = TypeVar("_Answer")
_Path = str | os.PathLike[str]
_Moves = str | Iterable[str | int]
_Options = Mapping[str, str | int | bool | os.PathLike[str] | None]
_Result = Literal["p1win", "p2win", "draw"]
_REASON = "info string reason "


class Engine:
    """A running engine. Use it in a `with` block, or call `close`.

    `command` is a program, or a list of a program and its arguments; no shell reads it. `options`
    go to `configure`. `timeout` is the seconds allowed for any answer, on top of a search's own
    time. A search with no time limit is waited for unless that call gives a `timeout`.

    Ctrl-C stops a search and leaves the engine usable. A forked process that uses it gets an engine
    of its own, with the same options.
    """

    def __init__(
        self,
        command: _Path | Sequence[_Path] = DEFAULT_COMMAND,
        *,
        options: _Options | None = None,
        timeout: float = 10.0,
    ) -> None:
        argv = [command] if isinstance(command, str | os.PathLike) else command
        self._timeout = timeout
        self._argv = [os.fspath(part) for part in argv]
        #: The commands that have set options, in the order that they last did.
        self._settings: dict[str, str] = {}
        self._started = Session(self._argv, timeout)
        try:
            greeting = self._ask(["ugi"], "ugiok")
            named = (line.split(maxsplit=2) for line in greeting if line.startswith("id "))
            #: The engine's `name` and `author`.
            self.id: Mapping[str, str] = {parts[1]: parts[2] for parts in named if len(parts) > 2}
            #: The options that the engine offers, by name.
            self.options: Mapping[str, Option] = {
                option.name: option for option in map(parse_option, greeting) if option
            }
            #: Each option's present value in lower case, by its `_key`.
            self._values = {"multipv": "1"} | {
                _key(name): option.default.lower()
                for name, option in self.options.items()
                if option.default is not None
            }
            if "UCI_ShowWDL" in self.options:
                self.configure({"UCI_ShowWDL": True})
            self.configure(options or {})
        except BaseException:
            self.close()
            raise

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the engine's process. Closing twice does no harm."""
        self._started.close()

    def ping(self) -> None:
        """Waits until the engine is ready."""
        self._ask(["isready"], "readyok")

    def configure(self, options: _Options) -> None:
        """Sets options in order, such as `{"Variant": "kiothi"}`. None presses a button."""
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else value
            command = f"setoption name {name}" + ("" if value is None else f" value {text}")
            self._ask([command, "isready"], "readyok")
            self._values[_key(name)] = str(text).strip().lower()
            if value is not None:
                self._settings.pop(_key(name), None)
                self._settings[_key(name)] = command

    def set_elo(self, elo: int | None) -> None:
        """Makes the engine play at a rating, or with None at its `Level` again.

        `options["UCI_Elo"]` has the range. Sower takes a rating outside it as the nearer end.
        """
        if "UCI_Elo" not in self.options:
            raise RefusedError("the engine has no UCI_Elo option")
        rating = {} if elo is None else {"UCI_Elo": round(elo)}
        self.configure({**rating, "UCI_LimitStrength": elo is not None})

    def new_game(self) -> None:
        """Makes the engine forget its earlier searches."""
        self._ask(["uginewgame", "isready"], "readyok")

    def play(
        self,
        position: Position,
        limit: Limit,
        *,
        root_moves: _Moves | None = None,
        timeout: float | None = None,
    ) -> PlayResult:
        """The engine's move, chosen from `root_moves` if they are given.

        Below wise, `info` has that level's random errors: `analyse` gives true scores.
        """
        replies = self._search(position, "go", limit, root_moves, timeout)
        lines, said = _digest(replies)
        return PlayResult(
            move=_move_after("bestmove", said[-1]),
            ponder=_move_after("ponder", said[-1]),
            info=lines[0] if lines else Info(),
        )

    @overload
    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        multipv: None = None,
        root_moves: _Moves | None = None,
        timeout: float | None = None,
    ) -> Info: ...

    @overload
    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        multipv: int,
        root_moves: _Moves | None = None,
        timeout: float | None = None,
    ) -> list[Info]: ...

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: _Moves | None = None,
        timeout: float | None = None,
    ) -> Info | list[Info]:
        """The best line, or with `multipv` a list of up to that many, best first.

        The search is at full strength, whatever level or rating the engine plays at.
        """
        with self._analysing(multipv):
            lines, _ = _digest(self._search(position, "go", limit, root_moves, timeout))
        return next(iter(lines), Info()) if multipv is None else lines

    @contextmanager
    def analysis(
        self,
        position: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        timeout: float | None = None,
    ) -> Iterator[Iterator[Info]]:
        """The lines of a search at full strength as they come, from when the first is asked for.

        With no limit it lasts until the `with` block is left, even once it has proven the value
        and has no more to say.
        """
        command = "go infinite" if limit is None else " ".join(["go", *limit_words(limit)])
        replies = self._session.exchange([position_command(position), command], "bestmove", timeout)
        with self._analysing(multipv), closing(replies):
            yield (info for info in map(parse_info, replies) if info)

    def solve(self, position: Position, *, timeout: float | None = None) -> Solution:
        """The exact value of an unfinished position, however long it takes up to `timeout`."""
        commands = [position_command(position), "go solve"]
        with self._analysing():
            lines, said = _digest(self._session.exchange(commands, "bestmove", timeout))
        move = _move_after("bestmove", said[-1])
        if move is None:
            raise RefusedError("the game is over, so there is nothing to solve")
        if not lines or not lines[0].proven or lines[0].score is None:
            raise EngineError("the engine answered without proving a value")
        return Solution(value=round(lines[0].score), move=move, info=lines[0])

    def advice(
        self,
        position: Position,
        limit: Limit,
        *,
        level: str | int | None = None,
        timeout: float | None = None,
    ) -> Advice:
        """A move with its reason in plain words.

        `level` is one of `LEVELS`, or its rank. Without it, the engine's level or rating is used.
        """
        command = "advice" if level is None else f"advice {word(level)}"
        lines, said = _digest(self._search(position, command, limit, None, timeout))
        reasons = (line.partition(": ")[2] for line in said if line.startswith(_REASON))
        move = _move_after("advice", said[-1])
        used = self._strength() if level is None else level_name(level)
        return Advice(move=move, reason=next(reasons, ""), lines=tuple(lines), level=used)

    def deal(
        self, kind: Literal["random", "fair"], seed: int, *, timeout: float | None = None
    ) -> Position:
        """The start of Kalah or Avalanche for a seed. A fair one is a proven draw."""
        commands = [position_command(Position()), f"query start {word(kind)} {word(seed)}"]
        *_, answer = self._session.exchange(commands, "response", timeout)
        return Position(answer.removeprefix("response"))

    def fen(self, position: Position) -> str:
        """The FEN reached after the position's moves."""
        return self._query(position, "fen")

    def board(self, position: Position) -> Board:
        """The board after the position's moves, under this engine's rules."""
        return board_of(self.fen(position))

    def legal_moves(self, position: Position) -> list[str]:
        """The legal moves. In Kiothi's setup, only the pits that may be lifted."""
        return [move for move in self._query(position, "moves").split() if move != "none"]

    def turn(self, position: Position) -> Literal["south", "north"]:
        """The side to move."""
        sides: dict[str, Literal["south", "north"]] = {"true": "south", "false": "north"}
        return self._choose(position, "p1turn", sides)

    def is_game_over(self, position: Position) -> bool:
        """Whether the game has ended."""
        return self._choose(position, "gameover", {"true": True, "false": False})

    def result(self, position: Position) -> _Result | None:
        """The result, South being player 1, or None while the game goes on."""
        results: dict[str, _Result | None]
        results = {"p1win": "p1win", "p2win": "p2win", "draw": "draw", "none": None}
        return self._choose(position, "result", results)

    def trace(self, position: Position, move: str | int) -> dict[str, Any]:
        """What a move would do, step by step: the JSON of the protocol's `query trace`."""
        text = self._query(position, f"trace {word(move)}")
        try:
            return dict(json.loads(text))
        except (TypeError, ValueError) as error:
            raise EngineError(f"expected a trace in JSON, got {text[:80]!r}") from error

    @property
    def _session(self) -> Session:
        """After a fork, a process of this one's own, with the same options."""
        if self._started.is_inherited:
            self._started = Session(self._argv, self._timeout)
            self._ask(["ugi"], "ugiok")
            self._ask([*self._settings.values(), "isready"], "readyok")
        return self._started

    @property
    def _variant(self) -> str | None:
        return self._values.get("variant")

    def _strength(self) -> str | int | None:
        """The rating that the engine plays at, or else its level."""
        elo = self.options.get("UCI_Elo")
        if elo and self._values.get("uci_limitstrength") == "true":
            rating = int(float(self._values["uci_elo"]))
            return min(max(rating, elo.min or rating), elo.max or rating)
        return level_name(self._values["level"]) if "level" in self._values else None

    def _ask(self, commands: Sequence[str], last: str) -> list[str]:
        return list(self._session.exchange(commands, last, self._timeout))

    def _query(self, position: Position, question: str) -> str:
        replies = self._ask([position_command(position), f"query {question}"], "response")
        return replies[-1].removeprefix("response").strip()

    def _choose(self, position: Position, question: str, known: Mapping[str, _Answer]) -> _Answer:
        answer = self._query(position, question)
        if answer not in known:
            raise EngineError(f"expected {' or '.join(known)} for {question}, got {answer[:80]!r}")
        return known[answer]

    def _search(
        self,
        position: Position,
        verb: str,
        limit: Limit,
        root_moves: _Moves | None,
        timeout: float | None,
    ) -> Generator[str, None, None]:
        command = [verb, *limit_words(limit)]
        if root_moves is not None:
            command += ["searchmoves", *words(root_moves)]
        if timeout is None and (longest := longest_search(limit)) is not None:
            timeout = longest + self._timeout
        last = "bestmove" if verb == "go" else "advice"
        commands = [position_command(position), " ".join(command)]
        return self._session.exchange(commands, last, timeout)

    @contextmanager
    def _analysing(self, multipv: int | None = None) -> Iterator[None]:
        """Sets full strength, and MultiPV if it is given, for one search."""
        wanted = {} if multipv is None else {"MultiPV": str(multipv)}
        if "Level" in self.options and "wise" in self.options["Level"].choices:
            wanted["Level"] = "wise"
        if "UCI_LimitStrength" in self.options:
            wanted["UCI_LimitStrength"] = "false"
        before = {name: self._values.get(_key(name), value) for name, value in wanted.items()}
        changed = [name for name in wanted if wanted[name] != before[name]]
        try:
            self.configure({name: wanted[name] for name in changed})
            yield
        finally:
            # If the search ended the engine, its own error is the one to raise.
            with suppress(EngineTerminatedError):
                self.configure({name: before[name] for name in changed})


def _key(option: str) -> str:
    """An option's name as the engine compares it: letter case and spaces do not count."""
    return "".join(option.lower().split()).replace("uci_variant", "variant")


def _digest(replies: Generator[str, None, None]) -> tuple[list[Info], list[str]]:
    """The last line of each rank of a search, best first, and its reason and closing line."""
    ranks: dict[int, Info] = {}
    said: list[str] = []
    with closing(replies):
        for reply in replies:
            if info := parse_info(reply):
                ranks[info.multipv] = completed(ranks.get(info.multipv, info), info)
            elif reply.startswith((_REASON, "bestmove", "advice")):
                said.append(reply)
    return [ranks[rank] for rank in sorted(ranks)], said


def _move_after(keyword: str, line: str) -> str | None:
    move = f" {line} ".partition(f" {keyword} ")[2].split()[:1]
    return move[0] if move and move[0] not in ("none", "(none)", "0000") else None
