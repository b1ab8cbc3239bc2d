import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SIMULATION = """
from bridge import content
from bridge.pilots import simulation
from bridge.model.state import State
from bridge.resolver import decide

start = decide(State(), content.opening("2d20", "seed"), "gm").state
engage = content.engagement("first-contact", "2d20")
simulation.simulate(start, engage, 5000, progress=lambda done: done == 1 and print(flush=True), cores=2)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_simulation_that_is_terminated_takes_its_workers_with_it_quietly():
    with subprocess.Popen([sys.executable, "-c", SIMULATION], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.terminate()
        # The pipes close only once every worker has gone.
        assert parent.communicate(timeout=60) == (b"", b"")
    assert parent.returncode == 128 + signal.SIGTERM


def run_bridge(*arguments, stdout):
    return subprocess.run(
        [sys.executable, "-m", "bridge", *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_output_with_no_room_is_one_sentence(shell):
    shell.out("new", "c")
    with Path("/dev/full").open("w") as full:
        done = run_bridge("export", "c", stdout=full)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert done.stderr.startswith("The output cannot be used")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = run_bridge("scenarios", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")
