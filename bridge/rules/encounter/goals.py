"""Goals, and the ways an encounter ends."""

from bridge.model import events as ev
from bridge.model.battles import BLANK
from bridge.model.scenario import Condition, Result, Status
from bridge.model.seats import GM
from bridge.model.state import Ending, EndingKind
from bridge.rules.encounter import aftermath, debrief
from bridge.rules.encounter.conditions import first_holding, named_ships
from bridge.rules.play import Play

_ENEMY_ENDINGS: dict[Status, EndingKind] = {
    "destroyed": "destruction",
    "disabled": "disabling",
    "surrendered": "surrender",
    "parleyed": "parley",
    "escaped": "rout",
}
_ENEMIES_OUT = Condition(ships=("enemies",), state=("out",))


def _way_of_winning(play: Play, condition: Condition | None) -> EndingKind:
    """Named for what became of the last enemy that the deciding goal was about."""
    state = play.state
    if state.own.status == "escaped":
        return "escape"
    ships = named_ships(state, condition.ships) if condition else []
    beaten = {ship.name: ship.status for ship in ships if ship and ship.side == "enemy" and not ship.active}
    just_now = [event.ship for event in play.events if isinstance(event, ev.StatusChanged) and event.ship in beaten]
    return _ENEMY_ENDINGS[beaten[(just_now or list(beaten))[-1]]] if beaten else "goal-met"


def _has_no_enemy_left(play: Play) -> bool:
    """This is what settles a GM's own battle, if they gave it no goal to meet."""
    reserves = play.state.battle.script.reserves.values()
    return bool(first_holding(play.state, _ENEMIES_OUT)) and not any(ship.side == "enemy" for ship in reserves)


def judge(play: Play) -> None:
    battle, deciding = play.state.battle, None
    for index, goal in enumerate(battle.goals):
        if battle.goal_states[index] != "open":
            continue
        if first_holding(play.state, goal.lost):
            play.emit(ev.GoalSettled(index, goal.text, "lost"))
        elif condition := first_holding(play.state, goal.met):
            play.emit(ev.GoalSettled(index, goal.text, "met"))
            deciding = deciding if goal.optional else condition
    status = play.state.own.status
    # A GM settles goals by hand too, and one who has left the table may have left an ending unanswered.
    is_answered = (play.state.house.referee == GM) == bool(battle.script.suggested)
    if status == "active" and play.state.battle is battle and is_answered:
        return
    required = [pair for pair in zip(battle.goals, play.state.battle.goal_states, strict=True) if not pair[0].optional]
    to_meet = [state for goal, state in required if goal.met or not goal.lost]
    if status not in ("active", "escaped"):
        end(play, "loss", "surrender" if status == "surrendered" else "defeat")
    elif any(state == "lost" for _, state in required):
        end(play, "loss", "goal-lost")
    elif to_meet and all(state == "met" for state in to_meet):
        end(play, "win", _way_of_winning(play, deciding))
    elif not to_meet and battle.name == BLANK and _has_no_enemy_left(play):
        end(play, "win", _way_of_winning(play, _ENEMIES_OUT))
    elif status == "escaped":
        end(play, battle.on_escape, "escape")


def time_out(play: Play) -> None:
    if not play.state.battle.script.suggested:
        end(play, play.state.battle.on_timeout, "timeout")


def end(play: Play, result: Result, kind: EndingKind) -> None:
    """Under a GM, the scenario only suggests its ending."""
    suggested = play.state.battle.script.suggested
    if play.state.house.referee != GM:
        finish(play, result, kind)
    elif not suggested or suggested.result != result or (suggested.kind != kind and not play.state.own.active):
        play.emit(ev.EndingSuggested(debrief.ending(play, result, kind), secret=True))


def finish(play: Play, result: Result, kind: EndingKind, ending: Ending | None = None) -> None:
    battle = play.state.battle
    for index, goal in enumerate(battle.goals):
        # A goal that is only words takes a win to meet.
        is_kept = result != "loss" if goal.lost else result == "win"
        if battle.goal_states[index] == "open" and not goal.met and is_kept:
            play.emit(ev.GoalSettled(index, goal.text, "met"))
    if not battle.before:
        aftermath.last_aid(play)
    play.emit(ev.EncounterEnded(ending or debrief.ending(play, result, kind)))
    ended = play.state
    aftermath.stand_down(play, battle.before, result)
    if cost := debrief.cost(ended, play.state):
        play.emit(ev.CostCounted(cost))
