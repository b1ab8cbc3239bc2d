"""Whole sheets, as plain text."""

from collections.abc import Iterable, Mapping

from bridge.model.sheets import CREW_SKILLS, Officer, Ship
from bridge.model.state import View
from bridge.model.text import harmless
from bridge.readouts import character, rule_set, talents
from bridge.readouts import voyage as figures
from bridge.story.scenes import condition


def _listed(heading: str, items: Iterable[str], between: str = "; ") -> list[str]:
    text = between.join(items)
    return [f"{heading}: {text}"] if text else []


def _ratings(
    view: View, sheet: Ship | Officer, groups: Mapping[str, tuple[str, ...]], every: Iterable[str]
) -> list[str]:
    rules = rule_set(view.rules)

    def figure(word: str) -> str:
        return f"{word.replace('-', ' ').title()} {rules.sheets.rating(sheet, word)}"

    others = tuple(word for word in every if all(word not in words for words in groups.values()))
    return [
        text
        for heading, words in {**groups, "Also": others}.items()
        for text in _listed(heading, (figure(word) for word in words), ", ")
    ]


def _person(view: View, person: Officer) -> list[str]:
    rules = rule_set(view.rules)
    facts = filter(None, [f"{person.rank} {person.name}".strip(), person.species, (person.station or "").title()])
    return [
        ", ".join(facts) + condition(view, person),
        *_ratings(view, person, rules.sheets.officer_groups, rules.sheets.officer_ratings),
        *(f"{each.name}: {each.now}" for each in rules.people.readings(person) if not each.lost),
        *_listed(rules.sheets.specialities.title(), person.specialities),
        *_listed(
            "Values", (character.value_text(person, each) for each in person.values if "values" in rules.people.uses)
        ),
        *_listed("Traits", person.traits),
        *(f"Scar: {each}" for each in talents.scars(person)),
        *_listed("Opinions", character.opinions(person)),
        *(f"Talent: {talents.line(person, each)}" for each in talents.without_scars(person)),
        *_listed("Weapons", (arm.text for arm in person.sidearms)),
        *person.record,
    ]


def _ship(view: View, ship: Ship) -> list[str]:
    rules = rule_set(view.rules)
    return [
        ", ".join(filter(None, [ship.name, ship.design])),
        *_ratings(view, ship, rules.sheets.ship_groups, (*rules.sheets.ship_ratings, *rules.sheets.ship_figures)),
        *(f"Talent: {talents.line(ship, each)}" for each in ship.talents),
        *(f"{weapon.name}: {figures.weapon_block(view, ship, weapon)}" for weapon in ship.weapons),
        *(f"{module.name}: {figures.module_effect(module)}" for module in ship.modules),
        *_listed("Marks", (f"{item.title()} {figures.mark_name(mark)}" for item, mark in ship.marks.items())),
    ]


def sheet(view: View, who: str) -> str:
    """`who` is an exact name, or "crew"."""
    if who == "crew":
        crew = view.own.crew
        lines = [f"The crew is {figures.grade(view.house, crew)}: Morale {crew.morale}, Health {crew.health}"]
        lines += _listed("Skills", (f"{skill.title()} {crew.skills.get(skill, 0)}" for skill in CREW_SKILLS), ", ")
    elif who in view.people:
        lines = _person(view, view.people[who])
    else:
        lines = _ship(view, view.vessels[who].sheet if who in view.vessels else view.registry[who])
    return "\n".join(map(harmless, lines))
