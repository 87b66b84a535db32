#!/usr/bin/env python3
"""A small Kalah engine, to copy and improve. It speaks the profile in protocol/minimal.md.

sower check "python3 engine.py"
sower match --engine "python3 engine.py" --engine "sower --level novice" --movetime 50
"""

from __future__ import annotations

import math
import sys
import time
from itertools import pairwise
from typing import NamedTuple

HANDSHAKE = """\
id name Example
id author the Sower project
option name Variant type combo default kalah var kalah
option name Pits type spin default 6 min 1 max 16
option name Seeds type spin default 4 min 1 max 30
option name EmptyCapture type combo default false var false
option name PieRule type combo default false var false
ugiok"""


class Board(NamedTuple):
    """A position as the mover sees it. Each row is its pits, from pit 1, and then its store."""

    mine: list[int]
    theirs: list[int]
    south_to_move: bool

    def moves(self) -> list[int]:
        """The pits that may be sown, counted from 1. There are none once either row is empty."""
        if not any(self.theirs[:-1]):
            return []
        return [pit for pit, seeds in enumerate(self.mine[:-1], 1) if seeds]

    def play(self, pit: int) -> Board:
        store = len(self.mine) - 1
        ring = self.mine + self.theirs[:-1]
        last = pit - 1
        hand, ring[last] = ring[last], 0
        for _ in range(hand):
            last = (last + 1) % len(ring)
            ring[last] += 1
        facing = 2 * store - last
        if last < store and ring[last] == 1 and ring[facing]:
            ring[store] += ring[facing] + 1
            ring[last] = ring[facing] = 0
        mine, theirs = ring[: store + 1], ring[store + 1 :] + self.theirs[-1:]
        if last == store:
            return Board(mine, theirs, self.south_to_move)
        return Board(theirs, mine, not self.south_to_move)


class Search:
    """Alpha-beta on the difference of the stores."""

    def __init__(self, seconds: float, nodes: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.nodes_left = nodes

    def move_value(self, board: Board, pit: int, depth: int, alpha: float, beta: float) -> float:
        after = board.play(pit)
        if after.south_to_move == board.south_to_move:
            return self.value(after, depth - 1, alpha, beta)
        return -self.value(after, depth - 1, -beta, -alpha)

    def value(self, board: Board, depth: int, alpha: float, beta: float) -> float:
        self.nodes_left -= 1
        if self.nodes_left < 0 or time.monotonic() > self.deadline:
            raise TimeoutError
        moves = board.moves()
        if not moves:
            return sum(board.mine) - sum(board.theirs)
        if depth == 0:
            return board.mine[-1] - board.theirs[-1]
        for pit in reversed(moves):
            alpha = max(alpha, self.move_value(board, pit, depth, alpha, beta))
            if alpha >= beta:
                break
        return alpha


def go(board: Board, words: list[str]) -> str:
    """Searches one move deeper at a time until a limit is reached, and gives the best move."""
    limits = {name: int(n) for name, n in pairwise(words) if n.lstrip("-").isdigit()}
    side = "p1" if board.south_to_move else "p2"
    milliseconds = limits.get("movetime", math.inf if limits else 1000)
    if f"{side}time" in limits:
        milliseconds = min(milliseconds, limits[f"{side}time"] / 20)
    search = Search(milliseconds / 1000, limits.get("nodes", math.inf))
    moves = board.moves()
    if not moves:
        return "none"
    best = moves[0]
    try:
        for depth in range(1, limits.get("depth", 60) + 1):
            values = {
                pit: search.move_value(board, pit, depth, -math.inf, math.inf) for pit in moves
            }
            best = max(values, key=values.__getitem__)
            print(f"info depth {depth} score cp {100 * values[best]:.0f} pv {best}")
    except TimeoutError:
        pass
    return str(best)


def position(options: dict[str, str], words: list[str]) -> Board:
    """Reads `startpos` or `fen SOUTH/NORTH STORE STORE s|n`, and then any `moves`."""
    row = [int(options["seeds"])] * int(options["pits"]) + [0]
    board = Board(row, row, True)
    if words[0] == "fen":
        south, north = ([int(n) for n in pits.split(",")] for pits in words[1].split("/"))
        south.append(int(words[2]))
        north.append(int(words[3]))
        board = Board(south, north, True) if words[4] == "s" else Board(north, south, False)
    if "moves" in words:
        for pit in words[words.index("moves") + 1 :]:
            board = board.play(int(pit))
    return board


def main() -> None:
    options = {"pits": "6", "seeds": "4"}
    board = position(options, ["startpos"])
    for line in sys.stdin:
        words = line.lower().split()
        if words == ["ugi"]:
            print(HANDSHAKE)
        elif words == ["isready"]:
            print("readyok")
        elif words[:2] == ["setoption", "name"] and len(words) == 5:
            options[words[2]] = words[4]
        elif words == ["uginewgame"]:
            board = position(options, ["startpos"])
        elif words[:1] == ["position"]:
            board = position(options, words[1:])
        elif words[:1] == ["go"]:
            print("bestmove", go(board, words))
        elif words == ["quit"]:
            break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
