"""Sheets as a forum lists them, in the form that `import` reads, with what has changed marked."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge import readouts
from bridge.model.sheets import Crew, Officer, Ship
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.publishing.markup import Bullet, Markup
from bridge.readouts.voyage import grade, mark_name, weapon_block
from bridge.rules.talents.owners import can_cloak
from bridge.rules.talents.wording import describe


class StatBlock(NamedTuple):
    """A fact that is empty is shown only if it has changed."""

    title: str
    facts: dict[str, str]


def _ratings(view: View, sheet: Officer | Ship) -> dict[str, str]:
    rules = readouts.rule_set(view.rules)
    fields = rules.sheets.officer_ratings if isinstance(sheet, Officer) else rules.sheets.ship_ratings
    units = {word: "" if word in ("scale", "space") else rules.sheets.unit for word in fields}
    return {word.title(): f"{rules.sheets.rating(sheet, word)}{unit}" for word, unit in units.items()}


def _several(texts: tuple[str, ...]) -> str:
    """With no semicolon, a reader would part them at commas."""
    return f"{texts[0]};" if len(texts) == 1 and "," in texts[0] else "; ".join(texts)


def _talents(sheet: Officer | Ship) -> dict[str, str]:
    described = {f"{talent.name} (Talent)": describe(talent) for talent in sheet.talents if not talent.is_text}
    return {"Talents": _several(tuple(talent.name for talent in sheet.talents)), **described}


def officer_block(view: View, officer: Officer) -> StatBlock:
    rules = readouts.rule_set(view.rules)
    facts = {"Station": (officer.station or "").title(), "Species": officer.species, **_ratings(view, officer)}
    facts[rules.sheets.specialities.title()] = _several(officer.specialities)
    readings = rules.people.readings(officer)
    if "values" in rules.people.uses:
        facts["Values"] = "; ".join(officer.values)
    if "talents" in rules.people.uses:
        facts |= _talents(officer)
    facts |= {each.name: str(each.now) for each in readings if not each.lost}
    facts["Traits"] = _several(officer.traits)
    hurts = {"injuries": officer.injuries} | {f"{each.name} taken": officer.gauge(each.lost) for each in readings}
    counts = [f"{label} {count}" for label, count in hurts.items() if count]
    facts["Condition"] = ", ".join(counts if officer.status == "fit" else [officer.status, *counts])
    return StatBlock(f"{officer.rank} {officer.name}".strip(), facts)


def crew_block(view: View, crew: Crew) -> StatBlock:
    facts = {"Morale": f"{crew.morale:+}" if crew.morale else "0", "Health": str(crew.health)}
    unit = readouts.rule_set(view.rules).sheets.unit
    facts |= {skill.title(): f"{dice}{unit}" for skill, dice in crew.skills.items()}
    return StatBlock("The crew", facts | {"Grade": grade(view.house, crew)})


def ship_block(view: View, ship: Ship) -> StatBlock:
    facts = {"Class": ship.design, **_ratings(view, ship), "Cloak": "yes" if can_cloak(ship) else ""}
    for weapon in ship.weapons:
        # A weapon may be named as a rating is.
        facts[f"{weapon.name} (weapon)" if weapon.name in facts else weapon.name] = weapon_block(view, ship, weapon)
    facts["Armament"] = "" if ship.weapons else "none"
    facts |= _talents(ship) if ship.talents else {}
    facts["Modules"] = "; ".join(module.name for module in ship.modules)
    facts["Upgrades"] = "; ".join(f"{item.title()} {mark_name(mark)}" for item, mark in ship.marks.items())
    return StatBlock(ship.name, facts)


def vessel_block(view: View, vessel: Vessel) -> StatBlock:
    """The ship's block, with how she stands now."""
    block, gauges = ship_block(view, vessel.sheet), readouts.gauges(view, vessel)
    now = {f"Current {key}": f"{each.now}/{each.most}" for key, each in gauges.items()}
    breaches = ", ".join(f"{count} to {system.title()}" for system, count in vessel.breaches.items())
    return StatBlock(block.title, block.facts | now | {"Breaches": breaches})


def written(markup: Markup, block: StatBlock, before: StatBlock | None = None, is_new: bool = False) -> Iterator[str]:
    was = (before or block).facts
    items = []
    for label in {**block.facts, **was}:
        now, then = block.facts.get(label, ""), was.get(label, "")
        if (now or "none") != (then or "none"):
            fact = markup.bold(markup.text(f"{label}: {now or 'none'}"))
            items.append(Bullet(f"{fact} ({markup.text(f'was {then}') if then else 'new'})"))
        elif now:
            items.append(Bullet(markup.text(f"{label}: {now}")))
    renamed = f"was {before.title}" if before and before.title != block.title else ""
    remark = "new" if is_new else markup.text(renamed)
    yield from markup.heading(markup.text(block.title) + (f" ({remark})" if remark else ""), 4)
    yield from markup.bullets(items)
