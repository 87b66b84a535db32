"""Measures how often answers are proven, and holds the level perfect to its word.

Usage: python3 tests/measure/proofs.py SOWER analyze --count 200 [--judge OTHER]
       python3 tests/measure/proofs.py SOWER games --count 1000
       python3 tests/measure/proofs.py SOWER games --count 100 --seeds 6 --movetime 3000

It exits with 1 if a proven value was wrong or was lowered.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time

OPPONENTS = ["random", "foolish", "novice", "capable", "clever", "wise"]


class Engine:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            [*command, "--strict"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, moves: list[str], command: str, closing: str) -> list[list[str]]:
        """The words of each reply, up to the one that begins with `closing`."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"position startpos moves {' '.join(moves)}\n{command}\n")
        self.process.stdin.flush()
        replies = [self.process.stdout.readline().split()]
        while replies[-1][0] != closing:
            replies.append(self.process.stdout.readline().split())
        return replies

    def query(self, moves: list[str], question: str) -> list[str]:
        return self.ask(moves, f"query {question}", "response")[-1][1:]

    def close(self) -> None:
        self.process.communicate()


def random_position(rules: Engine, rng: random.Random) -> str:
    """An unfinished game of 0 to 30 random moves."""
    length = rng.randint(0, 30)
    moves: list[str] = []
    while (legal := rules.query(moves, "moves")) == ["none"] or len(moves) < length:
        moves = [] if legal == ["none"] else [*moves, rng.choice(legal)]
    return " ".join(rules.query(moves, "fen"))


def analyze(args: argparse.Namespace, rng: random.Random) -> int:
    rules = Engine([args.sower])
    seconds, proven, wrong = [], 0, 0
    for _ in range(args.count):
        fen, started = random_position(rules, rng), time.monotonic()
        moves = json.loads(subprocess.check_output([args.sower, "analyze", "--json", fen]))["moves"]
        seconds.append(time.monotonic() - started)
        proven += all(move["proven"] for move in moves)
        solve = [args.judge or args.sower, "solve", "--all-moves", "--threads", "1", fen]
        text = subprocess.check_output(solve, text=True, stderr=subprocess.DEVNULL)
        exact = dict(pair.split("=") for pair in text.split("moves ")[-1].split())
        if any(move["proven"] and move["score"] != int(exact[move["move"]]) for move in moves):
            wrong += 1
            print(f"wrong in {fen}")
    rules.close()
    print(f"every move proven in {proven} of {args.count} positions, and {wrong} wrong")
    print(f"seconds: median {statistics.median(seconds):.2f}, worst {max(seconds):.2f}")
    return wrong


def games(args: argparse.Namespace, rng: random.Random) -> int:
    """Perfect takes each side in turn where it can prove both, and otherwise South."""
    rules = ["--variant", args.variant] if args.variant else ["--seeds", str(args.seeds)]
    sower = [args.sower, *rules]
    go = f"go movetime {args.movetime}" if args.movetime else "go"
    player, other = Engine([*sower, "--level", "perfect"]), Engine(sower)
    seconds, margins, unproven, lowered = [], [], 0, 0
    for game in range(args.count):
        is_south = args.seeds > 4 or game % 2 == 0
        opponent = OPPONENTS[game // 2 % len(OPPONENTS)]
        player.ask([], "uginewgame\nisready", "readyok")
        moves: list[str] = []
        floor = -12 * args.seeds
        while (legal := other.query(moves, "moves")) != ["none"]:
            if (other.query(moves, "p1turn") == ["true"]) == is_south:
                started = time.monotonic()
                *lines, closing = player.ask(moves, go, "bestmove")
                seconds.append(time.monotonic() - started)
                info = next(line for line in reversed(lines) if "cp" in line)
                score, kind = info[info.index("cp") + 1 : info.index("cp") + 3]
                if kind not in ("proven", "lowerbound"):
                    unproven += 1
                    print(f"no proof after {' '.join(moves)}")
                # A lower bound may be less than an earlier one, but an exact value may not.
                lowered += kind == "proven" and int(score) < 100 * floor
                floor = int(score) // 100 if kind == "proven" or not moves else floor
                moves.append(closing[1])
            elif opponent == "random" or rng.random() < args.stray:
                moves.append(rng.choice(legal))
            else:
                asked = f"setoption name Level value {opponent}\ngo nodes 20000"
                moves.append(other.ask(moves, asked, "bestmove")[-1][1])
        south, north = map(int, other.query(moves, "fen")[1:3])
        margins.append(south - north if is_south else north - south)
        lowered += margins[-1] < floor
    player.close()
    other.close()
    print(f"{args.count} games: {sum(it > 0 for it in margins)} won, least margin {min(margins)}")
    print(f"{len(seconds)} moves: {unproven} with no proof, {lowered} lowered the value")
    print(f"seconds a move: mean {statistics.mean(seconds):.3f}, worst {max(seconds):.2f}")
    return lowered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sower")
    parser.add_argument("measure", choices=["analyze", "games"])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--judge", help="another build, to solve the analysed positions")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--variant", help="another game for perfect to play, at its usual size")
    parser.add_argument("--movetime", type=int)
    parser.add_argument("--stray", type=float, default=0.05, help="a level's share of random moves")
    args = parser.parse_args()
    faults = {"analyze": analyze, "games": games}[args.measure](args, random.Random(args.seed))
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
