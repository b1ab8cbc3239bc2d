"""The programs that ours is measured beside. They are installed apart from it, and run the scripts in this folder."""

import subprocess
import venv
from importlib.metadata import distributions, version
from pathlib import Path

FOLDER = Path(__file__).parent
_HOME = FOLDER.parents[2] / ".peers"
_BOUNDS = {"harlequin": ">=2.17,<3", "icepool": ">=2.1,<3"}


def install() -> Path:
    wanted, stamp = [name + bounds for name, bounds in _BOUNDS.items()], _HOME / "installed"
    if not stamp.exists() or stamp.read_text().split() != wanted:
        venv.create(_HOME, with_pip=True, symlinks=True)
        subprocess.run([_HOME / "bin/pip", "install", "--quiet", "--disable-pip-version-check", *wanted], check=True)
        stamp.write_text("\n".join(wanted))
    return _HOME / "bin"


def versions(programs: Path) -> str:
    folders = [str(folder) for folder in programs.parent.glob("lib/*/site-packages")]
    found = {each.name: each.version for each in distributions(path=folders)}
    tmux = subprocess.run(["tmux", "-V"], capture_output=True, text=True, check=True).stdout.strip()
    return ", ".join([f"Textual {version('textual')}", *(f"{name} {found[name]}" for name in _BOUNDS)]) + f" and {tmux}"
