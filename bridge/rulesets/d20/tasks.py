"""Every 2d20 roll is a task. This turns one into dice, and says what can be done to it before and after."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Boost, FreeRoll, Order, Participant, RollCommand
from bridge.model.dice import Check, Odds, Outcome, Roller, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.seats import GM
from bridge.model.sheets import CREW_SKILLS, SYSTEMS, Crew, Officer, Ship
from bridge.model.state import State
from bridge.model.text import counted
from bridge.rules.character.values import check_usable
from bridge.rules.interface.dice import Change, Dice, Reroll, Spender
from bridge.rules.play import Play
from bridge.rules.scene.participants import check_words, rolling_sheet, spender_of
from bridge.rules.sheets import spell
from bridge.rules.talents.matching import adjusted_by
from bridge.rulesets.d20 import dice, talents
from bridge.rulesets.d20.dice import BASE_DICE, MOST_DICE, SHIP, Contest, price
from bridge.rulesets.d20.sheets import ATTRIBUTES, CREW_DISCIPLINES, DISCIPLINES, D20Sheets, crew_roller
from bridge.rulesets.d20.task import Task

DETERMINATION_COST = {"determination": 1}


def _with_dice(cost: Cost, boost: Boost, spender: Spender, first_is_free: bool) -> Cost:
    if not boost.dice and not boost.determination:
        return cost
    whole, threat = dice.payment(boost, first_is_free)
    threat = whole if spender.side == "enemy" else threat
    total = {"power": 0, "momentum": whole - threat, "threat": threat, "determination": int(boost.determination)}
    for key, amount in cost.items():
        total[key] = total.get(key, 0) + amount
    return {key: amount for key, amount in total.items() if amount}


@lru_cache(maxsize=4096)
def _terms(words: tuple[str, str], numbers: tuple[int, ...]) -> tuple[Term, Term]:
    return (words[0].title(), numbers[0]), (words[1].title(), numbers[1])


class TaskDice(Dice):
    sides = dice.SIDES
    earning = ("Momentum", "Momentum")
    mishap = "Complication"
    keywords: tuple[str, ...] = ("buy", "rerolls", "bonus", "unaided", "range", "at-cost", "focus")
    earning_key = "momentum"
    talent_effects: tuple[str, ...] = (
        *Dice.talent_effects, "first-die-free", "reroll-ship", "successes", "easier-to-1", "rival-harder",
        "ignore-complications", "double-critical", "if-better", "lends", "assists", "ship-helps", "ship-dice",
        "at-cost", "strain", "more", "bonus", "another-target", "stronger", "bank", "questions", "calms",
        "strike", "stuns", "sure-help",
    )  # fmt: skip
    # How Determination is offered before a roll, and whether its die is one more or one of the pool.
    determination_label: str
    determination_dice: int

    def __init__(self, sheets: D20Sheets, contest: Contest) -> None:
        self.sheets, self.contest = sheets, contest

    def judge(self, check: Check, faces: Sequence[int]) -> Outcome:
        return dice.judge(check, faces, self.contest)

    def odds(self, check: Check) -> Odds:
        return dice.odds(check, self.contest)

    def scoring(self, check: Check) -> str:
        ships = [f"ship {dice.target(helper)}" for helper in check.helpers if helper.name == SHIP]
        return "; ".join((f"{dice.target(check.leader)} or under", *ships[:1]))

    def formula(self, setup: Setup) -> str:
        task, parts = setup.check, [spell(setup.terms)]
        if task.leader.focus:
            parts.append(f"Focus ({setup.speciality})" if setup.speciality else "Focus")
        parts += [f"{helper.name or 'helper'} {helper.numbers[0]} + {helper.numbers[1]}" for helper in task.helpers]
        parts.append(self.difficulty_text(setup))
        if task.mishap_range > 1:
            parts.append(f"Complications on {21 - task.mishap_range}+")
        if task.against:
            parts.append(f"against {spell(setup.defence)}{self.defence_text(task.against)}")
        return ", ".join((*parts, *setup.talents))

    def difficulty_text(self, setup: Setup) -> str:
        changes = ", ".join(f"{amount:+} {label}" for label, amount in setup.modifiers[1:])
        return f"Difficulty {setup.check.difficulty}" + (f" ({setup.modifiers[0][1]}, {changes})" if changes else "")

    def defence_text(self, defence: Check) -> str:
        return f" at Difficulty {defence.difficulty}"

    def set_up(self, task: Task) -> tuple[Setup, Cost]:
        bearing = talents.bearing_on(task, self.sheets)
        boost, modifiers = task.boost, task.modifiers
        adjustment = bearing.adjustment if bearing else boost.adjustment
        words, leader, person = task.words, task.numbers, task.spender.person
        if person and not leader:
            words = adjustment.attribute or words[0], adjustment.discipline or words[1]
            if words[0] not in ATTRIBUTES or words[1] not in DISCIPLINES:
                raise Refusal(
                    f"A task rolls an Attribute and a {self.sheets.discipline}, not {words[0]} and {words[1]}."
                )
            rating = self.sheets.officer_rating
            leader = Roller((rating(person, words[0]), rating(person, words[1])), task.focus)
        assert leader
        if person and boost.value:
            check_usable(task.state, person, boost.value)
        if adjustment.difficulty:
            modifiers += adjusted_by(bearing, boost, "difficulty")
        difficulty = 0
        for _, amount in modifiers:
            difficulty += amount
        if task.easing and difficulty > 1:
            modifiers.append(task.easing)
            difficulty += task.easing[1]
        first_is_free = bearing is not None and "first-die-free" in bearing.effects
        pool = BASE_DICE + first_is_free + boost.dice + (self.determination_dice if boost.determination else 0)
        if pool > MOST_DICE:
            raise Refusal(dice.TOO_MANY_DICE)
        if free_dice := adjustment.free_dice + task.free_dice:
            # They fill what room is left, and raise no price.
            pool = min(MOST_DICE, pool + free_dice)
        check = Check(
            replace(leader, focus=True) if adjustment.focus else leader,
            max(0, difficulty),
            max(1, pool - 1 if boost.determination else pool),
            task.state.house.determination_score if boost.determination else 0,
            task.mishap_range,
            tuple(each for each in task.helpers if each.name != SHIP) if boost.unaided else task.helpers,
            rerolls=min(adjustment.rerolls, MOST_DICE + 1),
        )
        terms = _terms(words, leader.numbers)
        effort = max(1, task.effort + adjustment.challenge_dice) if task.effort else 0
        bonus = task.bonus + adjustment.bonus_momentum
        setup = Setup(check, terms, tuple(modifiers), (), task.speciality, (), adjustment.rerolls, bonus, effort)
        if bearing:
            setup, task.cost = talents.applied(task, bearing, setup, words, self.sheets)
        return setup, _with_dice(task.cost, boost, task.spender, first_is_free)

    def _roller(self, state: State, who: Participant) -> tuple[tuple[str, str], Roller]:
        if not who.who:
            if len(who.numbers) != 2:
                raise Refusal(
                    f"A task needs an Attribute and a {self.sheets.discipline}, such as: roll 10+4 difficulty 2"
                )
            return ("", ""), Roller(who.numbers, who.focus)
        sheet = rolling_sheet(state, who)
        if isinstance(sheet, Crew):
            check_words(who, CREW_SKILLS)
            if len(who.ratings) != 1 or who.numbers:
                raise Refusal("The crew rolls one skill, such as: roll crew repair difficulty 2")
            [skill] = who.ratings
            return ("crew", CREW_DISCIPLINES.get(skill, skill)), crew_roller(sheet, skill, "crew")
        is_person = isinstance(sheet, Officer)
        firsts = ATTRIBUTES if is_person else SYSTEMS
        check_words(who, (*firsts, *DISCIPLINES))
        words = sorted(who.ratings, key=lambda word: word in DISCIPLINES)
        if len(words) != 2 or words[0] not in firsts or words[1] not in DISCIPLINES or who.numbers:
            need = f"an Attribute and a {self.sheets.discipline}" if is_person else "a System and a Department"
            raise Refusal(f"{who.who} rolls {need}, such as {'reason' if is_person else 'sensors'} science.")
        numbers = tuple(self.sheets.rating(sheet, word) for word in words)
        return (words[0], words[1]), Roller(numbers, who.focus or not is_person, who.who if is_person else SHIP)

    def free_task(self, state: State, roll: FreeRoll) -> Task:
        spender, (words, leader) = spender_of(state, roll.leader.who), self._roller(state, roll.leader)
        return Task(
            state,
            "roll",
            spender,
            roll.boost,
            words,
            [("Difficulty", roll.leader.difficulty)],
            None if spender.person else leader,
            leader.focus,
            roll.leader.speciality,
            tuple(self._roller(state, helper)[1] for helper in roll.helpers),
            mishap_range=roll.complication_range,
            about=roll,
            ship_words=tuple(
                word for each in (roll.leader, *roll.helpers) if each.who in state.vessels for word in each.ratings
            ),
        )

    def free_roll(self, state: State, roll: FreeRoll) -> tuple[Setup, Cost]:
        setup, cost = self.set_up(self.free_task(state, roll))
        self.validate(setup.check)
        return setup, cost

    def validate(self, check: Check) -> None:
        dice.validate(check, least=1)

    def price(self, dice: int) -> int:
        return price(dice)

    def chance(self, play: Play, sheet: Officer | Ship, talent: str, rating: str) -> bool:
        [face] = play.draw("talent", sheet.name, talent, len(play.events))(1, dice.SIDES)
        fields = self.sheets.officer_ratings if isinstance(sheet, Officer) else self.sheets.ship_ratings
        target = self.sheets.rating(sheet, rating) if rating in fields else 0
        play.emit(ev.Narrated(f"{sheet.name} rolls {face} for {talent}, against {rating.title()} {target}."))
        return face <= target

    def check_boost(self, boost: Boost) -> None:
        pass

    def changes(self, state: State, spender: Spender, setup: Setup, command: RollCommand) -> Iterator[Change]:
        boost, person = command.boost, spender.person
        first_is_free = "first-die-free" in setup.effects
        cost, (whole, in_threat) = boost.dice + 1 + first_is_free, dice.payment(boost, first_is_free)

        def change(key: str, label: str, changed: Boost) -> Change:
            return Change(key, label, replace(command, boost=changed))

        def buying(key: str, paid: str, threat: int) -> Change:
            bought = replace(boost, dice=boost.dice + 1, threat=in_threat + threat, momentum=None)
            return change(key, f"Buy a die with {paid}", bought)

        if spender.side == "crew":
            yield buying("momentum", f"{cost} Momentum", 0)
            if 0 < (left := state.pool("momentum") - whole + in_threat) < cost:
                yield buying("mix", f"{left} Momentum and {cost - left} Threat", cost - left)
        yield buying("threat", f"{cost} Threat", cost)
        if person and not boost.determination:
            yield change("determination", self.determination_label, replace(boost, determination=True))
        if isinstance(command, Order) and spender.side == "crew" and state.house.referee == GM and not command.at_cost:
            yield Change("at-cost", "The GM offers success at a cost", replace(command, at_cost=True))

    def rerolls(self, state: State, spender: Spender, roll: Roll) -> list[Reroll]:
        shown, found = roll.result.dice, []
        own = tuple(place for place, die in enumerate(shown) if not die.owner)
        if roll.rerolls:
            # The ship's die can be picked too, and keeps her own number.
            check = roll.planned.check
            ships = tuple(place for place, die in enumerate(shown) if die.owner == SHIP)
            ship = next((helper for helper in check.helpers if helper.name == SHIP), check.leader)
            misses = sorted((place for place in own if not shown[place].score), key=lambda place: -shown[place].face)
            hers = [place for place in ships[:1] if not dice.score(shown[place].face, ship)]
            advised = (misses + hers if check.rerolls_ship else misses)[: roll.rerolls]
            if usual := tuple(advised or hers):
                label = f"Re-roll {counted(len(usual), 'missed die', 'missed dice')}{talents.rerolling(roll)}"
                found.append(
                    Reroll("reroll", label, "Talent", usual, own + ships, roll.rerolls, is_advised=bool(advised))
                )
        found += talents.bought_rerolls(state, roll, own)
        is_poor = not roll.result.passed or any(shown[place].mishap for place in own)
        if spender.person and is_poor and "rerolled:determination" not in roll.spent:
            found.append(
                Reroll("determination", "Re-roll the pool", "Determination", own, own, len(own), DETERMINATION_COST)
            )
        return found
