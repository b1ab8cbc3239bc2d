"""Actors from Foundry VTT's Star Trek Adventures system, and from the generator that exports the same shape."""

import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from bridge.content.reading import Fault, shown
from bridge.content.talents import working
from bridge.importers import values
from bridge.importers.found import FileSheets, Found, Notes
from bridge.importers.foundry_data import Node
from bridge.importers.foundry_weapons import FIRST_EDITION, SECOND_EDITION, read_weapons
from bridge.importers.officers import DETERMINATION, officer_from, talents_from
from bridge.model.sheets import SYSTEMS, Officer, Ship, Sidearm
from bridge.model.talents import Talent
from bridge.rules.interface.sheets import Rating
from bridge.rulesets.d20.sheets import ATTRIBUTES, DISCIPLINES
from bridge.rulesets.first_edition.sheets import SHEETS, rating

_RULES = "2d20"
_GENERATOR = "sta-bcholmes-org"
_SECOND = "this is a second-edition sheet, played here by first-edition rules"
_PERSONAL = Rating(0, 20)

# An actor's items, by type.
Items = defaultdict[str, list[Node]]


def _stats(group: Node, words: tuple[str, ...], fields: Mapping[str, Rating]) -> dict[str, int]:
    return {word: group.at(word, "value").number(fields[word]) for word in words}


def _names(items: list[Node]) -> list[str]:
    return [item.at("name").text() for item in items]


def _prose(description: Node) -> str:
    """HTML as plain text, with each of Foundry's links as its label."""
    text = re.sub(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}", r"\1", description.text())
    text = re.sub(r"</?(?:p|li|br|div|h[1-6])\b[^<>]*>", " ", text)
    return values.tidy(html.unescape(re.sub(r"<[^<>]*>", "", text)))


def _talents(items: Items) -> list[Talent]:
    return [Talent(item.at("name").text(), _prose(item.system.at("description"))) for item in items.pop("talent", [])]


def _skip_rest(items: Items, notes: Notes) -> None:
    for kind, unread in items.items():
        if unread:
            notes.skipped.append(f"{shown(kind)[1:-1] or 'untyped'} items: {values.listed(map(shown, _names(unread)))}")


def _sidearms(items: Items, notes: Notes) -> tuple[Sidearm, ...]:
    found: dict[str, Sidearm] = {}
    for item in items.pop("characterweapon", []) + items.pop("characterweapon2e", []):
        name, system = values.name_of(item.at("name").text(), item.at("name").key), item.system
        melee = "melee" in system.at("range").text().casefold()
        found.setdefault(name, Sidearm(name, system.at("damage").number(_PERSONAL), melee))
        qualities = system.at("qualities")
        if any(qualities.at(key).flag() for key in qualities.table()):
            notes.skipped.append(f"the qualities of {name}")
    return tuple(found.values())


def _character(actor: Node, items: Items, notes: Notes) -> Officer:
    system, second = actor.system, bool(items["characterweapon2e"])
    ratings = _stats(system.at("attributes"), ATTRIBUTES, SHEETS.officer_ratings)
    ratings |= _stats(system.at("disciplines"), DISCIPLINES, SHEETS.officer_ratings)
    talents = _talents(items)
    texts = {field: [system.at(field).text()] for field in ("rank", "species")} | {
        "name": [actor.at("name").text()],
        "role": [system.at("characterrole").text(), system.at("assignment").text()],
        "specialities": _names(items.pop("focus", [])),
        "values": _names(items.pop("value", [])),
        "talents": [talent.name for talent in talents],
        "traits": values.parts(system.at("traits").text()) + _names(items.pop("trait", [])),
    }
    officer = working(officer_from(texts, ratings, actor.at("name").key, notes, talents), _RULES)
    stored, usual = system.at("stress", "max").amount(SHEETS.officer_ratings["stress"].high), rating(officer, "stress")
    if second:
        notes.derived.append(_SECOND)
    # Talents only raise Stress, so a lower figure is stale or is second edition's.
    if stored > usual and not second:
        officer = replace(officer, ratings=ratings | {"stress": stored})
    elif stored != usual:
        notes.derived.append(f"Stress {usual} (Fitness + Security)" + (f", not the stored {stored}" if stored else ""))
    if (determination := system.at("determination", "value")).text():
        officer = officer.with_gauge("determination", determination.number(DETERMINATION))
    worn = [item.system for item in items.pop("armor", []) if item.system.at("equipped").value is not False]
    armour = max((each.at("protection").amount(_PERSONAL.high) for each in worn), default=0)
    return replace(officer, sidearms=_sidearms(items, notes), armour=armour)


