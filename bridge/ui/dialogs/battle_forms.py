"""The forms for a battle's ships, terrain and goals. `battle` titles a prepared one, or is empty for the present."""

from typing import get_args

from msgspec.structs import replace

from bridge.campaign import library
from bridge.model import scene_commands as gm
from bridge.model.battles import NO_LIMIT, PreparedShip, goal_of
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.names import caseless
from bridge.model.scenario import MOST_CREW_SKILL, Goal, Placement, Side, Temperament, Terrain
from bridge.model.state import View
from bridge.model.zones import zone_names
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask, titled, typed
from bridge.ui.lcars.plot import Plot
from bridge.ui.panels.space import plot_of, prepared_plot
from bridge.ui.play import Then
from bridge.ui.widgets.fields import Dropdown, FormField, Number, Switch, Text

_SIDES: dict[str, Side] = {"enemy": "enemy", "friend": "crew", "neutral": "neutral"}
_AT_ONCE, _ON_CALL = "at the start", "when you say"
_BY_HAND = "you say so"
_USUAL_SHIP = Placement("", "corsair", "")


def _plot(view: View, battle: str) -> Plot:
    return prepared_plot(view, view.battles[battle]) if battle else plot_of(view)


def zone_field(view: View, battle: str, usual: str = "") -> Dropdown:
    plot, zones = _plot(view, battle), {}
    for zone, label in zone_names(plot.radius).items():
        ships = [each.name for each in plot.contacts if each.zone == zone]
        contents = ", ".join(filter(None, [dict(plot.terrain).get(zone), *ships])) or "Empty space"
        zones[label] = f"{contents}. Type a zone's name to pick it."
    return Dropdown("zone", zones, usual or list(zones)[-1])


def _unused(name: str, taken: list[str]) -> str:
    numbered = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in numbered if caseless(each) not in map(caseless, taken))


async def write_ship(app: ConsoleApp, battle: str = "", then: Then = None, known: PreparedShip | None = None) -> None:
    view, was = app.session.board.view, known.placement if known else _USUAL_SHIP
    sheets = {was.vessel: known.sheet} if known else {}
    fields: list[FormField] = [
        Text("name", was.name, NAME_CHARACTERS, hint="Leave it empty to name her after her design."),
        Dropdown("design", [*dict.fromkeys([*view.registry, *library.vessel_names(), *sheets])], was.vessel),
        zone_field(view, battle, was.zone),
        Dropdown("side", list(_SIDES), "friend" if was.side == "crew" else was.side),
        Dropdown(
            "temperament", get_args(Temperament), was.temperament, hint="How the computer plays it or advises you."
        ),
        Number("crew", was.crew, range(MOST_CREW_SKILL + 1), hint="Their skill."),
        Switch(
            "hidden", bool(known and known.hidden), hint="Secret: the crew learns nothing of it until you reveal it."
        ),
        Switch("unidentified", was.unknown, hint="The crew sees it, but not its figures until they scan it."),
    ]
    arrivals = {_AT_ONCE: 0, _ON_CALL: 0} | {f"round {number}": number for number in range(2, NO_LIMIT + 1)}
    if battle:
        usual = f"round {known.arrives}" if known and known.arrives else _ON_CALL if was.reserve else _AT_ONCE
        fields.append(Dropdown("arrives", list(arrivals), usual, hint="A reserve is secret until it comes."))

    def make(got: Values) -> gm.PlaceShip:
        design, arrival = got["design"], got.get("arrives", _AT_ONCE)
        taken = [*view.battles[battle].ships] if battle else [*view.vessels]
        name = got["name"] or _unused(design.replace("-", " ").title(), taken)
        placed = Placement(name, design, got["zone"], _SIDES[got["side"]], got["temperament"], got["crew"])
        placed = replace(placed, unknown=got["unidentified"], reserve=arrival != _AT_ONCE)
        sheet = sheets.get(design) or view.registry.get(design) or library.vessel(design, view.rules)
        return gm.PlaceShip(placed, sheet, got["hidden"], battle, arrivals[arrival], was.name)

    await ask(app, titled(was.name or "Add a ship", battle), "Set" if known else "Add", fields, make, then)


async def set_terrain(app: ConsoleApp, battle: str = "", then: Then = None) -> None:
    def make(got: Values) -> gm.SetTerrain:
        zones = got["zones"].upper().replace(",", " ").split()
        return gm.SetTerrain(None if got["terrain"] == "clear" else got["terrain"], tuple(zones), battle)

    fields = [Text("zones", hint="Such as: C3 D2"), Dropdown("terrain", [*get_args(Terrain), "clear"])]
    await ask(app, titled("Terrain", battle), "Set", fields, make, then)


async def add_goal(app: ConsoleApp, battle: str = "", then: Then = None) -> None:
    view = app.session.board.view
    plot = _plot(view, battle)
    others = [each for each in plot.contacts if each.id and each.id != view.ship]
    tracked = [
        goal_of("defeat", "enemies"),
        *(goal_of("defeat" if each.role == "hostile" else "protect", each.id) for each in others),
        goal_of("escape"),
        *(goal_of("survive", str(number)) for number in range(2, 13)),
        *(goal_of("reach", zone) for zone in zone_names(plot.radius).values()),
    ]
    rules = {goal.text: goal for goal in tracked}

    def make(got: Values) -> gm.SetGoal:
        goal = rules.get(got["settled by"]) or Goal(typed(got, "goal"))
        return gm.SetGoal(replace(goal, text=got["goal"] or goal.text, optional=got["optional"]), battle=battle)

    fields = [
        Text("goal", hint="What the players read. With a rule below, you can leave this empty."),
        Dropdown(
            "settled by", [_BY_HAND, *rules], hint="A rule settles it by itself. Ending the battle is still yours."
        ),
        Switch("optional"),
    ]
    await ask(app, titled("A goal", battle), "Add", fields, make, then)
