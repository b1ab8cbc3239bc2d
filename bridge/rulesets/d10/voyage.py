"""d10 between fights: what can be trained and upgraded, and the pools for drills and trials."""

from bridge.model.commands import Boost
from bridge.model.dice import Setup, Term
from bridge.model.house import HouseRules
from bridge.model.offers import Cost
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.voyage import Consequence, Trial
from bridge.rules.interface.voyage import Upgradable, Voyage
from bridge.rules.play import Play
from bridge.rules.sheets import speciality_for
from bridge.rules.talents.matching import Occasion, adjusted_by, bearing_of, circumstances_of
from bridge.rules.voyage import consequences, supplies
from bridge.rulesets.d10.pools import DICE, officer_terms, own_spirit, pool_of, ship_terms, spirit
from bridge.rulesets.d10.sheets import STATS, rating

THREAT_PER_DANGER = 2
TRAINING_PER_DETERMINATION = 3
_CREW_TEACHING = {"repair": "engineering", "combat": "tactics"}


def _setup(state: State, terms: list[Term], target: int, with_crew: bool, subskill: str = "") -> Setup:
    mood, shift = spirit(state, state.own.crew) if with_crew else own_spirit(state)
    return Setup(pool_of(state, terms + mood, target, shift), (*terms, *mood), speciality=subskill)


class D10Voyage(Voyage):
    trainable = STATS
    sickbay = "medical"
    speed = "speed"
    # A new ship is strong here, so the first steps each raise two of the enemy's ratings.
    steps_a_danger = 2.0
    danger_steps = (
        *("weapons hull", "agility shields") * 4,
        *("weapons", "agility", "weapons hull", "shields", "agility", "hull shields") * 8,
    )
    # A trained officer seldom fails a roll for Work here, so only length makes a task hard.
    breakthroughs_a_danger = 0.8
    items = {
        "engineering": Upgradable("Engineering", "engineering", "party"),
        "shields": Upgradable("Tactical", "engineering", "armour"),
        "hull": Upgradable("Engineering", "engineering", "armour"),
        "speed": Upgradable("Propulsion", "engineering", "escort"),
        "agility": Upgradable("Propulsion", "operations", "escort"),
        "weapons": Upgradable("Tactical", "tactics", "ambush"),
        "science": Upgradable("Science", "science", "probe"),
        "sensors": Upgradable("Science", "science", "probe"),
        "medical": Upgradable("Medical", "medical", "medics"),
    }

    def teaching(self, house: HouseRules, skill: str) -> str:
        return _CREW_TEACHING.get(skill, skill) if house.ceiling_by_skill else "training"

    def drill(self, state: State, captain: Officer) -> Setup:
        terms = [*officer_terms(captain, "training"), ("facilities", rating(state.own.sheet, "facilities"))]
        return _setup(state, terms, 0, with_crew=True)

    def trial(self, state: State, officer: Officer, asked: Trial, boost: Boost) -> tuple[Setup, Cost]:
        DICE.check_boost(boost)
        terms = officer_terms(officer, asked.topic)
        terms += ship_terms(state.own.sheet, asked.ship) if asked.ship else []
        terms += [(f"crew {asked.crew.title()}", state.own.crew.skills.get(asked.crew, 0))] if asked.crew else []
        if subskill := speciality_for(officer, (asked.topic, *asked.keywords), chosen=boost.speciality):
            terms.append((subskill, 1))
        circumstances, ratings = circumstances_of(state, asked.topic, None), (asked.topic, asked.ship or "")
        bearing = bearing_of(Occasion(state, circumstances, ratings, officer, {}, state.own, bool(asked.ship)), boost)
        terms += adjusted_by(bearing, boost, "free_dice")
        # A step of Difficulty is worth about two successes here.
        target = 2 * asked.difficulty - 1 + bearing.adjustment.difficulty
        return bearing.on(_setup(state, terms, target, bool(asked.crew), subskill)), {}

    def consequence(self, play: Play, result: Consequence, officer: Officer | None, why: str) -> None:
        play.change_pool("training_pool", TRAINING_PER_DETERMINATION * result.determination, why)
        consequences.add_danger(play, result.threat // THREAT_PER_DANGER, "The enemy is readier")

    def luck(self, play: Play, earned: int, mishaps: int) -> None:
        """A windfall for a bonus effect, and waste for a negative one."""
        supplies.stow(play, earned - mishaps, "luck")
