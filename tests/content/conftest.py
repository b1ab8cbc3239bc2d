import re
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    folder = tmp_path / "config"
    for shelf in ("scenarios", "vessels"):
        (folder / shelf).mkdir(parents=True)
    monkeypatch.setenv("BRIDGE_CONFIG", str(folder))
    return folder


@pytest.fixture
def example():
    """The scenario in the GM's manual."""
    manual = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")
    return re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
