"""Officers, crews and ships as a forum or a wiki lists them."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from bridge.content.reading import Fault, shown
from bridge.importers import labels, values
from bridge.importers.blocks import Block, Entry, Kind, cut, pair
from bridge.importers.found import Found, Notes, Reading
from bridge.importers.officers import officer_from
from bridge.importers.unmark import Line, unmarked
from bridge.model.sheets import CREW_SKILLS, Crew, Officer, Quality, Range, Ship, Weapon
from bridge.rules.d20.sheets import weapon_dice
from bridge.rules.interface import Field
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import rule_set
from bridge.rules.sheets import best_band

_ARROW = re.compile("-+>|=>|→")
_REMARK = re.compile(r" ?[(\[].*| [-–—|] ?[^\W\d].*|(?<=[\dd]) (?!or\b|to\b|dice\b|die\b)[^\W\d]{2}.*")
_WEAPON = re.compile(r"phaser|disruptor|laser|beam|gun|battery|photon|quantum|plasma", re.IGNORECASE)
_WEAPON_DICE = re.compile(r"(?<![\w.])([+-]?)([0-9]{1,3}) ?(d\b|d10\b|dice\b|challenge di|cd\b)", re.IGNORECASE)
_SUBSKILL = re.compile(r"(.{2,60}?):? \(?\+1d\)?", re.IGNORECASE)
_QUALITY = Field(1, 9)


def _figure(block: Block, entry: Entry, field: Field, notes: Notes) -> int:
    """Of "3d -> 4d (2/12)", it is the 4."""
    place, figures = f"line {entry.line.number}, {entry.label}", _REMARK.sub("", entry.value)
    remark = entry.value[len(figures) :].strip(" ()")
    if _SUBSKILL.fullmatch(remark) and block.kind.what == "officer":
        block.others.append(entry.line._replace(text=remark))
    elif remark:
        notes.skipped.append(f"the remark after {entry.label}, {shown(remark)}")
    *earlier, latest = _ARROW.split(figures.rstrip(".,;)"))
    figure = values.number(latest, field, place)
    notes.derived += [f"{entry.label} {figure}, the last figure of {shown(figures)}"] * bool(earlier)
    return figure


def _ratings(block: Block, kind: Kind, notes: Notes) -> dict[str, int]:
    words = block.words(kind)
    for line in block.others:
        entry = pair(line, "" if line.is_story else line.text)
        if entry.value and (word := labels.plain(entry.label)) in kind.fields and word not in words.values():
            values.number(entry.value, kind.fields[word], f"line {line.number}, {entry.label}")
    block.others += [entry.line for stat, entry in block.stats.items() if stat not in words]
    found = {word: _figure(block, block.stats[stat], kind.fields[word], notes) for stat, word in words.items()}
    return {word: found[word] for word in kind.fields if word in found}


def _named(block: Block) -> tuple[str, str]:
    """The name, and whatever follows it in the heading: a post, or a class."""
    if block.texts["name"]:
        return block.texts["name"][0], ""
    if not block.title:
        raise Fault(block.place, "these stats have no name. Put one on a line above them.")
    post, title = labels.split_post(re.sub(r"(?i)^(?:ship|officer|vessel): ", "", block.title))
    rank, rest = labels.split_rank(title)
    name, *after = re.split(r" [-–—] |, (?![JS]r\b)| \(|: ", rest, maxsplit=1)
    return f"{rank} {name}".strip(), "".join(after).removesuffix(")") or post


def _officer(block: Block, kind: Kind, ratings: dict[str, int], notes: Notes) -> Officer:
    name, after = _named(block)
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    texts = block.texts
    texts["name"], texts["role"] = [name], [*texts["role"], after]
    texts["rank"] = texts["rank"] or [labels.split_rank(name)[0]]
    unread = []
    for line in block.others:
        entry = pair(line, "" if line.is_story else line.text)
        if subskill := _SUBSKILL.fullmatch(line.text):
            texts["specialities"].append(subskill[1])
        elif labels.plain(entry.label) == "total" and (total := re.match("[0-9]{1,3}", entry.value)):
            if int(total[0]) != sum(ratings.values()):
                notes.skipped.append(f"the total of {total[0]}, as the stats add up to {sum(ratings.values())}")
        elif labels.is_post(line.text) and not any(texts["role"]):
            texts["role"].append(line.text)
        else:
            unread.append(line)
    block.others = unread
    texts["specialities"] = [re.sub(r":? \(?\+1d\)?$", "", each.strip()) for each in texts["specialities"]]
    return officer_from(texts, ratings, block.place, notes)


def _crew(block: Block, kind: Kind, ratings: dict[str, int], notes: Notes) -> Crew:
    values.check_complete(ratings, kind.fields, block.place, "the crew")
    notes.derived += [f"{word.title()} 0, as none is given" for word in CREW_RANGES if word not in ratings]
    return Crew({word: ratings[word] for word in CREW_SKILLS}, ratings.get("morale", 0), ratings.get("health", 0))


def _weapon_line(line: Line) -> tuple[str, str] | None:
    """The name and the rest, if the line is a weapon's."""
    name, colon, rest = re.sub(r" \| ", ": ", line.text, count=1).partition(":")
    if not colon and (dice := _WEAPON_DICE.search(name)):
        name, rest = name[: dice.start()].strip(" -–—("), name[dice.start() :]
    is_armed = labels.mount_for(rest.partition(",")[0]) or labels.mount_for(name) or _WEAPON.search(name)
    is_listed = _WEAPON_DICE.search(rest) or (line.is_bullet and not rest and len(name.split()) <= 5)
    return (name, rest) if is_armed and is_listed and "tractor" not in name.casefold() else None


