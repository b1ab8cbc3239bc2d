"""Officers, crews and ships as a forum, a wiki or a player's own notes list them."""

import re
from bisect import bisect
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bridge.content.talents import known
from bridge.importers import editions, labels, values
from bridge.importers.block_modules import module_from
from bridge.importers.block_sidearms import armed
from bridge.importers.block_talents import is_rules, written_out
from bridge.importers.block_weapons import DICE, find_arms, weapon_from
from bridge.importers.blocks import Block, cut
from bridge.importers.figures import figure, split_mark, subskill_in, take_mark
from bridge.importers.found import NO_NAME, FileSheets, Found, Notes
from bridge.importers.lists import split_gloss, value_in
from bridge.importers.naming import title_of
from bridge.importers.officers import DETERMINATION, officer_from, talents_from
from bridge.importers.pairs import SheetKind, pair
from bridge.importers.tables import flattened
from bridge.importers.unmark import unmarked
from bridge.model import limits
from bridge.model.sheets import CREW_SKILLS, NPC_TIERS, Crew, Officer, Ship, Weapon
from bridge.model.talents import Talent
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import read_as, rule_set
from bridge.rules.roster import MOST_TALENTS
from bridge.rules.sheets import weapon_item
from bridge.rules.talents.known import find
from bridge.rules.voyage.modules import items_of
from bridge.system.reading import Fault, shown

_HEADS_STATS = re.compile(rf"(?i)(?:{labels.GROUPS}|weapons|attacks|armament|(?:the )?crew):?")
# What only one edition's pages say.
_SIGNS = {
    editions.FIRST: re.compile(
        r"(?im)^power:? (?:[2-9]|\d\d)|\d ?(?:\[?cd\b|[▲△Δ]|(?:challenge|damage) dice|(?-i:A)\b)"
    ),
    editions.SECOND: re.compile(r"(?i)(?:personal threat|protection|reserve power|\bstun|deadly|severity):? \d\b"),
}
# "Plover class, Scale 4"
_SCALE = re.compile(r"\bScale:? ([0-9]{1,2})\b")
Sheet = TypeVar("Sheet", Officer, Ship)
_FOLLOWING = ("stress", "shields", "resistance", "power")


def _ratings(block: Block, kind: SheetKind, notes: Notes) -> dict[str, int]:
    """A figure that can be derived is passed over if it cannot be read. Any other is refused."""
    given: dict[str, int] = {}
    for stat, meant in labels.stats_settled(block.stats, kind.fields).items():
        line, label, *_ = block.stats[stat]
        if (word := values.one_stat(meant, label, f"line {line.number}")) in given:
            raise Fault(f"line {line.number}", f"{word.title()} was given on line {given[word]}. Remove one.")
        given |= dict.fromkeys(meant, line.number)
    words, found = block.words(), {}
    needed = {*values.required(kind.fields), *CREW_RANGES}.intersection(kind.fields)
    for entry in (pair(line, line.text) for line in block.others if not line.is_story):
        if entry.value and (word := labels.plain(entry.label)) in needed - {"weapons", *words.values()}:
            values.number(entry.value, kind.fields[word], f"line {entry.line.number}, {entry.label}")
    block.others += [entry.line for stat, entry in block.stats.items() if stat not in words]
    for stat, word in words.items():
        try:
            found[word] = figure(block, kind, block.stats[stat], word, notes)
        except Fault:
            if word in (*needed, "scale", "space"):
                raise
            block.others.append(block.stats[stat].line)
    return {word: found[word] for word in kind.fields if word in found}


def _kept(texts: Iterable[str], what: str, most: int, longest: int, notes: Notes) -> list[str]:
    """What a sheet has no room for is prose, or some other list."""
    given = [text for each in texts if (text := each.strip())]
    kept = [text for text in given if len(text) <= longest][:most]
    if left := [shown(text) for text in given if text not in kept]:
        notes.skipped.append(f"as {what}, {values.listed(left)}")
    return kept


def _talents(block: Block, rules: str, notes: Notes) -> list[Talent]:
    glosses: dict[str, str] = {}
    for name, gloss in (split_gloss(text.strip()) for text in block.texts["talents"]):
        # "And" joins two Talents only if one of them is known.
        two = re.split(" and | & ", name, maxsplit=1)
        is_two = two[1:] and any(" " in each and find(known(rules), each, rule_set(rules).sheets) for each in two)
        glosses |= dict.fromkeys(two if is_two else [name], gloss)
    names = _kept(glosses, "Talents", MOST_TALENTS, limits.NAME_CHARACTERS, notes)
    home_made = dict(written_out(block.talent_rules, rules, notes))
    return [home_made.get(name) or Talent(name, glosses.get(name, "")) for name in names]


