"""Files to one Import command for a campaign, with a report of what it will do."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from bridge.content.talents import working
from bridge.importers import labels, values
from bridge.importers.earned import from_totals, in_place_of, lessons_of, with_own_talents
from bridge.importers.files import Source, read_source
from bridge.importers.found import NO_NAME, FileSheets, Found, Notes
from bridge.importers.report import describe, figures
from bridge.model.commands import Import
from bridge.model.errors import Refusal
from bridge.model.names import caseless
from bridge.model.seats import GM
from bridge.model.sheets import NPC_TIERS, STATIONS, Crew, Officer, Ship, Station, Tier
from bridge.model.state import View
from bridge.model.text import counted, harmless
from bridge.resolver import refusal
from bridge.rules.interface.sheets import COMMON_SHIP_RATINGS
from bridge.rules.registry import rule_set
from bridge.system.reading import Fault, faults_in, shown

_USUAL_FITTINGS = {"space": 3, "comfort": 2, "cargo": 2, "facilities": 1}


class ImportPlan(NamedTuple):
    """`replaced` names what the campaign has already, and will lose. `questions` has, for each name that is in doubt,
    the one that was taken and then any others.
    """

    command: Import
    report: tuple[str, ...]
    replaced: tuple[str, ...]
    questions: tuple[tuple[str, ...], ...] = ()


def _fitted_out(ship: Ship, old: Ship | None, notes: Notes) -> Ship:
    """Few sheets from elsewhere give these ratings, and without them a ship could neither fit modules nor train."""
    known = {} if ship.small_craft else _USUAL_FITTINGS
    if old:
        known = {word: old.ratings[word] for word in COMMON_SHIP_RATINGS if word in old.ratings}
    added = {word: value for word, value in known.items() if word not in ship.ratings}
    notes.supplied += added
    if added:
        notes.derived.append(f"{figures(added)}, {'as before' if old else 'as is usual'}: the sheet has none")
    return structs.replace(ship, ratings=ship.ratings | added)


def _is_npc(found: Found) -> bool:
    return isinstance(found.sheet, Officer) and found.sheet.tier in NPC_TIERS


def _admitted(found: Found, view: View, replace: bool, seen: dict[str, Path], path: Path) -> Officer | Ship | Crew:
    """The sheet as the campaign will have it, but for its station and its earnings."""
    sheet = found.sheet
    name = "crew" if isinstance(sheet, Crew) else sheet.name
    if found.rules not in ("", view.rules):
        problem = f"{shown(name)} is a {found.rules} sheet, but this campaign plays {view.rules}."
        raise Fault(found.place, f"{problem} Import it into one made with: new --rules {found.rules}")
    if (key := caseless(name)) in seen:
        raise Fault(found.place, f"{shown(name)} has been read already, from {seen[key]}. Keep one of the two.")
    seen[key] = path
    present: dict[str, Officer | Ship] = {**view.registry, view.ship: view.own.sheet, **view.people}
    old = next((each for known, each in present.items() if caseless(known) == key), None)
    if isinstance(sheet, Crew):
        return in_place_of(view, view.own.crew, sheet, found)
    sheet = working(sheet if found.whole else with_own_talents(view, sheet, old), view.rules)
    if isinstance(sheet, Ship) and not found.whole:
        sheet = _fitted_out(sheet, old if isinstance(old, Ship) else None, found.notes)
    if not old:
        return sheet
    holder = "a ship" if isinstance(old, Ship) else "an officer" if old.name in view.officers else "an NPC"
    if holder != ("a ship" if isinstance(sheet, Ship) else "an NPC" if _is_npc(found) else "an officer"):
        raise Fault(found.place, f"the name {shown(name)} is taken by {holder}. Rename one of the two.")
    if not replace:
        raise Fault(found.place, f"{shown(name)} is in the campaign already, so nothing was imported. Use --replace.")
    return in_place_of(view, old, sheet, found)


def _stations(view: View, sheets: list[Found]) -> dict[str, Station | None]:
    """Nobody aboard loses a station. Those still free go to the newcomers with no post, by their best stats."""
    officers = {found.sheet.name: found.sheet for found in sheets if isinstance(found.sheet, Officer)}
    living = [name for name, officer in (view.officers | officers).items() if officer.status != "dead"]
    restated = {found.sheet.name for found in sheets if found.whole and isinstance(found.sheet, Officer)}
    posted = {name: each.station for name, each in view.officers.items() if name not in restated}
    free = [station for station in STATIONS if station not in map(posted.get, living)]

    def take(name: str, station: Station | None) -> None:
        if station in free and not posted.get(name):
            posted[name] = station
            free.remove(station)

    for name, officer in officers.items():
        if officer.status == "dead":
            posted[name] = officer.station
        take(name, officer.station)
    spare = [each for name, each in officers.items() if name not in restated and name not in view.officers]
    for officer in spare:
        if (officer.rank or officer.name).casefold().startswith(("captain", "capt.", "cpt")):
            take(officer.name, "command")
    orders = rule_set(view.rules).orders
    # A station's first order that rolls is its usual work.
    usual = {kind.station: kind for kind in reversed(orders.kinds.values()) if kind.rolls}
    pairs = [(officer, station) for officer in spare for station in free if station in usual]
    for officer, station in sorted(pairs, key=lambda pair: -orders.aptitude(pair[0], usual[pair[1]])):
        take(officer.name, station)
    return {name: posted.get(name) for name in officers}


def _officer_fate(view: View, officer: Officer, station: Station | None) -> str:
    if officer.name in view.officers:
        return "replaced, " + (f"at {station.title()}" if station else "off watch")
    if station:
        return f"takes {station.title()}" + ("" if station == officer.station else ", which was free")
    way = f'assign "{officer.name}" {officer.station or "STATION"}'
    return f"off watch{f', as {officer.station.title()} is taken' if officer.station else ''} (to post them: {way})"


def _ship_fate(view: View, ship: Ship, own: str) -> str:
    if ship.name == view.ship:
        return "replaced"
    if ship.name == own:
        return "now the campaign's ship" + ("" if view.own.sheet.is_blank else f", and {view.ship} goes on file")
    return "on file, for `flagship SHIP` or `engage SCENARIO against SHIP`"


def _drop_strange_crew(reading: FileSheets, ours: tuple[str, str]) -> None:
    """A ship file's crew goes with its ship, so an opponent's never replaces the campaign's."""
    ships = [found.sheet.name for found in reading.sheets if found.whole and isinstance(found.sheet, Ship)]
    kept = [found for found in reading.sheets if not isinstance(found.sheet, Crew)]
    if ships and caseless(ships[0]) not in map(caseless, ours) and len(kept) < len(reading.sheets):
        reading.sheets, reading.skipped = kept, [f"the crew of {ships[0]}, which comes aboard only with --own"]


