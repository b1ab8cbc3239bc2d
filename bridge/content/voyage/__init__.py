"""The voyage's content: modules, incidents, missions and the arc. Each file is parsed when it is first needed."""

# Type checkers do not know that a struct's field can be overridden by a cached property.
# mypy: disable-error-code="misc"

from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from bridge.content.files import under
from bridge.content.frames import catalogue
from bridge.content.reading import read_toml
from bridge.content.schema import convert
from bridge.model.creation import Catalogue
from bridge.model.sheets import Module
from bridge.model.voyage import Almanac, Chapter, Incident, Lead

_HERE = Path(__file__).parent


def _module(table: dict[str, Any], rules: str) -> dict[str, Any]:
    """A file gives a module's bonuses in a table for each rule set, as it does a ship's ratings."""
    return table | {"bonuses": under(table.get("bonuses", {}), rules)}


class _StockAlmanac(Almanac, frozen=True, dict=True):
    rules: str = ""

    @property
    def catalogue(self) -> Catalogue:
        """A user's files are read each time, since a GM may add one while the table waits."""
        return catalogue(self.rules)

    @cached_property
    def modules(self) -> tuple[Module, ...]:
        tables = read_toml(_HERE / "modules.toml")["modules"]
        return convert([_module(table, self.rules) for table in tables], tuple[Module, ...])

    @cached_property
    def incidents(self) -> tuple[Incident, ...]:
        tables = [table for name in ("events.toml", "away.toml") for table in read_toml(_HERE / name)["incidents"]]
        for option in (option for table in tables for option in table["options"]):
            if gift := option.get("success", {}).get("module"):
                # A minor custom upgrade takes no space.
                option["success"]["module"] = {"space": 0} | _module(gift, self.rules)
        return convert(tables, tuple[Incident, ...])

    @cached_property
    def _arc(self) -> dict[str, Any]:
        return read_toml(_HERE / "arc.toml")

    @cached_property
    def leads(self) -> tuple[Lead, ...]:
        return convert(self._arc["leads"], tuple[Lead, ...])

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        return convert(self._arc["chapters"], tuple[Chapter, ...])

    @cached_property
    def endings(self) -> dict[Literal["triumph", "victory", "defeat"], str]:
        return convert(self._arc["endings"], dict[Literal["triumph", "victory", "defeat"], str])


@cache
def almanac(rules: str) -> Almanac:
    return _StockAlmanac(rules=rules)
