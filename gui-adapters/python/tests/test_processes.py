"""The package in a notebook, in a pool of processes, and installed in an odd place."""

import os
import shutil
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import _sower_commands
import pytest

import sower

ENDLESS = """
import sower
engine = sower.Engine(options={"Pits": 12, "Seeds": 12}, timeout=120)
try:
    with engine.analysis(sower.Position()) as lines:
        next(lines)
        print("searching", flush=True)
        for line in lines:
            pass
except KeyboardInterrupt:
    print(engine.play(sower.Position(), sower.Limit(depth=1), root_moves="2").move)
"""

SOLVING = """
import sower, threading
engine = sower.Engine(options={"Pits": 12, "Seeds": 12}, timeout=120)
threading.Timer(0.5, lambda: print("searching", flush=True)).start()
engine.solve(sower.Position())
"""

FORKED = """
import gc, multiprocessing, os, sys, sower
engine = sower.Engine(options={"Pits": 2, "Seeds": 9}, timeout=120)
engine.configure({"Seeds": 1})
searcher = sower.Searcher(threads=2)
searcher.solve(sower.GameState(pits=4, seeds=3))

def work(_):
    return engine.fen(sower.Position()), searcher.solve(sower.GameState(pits=3, seeds=2)).value

with multiprocessing.get_context("fork").Pool(2) as pool:
    assert set(pool.map(work, range(4))) == {work(0)}
for leave in (engine.close, gc.collect, engine.ping):
    if os.fork() == 0:
        leave()
        del engine, leave
        gc.collect()
        sys.exit()
    assert os.wait()[1] == 0
print(work(0)[0])
"""


def python(code, *flags, **settings):
    return subprocess.check_output(
        [sys.executable, *flags, "-c", code], text=True, timeout=300, **settings
    )


def test_an_interrupt_of_the_process_group_leaves_the_engine_usable():
    command = [sys.executable, "-c", ENDLESS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as kernel:
        assert kernel.stdout.readline() == b"searching\n"
        os.killpg(kernel.pid, signal.SIGINT)
        assert kernel.stdout.read() == b"2\n"


@pytest.mark.parametrize("code", [ENDLESS, SOLVING], ids=["analysis", "solve"])
def test_an_engine_does_not_outlive_a_killed_python(code):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as kernel:
        assert kernel.stdout.readline() == b"searching\n"
        kernel.kill()
        # The engine holds stderr open for as long as it runs.
        kernel.communicate(timeout=300)


def test_a_forked_process_gets_an_engine_of_its_own():
    assert python(FORKED) == "1,1/1,1 0 0 s\n"


def test_the_packages_folders_are_all_that_it_needs(tmp_path):
    for package in (sower, _sower_commands):
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    code = """
import sower
print(sower.Engine().id["name"], sower.GameState().after(3).store)
try:
    sower.Batch(1)
except ImportError as error:
    print(error)
"""
    output = python(code, "-S", env={"PYTHONPATH": str(tmp_path), "PATH": ""})
    assert output == f"Sower {sower.__version__} 1\nNo module named 'numpy'\n"


def test_the_package_and_both_commands_have_one_version():
    assert sower.__version__ == metadata.version("sower-mancala")
    for name in ("sower", "sower-verify"):
        said = subprocess.check_output(
            [Path(sys.executable).with_name(name), "--version"], text=True
        )
        assert said == f"{name} {sower.__version__}\n"
