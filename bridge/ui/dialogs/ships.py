"""The GM's hand in an encounter: its ships, who plays them, and its end."""

from functools import partial
from typing import get_args

from bridge import readouts
from bridge.campaign import library
from bridge.model import scene_commands as gm
from bridge.model.commands import Delegate, SetField
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.scenario import Placement, Result, Side, Temperament
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import zone_names
from bridge.readouts import scene
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import SECRET, ask, offer, order, step
from bridge.ui.dialogs.sheet import edit_sheet
from bridge.ui.lcars.menu import Item
from bridge.ui.widgets.fields import Dropdown, Number, Switch, Text

_SIDES: dict[str, Side] = {"enemy": "enemy", "friend": "crew", "neutral": "neutral"}
_RESULTS: dict[Result, str] = {"win": "The crew wins", "loss": "The crew loses", "draw": "A draw"}


def _standing(view: View, ship: Vessel) -> str:
    player = "" if ship.name == view.ship else "the computer's" if scene.is_computers(view, ship) else "yours"
    return ", ".join(filter(None, (SECRET if ship.hidden else "", readouts.place_name(view, ship.zone), player)))


async def open_ships(app: ConsoleApp) -> None:
    def endings(_: View) -> list[Item]:
        return [order(app, label, gm.EndEncounter(result)) for result, label in _RESULTS.items()]

    def listing(view: View) -> list[Item]:
        if not view.fighting:
            return []
        others = [each for each in view.vessels.values() if each.present and each.name != view.ship]
        is_automatic = all(scene.is_computers(view, each) for each in others)
        everyone = Delegate(tuple(each.name for each in others), not is_automatic)
        end = partial(offer, app, "End the encounter", endings)
        return [
            step("Add a ship", partial(_add_ship, app), "From the shelves, or one that is on file."),
            order(app, "Take over every ship" if is_automatic else "Leave every ship to the computer", everyone),
            step("End the encounter", end, "At once, with the result that you choose."),
            *(
                step(ship.name, partial(_open_ship, app, ship), ship.sheet.design, _standing(view, ship))
                for ship in (*others, view.own)
            ),
            *(
                order(app, f"Bring in {name}", gm.Show(name), "The scenario holds it in reserve.", SECRET)
                for name in view.battle.script.reserves
            ),
        ]

    if app.session.seat != GM:
        raise Refusal("Only the GM can do that.")
    await offer(app, "Ships", listing, "No encounter is under way: engage one first.")


async def _open_ship(app: ConsoleApp, picked: Vessel) -> None:
    name = picked.name

    def listing(view: View) -> list[Item]:
        if not view.fighting or not (ship := view.vessels.get(name)):
            return []
        zone = _zone(view, readouts.place_name(view, ship.zone))
        move = partial(ask, app, f"Move {name}", "Move", [zone], lambda got: SetField(name, "zone", got["zone"]))
        items = [step("Move it", move), step("Edit it", partial(edit_sheet, app, name))]
        if name == view.ship:
            return items
        is_manual = not scene.is_computers(view, ship)
        return [
            *items,
            order(app, "Reveal it", gm.Show(name), "The crew sees it, and knows what it is."),
            order(app, "Hide it", gm.Show(name, shown=False), "No sweep finds it until you reveal it."),
            order(app, "Leave it to the computer" if is_manual else "Take it over", Delegate((name,), is_manual)),
            order(app, "Take it off the map", gm.Dismiss(name), "For the goals, it has escaped."),
        ]

    await offer(app, f"Secret: {name}" if picked.hidden else name, listing)


def _zone(view: View, usual: str = "") -> Dropdown:
    zones = {}
    for zone, label in zone_names(view.battle.radius).items():
        ships = [each.name for each in view.vessels.values() if each.present and each.zone == zone]
        contents = ", ".join(filter(None, [readouts.terrain_at(view, zone), *ships])) or "Empty space"
        zones[label] = f"{contents}. Type a zone's name to pick it."
    return Dropdown("zone", zones, usual or list(zones)[-1])


async def _add_ship(app: ConsoleApp) -> None:
    view = app.session.board.view
    fields = [
        Text("name", "", NAME_CHARACTERS, hint="With none, it goes by its design."),
        Dropdown("design", [*dict.fromkeys([*view.registry, *library.vessel_names()])], "corsair"),
        _zone(view),
        Dropdown("side", list(_SIDES)),
        Dropdown("temperament", get_args(Temperament), hint="How the computer plays it, and what it suggests to you."),
        Number("crew", 2, range(5), hint="Their skill."),
        Switch("hidden", hint="Secret: the crew learns nothing of it until you reveal it."),
        Switch("unidentified", hint="The crew sees it, but not its figures until they scan it."),
    ]

    def make(got: Values) -> gm.PlaceShip:
        design, side = got["design"], _SIDES[got["side"]]
        name = got["name"] or design.replace("-", " ").title()
        placed = Placement(
            name, design, got["zone"], side, got["temperament"], got["crew"], unknown=got["unidentified"]
        )
        return gm.PlaceShip(placed, view.registry.get(design) or library.vessel(design, view.rules), got["hidden"])

    await ask(app, "Add a ship", "Add", fields, make)
