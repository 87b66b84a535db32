"""Measures how often a short search picks a best move, in solved 6-pit middlegames.

Usage: python3 tests/measure/best_moves.py target/release/sower solved.jsonl

The positions are made and solved if the file does not exist. Needs the `sower` Python package.
"""

import argparse
import json
import random
import shlex
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sower import Engine, Limit, Position


def seeds_in_play(fen: str) -> int:
    return sum(map(int, fen.split()[0].replace("/", ",").split(",")))


def middlegames(binary: str, rng: random.Random) -> Iterator[str]:
    """Positions with 32 to 44 seeds in play, from random games of 4 to 6 seeds a pit."""
    with Engine(binary) as engine:
        while True:
            engine.configure({"Seeds": rng.randint(4, 6)})
            position, wanted = Position(), rng.randint(32, 44)
            while seeds_in_play(fen := engine.fen(position)) > wanted:
                position = position.after(rng.choice(engine.legal_moves(position)))
            if seeds_in_play(fen) >= 32 and len(engine.legal_moves(position)) >= 3:
                yield fen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("solved", type=Path)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--movetime", type=int, default=20, metavar="MS")
    parser.add_argument("--engine", metavar="CMD", help="measure this engine instead")
    args = parser.parse_args()
    if not args.solved.exists():
        fens = islice(middlegames(args.binary, random.Random(args.seed)), args.positions)
        command = [args.binary, "solve", "--all-moves", "--json"]
        args.solved.write_text(subprocess.check_output(command, input="\n".join(fens), text=True))

    solutions = [json.loads(line) for line in args.solved.read_text().splitlines()]
    losses = []
    with Engine(shlex.split(args.engine) if args.engine else args.binary) as engine:
        for solution in solutions:
            engine.new_game()
            chosen = engine.play(Position(solution["fen"]), Limit(time=args.movetime / 1000)).move
            margins = {move["move"]: move["margin"] for move in solution["moves"]}
            losses.append(solution["margin"] - margins[chosen])
    found = losses.count(0)
    print(f"best move in {found} of {len(losses)} ({found / len(losses):.1%})", end=", ")
    print(f"{sum(losses) / len(losses):.3f} seeds lost a move")


if __name__ == "__main__":
    main()
