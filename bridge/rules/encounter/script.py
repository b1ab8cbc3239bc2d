"""A scenario's triggers."""

from bridge.model import events as ev
from bridge.model.scenario import Blow, Trigger
from bridge.model.zones import named_zones
from bridge.rules.encounter import casualties, damage, goals
from bridge.rules.encounter.conditions import first_holding, named_ships
from bridge.rules.encounter.contacts import arrive
from bridge.rules.encounter.space import place_name
from bridge.rules.interface.damage import Hit
from bridge.rules.play import Play
from bridge.rules.sheets import for_rules


def _is_due(play: Play, index: int, trigger: Trigger) -> bool:
    state = play.state
    last = state.battle.script.fired.get(index)
    if last is not None and not (trigger.repeat and last < state.battle.round):
        return False
    if trigger.rules and trigger.rules not in play.rules.sheets.tables:
        return False
    if trigger.cost and not play.rules.pools.can_escalate(state, trigger.cost):
        return False
    return first_holding(state, trigger.when) is not None


def fire_triggers(play: Play) -> bool:
    """Fires all that are due, and those that they set off in turn. Says whether any did."""
    fired = False
    while True:
        due = [pair for pair in enumerate(play.state.battle.script.triggers) if _is_due(play, *pair)]
        for index, trigger in due:
            if play.state.fighting:
                _fire(play, index, trigger)
        if not due or not play.state.fighting:
            return fired or bool(due)
        fired = True


def coach_on_step(play: Play) -> None:
    """In the middle of a roll, a trigger may only speak."""
    for index, trigger in enumerate(play.state.battle.script.triggers):
        if trigger.coach and _is_due(play, index, trigger):
            condition = first_holding(play.state, trigger.when)
            if condition and condition.asking:
                play.emit(ev.TriggerFired(index, secret=True))
                _speak(play, trigger)


def _speak(play: Play, trigger: Trigger) -> None:
    if trigger.say:
        play.emit(ev.Narrated(trigger.say))
    if advice := for_rules(play.rules, trigger.coach, trigger.coach.get("all")):
        play.emit(ev.Coached(advice))


def _fire(play: Play, index: int, trigger: Trigger) -> None:
    battle = play.state.battle
    play.emit(ev.TriggerFired(index, secret=True))
    _speak(play, trigger)
    play.rules.pools.escalate(play, trigger.threat - trigger.cost, "the situation changes")
    for terrain, names in trigger.terrain.items():
        play.emit(ev.TerrainSpread(terrain, tuple(named_zones(battle.radius)[name] for name in names)))
    for name in trigger.arrive:
        arrive(play, name)
    if opened := tuple(station for station in trigger.open_stations if station not in battle.stations):
        play.emit(ev.StationsOpened(opened))
    for task in battle.script.locked_tasks:
        if task.name in trigger.open_tasks and task.name not in battle.tracks:
            play.emit(ev.TrackChanged(play.rules.tracks.begun(task)))
    if trigger.blow:
        _deal(play, trigger.blow)
    if trigger.end:
        goals.end(play, trigger.end, "goal-met" if trigger.end == "win" else "goal-lost")


def _deal(play: Play, blow: Blow) -> None:
    state = play.state
    named = {vessel.name for vessel in named_ships(state, blow.ships) if vessel}
    for name, vessel in state.vessels.items():
        if not vessel.present or not (name in named or place_name(state, vessel.zone) in blow.zones):
            continue
        if amount := for_rules(play.rules, blow.damage_by_rules, blow.damage):
            damage.land(play, name, Hit((("damage", amount),)), blow.source, "")
        if blow.breach and play.state.vessels[name].present:
            play.rules.damage.breach(play, name, blow.breach, blow.source)
        for _ in range(blow.casualties if name == state.ship else 0):
            casualties.lose_health(play, blow.source)
        if blow.core_breach and play.state.vessels[name].present:
            casualties.start_core_breach(play, name, dice=0)
        if blow.boarders and play.state.vessels[name].active:
            play.gain(name, "boarded", source=blow.source)
