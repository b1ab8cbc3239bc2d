"""What a stat block says has been earned, squared with the campaign: dice part paid, and a ship's marks."""

from msgspec.structs import replace

from bridge.importers.found import Notes
from bridge.importers.report import figures
from bridge.model.sheets import Crew, Lesson, Officer, Ship, Weapon
from bridge.model.state import View
from bridge.rules.sheets import weapon_bonus
from bridge.rules.voyage import modules, training
from bridge.rules.voyage.projects import mark_of, with_mark


def lessons_of(view: View, sheet: Officer | Crew, notes: Notes) -> dict[str, Lesson]:
    """Only a fraction of the next die's true price is taken for progress."""
    lessons, is_crew = dict(sheet.lessons), isinstance(sheet, Crew)
    levels = sheet.skills if isinstance(sheet, Crew) else sheet.ratings
    for word, (paid, out_of) in notes.progress.items():
        price, said = training.price(view.house, levels[word]), f"{paid}/{out_of} after {word.title()}"
        if out_of != price or paid > price:
            notes.skipped.append(f"the {said}, as its next die costs {price} here")
        elif paid < price:
            lessons[word] = Lesson(paid)
            notes.derived.append(f"the {said} is part payment for its next die")
        elif lessons.get(word, Lesson()).due is None:
            due = view.turn + (view.house.crew_wait if is_crew else view.house.officer_wait)
            lessons[word] = Lesson(due=due)
            who = "crew" if isinstance(sheet, Crew) else f'"{sheet.name}"'
            notes.derived.append(f"the {said} is a die due on turn {due} (to change that: set {who} {word}-due TURN)")
    return lessons


def from_totals(view: View, ship: Ship, notes: Notes) -> Ship:
    """A stat block's figures count her pluses and modules in, and a sheet's do not."""
    for item, mark in notes.marks.items():
        ship = with_mark(ship, item, replace(mark_of(ship, item), number=mark.number, plus=mark.plus))
    ship = modules.totalled(view, ship)
    read = [word for word in ship.bonuses if word in ship.ratings and word not in notes.supplied]
    bare = {word: max(0, ship.ratings[word] - ship.bonuses[word]) for word in read}
    if bare:
        notes.derived.append(f"{figures(bare)} before her pluses and modules, which the block counts in")
    return replace(ship, ratings=ship.ratings | bare, weapons=tuple(_bare(ship, weapon) for weapon in ship.weapons))


def _bare(ship: Ship, weapon: Weapon) -> Weapon:
    """Of its figures, only the yield owes nothing to its mark."""
    bonus = weapon_bonus(ship, weapon)
    return replace(weapon, ratings={word: n if word == "yield" else n - bonus for word, n in weapon.ratings.items()})
