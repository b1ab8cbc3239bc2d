"""The figures of a GM's table: who may act, who is due, and with what."""

from bridge.model.commands import FreeRoll, Participant
from bridge.model.dice import Setup
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.rules.encounter.turns import acting, waiting
from bridge.rules.fields.weapons import MOST_DAMAGE as MOST_DAMAGE
from bridge.rules.registry import rule_set
from bridge.rules.roll.prompts import chance_to_win as chance_to_win
from bridge.rules.roll.purpose import Purpose
from bridge.rules.scene.fights import deciding, moved_on, ready, standing
from bridge.rules.scene.participants import is_named_in, sidearms
from bridge.rules.scene.zones import distance as distance
from bridge.rules.scene.zones import range_between as range_between
from bridge.rules.scene.zones import routes as routes
from bridge.rules.scene.zones import zone_of as zone_of
from bridge.rules.seating import controls, holds, is_computers, may_use_real_dice


def due(view: View) -> list[str]:
    """All whom play is waiting for: officers, NPCs, a ship, or the GM."""
    names = [name for call in view.calls.values() for name in (call.owner, *call.awaited)]
    if view.pending:
        names.append(view.pending.owner)
    elif view.fighting:
        vessel, extra = acting(view), view.battle.extra
        ours = vessel is not None and vessel.name == view.ship
        names += ([extra.actor] if extra else waiting(view)) if ours else [vessel.name if vessel else GM]
    elif fight := view.scene.fight:
        names += ready(view, fight, fight.side) or deciding(view, fight)
    return list(dict.fromkeys(names))


def may_be_over(view: View) -> bool:
    """Whether the enemies in sight are all out of the fight, and no goal is left to meet. Only a GM lets that last."""
    if not view.fighting:
        return False
    enemies = [ship for ship in view.vessels.values() if ship.side == "enemy"]
    goals = zip(view.battle.goals, view.battle.goal_states, strict=True)
    has_work = any(state == "open" and goal.met and not goal.optional for goal, state in goals)
    return view.house.referee == GM and bool(enemies) and not has_work and not any(ship.active for ship in enemies)


def fighters_due(view: View) -> list[str]:
    """Who may act in an away-team fight. The ship's own fight, and any roll that is open, come first.

    While the fight waits for a choice about an injury, they are those who could go ahead without it.
    """
    fight = view.scene.fight and moved_on(view, view.scene.fight)
    return ready(view, fight, fight.side) if fight and not view.fighting and not view.calls else []


def opponents(view: View, name: str) -> list[str]:
    """Those still standing on the other side of an away-team fight."""
    sides = view.scene.fight.sides if view.scene.fight else ()
    return [foe for side in sides if name not in side for foe in standing(view, side)]


def roll_title(view: View, roll: Roll) -> str:
    return Purpose.of(view, roll).title


def roller(view: View, roll: Roll) -> str:
    return Purpose.of(view, roll).who


def offerer(view: View, choice: str) -> str:
    """The officer whose help or Talent this choice of the ship's roll would take, if it is theirs to offer."""
    if choice.startswith("assist:"):
        return choice.removeprefix("assist:")
    use = Purpose.of(view, view.pending).others_talent(choice) if view.pending else None
    is_offered = use and view.pending and use.talent.name in view.pending.offered
    return use.owner if use and not is_offered else ""


def setup_of(view: View, roll: Roll) -> Setup | None:
    """The dice of an open roll, unless it can no longer be made."""
    try:
        return roll.setup if roll.outcome else Purpose.of(view, roll).plan(roll.command)[0]
    except Refusal:
        return None


def formula_of(view: View, roll: Roll, setup: Setup) -> str:
    return Purpose.of(view, roll).formula(setup)


def other_side(roll: Roll) -> set[str]:
    """Who has the other side of it, if it is opposed."""
    against = roll.command.against if isinstance(roll.command, FreeRoll) else None
    return {against.who} if against else set()


def helpers(roll: Roll) -> tuple[Participant, ...] | None:
    """Those who help with numbers of their own choosing. None if the roll takes no such help now."""
    return roll.command.helpers if isinstance(roll.command, FreeRoll) and roll.step == "dice" else None


def occupants(view: View) -> dict[str, list[str]]:
    """Who is in each zone. In a fight, only the fighters."""
    here = [name for name, each in view.in_scene.items() if not each.is_elsewhere]
    if fight := view.scene.fight:
        here = [name for name in here if name in fight.fighters]
    return {zone: [name for name in here if zone_of(view, name) == zone] for zone in view.scene.zones}


def undecided(view: View) -> list[str]:
    """Those who have an injury to avoid or take, or a persuasion to answer."""
    people = rule_set(view.rules).people
    return [name for name in view.in_scene if name in view.scene.avoidable or people.answers(view, name)]


def to_prompt(view: View) -> dict[str, int]:
    """The `undecided` who have no roll open, with their counts of injuries, so that a new one prompts again."""
    free = [name for name in undecided(view) if not any(is_named_in(call, name) for call in view.calls.values())]
    return {name: view.people[name].injuries for name in free}
