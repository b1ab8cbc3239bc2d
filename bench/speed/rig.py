"""What every part shares: a scratch folder, the environment of a user's shell, and the campaigns."""

import compileall
import os
import platform
import resource
import shutil
import subprocess
import sys
from functools import cached_property
from itertools import count
from pathlib import Path

import bridge
from bench.speed import campaigns, peers

BRIDGE = Path(sys.executable).with_name("bridge-console")
FLOOR = (sys.executable, peers.FOLDER / "floor.py")
FLOOR_SHOWS = "Type here"
SIZES = ("new", "large")


class Rig:
    def __init__(self, scratch: Path, rules: str, every_order: bool = False) -> None:
        self.scratch, self.rules, self.every_order = scratch, rules, every_order
        self._numbers = count()
        self._made: dict[tuple[str, bool], Path] = {}
        for name in [name for name in os.environ if name.startswith(("PYTHON", "TEXTUAL", "XDG_", "NO_COLOR", "TMUX"))]:
            del os.environ[name]
        os.environ.update(TERM="xterm-256color", COLORTERM="truecolor", LANG="C.UTF-8")
        os.environ.update(BRIDGE_SAVES=str(scratch / "saves"), BRIDGE_CONFIG=str(scratch / "config"))
        os.environ.update({f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "CACHE", "DATA", "STATE")})
        # An installer compiles what it installs, as it has for the peers.
        compileall.compile_dir(Path(bridge.__file__).parent, quiet=1)
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    @cached_property
    def peers(self) -> Path:
        """The folder of their programs."""
        return peers.install()

    def path(self, suffix: str = ".bridge") -> Path:
        return self.scratch / f"{self.rules}-{next(self._numbers)}{suffix}"

    def copy(self, campaign: Path) -> Path:
        copy = Path(shutil.copy(campaign, self.path()))
        # Otherwise the first order's commit would pay for writing the whole copy.
        with copy.open("rb") as file:
            os.fsync(file)
        return copy

    def campaign(self, size: str, *, fighting: bool = True) -> Path:
        """A fresh copy. "long" has the events, and "large" has the officers and the ships as well."""
        if (size, fighting) not in self._made:
            self._made[size, fighting] = self._make(size, fighting)
        return self.copy(self._made[size, fighting])

    def _make(self, size: str, fighting: bool) -> Path:
        if fighting:
            campaigns.give(path := self.campaign(size, fighting=False), [f"engage {campaigns.SCENARIO}"])
            if size == "large":
                campaigns.reinforce(path)
        elif size == "large":
            campaigns.recruit(path := self.campaign("long", fighting=False))
        else:
            campaigns.make(path := self.path(), self.rules, campaigns.EVENTS * (size == "long"))
        return path

    def conditions(self) -> str:
        described = subprocess.run(["lscpu"], capture_output=True, text=True, check=True).stdout.splitlines()
        model = next((line.partition(":")[2].strip() for line in described if line.startswith("Model name")), "")
        machine = f"{os.cpu_count()} cores ({model}, {platform.machine()}), Linux, Python {platform.python_version()}"
        rest = f"Whatever names no rule set was played under `{self.rules}`."
        return f"Measured on {machine}, beside {peers.versions(self.peers)}. {rest}"
