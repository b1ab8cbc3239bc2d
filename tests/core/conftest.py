from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bridge import content
from bridge.bus import Bus


@pytest.fixture
def make(tmp_path):
    """Makes a campaign, in a folder of its own, and runs orders in it."""

    def make(*lines, rules="2d20", name="voyage"):
        path = tmp_path / name / f"{name}.bridge"
        Bus.create(path, content.opening(rules, "core"))
        with Bus.open(path) as bus:
            port = bus.connect("gm")
            for line in lines:
                port.run(line)
        return path

    return make


@pytest.fixture
def open_folder():
    """One that any user can reach, as pytest's own are not."""
    with TemporaryDirectory() as name:
        yield Path(name)
