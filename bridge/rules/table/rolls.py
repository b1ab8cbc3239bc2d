"""A roll outside the ship's orders, before it is made: whether it can be, its dice, and whose pool it draws on."""

from typing import Literal

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import ChallengeRoll, FreeRoll
from bridge.model.dice import Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.state import State
from bridge.rules import purse, work
from bridge.rules.d20 import challenge
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.table import fights

LETHAL_THREAT = 1


def named_in(roll: FreeRoll) -> set[str]:
    rollers = (roll.leader, *roll.helpers, *([roll.against] if roll.against else []))
    return {*(roller.who for roller in rollers), roll.patient, roll.attack.target if roll.attack else ""} - {"", "crew"}


def is_unseen(state: State, name: str) -> bool:
    """Whether the players must not learn of it, or of its figures."""
    if vessel := state.vessels.get(name):
        return name != state.ship and (vessel.hidden or vessel.unknown)
    return name not in state.officers and name not in state.stage.cast


def pool_of(state: State, who: str) -> Literal["momentum", "threat"] | None:
    """The players' own sheets use Momentum, and the GM's Threat. Bare numbers could be anyone's."""
    if who in ("crew", state.ship) or who in state.officers:
        return "momentum"
    return "threat" if who else None


def _check_purpose(state: State, roll: FreeRoll) -> None:
    people, leader = state.people, roll.leader.who
    for roller in (roll.leader, *roll.helpers):
        if roller.who in people and people[roller.who].status == "dead":
            raise Refusal(f"{roller.who} is dead.")
    if roll.track and roll.track not in state.stage.tracks:
        raise Refusal(f'The scene has no track called "{roll.track}".')
    if roll.track and state.stage.tracks[roll.track].finished:
        raise Refusal(f"{roll.track} is finished.")
    subject = roll.attack.target if roll.attack else roll.patient
    if not subject:
        return
    for name in (leader, subject):
        if name not in people:
            raise Refusal(f'Nobody in the scene is called "{name}".')
        if is_unseen(state, name):
            raise Refusal(f"{name} is still in the wings: reveal them first.")
    if people[leader].status != "fit":
        raise Refusal(f"{leader} is {people[leader].status}, and cannot act.")
    if people[subject].status == "dead" or (roll.attack and subject == leader):
        raise Refusal(f"{subject} is dead." if subject != leader else f"{leader} needs someone else to attack.")
    if roll.patient and rule_set(state.rules).treated(people[subject], 1) == people[subject]:
        raise Refusal(f"{subject} needs no first aid.")
    fights.check_turn(state, leader)


def plan(state: State, roll: FreeRoll) -> tuple[Setup, Cost]:
    """Raises Refusal for a roll that cannot be made, or paid for."""
    rules = rule_set(state.rules)
    _check_purpose(state, roll)
    if roll.track:
        roll = replace(roll, leader=replace(roll.leader, difficulty=work.difficulty(state.stage.tracks[roll.track])))
    setup, cost = rules.free_roll(state, roll)
    if roll.attack and roll.attack.lethal and rules.uses_momentum:
        cost = replace(cost, threat=cost.threat + LETHAL_THREAT)
    if pool_of(state, roll.leader.who) == "threat":
        cost = replace(cost, momentum=0, threat=cost.momentum + cost.threat)
        if cost.threat > state.threat:
            raise Refusal(f"That takes {cost.threat} Threat, and the GM has {state.threat}.")
    purse.check_funds(state, state.own, state.people.get(roll.leader.who), cost)
    return setup, cost


def pay(play: Play, roll: FreeRoll, cost: Cost) -> None:
    state = play.state
    why = "a lethal attack" if roll.attack and roll.attack.lethal and not roll.boost.dice else "dice"
    if pool_of(state, roll.leader.who) == "threat":
        purse.change_pool(play, "threat", -cost.threat, "spent by the GM")
        cost = replace(cost, threat=0)
    purse.pay(play, state.own, state.people.get(roll.leader.who), cost, why)


def challenge_roll(play: Play, roll: ChallengeRoll) -> None:
    if not 1 <= roll.dice <= limits.POOL_DICE:
        raise Refusal(f"A pool holds from 1 to {limits.POOL_DICE} dice, not {roll.dice}.")
    play.challenge, play.faces = play.challenge or play.faces, ()
    with play.privately(roll.private, play.seat):
        draw, typed = play.challenge_draw("challenge")
        dice = challenge.challenge_dice(draw(roll.dice, challenge.SIDES))
        play.emit(ev.ChallengeRolled(play.state.ship, roll.label or "Challenge dice", dice, play.last_roll + 1, typed))
