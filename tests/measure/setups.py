"""Plays Kiothi with a searched setup against a random one, and equal play afterwards.

Usage: python3 tests/measure/setups.py target/release/sower

Needs the `sower` Python package.
"""

import argparse
import random

from sower import Engine, Limit, Position

SETUP = Limit(nodes=50_000)
PLAY = Limit(nodes=1000)


def random_setup(engine: Engine, position: Position, rng: random.Random) -> str:
    pit = rng.choice(engine.legal_moves(position))
    row = engine.fen(position).split()[0].split("/")[len(position.moves)]
    seeds = int(row.split(",")[int(pit) - 1])
    return f"{pit}:" + ",".join(str(rng.randint(1, 20)) for _ in range(seeds))


def margin_of_searcher(engine: Engine, seat: int, rng: random.Random) -> int:
    engine.new_game()
    position = Position()
    for turn in range(2):
        searched = engine.play(position, SETUP).move if turn == seat else None
        position = position.after(searched or random_setup(engine, position, rng))
    while move := engine.play(position, PLAY).move:
        position = position.after(move)
    stores = [int(store) for store in engine.fen(position).split()[1:3]]
    return stores[seat] - stores[1 - seat]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()
    rng = random.Random(1)
    with Engine(args.binary, options={"Variant": "kiothi", "Hash": 4}) as engine:
        margins = [margin_of_searcher(engine, game % 2, rng) for game in range(args.games)]
    points = [(margin > 0) + (margin == 0) / 2 for margin in margins]
    for name, share in [("both seats", points), ("South", points[::2]), ("North", points[1::2])]:
        print(f"{name}: {sum(share)} of {len(share)} ({sum(share) / len(share):.1%})")
    print(f"margin {sum(margins) / len(margins):+.1f} seeds a game")


if __name__ == "__main__":
    main()
