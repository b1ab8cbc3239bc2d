"""The templates that a GM makes NPCs from."""

from functools import cache
from pathlib import Path

from bridge.content.files import under
from bridge.content.reading import read_toml
from bridge.content.schema import convert
from bridge.model.sheets import Officer

# Only the notable have any.
_GAUGES = {"determination": 0}


@cache
def templates(rules: str) -> dict[str, Officer]:
    sheets = read_toml(Path(__file__).with_suffix(".toml"))
    return {
        name: convert({"name": name, "gauges": _GAUGES, **sheet, "ratings": under(sheet["ratings"], rules)}, Officer)
        for name, sheet in sheets.items()
    }
