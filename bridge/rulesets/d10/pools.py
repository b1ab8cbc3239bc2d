"""A pool is a sum of dice: from sheets, from the crew's spirit, and bare."""

from collections.abc import Sequence

from msgspec.structs import replace

from bridge.model.commands import FreeRoll, Participant, RollCommand
from bridge.model.dice import Check, Odds, Outcome, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import CREW_SKILLS, Crew, Officer, Ship
from bridge.model.state import State
from bridge.model.talents import Talent
from bridge.rules.interface.dice import Dice
from bridge.rules.scene.participants import check_words, rolling_sheet
from bridge.rules.sheets import spell
from bridge.rules.talents.matching import RULING
from bridge.rulesets.d10 import dice
from bridge.rulesets.d10.sheets import SHEETS, STATS, rating


def officer_terms(officer: Officer, stat: str) -> list[Term]:
    terms = [(stat.title(), rating(officer, stat))]
    return [*terms, ("wounds", -officer.injuries)] if officer.injuries else terms


def ship_terms(ship: Ship, stat: str) -> list[Term]:
    fitted = ship.bonuses.get(stat, 0)
    terms = [(f"ship {stat.title()}", rating(ship, stat) - fitted)]
    return [*terms, ("modules", fitted)] if fitted else terms


def spirit(state: State, crew: Crew) -> tuple[list[Term], int]:
    """Morale and Health, as dice; or, by table rule, as successes."""
    if state.house.morale_as_successes:
        return [], crew.morale + crew.health
    return [(word, level) for word, level in (("Morale", crew.morale), ("Health", crew.health)) if level], 0


def own_spirit(state: State) -> tuple[list[Term], int]:
    """For an officer's roll that the crew has no part in: nothing or, by table rule, Morale."""
    return spirit(state, replace(state.own.crew, health=0)) if state.house.morale_for_officers else ([], 0)


def pool_of(state: State, terms: list[Term], target: int = 1, shift: int = 0, against: Check | None = None) -> Check:
    """A pool keeps one die. For each die that it lacks, the face needed rises by one."""
    size = sum([count for _, count in terms])
    needed = min(dice.SIDES, state.house.success_from + max(0, 1 - size))
    return dice.pool(max(1, size), max(0, target), shift, against, needed)


def _share(state: State, who: Participant) -> tuple[list[Term], int]:
    """The dice that one participant brings, and any successes."""
    terms: list[Term] = []
    shift = 0
    if not who.ratings and (who.who or not who.numbers):
        whose = f" for {who.who}" if who.who else ""
        raise Refusal(f"A pool needs a stat or a number of dice{whose}, such as: roll captain command, or roll 7d")
    sheet = rolling_sheet(state, who) if who.who else None
    if isinstance(sheet, Crew):
        check_words(who, CREW_SKILLS)
        mood, shift = spirit(state, sheet)
        terms = [(f"crew {word.title()}", sheet.skills.get(word, 0)) for word in who.ratings] + mood
    elif isinstance(sheet, Officer):
        check_words(who, STATS)
        terms = officer_terms(sheet, who.ratings[0]) + [(word.title(), rating(sheet, word)) for word in who.ratings[1:]]
    elif sheet:
        check_words(who, SHEETS.ship_ratings)
        terms = [(f"ship {word.title()}", rating(sheet, word)) for word in who.ratings]
    terms += [("", count) for count in who.numbers]
    return [*terms, (who.speciality or "subskill", 1)] if who.focus else terms, shift


class PoolDice(Dice):
    sides = dice.SIDES
    earning = ("bonus effect", "bonus effects")
    mishap = "negative effect"
    earning_key = "bonus-effect"
    talent_effects = (*Dice.talent_effects, earning_key)
    keywords = ("focus",)
    examples = "roll captain command target 2, or roll 7d target 3"

    def judge(self, check: Check, faces: Sequence[int]) -> Outcome:
        return dice.judge(check, faces)

    def odds(self, check: Check) -> Odds:
        return dice.odds(check)

    def results(self, outcome: Outcome) -> list[str]:
        return dice.results(outcome)

    def scoring(self, check: Check) -> str:
        return f"{check.leader.numbers[0]} or over"

    def formula(self, setup: Setup) -> str:
        pool = setup.check
        text = f"{pool.dice}d"
        if any(label for label, _ in setup.terms) or setup.modifiers:
            text += f" ({spell(setup.terms + setup.modifiers)})"
        if sum(count for _, count in setup.terms + setup.modifiers) < 1:
            text += f", scoring from {pool.leader.numbers[0]}"
        if pool.shift:
            text += f", {pool.shift:+} {'success' if abs(pool.shift) == 1 else 'successes'} for Morale and Health"
        if not pool.against:
            return f"{text}, target {pool.difficulty}" if pool.difficulty else text
        named = any(label for label, _ in setup.defence)
        return f"{text} against {pool.against.dice}d" + (f" ({spell(setup.defence)})" if named else "")

    def translated(self, clause: Talent) -> Talent:
        """A bonus effect stands for 2 Momentum, rounded up, and two dice for one d20."""

        def in_bonus_effects(amounts: dict[str, int], *keys: str) -> dict[str, int]:
            return dict((self.earning_key, (n + 1) // 2) if key in keys else (key, n) for key, n in amounts.items())

        adjustment = replace(clause.adjustment, free_dice=2 * clause.adjustment.free_dice)
        price, effects = in_bonus_effects(clause.price, "momentum"), in_bonus_effects(clause.effects, "bonus")
        return replace(clause, adjustment=adjustment, price=price, effects=effects)

    def check_command(self, command: RollCommand) -> None:
        self.check_boost(command.boost)
        if command.at_cost:
            raise Refusal("These rules have no success at a cost.")

    def free_roll(self, state: State, roll: FreeRoll) -> tuple[Setup, Cost]:
        self.check_command(roll)
        if roll.complication_range != 1:
            raise Refusal("These rules have no complication range.")
        terms, shift = _share(state, roll.leader)
        for helper in roll.helpers:
            share, more = _share(state, helper)
            whose = f"{helper.who} " if helper.who in state.people else ""
            terms, shift = terms + [(f"{whose}{label}".strip(), count) for label, count in share], shift + more
        if roll.leader.who in state.officers and all(helper.who != "crew" for helper in roll.helpers):
            mood, more = own_spirit(state)
            terms, shift = terms + mood, shift + more
        adjustment = roll.boost.adjustment
        # An opposed roll has no target to move, so harder takes a die.
        if adjusted := adjustment.free_dice - (adjustment.difficulty if roll.against else 0):
            terms.append((RULING, adjusted))
        pool = pool_of(state, terms, roll.leader.difficulty + adjustment.difficulty, shift)
        return Setup(dice.validate(pool), tuple(terms), speciality=roll.leader.speciality), {}


DICE = PoolDice()
