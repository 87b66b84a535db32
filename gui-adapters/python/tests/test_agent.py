"""A Python function as an entry of a match."""

import json
import shlex
import subprocess
import sys

import pytest

import sower

SCRIPT = """
import sower

def choose(state):
    print("thinking")
    {}

sower.run_agent(choose, name="Mine")
"""


def play(folder, body, *flags):
    (folder / "agent.py").write_text(SCRIPT.format(body))
    agent = shlex.join([sys.executable, "agent.py"])
    command = ["sower", "match", "--engine", agent, "--engine", "sower --level 1", "--games", "2"]
    command += ["--movetime", "100000", "--out", "games", *flags]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return [json.loads(line) for line in (folder / "games").read_text().splitlines()]


@pytest.mark.parametrize(
    "rules",
    [
        "--pits 3 --pie-rule",
        "--no-captures --end-on-mover-empty --sweep-to-empty",
        "--variant kiothi --no-capture-limit 20",
        "--pits 4 --start random",
        *(f"--variant {variant}" for variant in sower.VARIANTS if variant != "kiothi"),
    ],
)
def test_a_function_plays_every_game(tmp_path, rules):
    body = "return max(state.legal_moves[::-1], key=lambda m: state.after(m).margin(state.turn))"
    opening = [] if "--start" in rules else ["--opening-moves", "0"]
    records = play(tmp_path, body, *opening, *rules.split())
    assert [record["termination"] for record in records] == ["normal", "normal"]
    assert records[0]["players"][0]["name"] == "Mine"


@pytest.mark.parametrize(
    ("body", "termination", "cause"),
    [
        ("return 1 / 0", "crash", "ZeroDivisionError"),
        ("pass", "illegal-move", "none"),
        ("return int(state.seconds) // 10", "illegal-move", "no pit 10"),
    ],
)
def test_a_fault_is_told_with_its_cause(tmp_path, body, termination, cause):
    for record in play(tmp_path, body):
        assert record["termination"] == termination
        assert cause in record["fault"]["reason"]
