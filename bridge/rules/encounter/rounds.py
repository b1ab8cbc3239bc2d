"""Passing the turn from side to side, and from one round to the next."""

from bridge.model import events as ev
from bridge.model.commands import Commit
from bridge.model.errors import Refusal
from bridge.model.vessel import CHANNELS, Vessel
from bridge.rules.encounter import goals, script, upkeep
from bridge.rules.encounter.catalogue import KINDS
from bridge.rules.encounter.contacts import update_contacts
from bridge.rules.encounter.outcomes import tell_intent
from bridge.rules.encounter.turns import next_up
from bridge.rules.play import Play


def begin_round(play: Play) -> None:
    play.emit(ev.RoundBegan(play.state.scene.round + 1))
    if not _settle(play):
        return
    ships = [
        vessel for vessel in play.state.vessels.values() if vessel.active and vessel.temperament not in (None, "adrift")
    ]
    turns = {vessel.name: play.rules.turns(vessel.sheet) for vessel in ships}
    play.emit(ev.TurnsDealt(turns, tuple(vessel.name for vessel in ships if vessel.side == "enemy"), secret=True))
    opens = play.state.scene.opens
    _pass_to(play, opens, "enemy" if opens == "crew" else "crew")


def commit(play: Play, command: Commit) -> None:
    if not play.state.fighting or command.ship not in play.state.scene.undecided or command.intent.kind not in KINDS:
        raise Refusal(f"{command.ship} cannot commit to that now.")
    play.emit(ev.IntentCommitted(command.ship, command.intent, secret=True))
    tell_intent(play, command.ship)


def carry_on(play: Play, keep_turn: bool) -> None:
    """What follows any order: its consequences, and then the next turn."""
    play.check_faces_used()
    if not _settle(play):
        return
    scene = play.state.scene
    same, other = scene.side, "enemy" if scene.side == "crew" else "crew"
    _pass_to(play, *((same, other) if keep_turn or scene.extra else (other, same)))


def _pass_to(play: Play, *sides: str) -> None:
    for side in sides:
        if next_up(play.state, side):
            if side != play.state.scene.side:
                play.emit(ev.SideChanged("enemy" if side == "enemy" else "crew"))
            return
    upkeep.end_round(play)
    if not _settle(play):
        return
    if play.state.scene.round >= play.state.scene.rounds:
        goals.time_out(play)
    else:
        begin_round(play)


def _settle(play: Play) -> bool:
    """Brings everything up to date, and says whether the fight goes on."""
    _tidy(play)
    if script.fire_triggers(play) and play.state.fighting:
        _tidy(play)
    if play.state.fighting:
        goals.judge(play)
    return play.state.fighting


def _tidy(play: Play) -> None:
    state = play.state
    for vessel in state.vessels.values():
        if vessel.intent and not vessel.turns:
            play.emit(ev.IntentEnded(vessel.name, spoiled=True))
        if held := vessel.effects.get("held"):
            holder = state.vessels[held.source]
            if not holder.active or not vessel.present or holder.zone != vessel.zone:
                play.lose(vessel.name, "held")
        if play.rules.free_routing and vessel.active:
            _fit_routing(play, vessel)
    if (extra := state.scene.extra) and state.officers[extra.actor].status != "fit":
        play.emit(ev.OrderGiven(state.ship, extra.actor, "pass", KINDS["pass"].title, "extra"))
    update_contacts(play)


def _fit_routing(play: Play, vessel: Vessel) -> None:
    """Where routing is free all Power is in use: gains go to the emptiest channel, and losses to the fullest."""
    total, each = play.rules.routable(vessel)
    surplus = min(total, each * len(CHANNELS)) - sum(vessel.routing.values())
    if not surplus:
        return
    shares = {channel: vessel.routing.get(channel, 0) for channel in CHANNELS}
    for _ in range(abs(surplus)):
        if surplus > 0:
            shares[min(shares, key=shares.__getitem__)] += 1
        else:
            shares[max(reversed(shares), key=shares.__getitem__)] -= 1
    play.emit(ev.PowerRouted(vessel.name, {channel: share for channel, share in shares.items() if share}))
