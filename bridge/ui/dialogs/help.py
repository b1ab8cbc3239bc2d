"""Help for the screen on show, with its keys as they are bound now, and the game's terms."""

from collections.abc import Mapping

from bridge import readouts, story
from bridge.model.commands import ChallengeRoll, Command
from bridge.model.errors import Refusal
from bridge.model.scene_commands import AvoidInjury, UseDetermination, UsePool
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.reader import Reader
from bridge.ui.help import terms
from bridge.ui.help.texts import SCREENS, WITH_COMPANY
from bridge.ui.panels.shorthand import LEGEND
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.lines import Lines

_EXPLAINED = "Terms on screen"
# The rows of keys that only some games have, with the command that each rests on.
_NEEDS: dict[str, type[Command]] = {
    "avoid": AvoidInjury,
    "challenge": ChallengeRoll,
    "determination": UseDetermination,
    "pools more less": UsePool,
    "spend bank determination": UsePool,
}


def _of_other_games(view: View) -> tuple[str, ...]:
    rows = tuple(row for row, command in _NEEDS.items() if not readouts.has_command(view, command))
    if not readouts.rule_set(view.rules).orders.routing:
        rows += ("order.route order.party",)
    return rows if "talents" in readouts.rule_set(view.rules).people.uses else (*rows, "talents", "use")


async def open_help(app: ConsoleApp) -> None:
    name, session = app.station.name or "home", app.seat.session
    about, keys = SCREENS[name]
    left_out: tuple[str, ...] = WITH_COMPANY if session and play.is_playing_alone(session) else ()
    left_out += _of_other_games(app.board.view) if app.board else ()
    if session and name in ("scene", "gm"):
        left_out += tuple(row for row in keys if all(play.withheld_from_scene(session, key) for key in row.split()))
    passages = [("", about), ("Keys", "")]
    passages += [(" ".join(map(app.keymap.caption, each.split())), keys[each]) for each in keys if each not in left_out]
    for heading, entries in _sections(app).items():
        passages += [(heading, ""), *entries.items()]
    await app.push_screen(Reader(f"Help: {name}", passages))


def _sections(app: ConsoleApp) -> Mapping[str, Mapping[str, str]]:
    if not app.board:
        return {}
    rules, glossary = readouts.rule_set(app.board.view.rules), story.glossary(app.board.view.rules)
    if not play.station(app).gives_orders:
        return {"Terms": glossary}
    orders = {
        f"{app.keymap.caption(f'order.{kind.key}')} {kind.title}": kind.help
        for kind in rules.orders.kinds.values()
        if f"order.{kind.key}" in app.keymap.keys
    }
    legend = {form: text for form, text in LEGEND.items() if terms.applies(text, app.board.view.rules)}
    routed = {"Routed Power": rules.orders.routing.help} if rules.orders.routing else {}
    return {"Shorthand": legend, "Terms": glossary, "Orders": orders, **routed}


async def explain_screen(app: ConsoleApp) -> None:
    if isinstance(app.screen, Reader) and app.screen.heading == _EXPLAINED:
        await app.pop_screen()
        return
    texts = [str(widget.canvas) for widget in app.screen.query(Drawn)]
    for lines in app.screen.query(Lines):
        texts += [lines.text_of(lines.scroll_offset.y + y) for y in range(lines.size.height)]
    found = list(terms.terms_in("\n".join(texts), app.board.view.rules)) if app.board else []
    if not found:
        raise Refusal("There is no game term or short form on this screen.")
    await app.push_screen(Reader(_EXPLAINED, [("Terms", ""), *((term.name, term.meaning) for term in found)]))
