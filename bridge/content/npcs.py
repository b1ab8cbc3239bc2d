"""The templates that a GM makes NPCs from."""

from functools import cache
from pathlib import Path

from bridge.content.reading import convert, read_toml
from bridge.model.sheets import Officer


@cache
def templates(rules: str) -> dict[str, Officer]:
    return {
        name: convert({"name": name, "determination": 0, **sheet, "ratings": sheet["ratings"][rules]}, Officer)
        for name, sheet in read_toml(Path(__file__).with_suffix(".toml")).items()
    }
