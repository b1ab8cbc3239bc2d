"""What a story file holds, and how several make one story."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from bridge.content.files import under
from bridge.content.schema import convert
from bridge.model import limits
from bridge.model.base import Data
from bridge.model.talents import Talent
from bridge.model.voyage import Chapter, Incident, Lead, Passage, Voice
from bridge.system.reading import read_toml

# A new campaign needs only the arc, which has every chapter and mission.
ARC = "arc"
# A fight needs only what the officers say.
VOICES = "voices"
STOCK_FILES = (ARC, "events", "away", "underway", "ashore", "landings", "crew", "returns", "epilogues", "scars")
_LIMITED = Meta(max_length=limits.STORY_ENTRIES)


class StoryFile(Data, frozen=True):
    incidents: Annotated[tuple[Incident, ...], _LIMITED] = ()
    leads: Annotated[tuple[Lead, ...], _LIMITED] = ()
    passages: Annotated[tuple[Passage, ...], _LIMITED] = ()
    chapters: Annotated[tuple[Chapter, ...], _LIMITED] = ()
    endings: dict[str, str] = {}
    voices: Annotated[tuple[Voice, ...], _LIMITED] = ()
    scars: tuple[Talent, ...] = ()


def stock_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


@cache
def _stock_data(name: str) -> dict[str, Any]:
    return read_toml(stock_path(name))


def stock(name: str, rules: str) -> StoryFile:
    return parse(_stock_data(name), rules)


def parse(data: dict[str, Any], rules: str) -> StoryFile:
    return convert(_with_gifts(data, rules), StoryFile)


def _with_gifts(value: Any, rules: str, key: str = "") -> Any:
    """A `module` is a minor custom upgrade, which takes no space. Its bonuses come in a table for each rule set."""
    if isinstance(value, list):
        return [_with_gifts(item, rules) for item in value]
    if not isinstance(value, dict):
        return value
    if key == "module":
        bonuses = convert(value.get("bonuses", {}), dict[str, dict[str, int]], "module.bonuses")
        return {"space": 0} | value | {"bonuses": under(bonuses, rules)}
    return {name: _with_gifts(item, rules, name) for name, item in value.items()}


def merged(files: Iterable[StoryFile]) -> StoryFile:
    """A later incident, mission, named passage, scar or ending replaces its namesake. Later chapters replace all."""
    files = list(files)
    passages = enumerate(passage for file in files for passage in file.passages)
    return StoryFile(
        tuple({each.name: each for file in files for each in file.incidents}.values()),
        tuple({each.title: each for file in files for each in file.leads}.values()),
        tuple({each.name or place: each for place, each in passages}.values()),
        next((file.chapters for file in reversed(files) if file.chapters), ()),
        {verdict: text for file in files for verdict, text in file.endings.items()},
        tuple(voice for file in files for voice in file.voices),
        tuple({each.name: each for file in files for each in file.scars}.values()),
    )
