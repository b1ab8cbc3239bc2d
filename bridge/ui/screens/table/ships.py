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
from bridge.model.vessel import Vessel
from bridge.model.zones import zone_names
from bridge.readouts import table
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Number, Switch
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.forms import CommandForm, edit_sheet
from bridge.ui.screens.table.options import SECRET, Options, order, step

_SIDES: dict[str, Side] = {"enemy": "enemy", "friend": "crew", "neutral": "neutral"}
_TEMPERAMENTS: dict[str, Temperament] = {each: each for each in get_args(Temperament)}
_RESULTS: dict[Result, str] = {"win": "The crew wins", "loss": "The crew loses", "draw": "A draw"}
_BEST_CREW = 4


def _others(deck: Deck) -> list[Vessel]:
    return [each for each in deck.view.vessels.values() if each.present and each.name != deck.view.ship]


def _standing(deck: Deck, ship: Vessel) -> str:
    player = "the computer's" if table.is_computers(deck.view, ship) else "yours"
    notes = [SECRET] * ship.hidden + [readouts.place_name(deck.view, ship.zone)]
    return ", ".join(notes + [player] * (ship.name != deck.view.ship))


def open_ships(deck: Deck) -> None:
    if deck.session.seat != GM:
        raise Refusal("Only the GM can do that.")
    if not deck.view.fighting:
        raise Refusal("No encounter is under way: engage one first.")

    def listing() -> list[Item]:
        if not deck.view.fighting:
            return []
        view, others = deck.view, _others(deck)
        is_automatic = all(table.is_computers(view, each) for each in others)
        everyone = Delegate(tuple(each.name for each in others), not is_automatic)
        return [
            step("Add a ship", partial(_add_ship, deck), "From the shelves, or one that is on file."),
            order(deck, "Take over every ship" if is_automatic else "Leave every ship to the computer", everyone),
            step("End the encounter", partial(_end, deck), "At once, with the result that you choose."),
            *(
                step(ship.name, partial(open_ship, deck, ship.name), ship.sheet.design, _standing(deck, ship))
                for ship in (*others, view.own)
            ),
            *(
                order(deck, f"Bring in {name}", gm.Show(name), "The scenario holds it in reserve.", SECRET)
                for name in view.battle.script.reserves
            ),
        ]

    Options(deck, "Ships", listing).open()


def open_ship(deck: Deck, name: str) -> None:
    def listing() -> list[Item]:
        view = deck.view
        if not view.fighting or not (ship := view.vessels.get(name)):
            return []
        items = [step("Move it", partial(_move, deck, name)), step("Edit it", partial(edit_sheet, deck, name))]
        if name == view.ship:
            return items
        is_automatic = table.is_computers(view, ship)
        return [
            *items,
            order(deck, "Reveal it", gm.Show(name), "The crew sees it, and knows what it is."),
            order(deck, "Hide it", gm.Show(name, shown=False), "No sweep finds it until you reveal it."),
            order(
                deck,
                "Take it over" if is_automatic else "Leave it to the computer",
                Delegate((name,), not is_automatic),
            ),
            order(deck, "Take it off the map", gm.Dismiss(name), "For the goals, it has escaped."),
        ]

    Options(deck, f"Secret: {name}" if deck.view.vessels[name].hidden else name, listing).open()


def _zones(deck: Deck, usual: str) -> Field:
    view = deck.view
    zones = {
        label: ", ".join(filter(None, [readouts.terrain_at(view, zone), *_ships_in(deck, label)])) or "Empty space."
        for zone, label in zone_names(view.battle.radius).items()
    }
    return Field(
        "Zone", Choice({label: f"{what} Type a zone's name to pick it." for label, what in zones.items()}, usual)
    )


def _ships_in(deck: Deck, zone: str) -> list[str]:
    ships = (each for each in deck.view.vessels.values() if each.present)
    return [each.name for each in ships if readouts.place_name(deck.view, each.zone) == zone]


def _move(deck: Deck, name: str) -> None:
    zone = _zones(deck, readouts.place_name(deck.view, deck.view.vessels[name].zone))
    CommandForm(deck, f"Move {name}", "Move", [zone], lambda: SetField(name, "zone", zone.input.text)).open()


def _add_ship(deck: Deck) -> None:
    view = deck.view
    name, zone = Editor(limit=NAME_CHARACTERS), _zones(deck, list(zone_names(view.battle.radius).values())[-1])
    design, side = Choice([*view.registry, *library.vessel_names()], "corsair"), Choice(list(_SIDES))
    temperament, crew = Choice(list(_TEMPERAMENTS)), Number(2, range(_BEST_CREW + 1).__contains__)
    hidden, unknown = Switch(), Switch()
    fields = [
        Field("Name", name, "With none, it goes by its design."),
        Field("Design", design),
        zone,
        Field("Side", side),
        Field("Temperament", temperament, "How the computer plays it, and what it suggests to you."),
        Field("Crew", crew, "Their skill."),
        Field("Hidden", hidden, "Secret: the crew learns nothing of it until you reveal it."),
        Field("Unidentified", unknown, "The crew sees it, but not its figures until they scan it."),
    ]

    def make() -> gm.PlaceShip:
        sheet = view.registry.get(design.text) or library.vessel(design.text, view.rules)
        placement = Placement(
            name.text.strip() or design.text.replace("-", " ").title(),
            design.text,
            zone.input.text,
            _SIDES[side.text],
            _TEMPERAMENTS[temperament.text],
            crew.checked("Crew"),
            unknown=unknown.is_on,
        )
        return gm.PlaceShip(placement, sheet, hidden.is_on)

    CommandForm(deck, "Add a ship", "Add", fields, make).open()


def _end(deck: Deck) -> None:
    def listing() -> list[Item]:
        return [order(deck, label, gm.EndEncounter(result)) for result, label in _RESULTS.items()]

    Options(deck, "End the encounter", listing).open()