def _weapon(ship: Ship, kind: Kind, line: Line, name: str, rest: str, notes: Notes) -> Weapon:
    place, fields, words = f"line {line.number}", rule_set(kind.rules).weapon_fields, rest.casefold()
    name = values.name_of(name, place)
    mount = labels.mount_for(rest.partition(",")[0]) or labels.mount_for(name)
    if not mount:
        mount = "torpedo" if re.search("photon|quantum", name.casefold()) else "bank"
        notes.derived.append(f"{name}: no mount is given, so it is taken for: {mount}")
    qualities: dict[Quality, int] = {
        quality: values.number(found[1] or 1, _QUALITY, f"{place}, {quality.title()}")
        for quality in get_args(Quality)
        if (found := re.search(rf"\b{quality.replace('-', '[- ]')}\b(?: ([0-9]+)\b)?", words))
    }
    weapon, ratings = Weapon(name, mount, qualities=qualities), {}
    reach = re.search("(close|medium|long) range", words)
    if reach and reach[1] != get_args(Range)[best_band(weapon)]:
        weapon = replace(weapon, range=cast(Range, reach[1]))
    if dice := _WEAPON_DICE.search(rest):
        # A figure with a sign is on top of the ship's own dice, and one without is the whole pool.
        word = "dice" if "dice" in fields else "base"
        own = ship.ratings["weapons"] if word == "dice" else weapon_dice(ship, replace(weapon, ratings={"base": 0}))
        shift = 0 if dice[1] else own
        span = Field(fields[word].low + shift, fields[word].high + shift)
        ratings[word] = values.number(dice[1] + dice[2], span, f"{place}, {name}") - shift
    else:
        notes.derived.append(f"{name}: no dice are given, so it has its mount's usual ones")
    if "yield" in fields and (strength := re.search(r"(?<!high.)yield:? ([0-9]+)", words)):
        ratings["yield"] = values.number(strength[1], fields["yield"], f"{place}, yield")
    return replace(weapon, ratings=ratings)


def _ship(block: Block, kind: Kind, ratings: dict[str, int], notes: Notes) -> Ship:
    name, after = _named(block)
    arms = {line: found for line in block.others if not line.is_story and (found := _weapon_line(line))}
    if len(arms) > values.MOST_LISTED:
        raise Fault(block.place, f"expected at most {values.MOST_LISTED} weapons, but found {len(arms)}.")
    pools = [int(dice[2]) for _, rest in arms.values() if (dice := _WEAPON_DICE.search(rest)) and not dice[1]]
    has_dice = "dice" in rule_set(kind.rules).weapon_fields
    if "weapons" not in ratings and pools and has_dice:
        ratings["weapons"] = values.number(max(pools), kind.fields["weapons"], f"{block.place}, Weapons")
        notes.derived.append(f"Weapons {max(pools)}, the dice of her best weapon")
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    design = values.short("".join(block.texts["design"][:1]) or after, f"{block.place}, class")
    flags = {line.text.casefold() for line in block.others}
    ship = Ship(values.name_of(name, block.place), ratings, design, cloak="cloak: yes" in flags)
    weapons = tuple(_weapon(ship, kind, line, *found, notes) for line, found in arms.items())
    if not weapons and ratings["weapons"] and "armament: none" not in flags:
        weapons = (Weapon("Main battery", "bank"),)
        notes.derived.append("no weapon is listed, so she has one bank, Main battery")
    read = ("cloak: yes", "armament: none")
    block.others = [line for line in block.others if line not in arms and line.text.casefold() not in read]
    notes.skipped += [f"her {field}" for field in (*labels.LISTS, "role") if block.texts[field]]
    if modules := [text.strip() for text in block.texts["modules"] if text.strip()]:
        notes.skipped.append(f"her modules, as her stats are taken to count them in: {values.listed(modules)}")
    return replace(ship, weapons=weapons)


def _passed_over(lines: list[Line]) -> list[str]:
    named = [f"line {line.number} ({shown(line.text)})" for line in sorted(lines)[: values.MOST_NAMED]]
    return [values.listed(named, len(lines))] if lines else []


def _sheet(block: Block) -> Found:
    kind, notes = block.kind, Notes()
    ratings = _ratings(block, kind, notes)
    sheet: Officer | Crew | Ship
    if kind.what == "officer":
        sheet = _officer(block, kind, ratings, notes)
    else:
        sheet = _ship(block, kind, ratings, notes) if kind.what == "ship" else _crew(block, kind, ratings, notes)
    notes.skipped += _passed_over(block.others)
    return Found(sheet, block.place, kind.rules, notes, totals=True)


def read(text: str) -> Reading | None:
    """None if there is no stat in the text."""
    values.check_length(text.rstrip())
    blocks, loose = cut(unmarked(text.rstrip()))
    if not any(block.stats for block in blocks):
        return None
    for block in blocks:
        if not block.stats:
            raise Fault(block.place, f"{shown(_named(block)[0])} has no stats. Give them, or remove the entry.")
    return Reading("stat blocks", [_sheet(block) for block in blocks], _passed_over(loose))
