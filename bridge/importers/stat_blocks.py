"""Officers, crews and ships as a forum or a wiki lists them."""

import re

from msgspec.structs import replace

from bridge.content.reading import Fault, shown
from bridge.importers import labels, values
from bridge.importers.block_weapons import find_arms, weapon_from
from bridge.importers.blocks import Block, SheetKind, cut, is_like_a_name, pair
from bridge.importers.figures import figure, split_mark, subskill_in, take_mark
from bridge.importers.found import FileSheets, Found, Notes
from bridge.importers.officers import officer_from, talents_from
from bridge.importers.unmark import TextLine, unmarked
from bridge.model.sheets import CREW_SKILLS, Crew, Officer, Ship, Weapon
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import read_as, rule_set
from bridge.rules.sheets import weapon_item
from bridge.rules.voyage.modules import items_of


def _check_labels(block: Block, kind: SheetKind) -> None:
    """An abbreviation must mean one stat of this kind of sheet, and no stat may come twice."""
    given: dict[str, int] = {}
    for stat, words in labels.stats_settled(block.stats, kind.fields).items():
        entry = block.stats[stat]
        place = f"line {entry.line.number}"
        if len(words) > 1:
            raise Fault(place, f"{shown(entry.label)} could be {' or '.join(map(str.title, words))}. Write it out.")
        if words and words[0] in given:
            raise Fault(place, f"{words[0].title()} was given on line {given[words[0]]}. Remove one.")
        given |= dict.fromkeys(words, entry.line.number)


def _ratings(block: Block, kind: SheetKind, notes: Notes) -> dict[str, int]:
    _check_labels(block, kind)
    words = block.words(kind)
    for line in block.others:
        entry = pair(line, "" if line.is_story else line.text)
        if entry.value and (word := labels.plain(entry.label)) in kind.fields and word not in words.values():
            values.number(entry.value, kind.fields[word], f"line {line.number}, {entry.label}")
    block.others += [entry.line for stat, entry in block.stats.items() if stat not in words]
    found = {word: figure(block, kind, block.stats[stat], word, notes) for stat, word in words.items()}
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
    return f"{rank} {name}".strip(), ", ".join(filter(None, [post, "".join(after).removesuffix(")")]))


