"""Repeats the figures of docs/performance.md that need no other program, and prints its tables.

Usage: python3 tests/measure/suite.py target/release/sower [SECTION...]

It takes about six minutes on two quiet cores, with 10 GiB free. Linux only, as it reads /proc.
`sower-verify` must be beside `sower`. The two sections on Kalah(6,6) run only when they are named,
and need 20 GiB.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

KIOTHI_SETUPS = "8:1,1,3,12,15,20 10:1,2,10,10,11,19,20"
# The flags of each game, and the position that its searches start from.
GAMES = {
    "Kalah(6,6)": ("--seeds 6", "startpos"),
    "Kalah(12,12)": ("--pits 12 --seeds 12", "startpos"),
    "Avalanche(6,6)": ("--variant avalanche --seeds 6", "startpos"),
    "Kiothi": ("--variant kiothi", f"startpos moves {KIOTHI_SETUPS}"),
    "Oware": ("--variant oware", "startpos"),
}
STOPPED_SEARCHES = [
    ("--seeds 6", "go infinite"),
    ("--seeds 6 --threads 2", "go infinite"),
    ("--seeds 6", "go solve"),
    ("--variant avalanche --pits 16 --seeds 30", "go infinite"),
    ("--variant kiothi", "go infinite"),
    ("--variant kiothi", f"moves {KIOTHI_SETUPS}\ngo infinite"),
]

# A table's rows, with its heading first.
Rows = Iterator[list[str]]


class Finished(NamedTuple):
    output: str
    seconds: float
    peak_mib: float


class Engine:
    """A running engine."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.stdin, self.stdout = process.stdin, process.stdout
        self.proc = Path("/proc") / str(process.pid)
        self.send("setoption name OwnBook value false")

    def send(self, command: str) -> None:
        print(command, file=self.stdin, flush=True)

    def ask(self, command: str, closing: str) -> str:
        """Sends a command, and gives the replies up to the line that starts with `closing`."""
        self.send(command)
        replies = ""
        for line in self.stdout:
            replies += line
            if line.startswith(closing):
                return replies
        raise SystemExit(f"the engine ended before {closing}:\n{replies}")

    def search(self, position: str, limit: str) -> str:
        """The replies to a search with an empty hash."""
        self.ask(f"uginewgame\nposition {position}\nisready", "readyok")
        return self.ask(f"go {limit}", "bestmove")

    def cpu_ms(self) -> float:
        user, system = (self.proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> float:
        return int((self.proc / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


@dataclass
class Build:
    """The programs under measurement."""

    sower: Path
    is_trial: bool

    def size(self, full: int, trial: int) -> int:
        return trial if self.is_trial else full

    def run(self, arguments: str, program: Path | None = None) -> Finished:
        command = [str(program or self.sower), *shlex.split(arguments)]
        with tempfile.TemporaryFile("w+") as errors:
            began = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process:
                assert process.stdout
                output = process.stdout.read().decode()
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                errors.seek(0)
                raise SystemExit(f"{shlex.join(command)} failed:\n{errors.read()}")
        return Finished(output, time.perf_counter() - began, usage.ru_maxrss / 1024)

    @contextmanager
    def engine(self, flags: str = "") -> Iterator[Engine]:
        command, pipe = [str(self.sower), "--strict", *flags.split()], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            try:
                yield Engine(process)
            finally:
                process.kill()


def duration(seconds: float) -> str:
    return f"{seconds:,.{2 if seconds < 2 else 1 if seconds < 100 else 0}f} s"


def memory(mib: float) -> str:
    return f"{mib:.0f} MiB" if mib < 1024 else f"{mib / 1024:.1f} GiB"


def last_number(field: str, replies: str) -> int:
    return int(re.findall(rf" {field} (-?\d+)", replies)[-1])


def solve(build: Build, flags: str, runs: int = 1) -> list[str]:
    """The time, the nodes and the memory of the run that took the median time."""
    solves = [build.run(f"solve --json {flags} startpos") for _ in range(runs)]
    middle = sorted(solves, key=lambda run: run.seconds)[runs // 2]
    nodes = json.loads(middle.output)["nodes"]
    return [duration(middle.seconds), f"{nodes / 1e6:.1f}", memory(middle.peak_mib)]


def solving(build: Build) -> Rows:
    yield ["start", "one thread", "million nodes", "memory", "two threads"]
    starts = [("Kalah", 6, 4), ("Kalah", 6, 5), ("Kalah", 7, 4), ("Avalanche", 6, 4)]
    for game, pits, seeds in starts:
        flags = f"--variant {game.lower()} --pits {pits} --seeds {build.size(seeds, 2)}"
        runs = 5 if (pits, seeds) == (6, 4) else 1
        one, two = (solve(build, f"{flags} --threads {threads}", runs) for threads in (1, 2))
        yield [f"{game}({pits},{seeds})", *one, two[0]]


def kalah_6_6(build: Build) -> Rows:
    yield ["start", "two threads", "million nodes", "memory"]
    yield ["Kalah(6,6)", *solve(build, f"--seeds {build.size(6, 2)} --threads 2 --memory 16000")]


def certify(build: Build, seeds: int, flags: str) -> Rows:
    yield ["start", "solving and writing", "memory", "`sower-verify`", "memory", "million moves"]
    file = f"kalah-6-{seeds}.sowct"
    flags += f" --threads 2 --seeds {build.size(seeds, 2)} --certificate {file}"
    steps = [build.run(f"solve {flags} startpos")]
    steps.append(build.run(file, build.sower.with_name("sower-verify")))
    moves = int(re.findall(r"(\d+) moves", steps[1].output)[0])
    costs = [cost for step in steps for cost in (duration(step.seconds), memory(step.peak_mib))]
    yield [f"Kalah(6,{seeds})", *costs, f"{moves / 1e6:.1f}"]
    print(f"\nThe file has {os.path.getsize(file):,} bytes, for docs/starts.csv.")


def tables(build: Build) -> Rows:
    yield ["game", "seeds", "one thread", "two threads"]
    for game, seeds in [("Kalah", 18), ("Kalah", 24), ("Avalanche", 18), ("Kiothi", 6)]:
        row = [game, str(seeds)]
        for threads in (1, 2):
            flags = f"--variant {game.lower()} --max-seeds {build.size(seeds, 2)}"
            row.append(duration(build.run(f"tables build {flags} --threads {threads} t").seconds))
            os.remove("t")
        yield row


def search(build: Build) -> Rows:
    yield ["game", "one thread", "two threads"]
    limit = f"nodes {build.size(2_000_000, 20_000)}"
    for game, (flags, position) in GAMES.items():
        row = [game]
        for threads in (1, 2):
            with build.engine(f"{flags} --threads {threads}") as engine:
                # The first search builds the small endgame table.
                engine.search(position, "depth 1")
                speeds = [last_number("nps", engine.search(position, limit)) for _ in range(3)]
            row.append(f"{median(speeds) / 1e6:.2f}")
        yield row


def perft(build: Build) -> Rows:
    yield ["game", "depth", "million leaves a second", "times the plain rules' speed"]
    for line in build.run("bench --perft").output.splitlines():
        game, _, depth, leaves, _, seconds, *_, ratio = line.split()
        yield [game.capitalize(), depth, f"{int(leaves) / float(seconds) / 1e6:.0f}", ratio]


def two_threads(build: Build) -> Rows:
    yield ["games", "score", "Elo"]
    games, rules = build.size(200, 2), "--pits 8 --seeds 8"
    openings = build.run(f"openings {rules} --count {games // 2} --nodes 20000").output
    Path("openings.txt").write_text(openings)
    engine = f"--engine {shlex.quote(shlex.quote(str(build.sower)))}"
    engines = f"--option Hash=16 {engine} --name two --option Threads=2 {engine} --name one"
    schedule = f"--openings openings.txt --games {games} --movetime 10"
    report = json.loads(build.run(f"match --json {rules} {engines} {schedule}").output)
    [pairing] = report["pairings"]
    elo, low, high = (
        "unbounded" if value is None else f"{value:+.0f}"
        for value in map(pairing["estimate"].get, ("elo", "elo_low", "elo_high"))
    )
    yield [str(games), f"{pairing['score']:.1%}", f"{elo} ({low} to {high})"]


def perfect_play(build: Build) -> Rows:
    yield ["measure", "result"]
    count, most_seeds = build.size(20_000, 200), build.size(40, 26)
    data = build.run(f"data --solve --positions {count} --min-seeds 24 --max-seeds {most_seeds}")
    rows = [row for row in map(json.loads, data.output.splitlines()) if row["proven"]]
    speed = round(60 * len(rows) / data.seconds, -2)
    yield ["exact labels", f"{speed:,.0f} positions a minute, in {memory(data.peak_mib)}"]

    # Positions of one game are alike, so each game gives only its first that has a wrong move.
    by_game = {
        row["game"]: row
        for row in sorted(rows, key=lambda row: -row["ply"])
        if any(row[f"value_{pit}"] not in (None, row["value"]) for pit in range(1, 7))
    }
    tests, found = list(by_game.values())[: build.size(500, 5)], 0
    with build.engine() as engine:
        engine.search("startpos", "depth 1")
        for row in tests:
            move = engine.search(f"fen {row['fen']}", "movetime 20").split("bestmove")[1].split()[0]
            found += row[f"value_{move}"] == row["value"]
    yield ["a best move in 20 ms", f"{found} of {len(tests)} positions"]


def kiothi_setup(build: Build) -> Rows:
    yield ["search", "1 s", "4 s", "12 s"]
    with build.engine("--variant kiothi") as engine:
        limits = [f"movetime {seconds * build.size(1000, 20)}" for seconds in (1, 4, 12)]
        scores = [last_number("cp", engine.search("startpos", limit)) for limit in limits]
    yield ["South's lead in seeds", *(f"{score / 100:+.2f}" for score in scores)]


def latency(build: Build) -> Rows:
    def spread(seconds: list[float]) -> str:
        return f"median {1000 * median(seconds):.1f} ms, at worst {1000 * max(seconds):.1f}"

    yield ["measure", "result"]
    runs, rng = build.size(20, 1), random.Random(1)
    starts, stops, beyond_hash = [], [], []
    for _ in range(runs):
        began = time.perf_counter()
        with build.engine() as engine:
            engine.ask("ugi\nisready", "readyok")
            starts.append(time.perf_counter() - began)
    yield ["start to `readyok`", spread(starts)]

    for flags, go in STOPPED_SEARCHES:
        with build.engine(flags) as engine:
            for _ in range(runs):
                engine.ask("uginewgame\nisready", "readyok")
                engine.send(go)
                time.sleep(rng.uniform(0, 0.3))
                began = time.perf_counter()
                engine.ask("stop", "bestmove")
                stops.append(time.perf_counter() - began)
    yield ["`stop` to `bestmove`", spread(stops)]

    with build.engine("--threads 2") as engine:
        engine.search("startpos", "movetime 100")
        before = engine.cpu_ms()
        time.sleep(3)
        yield ["CPU in 3 idle seconds", f"{engine.cpu_ms() - before:.0f} ms"]

    for flags, position in GAMES.values():
        with build.engine(f"{flags} --hash 1") as engine:
            engine.search(position, f"movetime {build.size(2000, 50)}")
            beyond_hash.append(engine.peak_mib() - 1)
    yield ["memory beyond `Hash`", f"at most {memory(max(beyond_hash))}"]


USUAL: dict[str, Callable[[Build], Rows]] = {
    "solving": solving,
    "certificate": lambda build: certify(build, 4, ""),
    "tables": tables,
    "two-threads": two_threads,
    "perfect-play": perfect_play,
    "kiothi-setup": kiothi_setup,
    "search": search,
    "perft": perft,
    "latency": latency,
}
SECTIONS = USUAL | {
    "kalah-6-6": kalah_6_6,
    "certificate-6-6": lambda build: certify(build, 6, "--memory 16000"),
}


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sower", type=Path, help="a release build")
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--trial", action="store_true", help="tiny sizes, to test this script")
    args = parser.parse_intermixed_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    build = Build(args.sower.resolve(), args.trial)
    for name in args.sections or USUAL:
        print(f"\n## {name}{' (a trial: the figures mean nothing)' * args.trial}\n")
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            rows = SECTIONS[name](build)
            heading = next(rows)
            print_row(heading)
            print_row("---" for _ in heading)
            for row in rows:
                print_row(row)


if __name__ == "__main__":
    main()
