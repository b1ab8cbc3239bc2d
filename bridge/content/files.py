"""What a content file holds. One file can serve every rule set, so ratings come in a table for each."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, astuple, replace

from bridge.content.schema import convert
from bridge.model.base import Data
from bridge.model.scenario import Scenario
from bridge.model.sheets import Mount, Officer, Range, Ship, Station, Weapon
from bridge.model.talents import KnownTalent, Talent
from bridge.rules.registry import rule_set

EVERY_RULE_SET = "all"

Ratings = dict[str, dict[str, int]]


def under(ratings: Ratings, rules: str) -> dict[str, int]:
    sheets = rule_set(rules).sheets
    given = (pair for table in (EVERY_RULE_SET, *sheets.tables) for pair in ratings.get(table, {}).items())
    return {word: value for word, value in given if word not in sheets.ignored}


Named = TypeVar("Named", bound=Talent)


def by_name(talents: Mapping[str, Sequence[Named]], rules: str) -> dict[str, Named]:
    """Those of a rule set. One in a later table replaces one of the same name in an earlier."""
    tables = (EVERY_RULE_SET, *rule_set(rules).sheets.tables)
    return {talent.name: talent for table in tables for talent in talents.get(table, ())}


class TalentFile(Talent, frozen=True):
    """One on a sheet. A bare adjustment, with no condition at all, waits to be chosen unless it is said to be `on`."""

    on: bool | None = None  # type: ignore[assignment]

    def sheet(self) -> Talent:
        talent = Talent(*astuple(replace(self, on=self.on is not False)))
        return replace(talent, on=False) if self.on is None and is_bare(talent) else talent


def is_bare(talent: Talent) -> bool:
    return not talent.is_text and talent == Talent(talent.name, talent.text, adjustment=talent.adjustment)


# A name alone stands for the Talent that is known by it.
Talents = dict[str, tuple[TalentFile | str, ...]]


def written(talents: Talents) -> dict[str, list[Talent]]:
    return {
        table: [Talent(each) if isinstance(each, str) else each.sheet() for each in listed]
        for table, listed in talents.items()
    }


class TalentsFile(Data, frozen=True):
    talents: dict[str, tuple[KnownTalent, ...]]


class WeaponFile(Data, frozen=True):
    name: str
    mount: Mount
    ratings: Ratings = {}
    qualities: dict[str, int] = {}
    range: Range | None = None

    def sheet(self, rules: str) -> Weapon:
        return Weapon(self.name, self.mount, under(self.ratings, rules), self.qualities, self.range)


class SilhouetteFile(Data, frozen=True):
    parts: tuple[str, ...] = ()


class VesselFile(Data, frozen=True):
    """`crew` holds the skills of a `playable` ship's crew. An NPC's come from its scenario."""

    design: str
    ratings: Ratings
    name: str = ""
    summary: str = ""
    playable: bool = False
    crew: dict[str, int] = {}
    weapons: tuple[WeaponFile, ...] = ()
    cloak: bool = False
    minor: bool = False
    small_craft: bool = False
    talents: Talents = {}
    silhouette: SilhouetteFile = SilhouetteFile()

    def sheet(self, rules: str, name: str = "") -> Ship:
        return Ship(
            name=name or self.name or self.design,
            ratings=under(self.ratings, rules),
            design=self.design,
            weapons=tuple(weapon.sheet(rules) for weapon in self.weapons),
            cloak=self.cloak,
            minor=self.minor,
            small_craft=self.small_craft,
            silhouette=self.silhouette.parts,
            talents=tuple(by_name(written(self.talents), rules).values()),
        )


class OfficerFile(Data, frozen=True):
    """`talents` are listed by rule set, since each adjusts one kind of dice."""

    name: str
    ratings: Ratings
    rank: str = ""
    species: str = ""
    station: Station | None = None
    specialities: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    talents: Talents = {}
    traits: tuple[str, ...] = ()

    def sheet(self, rules: str) -> Officer:
        talents = tuple(by_name(written(self.talents), rules).values())
        fields: dict[str, Any] = {**asdict(self), "ratings": under(self.ratings, rules), "talents": talents}
        own = {key: fields.pop(key) for key in list(fields) if key not in Officer.__struct_fields__}
        # What a sheet has beyond an officer's own fields are the rule set's gauges.
        return Officer(**fields, gauges={key.replace("_", "-"): level for key, level in own.items()})


class RosterFile(Data, frozen=True):
    officers: tuple[OfficerFile, ...]


class ScenarioFile(Data, frozen=True):
    scenario: Scenario
    vessels: dict[str, VesselFile] = {}

    @classmethod
    def parse(cls, data: dict[str, Any], name: str) -> "ScenarioFile":
        """A scenario is named after its file, unless it says otherwise."""
        rest = {"name": name} | {key: value for key, value in data.items() if key != "vessels"}
        return cls(convert(rest, Scenario), convert(data.get("vessels", {}), dict[str, VesselFile], "vessels"))
