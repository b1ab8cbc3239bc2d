"""Which seat may send which command."""

from bridge.model import commands as cmd
from bridge.model import gm_commands as table
from bridge.model.errors import Refusal
from bridge.model.seats import COMPUTER, GM, SOLO, VIEWER
from bridge.model.state import State
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.turns import STAND_INS, acting
from bridge.rules.seating import controls, holds
from bridge.rules.table.rolls import is_unseen, named_in, pool_of

# What any player may ask of the table. All else of it is the GM's.
_PLAYERS = (table.SetAlert, table.UsePool, table.UseDetermination, table.Lend, table.TakeTurn, table.AvoidInjury)
# What moves the story on: the GM's, or with the computer as referee, the captain's.
_PACING = (cmd.PassTime, cmd.EndMission, cmd.Refit, cmd.Engage, cmd.Recruit, cmd.Retire, cmd.Promote, cmd.TakeCommand)
_KEEPING = (cmd.Undo, cmd.Redo, cmd.SetField, cmd.AdoptRules, cmd.Import, cmd.MarkPost, cmd.Adjust)
_SHIPWORK = (cmd.Fit, cmd.Unfit, cmd.Overhaul, cmd.Restock)


def _needs_the_gm(state: State, roll: cmd.FreeRoll) -> bool:
    unseen = any(is_unseen(state, name) for name in named_in(roll))
    return unseen or any(pool_of(state, roller.who) == "threat" for roller in (roll.leader, *roll.helpers))


def _is_gms(state: State, command: cmd.Command) -> bool:
    match command:
        case cmd.Commit() | cmd.CountPoll() | cmd.Say(secret=True) | cmd.Say(voice="narration"):
            return True
        case cmd.Order(at_cost=True) | cmd.Answer(choice="at-cost"):
            return True
        case cmd.SetField() if command.who not in ("crew", "table", state.ship, *state.officers):
            return True
        case cmd.SetField() | cmd.AdoptRules() | cmd.Import() | cmd.Adjust() | cmd.StartProject(stage=str()):
            # With the computer as referee, a solo player keeps their own sheets and house rules.
            return state.house.referee == GM
        case cmd.Answer() if state.pending:
            return state.pending.owner not in state.officers and state.pending.owner not in STAND_INS
        case cmd.Respond() if call := state.calls.get(command.call):
            helper = command.helper.who if command.helper else command.choice.partition("assist:")[2]
            return call.owner == GM or pool_of(state, helper) == "threat"
        case cmd.Order() if state.fighting and not state.pending:
            vessel = acting(state)
            return not vessel or vessel.name != state.ship
        case cmd.FreeRoll():
            return _needs_the_gm(state, command)
        case cmd.CallRolls():
            return any(_needs_the_gm(state, roll) for roll in command.rolls)
        case cmd.Delegate():
            return not state.officers.keys() >= set(command.officers)
        case table.UsePool():
            return command.pool == "threat" and command.change < 0
        case table.UseDetermination():
            return command.change > 0
        case table.TakeTurn() | table.AvoidInjury():
            return command.who not in state.officers
        case table.Dismiss() if command.name in state.registry:
            return state.house.referee == GM
    return isinstance(command, table.TableCommand) and not isinstance(command, _PLAYERS)


def _may_borrow(state: State, seat: str, name: str) -> bool:
    """A helper gives up their turn, so it is for their own player to offer."""
    return name not in state.officers or state.officers[name].autopilot or controls(state, seat, name)


def _own_order(state: State, order: cmd.Order, seat: str) -> bool:
    offer = Planner(state).offer(order)
    directing = state.scene.extra.helper if state.scene.extra else ""
    helpers = (name for name in order.boost.helpers if name != directing)
    return bool(offer.barred) or (
        controls(state, seat, offer.order.actor) and all(_may_borrow(state, seat, name) for name in helpers)
    )


