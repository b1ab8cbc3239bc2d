"""The voyage's recommended next step, as an item for a menu."""

from bridge import library
from bridge.model import commands as cmd
from bridge.model.state import View
from bridge.model.text import counted
from bridge.ui.lcars.canvas import Action, action
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.journey import PACE_NAMES


def next_step(view: View) -> tuple[Item, cmd.Command | None]:
    """With the command that it rests on, if it has one."""
    if view.fighting:
        return Item("To stations", Action("stations"), detail=f"{view.scene.title} is under way."), None
    if not view.officers:
        return Item("Open the roster", action("screen", "crew"), detail="The ship has no officers: recruit one."), None
    from bridge.pilots.voyage import advise

    advice = advise(view, library.almanac(view.rules))
    command = advice.command
    if view.incident:
        return Item(f"Decide: {view.incident.title}", Action("incident"), detail=view.incident.text), command
    if command is None and view.assignment:
        return Item(
            "Begin the encounter", action("engage", view.assignment.mission.scenario), detail=advice.reason
        ), None
    if command is None:
        return Item("Choose a fight", Action("encounter"), detail=advice.reason), None
    return Item(_title(view, command), action("send", command), detail=advice.reason), command


def _title(view: View, command: cmd.Command) -> str:
    match command:
        case cmd.AcceptMission():
            return f"Set out: {view.board[command.number - 1].title}"
        case cmd.PassTime(turns=1):
            return "Let a turn pass"
        case cmd.PassTime():
            return "Fly on" if view.assignment else f"Wait {counted(command.turns, 'turn')}"
        case cmd.SetPace():
            return f"Go to {PACE_NAMES[command.pace]}"
        case cmd.EndMission():
            return "Make port" if view.assignment and view.assignment.result else "End the mission"
        case cmd.Train():
            return f"Train {command.who}: {command.skill.title()}"
        case cmd.Fit():
            return f"Fit {command.module}"
        case cmd.StartProject():
            return f"Start a project: {command.item.title()}"
        case cmd.AdvanceProject():
            return f"{command.step.title()} the {command.item.title()} project"
        case cmd.Assign():
            return f"Post {command.officer} to {(command.station or 'no station').title()}"
        case cmd.Recruit():
            return f"Recruit {command.name}"
    return _PLAIN_TITLES.get(type(command), type(command).__name__)


_PLAIN_TITLES: dict[type[cmd.Command], str] = {
    cmd.Drill: "Run a drill",
    cmd.SetPlan: "Set a training plan",
    cmd.Overhaul: "Overhaul the ship",
    cmd.Restock: "Restock torpedoes",
    cmd.Refit: "Put in for a refit",
}
