"""Supporting characters, and who is in the scene."""

from functools import partial

from bridge import readouts
from bridge.model.character_commands import MakeSupport, ReleaseSupport, SetPresent, TakeSupport
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.readouts import character
from bridge.story.character import strengths
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs import advances
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask, offer, order, step, typed
from bridge.ui.lcars.menu import Item
from bridge.ui.widgets.fields import Dropdown, FormField, Switch, Text

_THEIR_BEST = "their best"


def _player(app: ConsoleApp) -> str:
    return app.session.seat if app.session.seat in app.session.board.view.officers else ""


async def open_supporting(app: ConsoleApp) -> None:
    title = "Crew Support: {} of {} left".format(*character.crew_support(app.session.board.view))
    await offer(app, title, partial(_listing, app))


def _listing(app: ConsoleApp, view: View) -> list[Item]:
    items = [step("Make a supporting character", partial(_make, app), "They join the scene at once.", "costs 1")]
    if app.session.seat == GM:
        items.append(step("Who is in the scene", partial(_choose_present, app), "Only they are offered as helpers."))
    for name, person in view.supporting.items():
        price = character.price_now(view, person)
        item = order(
            app, name, TakeSupport(name, _player(app)), strengths(view, person), f"costs {price}" if price else "free"
        )
        items.append(item._replace(press=step(name, partial(_take, app, name)).press))
    for name in play.own_officers(app.session):
        if view.officers[name].tier == "supporting":
            items.append(order(app, f"{name} leaves the scene", ReleaseSupport(name), "They are free to call again."))
    return items


async def _take(app: ConsoleApp, name: str) -> None:
    async def improve() -> None:
        if character.owed(app.session.board.view.officers[name]):
            await advances.choose_for(app, name)

    await play.send(app, TakeSupport(name, _player(app)), improve)


async def _make(app: ConsoleApp) -> None:
    view = app.session.board.view
    rules = readouts.rule_set(view.rules)
    if not character.crew_support(view)[0]:
        raise Refusal("This mission's Crew Support is used up.")
    raisable = [_THEIR_BEST, *next(iter(rules.sheets.officer_groups.values()))]
    raises = [f"species adds to {number + 1}" for number in range(rules.advancement.species_raises)]
    fields: list[FormField] = [
        Text("name", "", NAME_CHARACTERS),
        Dropdown("post", STATIONS, "tactical", hint="What they are trained for. It sets their ratings."),
        Text(
            rules.sheets.specialities, hint="Up to three, with commas between. If empty, they get one for their post."
        ),
        Text("species", "", NAME_CHARACTERS),
        *(Dropdown(name, raisable, label="species adds 1 to" if name == raises[0] else "and to") for name in raises),
    ]
    if price := rules.advancement.supervisor_price:
        hint = f"A senior hand, with better ratings and a Value, for {price} Crew Support."
        fields += [Switch("supervisor", hint=hint), Text("value", hint="Only a supervisor starts with one.")]
    if not (player := _player(app)):
        mains = [name for name, each in view.officers.items() if each.tier != "supporting" and each.status != "dead"]
        fields.append(Dropdown("played by", ["you", *mains], hint="Whose player gives their orders."))

    def make(got: Values) -> MakeSupport:
        return MakeSupport(
            typed(got, "name"),
            got["post"],
            player or ("" if got["played by"] == "you" else got["played by"]),
            got["species"],
            tuple(got[name] for name in raises if got[name] != _THEIR_BEST),
            tuple(each.strip() for each in got[rules.sheets.specialities].split(",") if each.strip()),
            got.get("value", ""),
            got.get("supervisor", False),
        )

    await ask(app, "A supporting character", "Make", fields, make)


async def _choose_present(app: ConsoleApp) -> None:
    officers = [each for each in app.session.board.view.officers.values() if each.status != "dead"]
    fields = [
        Switch(each.name, not each.is_elsewhere, hint="The next scene starts with everyone.") for each in officers
    ]
    if not fields:
        raise Refusal("The ship has no officers yet.")
    await ask(app, "Who is in the scene", "Done", fields, lambda got: SetPresent(tuple(filter(got.get, got))))