def _own_response(state: State, response: cmd.Respond, seat: str) -> bool:
    call = state.calls.get(response.call)
    if not call or controls(state, seat, call.owner):
        return True
    helper = response.helper.who if response.helper else response.choice.partition(":")[2]
    joining = response.helper or response.choice.startswith(("assist:", "decline:"))
    return bool(joining) and call.step == "dice" and not call.roll.private and controls(state, seat, helper)


def _own_roll(state: State, roll: cmd.FreeRoll, seat: str) -> bool:
    leader = roll.leader.who
    mine = controls(state, seat, leader) or leader in ("", "crew", state.ship)
    return mine and not roll.at_cost and all(_may_borrow(state, seat, each.who) for each in roll.helpers)


def _is_own(state: State, command: cmd.Command, seat: str) -> bool:
    captain = holds(state, seat, "command")
    match command:
        case cmd.Say() | cmd.Strike() | cmd.ChallengeRoll() | table.UsePool():
            return True
        case cmd.Order():
            return _own_order(state, command, seat)
        case cmd.Answer() if command.choice.startswith("assist:"):
            helper = command.choice.removeprefix("assist:")
            owner = not state.pending or controls(state, seat, state.pending.owner)
            return controls(state, seat, helper) or (owner and _may_borrow(state, seat, helper))
        case cmd.Answer():
            return not state.pending or controls(state, seat, state.pending.owner)
        case cmd.Respond():
            return _own_response(state, command, seat)
        case cmd.FreeRoll():
            return _own_roll(state, command, seat)
        case cmd.Train() | table.TakeTurn() | table.AvoidInjury():
            return controls(state, seat, command.who) or (captain and isinstance(command, cmd.Train))
        case cmd.SetTalent() | table.UseDetermination():
            return controls(state, seat, command.officer)
        case table.Lend():
            return command.officer == seat or (not command.to and controls(state, seat, command.officer))
        case cmd.Delegate():
            return all(controls(state, seat, name) for name in command.officers)
        case cmd.Auto():
            return command.scope == "turn" and controls(state, seat, command.officer)
        case cmd.StartProject(stage=None):
            return captain or controls(state, seat, command.officer)
        case cmd.AdvanceProject() if project := state.projects.get(command.item):
            return captain or controls(state, seat, project.officer)
        case cmd.StartProject():
            return False
    if isinstance(command, _PACING):
        return captain and state.house.referee == COMPUTER
    if isinstance(command, _SHIPWORK):
        return captain or holds(state, seat, "engineering")
    return captain and isinstance(command, cmd.VoyageCommand | cmd.PollCommand | table.SetAlert)


def _whose(state: State, command: cmd.Command, seat: str) -> str:
    if isinstance(command, _KEEPING + _PACING * (state.house.referee == GM)):
        return "Only the GM can do that."
    personal = isinstance(command, cmd.Train | cmd.StartProject | cmd.AdvanceProject)
    if isinstance(command, (*_PACING, cmd.VoyageCommand, cmd.PollCommand, table.SetAlert)) and not personal:
        return f"That is for the captain{', the engineer' * isinstance(command, _SHIPWORK)} or the GM."
    return f"{seat} can act only for themselves: ask the GM."


def check_authority(state: State, command: cmd.Command, seat: str) -> None:
    if seat in (GM, COMPUTER):
        return
    if seat != SOLO and seat not in state.officers:
        raise Refusal("A viewer only watches." if seat == VIEWER else f"{seat} is no longer aboard: ask the GM.")
    if _is_gms(state, command):
        turn = isinstance(command, cmd.Order) and not command.at_cost
        raise Refusal(
            "It is not the crew's turn: the GM plays the other ships." if turn else "Only the GM can do that."
        )
    if seat == SOLO:
        return
    if not _is_own(state, command, seat):
        raise Refusal(_whose(state, command, seat))
    if (command.faces or command.challenge) and not state.officers[seat].real_dice:
        raise Refusal(f"The GM has not let {seat} use real dice.")
