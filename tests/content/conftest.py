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
def manual():
    return (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")


@pytest.fixture
def examples(manual):
    return re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)


@pytest.fixture
def example(examples):
    """The scenario in the GM's manual."""
    return examples[0]
