"""Passing the turn from side to side, and from one round to the next."""

from bridge.model import events as ev
from bridge.model.commands import Commit
from bridge.model.errors import Refusal
from bridge.rules.encounter import goals, intents, script, upkeep
from bridge.rules.encounter.contacts import update_contacts
from bridge.rules.encounter.turns import next_up
from bridge.rules.play import Play
from bridge.rules.seating import is_computers


def begin_round(play: Play) -> None:
    play.emit(ev.RoundBegan(play.state.battle.round + 1))
    if not _settle(play):
        return
    ships = [
        vessel for vessel in play.state.vessels.values() if vessel.active and vessel.temperament not in (None, "adrift")
    ]
    turns = {vessel.name: play.rules.orders.turns(vessel.sheet) - vessel.amount("reeling") for vessel in ships}
    undecided = tuple(vessel.name for vessel in ships if is_computers(play.state, vessel) and turns[vessel.name])
    play.emit(ev.TurnsDealt(turns, undecided, secret=True))
    for name in play.state.vessels:
        play.lose(name, "reeling")
    opens = play.state.battle.opens
    _pass_to(play, opens, "enemy" if opens == "crew" else "crew")


def commit(play: Play, command: Commit) -> None:
    state, kinds = play.state, play.rules.orders.kinds
    is_due = state.fighting and command.ship in (*state.battle.undecided, intents.uncommitted(state) or None)
    if not is_due or any(intent.order.kind not in kinds for intent in command.intents):
        raise Refusal(f"{command.ship} cannot commit to that now.")
    play.emit(ev.IntentCommitted(command.ship, command.intents, secret=True))


def carry_on(play: Play, keep_turn: bool) -> None:
    """What follows any order: its consequences, and then the next turn."""
    play.check_faces_used()
    if not _settle(play):
        return
    battle = play.state.battle
    same, other = battle.side, "enemy" if battle.side == "crew" else "crew"
    _pass_to(play, *(("crew",) if battle.extra else (same, other) if keep_turn else (other, same)))


def _pass_to(play: Play, *sides: str) -> None:
    for side in sides:
        if next_up(play.state, side):
            if side != play.state.battle.side:
                play.emit(ev.SideChanged("enemy" if side == "enemy" else "crew"))
            return
    upkeep.end_round(play)
    if not _settle(play):
        return
    if play.state.battle.round >= play.state.battle.rounds:
        goals.time_out(play)
    if play.state.fighting:
        begin_round(play)


def _settle(play: Play) -> bool:
    """Brings everything up to date, and says whether the fight goes on."""
    _tidy(play)
    if script.fire_triggers(play) and play.state.fighting:
        _tidy(play)
    if play.state.fighting:
        goals.judge(play)
    return play.state.fighting and play.state.own.active


def _tidy(play: Play) -> None:
    state = play.state
    for vessel in state.vessels.values():
        if len(vessel.intents) > vessel.turns:
            intents.drop_lost_turns(play, vessel.name)
        elif vessel.intents and not is_computers(state, vessel):
            play.emit(ev.IntentCommitted(vessel.name, secret=True))
        if held := vessel.effects.get("held"):
            holder = state.vessels[held.source]
            if not holder.active or not vessel.present or holder.zone != vessel.zone:
                play.lose(vessel.name, "held")
        if vessel.active:
            play.rules.orders.tidy(play, vessel)
    if (extra := state.battle.extra) and state.officers[extra.actor].status != "fit":
        play.emit(ev.OrderGiven(state.ship, extra.actor, "pass", play.rules.orders.kinds["pass"].title, "extra"))
    update_contacts(play)
