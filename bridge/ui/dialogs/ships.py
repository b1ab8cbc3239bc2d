"""The GM's hand in an encounter: its ships, who plays them, and its end."""

from functools import partial

from bridge import readouts
from bridge.model import scene_commands as gm
from bridge.model.commands import Delegate, SetField
from bridge.model.errors import Refusal
from bridge.model.scenario import Result
from bridge.model.seats import GM
from bridge.model.state import GoalState, View
from bridge.model.vessel import Vessel
from bridge.readouts import scene
from bridge.story.scenes import turns_left
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.battle_forms import add_goal, set_terrain, write_ship, zone_field
from bridge.ui.dialogs.notes import notes_item
from bridge.ui.dialogs.options import SECRET, Options, ask, offer, order, step
from bridge.ui.dialogs.sheet import edit_sheet
from bridge.ui.lcars.menu import Item

_RESULTS: dict[Result, str] = {"win": "The crew wins", "loss": "The crew loses", "draw": "A draw"}
_VERDICTS: dict[GoalState | None, str] = {
    "met": "It is met",
    "lost": "It is lost",
    "open": "It is open",
    None: "Drop it",
}


def _standing(view: View, ship: Vessel) -> str:
    player = "" if ship.name == view.ship else "the computer's" if scene.is_computers(view, ship) else "yours"
    return ", ".join(filter(None, (SECRET if ship.hidden else "", readouts.place_name(view, ship.zone), player)))


def _about(view: View, ship: Vessel) -> str:
    return ship.sheet.design if ship.name == view.ship else f"{ship.sheet.design}. {turns_left(ship)}."


def ending(app: ConsoleApp) -> Options:
    """The ending that the scenario suggests comes first."""

    def listing() -> list[Item]:
        view = app.session.board.view
        if not view.fighting:
            return []
        suggested = view.battle.script.suggested
        items = {result: order(app, label, gm.EndEncounter(result)) for result, label in _RESULTS.items()}
        if not suggested:
            return list(items.values())
        foes = [name for name, each in view.vessels.items() if each.side == "enemy" and each.active]
        detail = f"Still in the fight: {', '.join(foes)}. {suggested.account}" if foes else suggested.account
        first = items.pop(suggested.result)._replace(note="suggested", detail=detail)
        later = step(
            "Play on" if view.own.active else "Decide later",
            app.close_dialogs,
            "It goes on until you end it, from the list of ships.",
        )
        return [first, *items.values(), later]

    return Options("End the encounter", listing)


def _goals(app: ConsoleApp, view: View) -> list[Item]:
    async def settle(place: int, text: str) -> None:
        items = [order(app, label, gm.SetGoal(place=place, state=state)) for state, label in _VERDICTS.items()]
        await offer(app, text, lambda _: items)

    goals = enumerate(zip(view.battle.goals, view.battle.goal_states, strict=True)) if view.fighting else ()
    return [
        step("Add a goal", partial(add_goal, app), "Everyone sees it."),
        *(step(goal.text, partial(settle, place, goal.text), note=state) for place, (goal, state) in goals),
    ]


async def open_ships(app: ConsoleApp) -> None:
    def listing(view: View) -> list[Item]:
        if not view.fighting:
            return []
        others = [each for each in view.vessels.values() if each.present and each.name != view.ship]
        is_automatic = all(scene.is_computers(view, each) for each in others)
        everyone = Delegate(tuple(each.name for each in others), not is_automatic)
        suggested = view.battle.script.suggested
        advice = f"{suggested.result} suggested" if suggested else ""
        return [
            step("Add a ship", partial(write_ship, app), "From the shelves, or one that is on file."),
            order(app, "Take over every ship" if is_automatic else "Leave every ship to the computer", everyone),
            step("End the encounter", lambda: app.push_screen(ending(app)), "With the result that you choose.", advice),
            *(
                step(ship.name, partial(_open_ship, app, ship), _about(view, ship), _standing(view, ship))
                for ship in (*others, view.own)
            ),
            *(
                order(app, f"Bring in {name}", gm.Show(name), "The scenario holds it in reserve.", SECRET)
                for name in view.battle.script.reserves
            ),
            step(
                "Goals", partial(offer, app, "Goals", partial(_goals, app)), "Add one, or say that one is met or lost."
            ),
            step("Terrain", partial(set_terrain, app), "Everyone sees it."),
        ]

    if app.session.seat != GM:
        raise Refusal("Only the GM can do that.")
    await offer(app, "Ships", listing, "No encounter is under way: engage one first.")


async def _open_ship(app: ConsoleApp, picked: Vessel) -> None:
    name = picked.name

    def listing(view: View) -> list[Item]:
        if not view.fighting or not (ship := view.vessels.get(name)):
            return []
        zone = zone_field(view, "", readouts.place_name(view, ship.zone))
        move = partial(ask, app, f"Move {name}", "Move", [zone], lambda got: SetField(name, "zone", got["zone"]))
        items = [step("Move it", move), step("Edit it", partial(edit_sheet, app, name))]
        if name == view.ship:
            return [*items, notes_item(app, name)]
        is_manual = not scene.is_computers(view, ship)
        return [
            *items,
            order(app, "Reveal it", gm.Show(name), "The crew sees it, and knows what it is."),
            order(app, "Hide it", gm.Show(name, shown=False), "No sweep finds it until you reveal it."),
            order(app, "Leave it to the computer" if is_manual else "Take it over", Delegate((name,), is_manual)),
            order(app, "Take it off the map", gm.Dismiss(name), "For the goals, it has escaped."),
            notes_item(app, name),
        ]

    await offer(app, f"Secret: {name}" if picked.hidden else name, listing)
