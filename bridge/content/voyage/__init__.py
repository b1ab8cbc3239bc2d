"""The voyage's content: modules, incidents, missions and the arc. Each file is parsed when it is first needed."""

# Type checkers do not know that a struct's field can be overridden by a cached property.
# mypy: disable-error-code="misc"

from contextlib import suppress
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from bridge.content.files import under
from bridge.content.frames import catalogue
from bridge.content.locations import files_in
from bridge.content.rewards import RewardsFile, known_rewards, own_rewards
from bridge.content.schema import convert
from bridge.content.talents import working
from bridge.content.vessels import read_vessel
from bridge.content.voyage.checks import read_story
from bridge.content.voyage.story import ARC, STOCK_FILES, VOICES, StoryFile, merged, stock
from bridge.model.creation import Catalogue
from bridge.model.errors import Refusal
from bridge.model.rule_sets import RULE_SETS
from bridge.model.sheets import Module, Ship
from bridge.model.talents import Talent
from bridge.model.voyage import Almanac, Chapter, Incident, Lead, Passage, Reward, Voice
from bridge.system.reading import read_toml

_HERE = Path(__file__).parent


def _module(table: dict[str, Any], rules: str) -> dict[str, Any]:
    """A file gives a module's bonuses in a table for each rule set, as it does a ship's ratings."""
    return table | {"bonuses": under(table.get("bonuses", {}), rules)}


class _StockAlmanac(Almanac, frozen=True, dict=True, gc=True):
    rules: str = ""

    @property
    def catalogue(self) -> Catalogue:
        """A user's files are read each time, since a GM may add one while the table waits."""
        return catalogue(self.rules)

    @cached_property
    def _own_rewards(self) -> dict[Path, RewardsFile]:
        return own_rewards()

    @cached_property
    def rewards(self) -> tuple[Reward, ...]:
        return known_rewards(self.rules, self._own_rewards.values())

    @cached_property
    def modules(self) -> tuple[Module, ...]:
        tables = read_toml(_HERE / "modules.toml")["modules"]
        return convert([_module(table, self.rules) for table in tables], tuple[Module, ...])

    @cached_property
    def _own(self) -> dict[Path, StoryFile]:
        return own_stories(self.rules)

    @cached_property
    def _arc(self) -> StoryFile:
        return merged([stock(ARC, self.rules), *self._own.values()])

    @cached_property
    def _story(self) -> StoryFile:
        return merged([*(stock(name, self.rules) for name in STOCK_FILES), *self._own.values()])

    @property
    def incidents(self) -> tuple[Incident, ...]:
        return self._story.incidents

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self._story.passages

    @property
    def scars(self) -> tuple[Talent, ...]:
        return self._story.scars

    @cached_property
    def voices(self) -> tuple[Voice, ...]:
        return merged([stock(VOICES, self.rules), *self._own.values()]).voices

    @property
    def leads(self) -> tuple[Lead, ...]:
        return self._arc.leads

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        return self._arc.chapters

    @property
    def endings(self) -> dict[str, str]:
        return self._arc.endings

    @cached_property
    def left_out(self) -> tuple[str, ...]:
        paths = (*files_in("story").values(), *files_in("rewards").values())
        return tuple(path.name for path in paths if path not in self._own and path not in self._own_rewards)

    @cached_property
    def guests(self) -> dict[str, Ship]:
        names = {passage.ship.vessel for passage in self.passages if passage.ship}
        return {name: working(read_vessel(files_in("vessels")[name]).sheet(self.rules), self.rules) for name in names}


def own_stories(rules: str) -> dict[Path, StoryFile]:
    """A user's sound files. Each may build on the stock story, and on those whose names come before its own."""
    found: dict[Path, StoryFile] = {}
    for path in files_in("story").values():
        with suppress(Refusal):
            found[path] = read_story(path, rules, found.values())
    return found


def check_story(path: Path) -> None:
    for rules in RULE_SETS:
        earlier = takewhile(lambda pair: not pair[0].samefile(path), own_stories(rules).items())
        read_story(path, rules, [file for _, file in earlier])


@cache
def almanac(rules: str) -> Almanac:
    return _StockAlmanac(rules=rules)