def _with_stored_figures(ship: Ship, system: Node, second: bool, notes: Notes) -> Ship:
    """A stored figure that differs from the formula is kept, since Talents change them.

    One that is just what the formula gives with no Talents has yet to count them.
    """
    stored = {"shields": system.at("shields", "max"), "resistance": system.at("resistance")}
    overrides, derived = {}, []
    for word, node in (stored | {"power": system.at("power", "max")}).items():
        figure = 0 if second else node.amount(SHEETS.ship_ratings[word].high)
        if not figure or figure == rating(replace(ship, talents=()), word) != rating(ship, word):
            derived.append(f"{word.title()} {rating(ship, word)}")
        elif figure != rating(ship, word):
            overrides[word] = figure
            notes.derived.append(f"{word.title()} stays at the stored {figure}; the formula gives {rating(ship, word)}")
    if derived:
        notes.derived.append(f"{', '.join(derived)}, by the first-edition formula")
    return replace(ship, ratings=ship.ratings | overrides)


def _starship(actor: Node, items: Items, notes: Notes) -> Ship:
    system, second = actor.system, bool(items[SECOND_EDITION])
    ratings = _stats(system.at("systems"), SYSTEMS, SHEETS.ship_ratings)
    ratings |= _stats(system.at("departments"), DISCIPLINES, SHEETS.ship_ratings)
    ratings["scale"] = scale = system.at("scale").number(SHEETS.ship_ratings["scale"])
    if second:
        notes.derived.append(_SECOND)
    generated = actor.at("flags", "exportSource", "world").text() == _GENERATOR
    arms = items.pop(FIRST_EDITION, []) + items.pop(SECOND_EDITION, [])
    traits = values.entries(values.parts(system.at("traits").text()), system.at("traits").key, "traits")
    ship = Ship(
        values.name_of(actor.at("name").text(), actor.at("name").key),
        ratings,
        design=values.short(system.at("spaceframe").text(), system.at("spaceframe").key),
        weapons=read_weapons(arms, scale, generated, notes),
        cloak=any("cloaking" in name.casefold() for name in (*traits, *_names(items["talent"] + items["trait"]))),
        small_craft=actor.at("type").text().casefold() == "smallcraft" or "small craft" in map(str.casefold, traits),
    )
    talents = _talents(items)
    named = talents_from([talent.name for talent in talents], actor.at("name").key, talents)
    ship = working(replace(ship, talents=named), _RULES)
    if not ship.weapons and scale == 1 and all(ratings[word] == 7 for word in SYSTEMS):
        notes.derived.append("the sheet is blank: all Systems are 7 and Scale is 1, and there are no weapons")
    if ship.cloak:
        notes.derived.append("she can cloak, as she lists a cloaking device")
    if any(system.at("systems", word, "breaches").flag() for word in SYSTEMS):
        notes.skipped.append("her breaches, as a ship comes in whole")
    if traits:
        notes.skipped.append(f"traits: {values.listed(map(shown, traits))}")
    if any("tractor" in name.casefold() for name in _names(items["item"])):
        items["item"] = [item for item in items["item"] if "tractor" not in item.at("name").text().casefold()]
        notes.derived.append(f"the tractor beam has strength {scale - 1} (Scale - 1)")
    return _with_stored_figures(ship, system, second, notes)


def _actor(actor: Node) -> Found:
    kind, notes = actor.at("type").text().casefold(), Notes()
    if "stereotype" in actor.table():
        raise Fault(
            actor.key, "this is the generator's build recipe, which has no stats. Choose its Foundry VTT export."
        )
    if kind not in ("character", "starship", "smallcraft"):
        raise Fault(
            actor.at("type").key,
            f"expected a Foundry actor (character, starship or smallcraft), but found {shown(kind) if kind else 'none'}"
            ", so this is not a sheet. Use Export Data on an actor.",
        )
    items: Items = defaultdict(list)
    for item in actor.at("items").each():
        items[item.at("type").text()].append(item)
    sheet = (_character if kind == "character" else _starship)(actor, items, notes)
    _skip_rest(items, notes)
    return Found(sheet, actor.at("name").key, _RULES, notes)


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Fault(f"the key {shown(key)}", "an object gives a key twice. Remove one.")
    return table


def read(text: str) -> FileSheets:
    """One actor, or a list of them."""
    try:
        top = Node(json.loads(text, object_pairs_hook=_no_repeats))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Fault(place, f"this is not valid JSON ({error.msg}). Export the actor again.") from None
    except (ValueError, RecursionError):
        raise Fault("", "a number is too long or the nesting too deep for this to be a sheet.") from None
    actors = top.each() if isinstance(top.value, list) else [top]
    if not actors:
        raise Fault("", "expected an actor, but the list is empty.")
    return FileSheets("Foundry VTT", [_actor(actor) for actor in actors])
