"""Which seat may send which command."""

from bridge.model import commands as cmd
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.names import pick
from bridge.model.seats import COMPUTER, GM, SOLO, VIEWER
from bridge.model.state import State
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.turns import STAND_INS, acting


def find_seat(state: State, typed: str) -> str:
    """A seat's exact name, from a word in any case or a unique prefix of an officer's name."""
    seats = (GM, SOLO, VIEWER, *state.officers)
    if typed.casefold() == "captain":
        typed = next((each.name for each in state.officers.values() if each.station == "command"), typed)
    if seat := pick(typed, seats):
        return seat
    raise Refusal(
        f'There is no seat called "{typed}": use gm, solo, viewer or an officer\'s name.{did_you_mean(typed, seats)}'
    )


def _is_gms(state: State, command: cmd.Command) -> bool:
    match command:
        case cmd.Commit() | cmd.Say(secret=True):
            return True
        case cmd.SetField() if command.who in state.vessels and command.who != state.ship:
            return True
        case cmd.SetField() | cmd.AdoptRules() | cmd.StartProject(stage=str()):
            # With the computer as referee, a solo player keeps their own sheets and house rules.
            return state.house.referee == GM
        case cmd.Answer() if state.pending:
            return state.pending.owner not in state.officers and state.pending.owner not in STAND_INS
        case cmd.Order() if state.fighting and not state.pending:
            vessel = acting(state)
            return not vessel or vessel.name != state.ship
        case cmd.FreeRoll():
            rollers = (command.leader, *command.helpers, *filter(None, [command.against]))
            unseen = [name for name, vessel in state.vessels.items() if vessel.hidden or vessel.unknown]
            return any(roller.who in unseen and roller.who != state.ship for roller in rollers)
    return False


def _is_own(state: State, command: cmd.Command, officer: str) -> bool:
    match command:
        case cmd.Say() | cmd.ChallengeRoll():
            return True
        case cmd.Order():
            offer = Planner(state).offer(command)
            return bool(offer.barred) or {offer.order.actor, *command.boost.helpers} == {officer}
        case cmd.Answer():
            return not state.pending or state.pending.owner == officer
        case cmd.FreeRoll():
            return command.leader.who in ("", officer)
        case cmd.Train():
            return command.who == officer
        case cmd.Drill():
            return state.captain is state.officers.get(officer)
        case cmd.SetTalent():
            return command.officer == officer
        case cmd.Delegate():
            return command.officers == (officer,)
        case cmd.Auto():
            return command.scope == "turn" and command.officer == officer
    return False


def check_authority(state: State, command: cmd.Command, seat: str) -> None:
    if seat in (GM, COMPUTER):
        return
    if seat == VIEWER:
        raise Refusal("A viewer only watches.")
    if _is_gms(state, command):
        turn = isinstance(command, cmd.Order)
        raise Refusal(
            "It is not the crew's turn: the GM plays the other ships." if turn else "Only the GM can do that."
        )
    if seat != SOLO and not _is_own(state, command, seat):
        raise Refusal(f"{seat} can act only for themselves: ask the GM.")
