"""Plays South in Kalah(6,4) against varied defence, and has the solver check every move.

Usage: python3 tests/measure/keeps_the_win.py target/release/sower

Needs the `sower` Python package.
"""

import argparse
import json
import random
import subprocess

from sower import Engine, Limit, Position


def play(south: Engine, north: Engine, rng: random.Random, seconds: float) -> tuple[str, ...]:
    """The position after each of South's moves. North mostly plays well, and sometimes not."""
    south.new_game()
    position, reached = Position(), []
    south_to_move = south.turn(position)
    while not north.is_game_over(position):
        if north.turn(position) == south_to_move:
            position = position.after(south.play(position, Limit(time=seconds)).move or "")
            reached.append(north.fen(position))
        else:
            lines = north.analyse(position, Limit(nodes=100_000), multipv=2)
            position = position.after(lines[-1 if rng.random() < 0.2 else 0].pv[0])
    return tuple(reached)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=1.0)
    args = parser.parse_args()
    rng = random.Random(1)
    games: set[tuple[str, ...]] = set()
    with Engine(args.binary) as south, Engine(args.binary) as north:
        while len(games) < args.games:
            games.add(play(south, north, rng, args.seconds))

    fens = sorted({fen for game in games for fen in game})
    command = [args.binary, "solve", "--outcome", "--json"]
    answers = subprocess.check_output(command, input="\n".join(fens), text=True).splitlines()
    given_up = [
        fen
        for fen, answer in zip(fens, answers, strict=True)
        if json.loads(answer)["outcome"] != ("win" if fen.endswith("s") else "loss")
    ]
    moves = sum(map(len, games))
    print(f"{len(games)} games, {moves} moves of South's, {len(given_up)} gave up the win")
    for fen in given_up:
        print(fen)


if __name__ == "__main__":
    main()
