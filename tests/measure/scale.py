"""Plays ratings of UCI_Elo against those a step higher, and prints the stronger side's score.

Usage: python3 tests/measure/scale.py target/release/sower 600 800 1000 --games 1000

Flags that this script does not know go to `sower match`.
"""

import argparse
import json
import math
import subprocess
import tempfile
from pathlib import Path


def score(sower: str, ratings: tuple[int, int], flags: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "games.jsonl")
        command = [sower, "match", "--nodes=50000", *flags, f"--out={out}"]
        for elo in ratings:
            command += [f"--engine={sower} --hash 2 --option OwnBook=false", f"--name={elo}"]
            command += ["--option=UCI_LimitStrength=true", f"--option=UCI_Elo={elo}"]
        subprocess.run(command, check=True, capture_output=True)
        games = [json.loads(line) for line in out.read_text().splitlines()]
    points = 0.0
    for game in games:
        south = {"p1win": 1, "draw": 0.5, "p2win": 0}[game["result"]]
        points += south if game["players"][0]["name"] == str(ratings[1]) else 1 - south
    return points / len(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sower")
    parser.add_argument("ratings", nargs="+", type=int, help="each plays the next")
    args, flags = parser.parse_known_args()
    for pair in zip(args.ratings, args.ratings[1:], strict=False):
        share = score(args.sower, pair, flags)
        elo = 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.inf
        print(f"{pair[1]} against {pair[0]}: {share:.1%}, {elo:+.0f} Elo", flush=True)


if __name__ == "__main__":
    main()
