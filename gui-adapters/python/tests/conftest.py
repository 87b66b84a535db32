"""The tests run on the installed package, with its commands on PATH."""

import signal
import sys

import pytest

import sower

# Long enough for a loaded machine: only a hang reaches it.
PATIENCE = 120

SCRIPT = """
import sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word == "ugi":
        print("banner\\r\\nid name Script\\r\\nugiok", flush=True)
    elif word == "isready":
        print("readyok", flush=True)
    elif word == "quit":
        break
    elif word == "go":
        exec(sys.argv[1])
        sys.stdout.flush()
"""


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A shell's background job ignores SIGINT, and so would the tests and their children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=sower.VARIANTS)
def variant(request):
    return request.param


@pytest.fixture
def engine():
    with sower.Engine(timeout=PATIENCE) as running:
        yield running


@pytest.fixture
def scripted():
    """Starts a minimal engine that runs the given Python on `go`."""
    started = []

    def start(on_go):
        started.append(sower.Engine([sys.executable, "-c", SCRIPT, on_go], timeout=PATIENCE))
        return started[-1]

    yield start
    for running in started:
        running.close()
