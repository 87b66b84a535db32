"""Measures how often the engine throws away the outcome of an ending, by the seeds in play.

Usage: python3 tests/measure/endings.py target/release/sower games.jsonl --nodes 20000

The games are from `sower match`. Each gives at most one position to each band of seeds. A position
counts if the solver finds the outcome of its every move, and those are not all the same.
"""

import argparse
import json
import random
import re
import subprocess
from pathlib import Path

from chances import setup

OUTCOMES = ["loss", "draw", "win"]


def replies(command: list[str], script: str, word: str) -> list[str]:
    """What follows `word` in each reply that begins with it."""
    lines = subprocess.check_output([*command, "--strict"], input=script, text=True).splitlines()
    return [line.removeprefix(f"{word} ") for line in lines if line.startswith(f"{word} ")]


def positions(sower: str, game: dict) -> list[str]:
    script = setup(game) + "".join(f"query fen\nmoves {move}\n" for move in game["moves"])
    return replies([sower], script, "response")


def seeds_in_play(fen: str) -> int:
    return sum(map(int, re.findall(r"\d+", fen.split()[0])))


def outcomes(sower: str, flags: list[str], fens: list[str]) -> dict[str, dict[str, int]]:
    """The outcome of each move, in the positions that were solved."""
    command = [sower, "solve", "--json", "--all-moves", "--outcome", "--threads=1", *flags]
    # The exit code tells only that some were left unsolved.
    solved = subprocess.run(command, input="\n".join(fens), capture_output=True, text=True)
    answers = [json.loads(line) for line in solved.stdout.splitlines()]
    if len(answers) != len(fens):
        raise SystemExit(solved.stderr)
    return {
        answer["fen"]: {move["move"]: OUTCOMES.index(move["outcome"]) for move in answer["moves"]}
        for answer in answers
        if all("outcome" in move for move in answer["moves"])
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sower")
    parser.add_argument("games", type=Path)
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    parser.add_argument("--solver-nodes", type=int, default=3_000_000, help="for each position")
    parser.add_argument("--bands", type=int, nargs="+", default=[8, 12, 16, 20], help="their ends")
    args = parser.parse_args()
    games = [json.loads(line) for line in args.games.read_text().splitlines()]
    variant, rng = f"--variant={games[0]['rules']['variant']}", random.Random(1)
    played = [positions(args.sower, game) for game in games]
    for fewer, most in zip([0, *args.bands], args.bands, strict=False):
        in_band = ([fen for fen in fens if fewer < seeds_in_play(fen) <= most] for fens in played)
        fens = [rng.choice(fens) for fens in in_band if fens]
        solved = outcomes(args.sower, [variant, f"--nodes={args.solver_nodes}"], fens)
        critical = {fen: moves for fen, moves in solved.items() if len(set(moves.values())) > 1}
        script = "".join(
            f"uginewgame\nposition fen {fen}\ngo nodes {args.nodes}\n" for fen in critical
        )
        chosen = replies([args.sower, variant, "--hash=4"], script, "bestmove")
        errors = sum(
            moves[reply.split()[0]] < max(moves.values())
            for moves, reply in zip(critical.values(), chosen, strict=True)
        )
        print(
            f"{fewer + 1} to {most} seeds: {len(fens)} positions, {len(solved)} solved,",
            f"{len(critical)} with a move that loses the outcome, {errors} such moves played",
            flush=True,
        )


if __name__ == "__main__":
    main()
