"""Sends each command of the table to its rule. The smallest of those rules are here."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import gm_commands as cmd
from bridge.model.commands import Say
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.rules import purse, roster
from bridge.rules.play import Play
from bridge.rules.table import fights, scenes, ships


def carry_out(play: Play, command: cmd.TableCommand) -> None:
    match command:
        case cmd.StageScene():
            scenes.stage_scene(play, command)
        case cmd.OpenScene():
            scenes.open_scene(play, command)
        case cmd.SetTrait():
            scenes.set_trait(play, command)
        case cmd.SetTrack():
            scenes.set_track(play, command)
        case cmd.AddNpc():
            scenes.add_npcs(play, command)
        case cmd.Show():
            _show(play, command)
        case cmd.Dismiss():
            _dismiss(play, command.name)
        case cmd.SetAlert():
            if command.alert == play.state.alert:
                raise Refusal(f"The ship is at {command.alert or 'no'} alert already.")
            play.emit(ev.AlertChanged(command.alert))
        case cmd.UsePool():
            _use_pool(play, command)
        case cmd.UseDetermination():
            _use_determination(play, command)
        case cmd.Lend():
            roster.lend(play, command.officer, command.to)
        case cmd.StartFight():
            fights.start(play, command)
        case cmd.TakeTurn():
            fights.take_turn(play, command.who)
        case cmd.AvoidInjury():
            fights.avoid(play, command)
        case cmd.PlaceShip():
            ships.place(play, command)
        case cmd.EndEncounter():
            ships.end(play, command)


def say(play: Play, command: Say) -> None:
    if command.to and command.to not in (GM, *play.state.officers):
        raise Refusal(f'"{command.to}" is neither an officer nor the GM.')
    with play.privately(bool(command.to), play.seat, command.to):
        play.emit(
            ev.Said(
                play.seat, command.text, command.to, command.voice, play.state.badge(play.seat), secret=command.secret
            )
        )


def _is_npc(play: Play, name: str) -> bool:
    return name in play.state.people and name not in play.state.officers


def _show(play: Play, command: cmd.Show) -> None:
    state, name = play.state, command.name
    if _is_npc(play, name):
        (scenes.reveal if command.shown else scenes.hide)(play, name)
    elif name in state.vessels or (command.shown and state.fighting and name in state.scene.script.reserves):
        ships.show(play, name, command.shown)
    else:
        raise Refusal(f'"{name}" is neither an NPC nor a ship in the encounter.')


def _dismiss(play: Play, name: str) -> None:
    state = play.state
    if _is_npc(play, name):
        scenes.remove_npc(play, name)
    elif name in state.vessels and state.fighting:
        ships.remove(play, name)
    elif name and name in state.wings:
        play.emit(ev.WingsChanged(name, None, f"{name} is no longer staged.", secret=True))
    elif name in state.registry:
        play.emit(ev.Filed(name, None, f"{name} is no longer on file.", secret=True))
    else:
        raise Refusal(f'"{name}" is no NPC, staged scene or other ship. An officer leaves with `retire`.')


def _check_momentum(play: Play) -> None:
    if not play.rules.uses_momentum:
        raise Refusal(f"{play.rules.title} have no Momentum, Threat or Determination.")


def _use_pool(play: Play, command: cmd.UsePool) -> None:
    _check_momentum(play)
    if not command.change:
        raise Refusal("Name an amount from 1 up.")
    if command.change < 0:
        purse.spend(play, command.pool, -command.change, command.why or "spent")
    elif command.pool == "momentum" and play.state.momentum >= purse.MOST_MOMENTUM:
        raise Refusal(f"The pool is full at {purse.MOST_MOMENTUM} Momentum.")
    else:
        purse.change_pool(play, command.pool, command.change, command.why)


def _use_determination(play: Play, command: cmd.UseDetermination) -> None:
    _check_momentum(play)
    officer = roster.living(play.state, command.officer)
    if command.change < 0:
        if not officer.determination:
            raise Refusal(f"{officer.name} has no Determination to spend.")
        purse.spend_determination(play, officer, "an Advantage")
        scenes.add_trait(play, command.why or f"{officer.name} has the advantage")
    elif officer.determination >= purse.MOST_DETERMINATION:
        raise Refusal(f"{officer.name} has {purse.MOST_DETERMINATION} Determination, which is the most.")
    else:
        note = f"{officer.name} gains Determination" + (f" ({command.why})." if command.why else ".")
        play.emit(ev.OfficerRevised(replace(officer, determination=officer.determination + 1), note))
