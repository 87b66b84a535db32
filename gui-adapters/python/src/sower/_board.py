"""A board as numbers, as text and as a picture."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

_ROW = r"[0-9]{1,4}[nt]?(?:,[0-9]{1,4}[nt]?){0,63}"
_FEN = re.compile(rf"({_ROW})/({_ROW})(?: ([0-9]{{1,4}}) ([0-9]{{1,4}}) ([sn])(?: \w+)?)?")
# The picture's distance between pits, in pixels.
_STEP = 48


@dataclass(frozen=True, kw_only=True)
class Board:
    """The seeds of a position. Each row starts from its own pit 1, and `stores` from South's.

    `nki` names Kiothi's safe pits, such as `"s6"`, and `tuzdyks` the pits of Togyzkumalak that the
    other side has won. `print` draws it, and so does a notebook.
    """

    south: tuple[int, ...]
    north: tuple[int, ...]
    stores: tuple[int, int]
    turn: Literal["south", "north"]
    nki: frozenset[str] = frozenset()
    tuzdyks: frozenset[str] = frozenset()

    def __str__(self) -> str:
        south, north = self._pits("s", self.south), self._pits("n", self.north)[::-1]
        numbers = range(1, len(south) + 1)

        def line(left: object, cells: list[str] | range, right: object = "") -> str:
            return f"{left!s:<5}{''.join(f'{cell!s:>5}' for cell in cells)}{right!s:>5}".rstrip()

        return "\n".join(
            [
                line("North", numbers[::-1]),
                line("", [f"({pit})" for pit in north]),
                line(f"[{self.stores[1]}]", [""] * len(south), f"[{self.stores[0]}]"),
                line("", [f"({pit})" for pit in south]),
                line("South", numbers),
                _status(self),
            ]
        )

    def _repr_svg_(self) -> str:
        return picture(self)

    def _pits(self, side: str, row: tuple[int, ...]) -> list[str]:
        return [f"{seeds}{self._mark(f'{side}{pit}')}" for pit, seeds in enumerate(row, 1)]

    def _mark(self, pit: str) -> str:
        return "n" * (pit in self.nki) + "t" * (pit in self.tuzdyks)


def _status(board: Board) -> str:
    in_play = any(board.south + board.north)
    return f"{board.turn.title()} to move" if in_play else "The game is over"


def parse_board(fen: str) -> Board | None:
    """Reads a FEN in the usual notation."""
    found = _FEN.fullmatch(re.sub(r" ?([,/]) ?", r"\1", fen.lower()))
    if found is None:
        return None
    rows = {"s": found[1].split(","), "n": found[2].split(",")}
    south, north = (tuple(int(pit.rstrip("nt")) for pit in row) for row in rows.values())
    if len(south) != len(north):
        return None
    pits = {f"{side}{at}": pit for side in rows for at, pit in enumerate(rows[side], 1)}
    return Board(
        south=south,
        north=north,
        stores=(int(found[3] or 0), int(found[4] or 0)),
        turn="north" if found[5] == "n" else "south",
        nki=frozenset(name for name, pit in pits.items() if "n" in pit),
        tuzdyks=frozenset(name for name, pit in pits.items() if "t" in pit),
    )


def picture(board: Board, note: str = "") -> str:
    """The board as SVG, with a note after the side to move."""
    pits = len(board.south)
    width = max(pits + 2, 6) * _STEP
    left = (width - (pits + 1) * _STEP) // 2

    def text(x: int, y: int, size: int, words: object) -> str:
        return f'<text x="{x}" y="{y}" font-size="{size}" fill="#2b1a0c">{words}</text>'

    def hollow(x: int, top: int, height: int, seeds: int, mark: str = "") -> str:
        ring = ' stroke="#1d5c9e" stroke-width="3"' if mark else ""
        shape = f'x="{x - 20}" y="{top}" width="40" height="{height}" rx="20"'
        return f'<rect {shape} fill="#f6e7cb"{ring}/>' + text(x, top + height // 2 + 6, 17, seeds)

    parts = [
        f'<rect width="{width}" height="156" rx="18" fill="#d3a868"/>',
        hollow(left, 22, 88, board.stores[1]),
        hollow(width - left, 22, 88, board.stores[0]),
        text(left, 16, 11, "North"),
        text(width - left, 125, 11, "South"),
        text(width // 2, 146, 13, _status(board) + note),
    ]
    for pit, (south, north) in enumerate(zip(board.south, board.north, strict=True), 1):
        below, above = left + pit * _STEP, width - left - pit * _STEP
        parts += [
            hollow(above, 22, 40, north, board._mark(f"n{pit}")),
            hollow(below, 70, 40, south, board._mark(f"s{pit}")),
            text(above, 16, 11, pit),
            text(below, 125, 11, pit),
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="156" '
        f'viewBox="0 0 {width} 156" role="img" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )
