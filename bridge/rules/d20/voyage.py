"""2d20 between fights: what can be trained and upgraded, and the tasks for drills and trials."""

from bridge.model.commands import Boost
from bridge.model.dice import Roller, Setup, Task
from bridge.model.house import HouseRules
from bridge.model.offers import Cost
from bridge.model.sheets import Officer, Ship
from bridge.model.state import State
from bridge.model.voyage import Topic, Trial
from bridge.rules.d20 import buying
from bridge.rules.d20.dice import BASE_DICE, MOST_DICE
from bridge.rules.d20.sheets import CREW_ATTRIBUTE, DISCIPLINES, crew_roller, rating, ship_roller
from bridge.rules.interface import Item
from bridge.rules.sheets import speciality_for

MOST_DISCIPLINE = 5
trainable: tuple[str, ...] = DISCIPLINES
sickbay_field = "medicine"
danger_steps: tuple[str, ...] = ("weapons", "security", "structure", "shields", "resistance")
items = {
    "communications": Item("Signals", "science", "probe"),
    "computers": Item("Science", "science", "medics"),
    "engines": Item("Propulsion", "engineering", "escort"),
    "sensors": Item("Science", "science", "probe"),
    "structure": Item("Engineering", "engineering", "armour"),
    "weapons": Item("Tactical", "tactics", "ambush"),
}
_TASKS: dict[Topic, tuple[str, str]] = {
    "diplomacy": ("presence", "command"),
    "command": ("daring", "command"),
    "tactics": ("control", "security"),
    "strategy": ("reason", "command"),
    "security": ("fitness", "security"),
    "engineering": ("control", "engineering"),
    "science": ("reason", "science"),
    "medical": ("insight", "medicine"),
    "operations": ("control", "conn"),
    "investigation": ("insight", "science"),
    "intelligence": ("insight", "security"),
    "training": ("presence", "command"),
}
_SHIP_HELP = {
    "engineering": ("engines", "engineering"),
    "science": ("computers", "science"),
    "sensors": ("sensors", "science"),
    "medical": ("computers", "medicine"),
    "speed": ("engines", "conn"),
    "agility": ("structure", "conn"),
    "weapons": ("weapons", "security"),
    "shields": ("structure", "engineering"),
    "hull": ("structure", "security"),
}
_CREW_TEACHING = {
    "operations": "conn",
    "medical": "medicine",
    "repair": "engineering",
    "combat": "security",
    "diplomacy": "command",
    "intelligence": "security",
}


def skill_limit(house: HouseRules) -> int:
    return min(MOST_DISCIPLINE, house.skill_limit)


def teaching_field(house: HouseRules, skill: str) -> str:
    return _CREW_TEACHING.get(skill, skill) if house.ceiling_by_skill else "command"


def drill(state: State, captain: Officer) -> Setup:
    roller = Roller(rating(captain, "presence"), rating(captain, "command"))
    dice = min(MOST_DICE, BASE_DICE + rating(state.own.sheet, "facilities"))
    return Setup(Task(roller, 0, dice), (("Presence", roller.attribute), ("Command", roller.discipline)))


def _ship_help(ship: Ship, topic: str) -> Roller:
    if topic in _SHIP_HELP:
        return ship_roller(ship, *_SHIP_HELP[topic])
    # Comfort and Cargo are dice, so they roll as a crew skill does.
    return Roller(CREW_ATTRIBUTE + rating(ship, topic), rating(ship, topic), True, "ship")


def trial(state: State, officer: Officer, asked: Trial, boost: Boost) -> tuple[Setup, Cost]:
    adjustment, talents = buying.adjustments(officer, asked.topic, boost)
    attribute, discipline = _TASKS[asked.topic]
    focus = speciality_for(officer, (asked.topic, *asked.keywords))
    leader = Roller(rating(officer, attribute), rating(officer, discipline), bool(focus) or adjustment.focus)
    helpers = [_ship_help(state.own.sheet, asked.ship)] if asked.ship else []
    helpers += [crew_roller(state.own.crew, asked.crew, "crew")] if asked.crew else []
    task = Task(
        leader,
        max(0, asked.difficulty + adjustment.difficulty),
        buying.pool_size(boost, adjustment),
        state.house.determination_score if boost.determination else 0,
        helpers=tuple(helpers),
    )
    terms = ((attribute.title(), leader.attribute), (discipline.title(), leader.discipline))
    return Setup(task, terms, speciality=focus, talents=talents), buying.cost_of(boost)
