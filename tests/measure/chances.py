"""Fits the chances of UCI_ShowWDL to games of one variant, or checks them against other games.

Usage: python3 tests/measure/chances.py fit|check target/release/sower games.jsonl...

The games are Sower's against itself, from `sower match --nodes N`. `fit` prints a row for
src/search/games.rs, and needs NumPy and SciPy. `check` prints how many of the positions that
were given each chance were won.
"""

import argparse
import json
import math
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path


def setup(game: dict) -> str:
    options = (
        f"setoption name {name.replace('_', '')} value {str(value).lower()}\n"
        for name, value in game["rules"].items()
    )
    return "uginewgame\n" + "".join(options) + f"position fen {game['fen']}\n"


def nodes(game: dict) -> int:
    return int(game["players"][0]["limits"].removeprefix("nodes="))


def lead(game: dict, fen: str) -> int:
    """The final margin of the side to move."""
    south, north = game["stores"]
    return south - north if fen.split()[3] == "s" else north - south


def searches(sower: str, game: dict) -> Iterator[tuple[str, int, list[int]]]:
    """Searches a game again, for the FEN, score and chances of each position that is still open."""
    ask = f"query fen\ngo nodes {nodes(game)}\n"
    script = setup(game) + "".join(f"{ask}moves {move}\n" for move in game["moves"])
    command = [sower, "--strict", "--hash=2", "--option=UCI_ShowWDL=true", "--option=OwnBook=false"]
    for reply in subprocess.check_output(command, input=script, text=True).splitlines():
        if reply.startswith("response "):
            fen = reply.removeprefix("response ")
        elif found := re.search(r" cp (-?\d+) .*wdl (\d+) (\d+) (\d+)", reply):
            score, *chances = map(int, found.groups())
        elif reply.startswith("bestmove") and 1000 not in chances:
            yield fen, score, chances


def samples(sower: str, game: dict) -> Iterator[list[float]]:
    for fen, score, _ in searches(sower, game):
        pits = [int(seeds) for seeds in re.findall(r"\d+", fen.split()[0])]
        margin = lead(game, fen)
        terms = [math.log(term) for term in (sum(pits), len(pits) / 2, nodes(game))]
        yield [score / 100, margin, 1 - margin % 2, 1, *terms]


def fit(sower: str, games: list[dict]) -> None:
    import numpy
    from scipy.optimize import minimize
    from scipy.special import expit

    table = numpy.array([row for game in games for row in samples(sower, game)])
    (score, margin, half_draw), terms = table[:, :3].T, table[:, 3:]
    # A term that never varies is left to the constant.
    terms[:, 1:] *= terms[:, 1:].std(axis=0) > 1e-9

    def loss(powers: numpy.ndarray) -> float:
        scale = numpy.exp(terms @ powers)
        win, lose = (expit((sign * score - half_draw) / scale) for sign in (1, -1))
        chance = numpy.select([margin > 0, margin < 0], [win, lose], 1 - win - lose)
        return -numpy.log(numpy.maximum(chance, 1e-4)).mean()

    powers = minimize(loss, [0.0, 0.2, 0.0, 0.0], method="BFGS").x
    print(f"{[round(float(power), 3) for power in powers]} from {len(table)} positions")


def check(sower: str, games: list[dict]) -> None:
    bins = {tenths: [] for tenths in (1, 3, 5, 7, 9)}
    for number, game in enumerate(games):
        for fen, _, (win, _, _) in searches(sower, game):
            if round(win / 100) in bins:
                bins[round(win / 100)].append((number, lead(game, fen) > 0))
    for tenths, found in bins.items():
        won = sum(is_won for _, is_won in found) / max(len(found), 1)
        among = len({number for number, _ in found})
        print(
            f"given {10 * tenths} ± 5%: {won:.1%} won, of {len(found)} positions in {among} games"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["fit", "check"])
    parser.add_argument("sower")
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()
    games = [json.loads(line) for file in args.files for line in file.read_text().splitlines()]
    if args.action == "fit":
        fit(args.sower, games)
    else:
        check(args.sower, games)


if __name__ == "__main__":
    main()