def _answer(readings: list[tuple[Path, FileSheets]], answers: Sequence[str]) -> None:
    """Each answer goes to the next name that is in doubt or, if none is, to the next sheet that has a name."""
    named = [(path, found) for path, each in readings for found in each.sheets if not isinstance(found.sheet, Crew)]
    asked = [(path, found) for path, found in named if found.notes.other_names is not None] or named
    if len(answers) > len(asked):
        raise Refusal(f"{counted(len(answers), 'name')} were given, but only {len(asked)} can be used.")
    for (path, found), name in zip_longest(asked, answers):
        with faults_in(path):
            if name is not None and isinstance(found.sheet, Officer):
                rank, name = labels.split_rank(name)
                found.sheet = structs.replace(found.sheet, rank=rank or found.sheet.rank)
            if name is not None:
                found.sheet = structs.replace(found.sheet, name=values.name_of(name, "the name given"))
                found.notes.other_names = None
            elif getattr(found.sheet, "name", "") == NO_NAME:
                raise Fault(found.place, "these stats have no name. Put one on a line above them, or use --name.")


def plan(
    sources: Sequence[Path | Source],
    view: View,
    replace: bool = False,
    own: bool = False,
    encoding: str = "",
    npc: Tier = "",
    answers: Sequence[str] = (),
) -> ImportPlan:
    """With `own`, the first ship in the files becomes the campaign's. With `npc`, their people are NPCs of that tier.

    Raises Refusal at the first fault.
    """
    opened = (Source.at(each) if isinstance(each, Path) else each for each in sources)
    readings = [(source.path, read_source(source, view.rules, encoding)) for source in opened]
    _answer(readings, answers)
    names = [found.sheet.name for _, each in readings for found in each.sheets if isinstance(found.sheet, Ship)]
    if own and not names:
        raise Refusal("There is no ship in those files to make the campaign's own: leave --own out.")
    seen: dict[str, Path] = {}
    for path, reading in readings:
        _drop_strange_crew(reading, (view.ship, names[0] if own else ""))
        with faults_in(path):
            for found in reading.sheets:
                if npc and isinstance(found.sheet, Officer) and not _is_npc(found):
                    found.sheet = structs.replace(found.sheet, tier=npc)
                found.sheet = sheet = _admitted(found, view, replace, seen, path)
                if not isinstance(sheet, Ship):
                    found.sheet = structs.replace(sheet, lessons=lessons_of(view, sheet, found.notes))
                elif found.totals:
                    found.sheet = from_totals(view, sheet, found.notes)
    return _settled(view, readings, replace, own)


