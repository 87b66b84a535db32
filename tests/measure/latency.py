"""Measures how promptly the engine answers, and what it uses. Linux only, as it reads /proc.

Usage: python3 tests/measure/latency.py target/release/sower
"""

import argparse
import os
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

KIOTHI_OPENING = "moves 8:1,1,3,12,15,20 10:1,2,10,10,11,19,20"
SEARCHES = {
    "Kalah(6,6)": (["--seeds", "6"], "go infinite"),
    "Kalah(6,6), two threads": (["--seeds", "6", "--threads", "2"], "go infinite"),
    "Kalah(6,6), solve": (["--seeds", "6"], "go solve"),
    "Avalanche(16,30)": (
        ["--variant", "avalanche", "--pits", "16", "--seeds", "30"],
        "go infinite",
    ),
    "Kiothi's setup": (["--variant", "kiothi"], "go infinite"),
    "Kiothi in play": (["--variant", "kiothi"], f"{KIOTHI_OPENING}\ngo infinite"),
}


class Engine:
    """A running engine."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.stdin, self.stdout = process.stdin, process.stdout
        self.proc = Path("/proc") / str(process.pid)

    def send(self, command: str) -> None:
        print(command, file=self.stdin, flush=True)

    def ask(self, command: str, closing: str) -> None:
        """Sends a command and waits for the line that starts with `closing`."""
        self.send(command)
        if not any(line.startswith(closing) for line in self.stdout):
            raise SystemExit(f"the engine ended before {closing}")

    def cpu_ms(self) -> float:
        user, system = (self.proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> float:
        return int((self.proc / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def started(binary: str, flags: list[str]) -> Iterator[Engine]:
    command, pipe = [binary, "--strict", *flags], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield Engine(process)
        finally:
            process.kill()


def report(what: str, seconds: list[float]) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{what}: median {median:.2f} ms, worst {worst:.2f} ms of {len(seconds)}")


def start_time(binary: str) -> float:
    began = time.perf_counter()
    with started(binary, []) as engine:
        engine.ask("ugi\nisready", "readyok")
        return time.perf_counter() - began


def stop_time(engine: Engine, search: str) -> float:
    engine.ask("uginewgame\nisready", "readyok")
    engine.send(search)
    time.sleep(random.uniform(0, 0.4))
    began = time.perf_counter()
    engine.ask("stop", "bestmove")
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of sower")
    parser.add_argument("--runs", type=int, default=20, help="samples for each figure")
    args = parser.parse_args()

    report("start to readyok", [start_time(args.binary) for _ in range(args.runs)])
    for name, (flags, search) in SEARCHES.items():
        with started(args.binary, flags) as engine:
            report(
                f"stop to bestmove, {name}", [stop_time(engine, search) for _ in range(args.runs)]
            )
    with started(args.binary, ["--threads", "2"]) as engine:
        engine.ask("go movetime 100", "bestmove")
        before = engine.cpu_ms()
        time.sleep(3)
        print(f"CPU in 3 idle seconds: {engine.cpu_ms() - before:.0f} ms")
    for flags in (["--seeds", "6"], ["--variant", "kiothi"]):
        for mib in (1, 64, 256):
            with started(args.binary, [*flags, "--hash", str(mib)]) as engine:
                engine.ask("go movetime 3000", "bestmove")
                print(f"peak memory, {' '.join(flags)}, Hash {mib}: {engine.peak_mib():.1f} MiB")


if __name__ == "__main__":
    main()
