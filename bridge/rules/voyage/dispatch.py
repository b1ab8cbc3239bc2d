"""Sends each command of the voyage to its rule."""

from bridge.model import commands as cmd
from bridge.model.errors import Refusal
from bridge.rules import roster
from bridge.rules.play import Play
from bridge.rules.voyage import clock, incidents, missions, modules, plan, projects, supplies, training


def carry_out(play: Play, command: cmd.VoyageCommand) -> None:
    if play.state.fighting:
        raise Refusal("That waits until the encounter is over.")
    if play.state.stage.fight and isinstance(command, cmd.PassTime | cmd.EndMission | cmd.Refit):
        raise Refusal("An away-team fight is under way: finish it first, or use `fight end`.")
    match command:
        case cmd.PassTime():
            clock.pass_time(play, command.turns)
        case cmd.Drill():
            training.drill(play)
        case cmd.Train():
            training.train(play, command.who, command.skill)
        case cmd.SetPlan():
            plan.set_plan(play, command.aims)
        case cmd.Assign():
            roster.assign(play, command)
        case cmd.Retire():
            roster.retire(play, command.officer)
        case cmd.Fit():
            modules.fit(play, command)
        case cmd.Unfit():
            modules.unfit(play, command.module)
        case cmd.Overhaul():
            supplies.overhaul(play, command.system)
        case cmd.Restock():
            supplies.restock(play)
        case cmd.StartProject():
            projects.start(play, command)
        case cmd.AdvanceProject():
            projects.advance(play, command)
        case cmd.Refit():
            clock.refit(play)
        case cmd.AcceptMission():
            missions.accept(play, command)
        case cmd.SetPace():
            missions.set_pace(play, command.pace)
        case cmd.EndMission():
            missions.end(play)
        case cmd.Choose():
            incidents.choose(play, command)
