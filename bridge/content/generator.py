"""Endless scenarios: a plot, an opposing force and some terrain, all drawn from one seed."""

from random import Random
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from bridge.content.locations import STOCK, slug
from bridge.content.schema import convert
from bridge.content.voyage import almanac
from bridge.model.base import Data
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.rule_sets import DEFAULT_RULES
from bridge.model.scenario import Condition, Placement, Scenario, Temperament, Terrain, Trigger
from bridge.model.zones import distance, named_zones
from bridge.system.reading import read_toml

T = TypeVar("T")

_NEAREST_FOE = 2
# A mission has already said what is at its place, and the briefing must not contradict it.
_MISSIONS_FIND = "something remarkable"


class _Foe(Data, frozen=True):
    vessel: str
    temperaments: tuple[Temperament, ...]
    names: tuple[str, ...]
    resolve: int
    mood: int
    edge: dict[str, int] = {}


class _Level(Data, frozen=True):
    """Each force is a leader and any others, which arrive a round apart."""

    crew: dict[str, int]
    threat: int
    forces: tuple[tuple[str, ...], ...]


class _Tables(Data, frozen=True):
    words: dict[str, tuple[str, ...]]
    levels: dict[str, _Level]
    foes: dict[str, _Foe]
    plots: tuple[dict[str, Any], ...]


def generate(difficulty: str, seed: int, plot_name: str = "", place: str = "") -> Scenario:
    """What is not named is drawn. A place can also be one where a mission of the voyage is set."""
    tables = convert(read_toml(STOCK / "generator.toml"), _Tables)
    name = f"random-{difficulty}-{seed}"
    chance, level = Random(name), tables.levels[difficulty]
    force = [tables.foes[kind] for kind in chance.choice(level.forces)]
    names: list[str] = []
    for foe in force:
        names.append(chance.choice([one for one in foe.names if one not in names]))
    words = {blank: chance.choice(choices) for blank, choices in tables.words.items()} | {"foe": names[0]}
    if place:
        places = (*tables.words["place"], *(lead.place for lead in almanac(DEFAULT_RULES).leads))
        words["place"] = _named(place, {slug(each): each for each in places}, "place")
        words["find"] = _MISSIONS_FIND
    plots = {each["name"]: each for each in tables.plots}
    drawn = _filled(_named(plot_name, plots, "plot") if plot_name else chance.choice(tables.plots), words)
    drawn["briefing"] = Random(f"{name} briefing").choice(drawn.pop("briefings"))
    crew = _edged(level.crew, drawn.pop("edge", {}))
    plot = convert(drawn | {"name": "-".join(filter(None, (name, plot_name, place)))}, Scenario)

    zones = named_zones(plot.radius)
    free = [zone for zone in zones if zone not in (plot.start, *(ship.zone for ship in plot.ships))]
    far = [zone for zone in free if distance(zones[zone], zones[plot.start]) >= _NEAREST_FOE]
    ward = next((ship.name for ship in plot.ships if ship.side == "crew"), "ship")
    enemies = [
        _placed(foe, names[place], chance.choice(far), crew, ward, place > 0, chance) for place, foe in enumerate(force)
    ]
    free = [zone for zone in free if zone not in (enemy.zone for enemy in enemies)]
    return replace(
        plot,
        threat=level.threat,
        terrain=_terrain(free, chance),
        ships=(*plot.ships, *enemies),
        triggers=(*plot.triggers, *(_arrival(name, names[0], round_) for round_, name in enumerate(names[1:], 2))),
    )


def _named(name: str, known: dict[str, T], what: str) -> T:
    if name not in known:
        way_out = did_you_mean(name, known) or f" Choose from {', '.join(known)}."
        raise Refusal(f'A generated scenario has no {what} called "{name[:40]}".{way_out}')
    return known[name]


def _edged(crew: dict[str, int], edge: dict[str, int]) -> dict[str, int]:
    return {rules: skill + edge.get(rules, 0) for rules, skill in crew.items()}


def _filled(value: Any, words: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, words) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, words) for item in value]
    return value.format_map(words) if isinstance(value, str) else value


def _placed(
    foe: _Foe, name: str, zone: str, crew: dict[str, int], quarry: str, reserve: bool, chance: Random
) -> Placement:
    temperament = chance.choice(foe.temperaments)
    lurking = temperament == "ambusher" and not reserve
    return Placement(
        name=name,
        vessel=foe.vessel,
        zone=zone,
        temperament=temperament,
        crew_by_rules=_edged(crew, foe.edge),
        resolve=foe.resolve,
        mood=foe.mood,
        quarry="ship" if reserve else quarry,
        reserve=reserve,
        cloaked=lurking,
        suspected=lurking,
    )


def _arrival(name: str, leader: str, round_: int) -> Trigger:
    when = (Condition(round=round_), Condition(ships=(leader,), state=("out",)))
    return Trigger(when=when, say=f"The {name} drops out of warp, weapons hot.", arrive=(name,))


def _terrain(free: list[str], chance: Random) -> dict[Terrain, tuple[str, ...]]:
    spots = iter(chance.sample(free, len(free)))
    kinds = chance.sample(get_args(Terrain), 2)
    return {kind: tuple(next(spots) for _ in range(chance.randint(1, 3))) for kind in kinds}
