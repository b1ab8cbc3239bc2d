"""The figures of life between fights, for screens and for the orders that only read."""

from bridge.model.base import Data
from bridge.model.commands import Boost, Command, FreeRoll, Participant
from bridge.model.dice import Odds, Setup
from bridge.model.errors import Refusal, why_refused
from bridge.model.offers import Cost
from bridge.model.sheets import Mark, Module, Officer, Ship, Weapon
from bridge.model.state import View
from bridge.model.voyage import Option, Project, ProjectKind, Trial
from bridge.rules.authority import check_commitment
from bridge.rules.fields import fields_of
from bridge.rules.fields.field import Field, shown
from bridge.rules.fields.table import house_fields
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import every_rule_set, rule_set
from bridge.rules.roster import RANKS
from bridge.rules.scene.calls import dice_of
from bridge.rules.sheets import best_band
from bridge.rules.talents.vocabulary import ABILITIES
from bridge.rules.talents.wording import describe
from bridge.rules.voyage import clock, gains, incidents, modules, projects, supplies, training, trials, warp
from bridge.rules.voyage.clock import healing_turns, resting_morale
from bridge.rules.voyage.faith import faith_moves
from bridge.rules.voyage.missions import NO_MISSIONS, as_offered
from bridge.rules.voyage.modules import catalogue, free_space, raisable
from bridge.rules.voyage.plan import Estimate, estimate, per_drill
from bridge.rules.voyage.projects import mark_name, refit_barred, refitted
from bridge.rules.voyage.stakes import is_early
from bridge.rules.voyage.training import NextDie, allowance, ceiling, drill_barred, grade, next_step, pupil, total
from bridge.rules.voyage.warp import PACES, turns_for

upgradable = projects.items
drafting = projects.drafting
CHOSEN = incidents.CHOSEN
option_barred = incidents.barred
bound_roller = incidents.bound_roller
supply_price = supplies.price
supply_room = supplies.capacity
weapon_block = gains.weapon_block
module_gain = modules.gain


class Chance(Data, frozen=True):
    """A roll that has yet to be made."""

    who: str
    formula: str
    odds: Odds
    cost: Cost = {}


class Leg(Data, frozen=True):
    """A distance at one pace. `turns` is None if the pace cannot be held for that long."""

    pace: str
    warp: float
    light_years_a_turn: float
    days: float
    turns: int | None


class ItemReport(Data, frozen=True):
    """`next` names what its project, or a new one, would bring; `work` is what a new draft takes."""

    item: str
    rating: int
    mark: Mark
    bureau: str
    capped: bool
    kind: ProjectKind
    next: str
    work: int
    project: Project | None
    status: str


def _chance(view: View, who: str, setup: Setup, cost: Cost) -> Chance:
    rules = rule_set(view.rules)
    return Chance(who, rules.dice.formula(setup), rules.dice.odds(setup.check), cost)


def roll_chance(view: View, roll: FreeRoll) -> Chance:
    """Raises Refusal for a roll that cannot be made."""
    return _chance(view, roll.leader.who, *dice_of(view, roll))


def best_at(view: View, ratings: tuple[str, ...], difficulty: int, topic: str = "") -> list[Chance]:
    """Every officer on duty, the best first. A Focus or subskill counts if it contains the topic."""

    def chance(officer: Officer) -> Chance:
        focus = bool(topic) and any(topic.casefold() in each.casefold() for each in officer.specialities)
        return roll_chance(view, FreeRoll(Participant(officer.name, ratings, focus=focus, difficulty=difficulty)))

    chances = [chance(officer) for officer in view.officers.values() if officer.status == "fit"]
    return sorted(chances, key=lambda each: (-each.odds.success, -each.odds.surplus))


def trial_chance(view: View, trial: Trial, officer: str = "", boost: Boost = trials.PLAIN) -> Chance | None:
    """For that officer, or else the best. None if nobody is on duty."""
    roller = trials.fit_officer(view, officer) if officer else trials.best_for(view, trial)
    return (
        _chance(view, roller.name, *rule_set(view.rules).voyage.trial(view, roller, trial, boost)) if roller else None
    )


def option_chance(view: View, option: Option, officer: str = "") -> Chance | None:
    """None for an option that needs no roll."""
    officer = incidents.bound_roller(view, option) or officer
    return trial_chance(view, option.trial, officer) if option.trial else None


def holding_pace(view: View) -> Chance | None:
    """The roll that each turn at maximum cruise takes."""
    return trial_chance(view, clock.HOLDING_PACE)


def drill_chance(view: View) -> Chance | None:
    captain = view.captain
    return _chance(view, captain.name, rule_set(view.rules).voyage.drill(view, captain), {}) if captain else None


def steps(view: View, who: str) -> list[NextDie]:
    """The next die of each skill that an officer, or "crew", can train."""
    return [next_step(view, who, skill) for skill in training.skills_of(view, who)]


def step_gain(view: View, step: NextDie) -> str:
    """What a skill's next die would do in play."""
    return training.gain(view, step.who, step.skill, step.level + 1) or "it helps only where a task calls for it"


def project_gain(view: View, report: ItemReport) -> str:
    return projects.gain(view, report.item, report.kind) or "nothing that she does not have already"


def trip(view: View, light_years: float) -> list[Leg]:
    def leg(pace: str) -> Leg:
        factor = warp.factor(view, view.own, pace)
        days = warp.days_for(factor, light_years)
        held = pace != "max-rated" or days * 24 <= warp.MAX_RATED_HOURS
        return Leg(pace, factor, warp.reach(factor), days, turns_for(view, light_years, pace) if held else None)

    return [leg(pace) for pace in PACES]


def items(view: View) -> list[ItemReport]:
    known, sheet = projects.items(view), view.own.sheet

    def report(item: str) -> ItemReport:
        mark, project = projects.mark_of(sheet, item), view.projects.get(item)
        capped = mark.plus >= view.house.most_pluses
        kind = project.kind if project else "upgrade" if not capped else "standard" if mark.prototype else "prototype"
        return ItemReport(
            item,
            projects.rating_of(view, item),
            mark,
            known[item].bureau,
            capped,
            kind,
            projects.describe(view, item, kind),
            projects.work_needed(view, item),
            project,
            projects.status(view, project) if project else "",
        )

    return [report(item) for item in known]


def rated(view: View, level: int) -> str:
    """A rating as this game writes it, such as 3d."""
    return f"{level}{rule_set(view.rules).sheets.unit}"


def module_effect(module: Module) -> str:
    bonuses = [f"{amount:+} {word.title()}" for word, amount in module.bonuses.items()]
    talents = (*module.talents, ABILITIES[module.ability]) if module.ability else module.talents
    return ", ".join(bonuses + [describe(talent).rstrip(".") for talent in talents])


def module_terms(module: Module) -> str:
    """Its bonuses and its space, as `fit` reads them. One space is the usual."""
    terms = [f"{amount:+} {word.title()}" for word, amount in module.bonuses.items()]
    return ", ".join([*terms, f"{module.space} space"] if module.space > 1 else terms)


def other_games_rules(view: View) -> set[str]:
    """The house rules that would change nothing in this campaign."""
    return {word for rules in every_rule_set() for word in rules.house_rules} - set(rule_set(view.rules).house_rules)


def has_sailed(view: View) -> bool:
    """Whether the campaign is more than a string of single encounters."""
    return bool(view.assignment or view.mission > 1 or view.career.chapter > 1)


def commitment_bars(view: View, command: Command) -> str:
    """Why a committed tour refuses the command to every seat, or nothing."""
    return why_refused(check_commitment, view, command)
