"""2d20 sheets: the ratings that both editions have, and the numbers that each kind of roller takes from them."""

from bridge.model.dice import Roller
from bridge.model.sheets import SYSTEMS, Crew, Mount, Officer, Ship, Station, Weapon
from bridge.rules.interface.sheets import COMMON_SHIP_RATINGS, Rating, Sheets
from bridge.rules.sheets import weapon_bonus
from bridge.rules.talents.owners import raised
from bridge.rulesets.d20.dice import SHIP

ATTRIBUTES = ("control", "daring", "fitness", "insight", "presence", "reason")
DISCIPLINES = ("command", "conn", "engineering", "security", "science", "medicine")
CREW_ATTRIBUTE = 7
# The Discipline that each crew skill stands for, where it has another name.
CREW_DISCIPLINES = {
    "operations": "conn",
    "medical": "medicine",
    "repair": "engineering",
    "combat": "security",
    "diplomacy": "command",
    "intelligence": "security",
}
MOST_DISCIPLINE = 5
SHIP_RATINGS = {
    **dict.fromkeys(SYSTEMS, Rating(0, 20, 7)),
    **dict.fromkeys(DISCIPLINES, Rating(0, MOST_DISCIPLINE, 1)),
    **COMMON_SHIP_RATINGS,
    "shields": Rating(0, 60),
    "resistance": Rating(0, 20),
}
SPEED = Rating(0, 14)
_BASE_DAMAGE: dict[Mount, int] = {"array": 0, "bank": 1, "cannon": 2, "lance": 3, "torpedo": 3}
# What a junior officer of each station is best at, in order, and the ratings that go with those places.
STRENGTHS: dict[Station, tuple[str, ...]] = {
    "command": ("presence", "insight", "daring", "command", "security"),
    "helm": ("daring", "control", "reason", "conn", "engineering"),
    "tactical": ("control", "daring", "fitness", "security", "command"),
    "science": ("reason", "control", "insight", "science", "engineering"),
    "engineering": ("control", "daring", "presence", "engineering", "science"),
    "medical": ("insight", "daring", "reason", "medicine", "science"),
}
_JUNIOR = (10, 9, 9, 3, 2)


def half(number: int) -> int:
    return (number + 1) // 2


def crew_roller(crew: Crew, skill: str, name: str = "") -> Roller:
    """A crew always has a Focus. Morale and Health shift its target number, and so does a skill below zero."""
    dice, attribute = crew.skills.get(skill, 0), CREW_ATTRIBUTE + crew.morale + crew.health
    numbers = (max(0, attribute + dice), dice) if dice >= 0 else (max(0, attribute + 2 * dice), 0)
    return Roller(numbers, True, name)


class D20Sheets(Sheets):
    officer_ratings = {
        **dict.fromkeys(ATTRIBUTES, Rating(0, 20, 7)),
        **dict.fromkeys(DISCIPLINES, Rating(0, MOST_DISCIPLINE, 1)),
        "stress": Rating(0, 40),
    }
    weapon_ratings = {"base": Rating(-12, 32)}
    ship_figures = ("crew-support", "small-craft")
    ship_groups = {"Systems": SYSTEMS, "Departments": DISCIPLINES}
    speciality = "Focus"
    specialities = "focuses"
    # Its word for the second of the two ratings that a person rolls.
    discipline = "Discipline"

    def rating(self, sheet: Ship | Officer, word: str) -> int:
        return self.ship_rating(sheet, word) if isinstance(sheet, Ship) else self.officer_rating(sheet, word)

    def officer_rating(self, person: Officer, word: str) -> int:
        if (value := person.ratings.get(word)) is not None:
            return value
        if word == "stress":
            return raised(person, word, self.stress(person), self.rating)
        return self.officer_ratings[word].default or 0

    def ship_rating(self, sheet: Ship, word: str) -> int:
        value = sheet.ratings.get(word)
        if value is None and word not in self.ship_figures:
            value = self.ship_ratings[word].default
        if value is None:
            value = self.derived(sheet, word)
            value = raised(sheet, word, value, self.rating) if sheet.talents or sheet.modules else value
        if not (bonus := sheet.bonuses.get(word)):
            return value
        # Nothing that is fitted lifts a Department past its cap.
        return (
            min(value + bonus, max(value, MOST_DISCIPLINE))
            if word in DISCIPLINES and bonus > 0
            else max(0, value + bonus)
        )

    def full_shields(self, ship: Ship) -> int:
        return self.ship_rating(ship, "shields")

    def stress(self, person: Officer) -> int:
        raise NotImplementedError

    def derived(self, ship: Ship, word: str) -> int:
        """A figure that the sheet does not override."""
        if word == "speed":
            return max(0, self.ship_rating(ship, "engines") - 6)
        if ship.small_craft:
            return 0
        scale = self.ship_rating(ship, "scale")
        return scale - 1 if word == "small-craft" else scale

    def weapon_strength(self, ship: Ship, weapon: Weapon) -> int:
        base = weapon.ratings.get("base", _BASE_DAMAGE[weapon.mount]) + self.damage_bonus(ship)
        base += weapon_bonus(ship, weapon)
        return max(1, base if weapon.mount == "torpedo" else base + self.ship_rating(ship, "scale"))

    def damage_bonus(self, ship: Ship) -> int:
        """What the ship's ratings add to each of her weapons."""
        raise NotImplementedError

    def junior(self, station: Station) -> dict[str, int]:
        return dict.fromkeys(ATTRIBUTES, 8) | dict(zip(STRENGTHS[station], _JUNIOR, strict=True))

    def ship_roller(self, ship: Ship, system: str, department: str) -> Roller:
        return Roller((self.ship_rating(ship, system), self.ship_rating(ship, department)), True, SHIP)
