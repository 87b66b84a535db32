"""A function from a position to a move, as an engine that a referee can run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from itertools import pairwise
from typing import TextIO

from ._native import GameState
from ._options import keyword, rule_option_lines
from ._requests import Position


def run_agent(choose: Callable[[GameState], str | int], *, name: str | None = None) -> None:
    """Speaks the engine protocol on stdin and stdout, with `choose` for every move, until `quit`.

    What `choose` prints goes to stderr. An exception in it ends the program, which loses the game.
    """
    replies, offered = sys.stdout, rule_option_lines()
    keywords = {option.lower(): keyword(option) for option in offered}
    position, options = Position(), dict[str, str]()
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            match line.split():
                case [("ugi" | "uci") as dialect]:
                    named = [f"id name {' '.join(name.split())}"] if name else []
                    _say(replies, *named, *offered.values(), f"{dialect}ok")
                case ["isready"]:
                    _say(replies, "readyok")
                case ["setoption", "name", option, "value", value] if option.lower() in keywords:
                    options[keywords[option.lower()]] = value.lower()
                case ["position", *words]:
                    position = _position(words)
                case ["go", *words]:
                    state = _state(position, options)
                    state = state._with_seconds(_seconds(words, state.turn))
                    _say(replies, f"bestmove {_move(choose, state)}")
                case ["quit"]:
                    break


def _say(replies: TextIO, *lines: str) -> None:
    print(*lines, sep="\n", file=replies, flush=True)


def _state(position: Position, options: Mapping[str, str]) -> GameState:
    """Front ends send every option, so those of other games are dropped. A FEN has its own size."""
    rules = GameState(variant=options.get("variant", "kalah")).rules
    rules |= {name: value for name, value in options.items() if name in rules}
    if position.fen is not None:
        rules.pop("pits", None)
    return GameState(position, **rules)


def _position(words: list[str]) -> Position:
    end = words.index("moves") if "moves" in words else len(words)
    return Position(" ".join(words[1:end]) if words[:1] == ["fen"] else None, words[end + 1 :])


def _seconds(words: list[str], turn: str) -> float | None:
    limits = ("movetime", *(("p1time", "wtime") if turn == "south" else ("p2time", "btime")))
    times = [int(value) / 1000 for limit, value in pairwise(words) if limit in limits]
    return min(times, default=None)


def _move(choose: Callable[[GameState], str | int], state: GameState) -> str:
    """The referee judges the move, so whatever the function returns is passed on, as one word."""
    return "".join(str(choose(state)).split()) if state.legal_moves else "none"
