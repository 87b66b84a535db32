"""Solves one start after another, and prints their rows for docs/starts.csv.

Usage: python3 tests/measure/starts.py target/release/sower kalah+empty-capture

`sower-verify` must be beside `sower`. Outside sources are for you to add to `checked_by`.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

MOST_PITS, MOST_SEEDS = 10, 8
# A further seed in each pit makes a solve at least this many times as long.
GROWTH = 5


def first_turn(sower: Path, flags: list[str], line: list[str]) -> str:
    """The moves of `line` that South makes before North's first."""
    asks = [
        f"position startpos moves {' '.join(line[:count])}\nquery p1turn\n"
        for count in range(1, len(line))
    ]
    replies = subprocess.check_output([sower, *flags], input="".join(asks), text=True)
    again = [*(reply == "response true" for reply in replies.splitlines()), False]
    return " ".join(line[: again.index(False) + 1])


def certificate_bytes(sower: Path, flags: list[str], margin: int) -> int:
    """The size, to three figures, of a certificate of `margin` that the checker has accepted."""
    with tempfile.TemporaryDirectory() as scratch:
        proof = Path(scratch, "proof.sowct")
        solve = [str(sower), "solve", "--threads=1", *flags, f"--certificate={proof}", "startpos"]
        subprocess.run(solve, capture_output=True, check=True)
        verdict = subprocess.check_output([sower.with_name("sower-verify"), proof], text=True)
        if ["margin", str(margin)] not in [line.split() for line in verdict.splitlines()]:
            raise SystemExit(f"the certificate of {flags} is not of {margin}:\n{verdict}")
        return int(float(f"{proof.stat().st_size:.3g}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sower", type=Path)
    parser.add_argument("rules", help="the variant, and +FLAG for each rule flag")
    parser.add_argument("--seconds", type=float, default=30, help="for each solve")
    parser.add_argument("--certify", type=float, default=2, help="solves of up to so many seconds")
    args = parser.parse_args()
    rule_flags = [f"--{flag}" for flag in f"variant={args.rules}".split("+")]
    solve = [args.sower, "solve", "--json", "--threads=1", f"--movetime={args.seconds * 1000:.0f}"]
    for pits in range(1, MOST_PITS + 1):
        for seeds in range(1, MOST_SEEDS + 1):
            flags = [*rule_flags, f"--pits={pits}", f"--seeds={seeds}"]
            finished = subprocess.run([*solve, *flags, "startpos"], capture_output=True, text=True)
            if not finished.stdout:
                raise SystemExit(finished.stderr)
            found = json.loads(finished.stdout)
            if "margin" not in found:
                break
            margin, seconds = found["margin"], found["time_ms"] / 1000
            turn, check = first_turn(args.sower, flags, found["line"]), ","
            if seconds <= args.certify:
                check = f"certificate,{certificate_bytes(args.sower, flags, margin)}"
            print(f"{args.rules},{pits},{seeds},{margin},{turn},{check}", flush=True)
            if seconds * GROWTH > args.seconds:
                break


if __name__ == "__main__":
    main()
