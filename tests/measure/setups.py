"""Plays Kiothi with a searched setup against a random one, and equal play afterwards.

Usage: python3 tests/measure/setups.py target/release/sower

Needs the `sower` Python package.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

from sower import Engine, Limit, Position

SETUP = Limit(nodes=50_000)
# Each opening is played from both sides. A slight difference keeps the two games from repeating.
PLAY_NODES = [1000, 1100]


def random_setup(engine: Engine, position: Position, rng: random.Random) -> str:
    pit = rng.choice(engine.legal_moves(position))
    row = engine.fen(position).split()[0].split("/")[len(position.moves)]
    seeds = int(row.split(",")[int(pit) - 1])
    return f"{pit}:" + ",".join(str(rng.randint(1, 20)) for _ in range(seeds))


def opening(engine: Engine, searcher: int, rng: random.Random) -> str:
    position = Position()
    for seat in range(2):
        searched = engine.play(position, SETUP).move if seat == searcher else None
        position = position.after(searched or random_setup(engine, position, rng))
    return engine.fen(position)


def play(binary: str, fens: list[str]) -> list[list[int]]:
    """South's margin in each opening's two games."""
    with tempfile.TemporaryDirectory() as folder:
        openings, records = Path(folder, "openings"), Path(folder, "records")
        openings.write_text("\n".join(fens))
        command = [
            binary,
            "match",
            "--variant=kiothi",
            "--option=Hash=1",
            f"--games={2 * len(fens)}",
        ]
        for nodes in PLAY_NODES:
            command += ["--engine", binary, f"--limit=nodes={nodes}"]
        subprocess.run(
            [*command, f"--openings={openings}", f"--out={records}"],
            capture_output=True,
            check=True,
        )
        games = [json.loads(line) for line in records.read_text().splitlines()]
    margins = [game["stores"][0] - game["stores"][1] for game in games]
    return [margins[first : first + 2] for first in range(0, len(margins), 2)]


def with_interval(values: list[float]) -> str:
    error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1f} ± {error:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--openings", type=int, default=800)
    args = parser.parse_args()
    rng = random.Random(1)
    with Engine(args.binary, options={"Variant": "kiothi", "Hash": 4}) as engine:
        fens = [opening(engine, number % 2, rng) for number in range(args.openings)]
    pairs = [
        [margin * (-1) ** number for margin in pair]
        for number, pair in enumerate(play(args.binary, fens))
    ]
    for name, share in [("both seats", pairs), ("South", pairs[::2]), ("North", pairs[1::2])]:
        scores = [sum(50 * (margin > 0) + 25 * (margin == 0) for margin in pair) for pair in share]
        margins = [sum(pair) / 2 for pair in share]
        print(f"{name}: score {with_interval(scores)} %, margin {with_interval(margins)} seeds")


if __name__ == "__main__":
    main()
