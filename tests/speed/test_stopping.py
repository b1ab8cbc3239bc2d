import signal
import subprocess
import sys

import pytest

SIMULATION = """
from bridge import content, simulation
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
