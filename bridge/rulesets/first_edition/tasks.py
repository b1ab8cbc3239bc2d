"""First edition's tasks, and the challenge dice that follow them."""

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import ChallengeRoll, FreeRoll
from bridge.model.dice import Die
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.model.sheets import Officer, Ship
from bridge.model.state import State
from bridge.model.talents import Use
from bridge.rules.play import Draw, Play
from bridge.rules.scene.participants import does_work
from bridge.rules.talents.using import spender_for
from bridge.rulesets.d20 import stances
from bridge.rulesets.d20.task import Task
from bridge.rulesets.d20.tasks import TaskDice
from bridge.rulesets.first_edition import challenge
from bridge.rulesets.first_edition.contest import contest
from bridge.rulesets.first_edition.scene import arms
from bridge.rulesets.first_edition.sheets import SHEETS, rating

WORK_DICE = 2


def work_dice(task: Task) -> int:
    if task.numbers:
        return WORK_DICE + task.numbers.numbers[1]
    assert task.spender.person
    return WORK_DICE + rating(task.spender.person, task.boost.adjustment.discipline or task.words[1])


class FirstDice(TaskDice):
    effort_dice = "challenge dice"
    keywords = (*TaskDice.keywords, "power")
    talent_effects = (*TaskDice.talent_effects, "refund-power", "work-per-effect", "vicious", "bonus-die", "free-aim")
    examples = "roll captain presence command difficulty 2, or roll 5cd"
    determination_label = "Add a sure die with Determination"
    determination_dice = 1

    def free_task(self, state: State, roll: FreeRoll) -> Task:
        task = super().free_task(state, roll)
        if roll.attack:
            arms.add_attack(task, state.people[roll.leader.who], roll.attack)
        elif does_work(state, roll):
            task.effort = work_dice(task)
        stances.add_extra_turn(task, roll)
        return task

    def effort(self, roll: Roll, draw: Draw) -> tuple[Die, ...]:
        if roll.effort:
            return challenge.rerolled(roll.effort, draw(challenge.blanks(roll.effort), challenge.SIDES))
        return challenge.challenge_dice(draw(roll.planned.effort, challenge.SIDES))

    def _throw(self, play: Play, owner: str, talent: str, count: int) -> tuple[Die, ...]:
        dice = challenge.challenge_dice(play.draw("talent", owner, talent, len(play.events))(count, challenge.SIDES))
        if dice:
            play.emit(ev.EffortRolled(owner if owner in play.state.vessels else play.state.ship, talent, dice))
        return dice

    def chance(self, play: Play, sheet: Officer | Ship, talent: str, rating: str) -> bool:
        if rating == "effect":
            return bool(challenge.effects(self._throw(play, sheet.name, talent, 1)))
        return super().chance(play, sheet, talent, rating)

    def talent_dice(self, play: Play, use: Use) -> int:
        if "refund-power" in use.talent.effects and use.owner in play.state.vessels:
            paid = [event for event in play.events if isinstance(event, ev.LevelChanged) and event.ship == use.owner]
            dice = self._throw(
                play, use.owner, use.talent.name, -sum(event.change for event in paid if event.level == "power")
            )
            play.shift(use.owner, "power", challenge.effects(dice), use.talent.name)
        if "bonus-die" not in use.talent.effects:
            return 0
        dice = self._throw(play, use.owner, use.talent.name, 1)
        if challenge.effects(dice):
            play.rules.pools.pay(play, spender_for(play.state, use.owner), {"threat": 1}, use.talent.name)
        return challenge.total(dice)

    def effort_text(self, dice: tuple[Die, ...]) -> str:
        return challenge.text(dice)


def roll_challenge_dice(play: Play, roll: ChallengeRoll) -> None:
    if not 1 <= roll.dice <= limits.POOL_DICE:
        raise Refusal(f"A pool holds from 1 to {limits.POOL_DICE} dice, not {roll.dice}.")
    play.challenge, play.faces = play.challenge or play.faces, ()
    with play.privately((play.seat,) if roll.private else None):
        draw, typed = play.effort_draw("challenge", after=play.last_roll)
        dice = challenge.challenge_dice(draw(roll.dice, challenge.SIDES))
        play.emit(ev.EffortRolled(play.state.ship, roll.label or "Challenge dice", dice, play.last_roll + 1, typed))


DICE = FirstDice(SHEETS, contest)
