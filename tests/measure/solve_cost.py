"""Estimates what solving Kalah on 6 pits would cost, by timing a sample of its subtrees.

Usage: python3 tests/measure/solve_cost.py target/release/sower kalah.sowtb --margin 4

A margin takes two proofs: that South gets it, and that North allows no more. Each sample walks down
one of them, by the prover's best move and a random reply, and is weighted by how unlikely its path
was (Knuth's estimator). Transpositions are counted each time, so it errs high. Needs the `sower`
Python package.
"""

import argparse
import json
import math
import random
import statistics
import subprocess

from best_moves import seeds_in_play

from sower import Engine, Limit, Position

SEARCH = Limit(nodes=20_000)
# Good replies hold most of the work, so one that is this much better is drawn e times as often.
REPLY_SEEDS = 4


def sample(
    engine: Engine, start: str, prover: str, leaf_seeds: int, rng: random.Random
) -> tuple[str, float]:
    """A subtree's root, and how many like it there are."""
    fen, count = start, 1.0
    while seeds_in_play(fen) > leaf_seeds:
        position = Position(fen)
        if fen.endswith(prover):
            move = engine.play(position, SEARCH).move or ""
        else:
            replies = engine.analyse(position, SEARCH, multipv=6)
            odds = [math.exp(reply.score / REPLY_SEEDS) for reply in replies]
            [chosen] = rng.choices(range(len(replies)), odds)
            move, count = replies[chosen].pv[0], count * sum(odds) / odds[chosen]
        fen = engine.fen(position.after(move))
    return fen, count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("tables")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--margin", type=int, required=True, help="South's expected margin")
    parser.add_argument("--leaf-seeds", type=int, default=54)
    parser.add_argument("--samples", type=int, default=100, help="for each proof")
    args = parser.parse_args()

    rng, row = random.Random(1), ",".join([str(args.seeds)] * 6)
    solve = [args.binary, "solve", "--outcome", "--json", "--threads=1", "--memory=1024"]
    # A handicap in the stores turns each proof into one of a plain win.
    for prover, lead in [("s", 1 - args.margin), ("n", -1 - args.margin)]:
        start = f"{row}/{row} {max(lead, 0)} {max(-lead, 0)} s"
        with Engine(args.binary) as engine:
            leaves = [
                sample(engine, start, prover, args.leaf_seeds, rng) for _ in range(args.samples)
            ]
        fens = "\n".join(fen for fen, _ in leaves)
        answers = subprocess.check_output([*solve, "--tables", args.tables], input=fens, text=True)
        solutions = [json.loads(line) for line in answers.splitlines()]
        seconds = [
            count * found["time_ms"] / 1000
            for (_, count), found in zip(leaves, solutions, strict=True)
        ]
        held = sum(
            (found["outcome"] == "win") == found["fen"].endswith(prover) for found in solutions
        )
        mean, error = statistics.mean(seconds), statistics.stdev(seconds) / len(seconds) ** 0.5
        print(f"{prover}: {mean:.0f} s ± {error:.0f}, held in {held} of {len(leaves)}")


if __name__ == "__main__":
    main()