def _settled(view: View, readings: list[tuple[Path, FileSheets]], replace: bool, own: bool) -> ImportPlan:
    sheets = [found for _, reading in readings for found in reading.sheets]
    ships = tuple(found.sheet for found in sheets if isinstance(found.sheet, Ship))
    flagship = ships[0].name if own and ships[0].name != view.ship else ""
    stations = _stations(view, [found for found in sheets if not _is_npc(found)])
    officers, npcs, crew, report = [], [], None, []
    for path, reading in readings:
        report.append(f"{path} ({reading.format})")
        for found in reading.sheets:
            if isinstance(sheet := found.sheet, Officer) and _is_npc(found):
                npcs.append(structs.replace(sheet, station=None))
                fate = f"a {sheet.tier} NPC, {'replaced' if sheet.name in view.people else 'who waits in the wings'}"
            elif isinstance(sheet, Officer):
                officers.append(structs.replace(sheet, station=stations[sheet.name]))
                fate = _officer_fate(view, sheet, stations[sheet.name])
            elif isinstance(sheet, Ship):
                fate = _ship_fate(view, sheet, flagship)
            else:
                total = sum(view.own.crew.skills.values())
                crew, fate = sheet, f"replaces the present one, of {total}{rule_set(view.rules).sheets.unit}"
            report += describe(view, found, fate)
        report += [f"  skipped: {text}" for text in reading.skipped]
    kinds = {"officer": officers, "NPC": npcs, "ship": ships}
    counts = [counted(len(found), what) for what, found in kinds.items() if found]
    the_crew = ["the crew"] if crew else []
    report.append(f"In all: {', '.join(counts + the_crew)}.")
    command = Import((*officers, *npcs), ships, crew, replace, flagship)
    if reason := refusal(view, command, GM):
        raise Refusal(reason)
    present = {*view.people, *view.registry, view.ship}
    named = {found.sheet.name: found.notes.other_names for found in sheets if not isinstance(found.sheet, Crew)}
    questions = tuple((name, *others) for name, others in named.items() if others is not None)
    replaced = [name for name in named if name in present]
    return ImportPlan(command, tuple(map(harmless, report)), (*replaced, *the_crew), questions)
