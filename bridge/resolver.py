"""The door to the rules. `decide` turns a command into events, and `evolve` folds an event into the state."""

from msgspec import Struct
from msgspec.structs import replace

from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.dice import Odds
from bridge.model.errors import Refusal
from bridge.model.evolve import evolve
from bridge.model.gm_commands import TableCommand
from bridge.model.offers import Forecast, Offer, Prompt
from bridge.model.seats import SOLO
from bridge.model.state import State, View
from bridge.rules import fields, imports, requests, roster
from bridge.rules.authority import check_authority
from bridge.rules.encounter import action, prompts, rounds, setup
from bridge.rules.encounter.candidates import candidates
from bridge.rules.encounter.lookup import resume
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.prompts import prompt
from bridge.rules.encounter.turns import acting
from bridge.rules.play import LoadAlmanac, Play, no_almanac
from bridge.rules.registry import rule_set
from bridge.rules.seating import controls
from bridge.rules.table import adjusting, call_prompts, calls, fights, polls, rolls
from bridge.rules.table import dispatch as table
from bridge.rules.voyage import dispatch, missions, supplies
from bridge.rules.voyage.tuning import OPENING_SUPPLIES

__all__ = [
    "POLLABLE", "Decision", "Planner", "decide", "evolve", "forecast", "legal_orders", "odds", "prompt", "prompts_for",
    "refusal",
]  # fmt: skip

POLLABLE = (cmd.Order, cmd.Answer, cmd.Choose, cmd.AcceptMission, cmd.SetPace, cmd.Train, cmd.Fit, cmd.StartProject)


class Decision(Struct, frozen=True):
    """`state` is what the events fold to, which deciding has worked out along the way."""

    events: list[ev.Event]
    state: State


def decide(
    state: State, command: cmd.Command, seat: str, almanac: LoadAlmanac = no_almanac, granted: bool = False
) -> Decision:
    """Raises Refusal if the command cannot be carried out. With `granted`, it needs no asking."""
    if isinstance(command, cmd.Grant):
        return _grant(state, command, seat, almanac)
    if isinstance(command, cmd.Begin):
        began = roster.begin(command)
        play = Play(evolve(state, began), seat, almanac)
        supplies.stow(play, OPENING_SUPPLIES, "from the dockyard")
        missions.post_board(play)
        return Decision([began, *play.events], play.state)
    on_trust = check_authority(state, command, seat, granted)
    play = Play(state, seat, almanac)
    play.faces, play.challenge = command.faces, command.challenge
    _carry_out(play, command)
    play.check_faces_used()
    if on_trust:
        with play.privately(all(event.secret for event in play.events), seat):
            play.emit(ev.Trusted(seat))
    if play.state.house.referee != state.house.referee:
        _change_of_referee(play)
    if play.state.calls:
        calls.tidy(play)
    fights.tidy(play)
    return Decision(play.events, play.state)


def _grant(state: State, command: cmd.Grant, seat: str, almanac: LoadAlmanac) -> Decision:
    """The order is the asker's own, so it shows them nothing that they could not have seen."""
    check_authority(state, command, seat)
    check_authority(state, command.then, seat)
    request, play = requests.waiting(state, command.number), Play(state, seat)
    requests.close(play, request, "granted")
    decision = decide(play.state, command.then, request.asker, almanac, granted=True)
    return Decision(play.events + decision.events, decision.state)