def _in_edition(sheet: Sheet, block: Block, rules: str, notes: Notes) -> tuple[Sheet, str]:
    """The sheet without any figures that are another edition's, and the edition of its page."""
    if rules not in editions.NAMES:
        return sheet, rules
    lines = (*block.others, *(entry.line for entry in block.stats.values()))
    text = "\n".join(line.text for line in lines if not (line.is_story or line.text.startswith("Sidearm ")))
    stored = {word: figure for word, figure in sheet.ratings.items() if word in _FOLLOWING}
    signs = [edition for edition, sign in _SIGNS.items() if sign.search(text)]
    fits: list[str] = editions.giving(sheet, stored)
    # `sheet` writes an officer as one bare list, whose Stress is meant as it stands. On other pages, 0 is none taken.
    is_ours = "stress" in stored and all(line.is_bullet for line in lines)
    edition = editions.made_for(rules, notes, *([signs or {rules, *fits}] if is_ours else [signs, fits]))
    dropped = stored if edition != rules else () if is_ours or stored.get("stress") != 0 else ("stress",)
    return replace(sheet, ratings={word: n for word, n in sheet.ratings.items() if word not in dropped}), edition


def _officer(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Officer:
    name, after = block.title
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    texts = block.texts
    # Beside "Name:", only the heading may give the rank.
    heading = next((title for line in block.others[:8] if (title := title_of(line.text)).name.endswith(name)), None)
    ranks = (*texts["rank"], *(labels.split_rank(each)[0] for each in (name, heading.name if heading else "")))
    texts["rank"], texts["name"] = [*filter(None, ranks)][:1], [name if texts["name"] else labels.split_rank(name)[1]]
    said = [after, *(line.text for line in block.others[:4] if "NPC" in line.text[:20].upper())]
    tier = next((tier for tier in NPC_TIERS if f"{tier} npc" in " ".join(said).casefold()), None)
    texts["role"] = [split_gloss(role)[0] for role in (*texts["role"], "" if tier else after)]
    unread = []
    for line in block.others:
        entry = pair(line, "" if line.is_story else line.text)
        if subskill := subskill_in(line.text):
            texts["specialities"].append(subskill)
        elif labels.plain(entry.label) == "total" and (total := re.match("[0-9]{1,3}", entry.value)):
            if int(total[0]) != sum(ratings.values()):
                notes.skipped.append(f"the total of {total[0]}, as the stats add up to {sum(ratings.values())}")
        elif labels.is_rank(line.text) and not texts["rank"]:
            texts["rank"].append(line.text)
        elif labels.is_post(line.text) and not any(texts["role"]):
            texts["role"].append(line.text)
        else:
            unread.append(line)
    block.others = unread
    texts["specialities"] = [subskill_in(each.strip()) or each for each in texts["specialities"]]
    for field in ("specialities", "traits", "species", "rank"):
        entries = (split_gloss(text)[0] for text in texts[field])
        texts[field] = _kept(entries, field, values.MOST_LISTED, limits.NAME_CHARACTERS, notes)
    texts["values"] = _kept(map(value_in, texts["values"]), "values", values.MOST_LISTED, values.MOST_TEXT, notes)
    for text in texts.pop("determination", []):
        if (now := re.match(r"([0-9])(?: ?/ ?[0-9]| of [0-9]| \(.*)?$", text)) and int(now[1]) <= DETERMINATION.high:
            texts["determination"] = [now[1]]
        else:
            notes.skipped.append(f"the Determination {shown(text)}")
    officer = officer_from(texts, ratings, block.place, notes, _talents(block, kind.rules, notes))
    officer, edition = _in_edition(officer, block, kind.rules, notes)
    officer = replace(officer, tier=tier).with_gauge("determination", 0) if tier else officer
    return armed(officer, block, edition, kind.rules, notes)


def _crew(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Crew:
    # A line of dice that was not read may be a missing skill, misspelt.
    if not block.is_plainly_the_crew or any(re.search(r"[0-9]d\b", line.text) for line in block.others):
        values.check_complete(ratings, kind.fields, block.place, "the crew")
    if missing := [f"{word.title()} 0" for word in (*CREW_SKILLS, *CREW_RANGES) if word not in ratings]:
        notes.derived.append(f"{', '.join(missing)}, as none is given")
    skills = {word: ratings.get(word, 0) for word in CREW_SKILLS}
    return Crew(skills, ratings.get("morale", 0), ratings.get("health", 0))


def _ship(block: Block, kind: SheetKind, ratings: dict[str, int], notes: Notes) -> Ship:
    name, after = block.title
    arms, unread = find_arms(block.others)
    if len(arms) > values.MOST_LISTED:
        raise Fault(block.place, f"expected at most {values.MOST_LISTED} weapons, but found {len(arms)}.")
    pools = [int(dice[2]) for arm in arms if (dice := DICE.search(arm.rest)) and not dice[1]]
    has_dice = "dice" in rule_set(kind.rules).sheets.weapon_ratings
    if "weapons" not in ratings and pools and has_dice:
        ratings["weapons"] = values.number(max(pools), kind.fields["weapons"], f"{block.place}, Weapons")
        notes.derived.append(f"Weapons {max(pools)}, the dice of her best weapon")
    values.check_complete(ratings, kind.fields, block.place, shown(name))
    if "scale" not in ratings and (scale := _SCALE.search("\n".join([after, *(line.text for line in unread[:4])]))):
        ratings["scale"] = values.number(scale[1], kind.fields["scale"], f"{block.place}, Scale")
    design = "".join(_kept(block.texts["design"] or [after], "her class", 1, limits.NAME_CHARACTERS, notes))
    flags = {line.text.casefold() for line in block.others}
    talents = talents_from(_talents(block, kind.rules, notes), block.place)
    features = [*(talent.name for talent in talents), *block.texts["traits"]]
    is_cloaked = "cloak: yes" in flags or any("cloaking device" in text.casefold() for text in features)
    ship = Ship(values.name_of(name, block.place), ratings, design, cloak=is_cloaked, talents=talents)
    ship, edition = _in_edition(ship, block, kind.rules, notes)
    marked = [split_mark(arm.name) for arm in arms]
    # Two weapons may differ only in their marks.
    if len({name.casefold() for name, _ in marked}) < len(arms):
        marked = [(arm.name, "") for arm in arms]
    marks = {}
    weapons: tuple[Weapon, ...] = ()
    for arm, (bare_name, mark) in zip(arms, marked, strict=True):
        try:
            weapons += (weapon_from(arm._replace(name=bare_name), ship, kind.rules, edition, notes),)
            marks[weapon_item(ship, weapons[-1])] = mark
        except Fault as fault:
            notes.skipped.append(f"the weapon at {fault.key}: {fault.problem.rstrip('.')}")
    notes.gives["weapons"] = bool(weapons) or "armament: none" in flags
    if not weapons and ratings["weapons"] and "armament: none" not in flags:
        weapons = (Weapon("Main battery", "bank"),)
        notes.derived.append("no weapon is listed, so she has one bank, Main battery, unless she is armed already")
    block.others = [line for line in unread if line.text.casefold() not in ("cloak: yes", "armament: none")]
    notes.skipped += [f"her {field}" for field in (*labels.LISTS, "role") if block.texts[field] and field != "talents"]
    ship = replace(ship, weapons=weapons)
    _take_fittings(block, kind, ship, marks, notes)
    return ship


def _take_fittings(block: Block, kind: SheetKind, ship: Ship, marks: dict[str, str], notes: Notes) -> None:
    items = items_of(kind.rules, ship)
    for item, mark in marks.items():
        take_mark(items, item, mark, notes)
    for field in ("modules", "custom upgrades"):
        for text in _kept(block.texts[field], field, 5 * values.MOST_LISTED, values.MOST_TEXT, notes):
            item, mark = split_mark(text)
            if take_mark(items, item.casefold(), mark, notes):
                continue
            said = text if re.search(r"\d", text) else split_gloss(text)[0]
            if module := module_from(said, (*kind.fields, "torpedoes", *marks), field != "modules", notes):
                notes.modules.append(module)
            else:
                notes.skipped.append(f"the module {shown(text)}")
    # Plain "Space" is all that she has.
    notes.is_space_free = "space" in block.stats and labels.plain(block.stats["space"].label) != "space"


def _sheet(block: Block, wanted: str) -> Found:
    kind, notes = block.kind._replace(rules=read_as(block.kind.rules, wanted)), Notes()
    ratings = _ratings(block, kind, notes)
    notes.other_names, block.title = block.rivals, block.title._replace(name=block.title.name or NO_NAME)
    build = _officer if kind.what == "officer" else _ship if kind.what == "ship" else _crew
    sheet = build(block, kind, ratings, notes)
    if lines := sorted(line for line in block.others if not _HEADS_STATS.fullmatch(line.text)):
        named = (f"line {line.number} ({shown(line.text)})" for line in lines[: values.MOST_NAMED])
        notes.skipped.append(values.listed(named, len(lines)))
    return Found(sheet, block.place, kind.rules, notes, totals=True)


def read(lines: Iterable[tuple[int, str]], wanted: str = "", file_name: str = "") -> FileSheets | None:
    """None if there is no stat among the numbered lines."""
    lines = list(lines)
    marked = ((number, text) for number, text in lines if not is_rules(text))
    # A post says what each Talent does, on a line of its own after the list of their names.
    blocks = cut(flattened(line for line in unmarked(marked) if " (Talent): " not in line.text), file_name)
    starts = [min((entry.line.number for entry in block.stats.values()), default=0) for block in blocks]
    for number, text in lines:
        if is_rules(text) and (place := bisect(starts, number)):
            blocks[place - 1].talent_rules.append((number, text))
    return FileSheets("stat blocks", [_sheet(block, wanted) for block in blocks]) if blocks else None
