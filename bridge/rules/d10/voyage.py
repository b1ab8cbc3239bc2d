"""d10 between fights: what can be trained and upgraded, and the pools for drills and trials."""

from bridge.model.commands import Boost
from bridge.model.dice import Pool, Setup, Term
from bridge.model.house import HouseRules
from bridge.model.offers import Cost
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.voyage import Trial
from bridge.rules.d10.pools import officer_terms, refuse_buying, ship_terms, size, spirit
from bridge.rules.d10.sheets import STATS, rating
from bridge.rules.interface import Item
from bridge.rules.sheets import speciality_for

trainable: tuple[str, ...] = STATS
sickbay_field = "medical"
# A ship's dice grow faster here than her ratings do in 2d20, so the later steps each raise two of the enemy's.
danger_steps: tuple[str, ...] = (
    "hull", "weapons", "agility", "shields", "weapons hull", "agility",
    "weapons shields", "agility weapons", "hull shields", "weapons agility", "agility shields", "weapons hull",
)  # fmt: skip
items = {
    "engineering": Item("Engineering", "engineering", "party"),
    "shields": Item("Tactical", "engineering", "armour"),
    "hull": Item("Engineering", "engineering", "armour"),
    "speed": Item("Propulsion", "engineering", "escort"),
    "agility": Item("Propulsion", "operations", "escort"),
    "weapons": Item("Tactical", "tactics", "ambush"),
    "science": Item("Science", "science", "probe"),
    "sensors": Item("Science", "science", "probe"),
    "medical": Item("Medical", "medical", "medics"),
}
_CREW_TEACHING = {"repair": "engineering", "combat": "tactics"}


def skill_limit(house: HouseRules) -> int:
    return house.skill_limit


def teaching_field(house: HouseRules, skill: str) -> str:
    return _CREW_TEACHING.get(skill, skill) if house.ceiling_by_skill else "training"


def _setup(state: State, terms: list[Term], target: int, with_crew: bool) -> Setup:
    mood, shift = spirit(state, state.own.crew) if with_crew else ([], 0)
    pool = Pool(size(terms + mood), target, shift, success_from=state.house.success_from)
    return Setup(pool, (*terms, *mood))


def drill(state: State, captain: Officer) -> Setup:
    terms = [*officer_terms(captain, "training"), ("facilities", rating(state.own.sheet, "facilities"))]
    return _setup(state, terms, 0, with_crew=True)


def trial(state: State, officer: Officer, asked: Trial, boost: Boost) -> tuple[Setup, Cost]:
    refuse_buying(boost)
    terms = officer_terms(officer, asked.topic)
    terms += ship_terms(state.own.sheet, asked.ship) if asked.ship else []
    terms += [(f"crew {asked.crew.title()}", state.own.crew.skills.get(asked.crew, 0))] if asked.crew else []
    if subskill := speciality_for(officer, (asked.topic, *asked.keywords)):
        terms.append((subskill, 1))
    terms += [("adjusted", boost.adjustment.free_dice)] * bool(boost.adjustment.free_dice)
    # A step of Difficulty is worth about two successes here.
    target = max(0, 2 * asked.difficulty - 1 + boost.adjustment.difficulty)
    return _setup(state, terms, target, with_crew=bool(asked.crew)), Cost()