def _carry_out(play: Play, command: cmd.Command) -> None:
    state = play.state
    match command:
        case cmd.Order():
            if state.pending:
                raise Refusal(
                    f"{state.pending.owner} has a decision to make first: see `orders`, or let `auto` answer."
                )
            action.give(play, command)
        case cmd.Commit():
            rounds.commit(play, command)
        case cmd.Answer():
            prompts.answer(play, command)
        case cmd.Adjust():
            adjusting.adjust(play, command)
        case cmd.Engage():
            setup.engage(play, command)
        case cmd.FreeRoll():
            calls.start(play, command)
        case cmd.CallRolls():
            for roll in command.rolls:
                calls.start(play, roll)
        case cmd.Respond():
            calls.respond(play, command)
        case cmd.ChallengeRoll():
            rolls.challenge_roll(play, command)
        case cmd.Say():
            table.say(play, command)
        case TableCommand():
            table.carry_out(play, command)
        case cmd.PollCommand():
            _poll(play, command)
        case cmd.Import():
            imports.bring_in(play, command)
        case cmd.TakeCommand() if not state.fighting:
            imports.take_command(play, command.ship)
        case cmd.MarkPost():
            play.emit(ev.Posted(tuple(state.officers.values()), state.own, command.text))
        case cmd.SetField():
            fields.set_field(play, command)
            if play.state.fighting and not play.state.pending and not play.state.scene.undecided:
                rounds.carry_on(play, keep_turn=True)
        case cmd.Recruit():
            roster.recruit(play, command)
        case cmd.VoyageCommand():
            dispatch.carry_out(play, command)
        case cmd.Promote():
            roster.promote(play, command)
        case cmd.SetTalent():
            roster.set_talent(play, command)
        case cmd.AdoptRules():
            fields.adopt(play, command.house)
        case cmd.Ask():
            requests.ask(play, command)
        case cmd.Decline():
            requests.decline(play, command.number)
        case cmd.Delegate():
            roster.delegate(play, command)
        case _:
            raise TypeError(f"{type(command).__name__} is for the campaign to carry out, not the resolver")


def _change_of_referee(play: Play) -> None:
    """A GM who takes over between fights, with no Threat in play, starts as any mission does."""
    if play.rules.uses_momentum and not play.state.threat and not play.state.fighting:
        missions.open_threat(play)


def _poll(play: Play, command: cmd.PollCommand) -> None:
    match command:
        case cmd.OpenPoll():
            polls.open_poll(play, command)
        case cmd.ClosePoll():
            polls.close(play)
        case cmd.CountPoll():
            polls.count(play, command.tally)
        case cmd.SettlePoll():
            polls.settle(play, command.place)
            if command.then:
                if not isinstance(command.then, POLLABLE):
                    raise Refusal("A poll can decide only the ship's orders, her missions and her crew's training.")
                # The viewers speak for the whole bridge, and never for the GM.
                check_authority(play.state, command.then, SOLO, granted=True)
                _carry_out(play, command.then)


def prompts_for(view: View, seat: str) -> list[Prompt]:
    """The decisions that wait, the seat's own first. An officer who is asked to help has a decision too."""
    asked = list(filter(None, [prompt(view)]))
    for call in view.calls.values():
        asked += [call_prompts.call_prompt(view, call)]
        asked += [call_prompts.help_prompt(view, call, helper) for helper in call.asked]
    return sorted(asked, key=lambda each: (each.owner != seat, not controls(view, seat, each.owner)))


def refusal(
    view: View, command: cmd.Command, seat: str, almanac: LoadAlmanac = no_almanac, granted: bool = False
) -> str:
    """Why a command would be refused, or nothing. It is tried out on the view, whose dice are not the real ones."""
    try:
        decide(view, command, seat, almanac, granted)
    except Refusal as reason:
        return str(reason)
    return ""


def legal_orders(view: View, kinds: tuple[str, ...] = (), actor: str = "") -> list[Offer]:
    """The orders of the ship whose turn it is, or just those kinds of them: each with its cost, or why it is barred.

    Each is for whoever stands its station, unless an actor is named.
    """
    if view.pending or not (vessel := acting(view)):
        return []
    planner = Planner(view, vessel.name)
    return [planner.offer(replace(order, actor=actor)) for order in candidates(view, vessel, kinds)]


def odds(view: View, offer: Offer) -> Odds | None:
    """None for an order that has no roll, or is barred."""
    return rule_set(view.rules).odds(offer.setup.check) if offer.setup else None


def forecast(view: View, offer: Offer) -> Forecast | None:
    """What an attack should do if it hits."""
    attempt = resume(view, offer.ship, offer.order)
    if not offer.setup or not attempt.kind.attack:
        return None
    return rule_set(view.rules).forecast(attempt, offer.setup)