def _officer(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Officer:
    name, after = _named(block)
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    texts = block.texts
    texts["name"], texts["role"] = [name], [*texts["role"], after]
    unread = []
    for line in block.others:
        entry = pair(line, "" if line.is_story else line.text)
        if subskill := subskill_in(line.text):
            texts["specialities"].append(subskill)
        elif labels.plain(entry.label) == "total" and (total := re.match("[0-9]{1,3}", entry.value)):
            if int(total[0]) != sum(ratings.values()):
                notes.skipped.append(f"the total of {total[0]}, as the stats add up to {sum(ratings.values())}")
        elif labels.is_post(line.text) and not any(texts["role"]):
            texts["role"].append(line.text)
        else:
            unread.append(line)
    block.others = unread
    texts["specialities"] = [subskill_in(each.strip()) or each for each in texts["specialities"]]
    return officer_from(texts, ratings, block.place, notes)


def _crew(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Crew:
    # A line of dice that was not read may be a missing skill, misspelt.
    if not block.is_plainly_the_crew or any(re.search(r"[0-9]d\b", line.text) for line in block.others):
        values.check_complete(ratings, kind.fields, block.place, "the crew")
    if missing := [f"{word.title()} 0" for word in (*CREW_SKILLS, *CREW_RANGES) if word not in ratings]:
        notes.derived.append(f"{', '.join(missing)}, as none is given")
    skills = {word: ratings.get(word, 0) for word in CREW_SKILLS}
    return Crew(skills, ratings.get("morale", 0), ratings.get("health", 0))


def _ship(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Ship:
    name, after = _named(block)
    arms, block.others = find_arms(block.others)
    if len(arms) > values.MOST_LISTED:
        raise Fault(block.place, f"expected at most {values.MOST_LISTED} weapons, but found {len(arms)}.")
    pools = [arm.pool for arm in arms if arm.pool is not None]
    has_dice = "dice" in rule_set(kind.rules).sheets.weapon_ratings
    if "weapons" not in ratings and pools and has_dice:
        ratings["weapons"] = values.number(max(pools), kind.fields["weapons"], f"{block.place}, Weapons")
        notes.derived.append(f"Weapons {max(pools)}, the dice of her best weapon")
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    design = values.short("".join(block.texts["design"][:1]) or after, f"{block.place}, class")
    flags = {line.text.casefold() for line in block.others}
    ship = Ship(values.name_of(name, block.place), ratings, design, cloak="cloak: yes" in flags)
    marked = [split_mark(arm.name) for arm in arms]
    # Two weapons may differ only in their marks.
    if len({name.casefold() for name, _ in marked}) < len(arms):
        marked = [(arm.name, "") for arm in arms]
    weapons = tuple(
        weapon_from(arm._replace(name=name), ship, kind, notes) for arm, (name, _) in zip(arms, marked, strict=True)
    )
    if not weapons and ratings["weapons"] and "armament: none" not in flags:
        weapons = (Weapon("Main battery", "bank"),)
        notes.derived.append("no weapon is listed, so she has one bank, Main battery")
    read = ("cloak: yes", "armament: none")
    block.others = [line for line in block.others if line.text.casefold() not in read]
    notes.skipped += [f"her {field}" for field in (*labels.LISTS, "role") if block.texts[field] and field != "talents"]
    ship = replace(ship, weapons=weapons, talents=talents_from(block.texts["talents"], block.place))
    items = items_of(kind.rules, ship)
    for weapon, (_, mark) in zip(weapons, marked, strict=False):
        take_mark(items, weapon_item(ship, weapon), mark, notes)
    fitted = {text.strip(): split_mark(text) for text in block.texts["modules"] if text.strip()}
    if modules := [text for text, (item, mark) in fitted.items() if not take_mark(items, item.casefold(), mark, notes)]:
        notes.skipped.append(f"her modules, as her stats are taken to count them in: {values.listed(modules)}")
    return ship


def _passed_over(lines: list[TextLine]) -> list[str]:
    named = [f"line {line.number} ({shown(line.text)})" for line in sorted(lines)[: values.MOST_NAMED]]
    return [values.listed(named, len(lines))] if lines else []


def _doubt_about_name(block: Block) -> list[str]:
    """Of two plain lines that could each be the name, the first was taken."""
    heading = block.heading
    if not heading or heading.is_heading or block.texts["name"] or labels.split_rank(heading.text)[0]:
        return []
    first_stat = min(entry.line.number for entry in block.stats.values())
    if any(line.number < first_stat and not line.is_bullet and is_like_a_name(line) for line in block.others):
        return [f'the name, from line {heading.number}: if it is another, put "Name:" before that']
    return []


def _sheet(block: Block, wanted: str) -> Found:
    kind, notes = block.kind._replace(rules=read_as(block.kind.rules, wanted)), Notes()
    ratings = _ratings(block, kind, notes)
    notes.derived += _doubt_about_name(block) if kind.what != "crew" else []
    sheet: Officer | Crew | Ship
    if kind.what == "officer":
        sheet = _officer(block, kind, ratings, notes)
    else:
        sheet = _ship(block, kind, ratings, notes) if kind.what == "ship" else _crew(block, kind, ratings, notes)
    notes.skipped += _passed_over(block.others)
    return Found(sheet, block.place, kind.rules, notes, totals=True)


def read(text: str, wanted: str = "") -> FileSheets | None:
    """None if there is no stat in the text."""
    values.check_length(text.rstrip())
    # A post says what each Talent does, on a line of its own after the list of their names.
    blocks, loose = cut(line for line in unmarked(text.rstrip()) if " (Talent): " not in line.text)
    if not any(block.stats for block in blocks):
        return None
    for block in blocks:
        if not block.stats:
            raise Fault(block.place, f"{shown(_named(block)[0])} has no stats. Give them, or remove the entry.")
    return FileSheets("stat blocks", [_sheet(block, wanted) for block in blocks], _passed_over(loose))
