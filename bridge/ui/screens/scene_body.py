"""The body of the Scene screen and of the GM's: the scene, who is in it, the talk, the dice, and a pad of keys."""

from collections.abc import Awaitable, Callable
from operator import methodcaller

from msgspec.structs import replace
from textual import getters
from textual.app import ComposeResult
from textual.widget import Widget

from bridge import readouts
from bridge.model import events as ev
from bridge.model.commands import ChallengeRoll
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs import actions, fights, pools, talk
from bridge.ui.dialogs.reader import Reader
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, draw_keypad, header
from bridge.ui.lcars.ink import bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import scene_panels
from bridge.ui.panels.company import draw_company
from bridge.ui.panels.rolls import draw_latest
from bridge.ui.panels.status import draw_status
from bridge.ui.panels.systems import draw_ship
from bridge.ui.widgets.banner import is_request, waiting_for
from bridge.ui.widgets.directives import DirectiveLine
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.feed import Feed
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.open_roll import draw_open_roll

Keys = dict[str, tuple[str, bool]]
"""By each key's name: its label, and whether it has anything to do just now."""

Openers = dict[str, Callable[[ConsoleApp], Awaitable[object]]]

DIALOGS: Openers = {
    "attack": lambda app: app.push_screen(fights.AttackForm("Attack")),
    "treat": lambda app: app.push_screen(fights.AidForm("First aid")),
    "avoid": actions.open_choices,
    "act": actions.open_actions,
    "move": actions.open_move,
    "whisper": talk.whisper,
    "challenge": pools.roll_challenge_dice,
    "alert": pools.set_alert,
    **{name: methodcaller("action_tool", name) for name in ("values", "supporting", "debrief")},
}
"""What each key opens on both screens. A screen adds its own, and runs them as its action `key`."""

_KEYS_ACROSS = 6
_STATUS_WIDTH = 58
_DICE = ev.Asked | ev.Rolled | ev.EffortRolled


def action_keys(view: View) -> Keys:
    """Moving has a key of its own where there are zones, and the list has one if it holds anything else."""
    keys = {"act": ("Act", True)} if readouts.rule_set(view.rules).people.actions.keys() - {"move"} else {}
    if view.scene.zones:
        keys["move"] = "Move", True
    if readouts.has_command(view, ChallengeRoll):
        keys["challenge"] = "Challenge", True
    return keys


class SceneBody(Group):
    """`own` is the screen's panel by the dice. A small terminal has `foot` above the keys, and `badge` at the top."""

    app = getters.app(ConsoleApp)
    BINDINGS = bind("briefing")

    def __init__(self, keys: Callable[[View], Keys], own: Drawn, *foot: Widget, badge: Callable[[], str] = str) -> None:
        super().__init__()
        self._keys_for, self._own, self._foot, self._badge = keys, own, foot, badge
        self._feed, self._pad = Feed(), Drawn(self._draw_keys, depends=self._news, id="keys")

    @property
    def view(self) -> View:
        return self.app.session.board.view

    def compose(self) -> ComposeResult:
        app, news = self.app, self._news
        self._fit_keys()
        yield Drawn(self._draw_status, depends=lambda: (news(), self._badge()), id="status")
        yield DirectiveLine()
        yield Group(
            Drawn(self._draw_stage, depends=news, classes="left"),
            Drawn(self._draw_company, depends=news, classes="above-divide"),
            Drawn(self._draw_ship, depends=news, classes="extra"),
            id="upper",
        )
        dice = Drawn(self._draw_dice, depends=lambda: (news(), self._feed.entries[-1:], app.motion.progress), id="dice")
        yield Group(
            Group(Drawn(self._draw_talk, depends=tuple, classes="heading"), self._feed, classes="left"),
            Group(dice, self._own, id="side"),
            id="lower",
        )
        yield from self._foot
        yield self._pad

    def on_mount(self) -> None:
        self.watch(self.app, "board", self._fit_keys, init=False)

    def _fit_keys(self) -> None:
        self._pad.styles.height = -(-len(self.keys()) // _KEYS_ACROSS)

    def keys(self) -> list[Button]:
        """A key that has nothing to do just now is dimmed, and says why when it is pressed."""
        keys = self._keys_for(self.view)
        return [self.button(name, label, is_live=live) for name, (label, live) in keys.items() if self.offers(name)]

    def offers(self, key: str) -> bool:
        return not play.withheld_from_scene(self.app.session, key)

    def require(self, key: str) -> None:
        if reason := play.withheld_from_scene(self.app.session, key):
            raise Refusal(reason)

    def button(self, name: str, label: str, *, is_live: bool = True) -> Button:
        return Button(self.app.keymap.caption(name), label, action("key", name), "button" if is_live else "dim")

    def hints(self, step: str, own: list[Button]) -> list[Button]:
        """`step` is what Enter is called just now, if it does anything."""
        button = self.app.button
        first = [button("confirm", step, "active")] if step else []
        return [*first, button("talk", "Talk"), *own, button("line", "Order", "button_alt")]

    def _news(self) -> object:
        return self.app.session.board, self.app.session.company

    def _draw_status(self, canvas: Canvas, line: Rect) -> None:
        view = self.view if self.view.fighting else replace(self.view, encounter=None)
        draw_status(canvas, line.indent(1) if self.app.is_compact else line, view)
        if self.app.is_compact and not view.fighting:
            canvas.right(line.indent(_STATUS_WIDTH), self._badge(), bold("active"))

    def _first_step(self) -> str:
        """What an empty campaign needs before it can be played."""
        view, seat = self.view, self.app.session.seat
        host, sheets, build = map(self.app.keymap.caption, ("host", "import", "enlist"))
        if seat == GM and not view.officers:
            return f"Nobody is aboard yet. Press {host} to invite players to make characters, or {sheets} to import."
        if view.own.sheet.is_blank and not view.is_newcomer(seat):
            return f"The crew has no ship yet. Press {build} to build one together."
        return ""

    def _draw_stage(self, canvas: Canvas, area: Rect) -> None:
        scene_panels.draw_stage(canvas, area, self.view, self._first_step())

    def _draw_company(self, canvas: Canvas, area: Rect) -> None:
        draw_company(canvas, area, self.view, self.app.session.seat, self.app.session.company.aboard)

    def _draw_ship(self, canvas: Canvas, area: Rect) -> None:
        draw_ship(canvas, header(canvas, area, self.view.ship, "friend"), self.view)

    def _draw_talk(self, canvas: Canvas, line: Rect) -> None:
        canvas.on_click(line, Action("talk"))
        header(canvas, line, "The table", "button_alt")

    def _draw_keys(self, canvas: Canvas, area: Rect) -> None:
        draw_keypad(canvas, area, self.keys(), _KEYS_ACROSS)

    def _draw_dice(self, canvas: Canvas, area: Rect) -> None:
        """The odds of a roll that waits for this seat or has just been called, or else the last roll at the table."""
        board, entries, progress = self.app.session.board, self._feed.entries, self.app.motion.progress
        asked = [each.call for each in waiting_for(self.app) if each.step == "dice" and not is_request(each)]
        last = next((each.event for each in reversed(entries) if isinstance(each.event, _DICE)), None)
        number = asked[0] if asked else last.roll.call if isinstance(last, ev.Asked) else 0
        if (call := board.view.calls.get(number)) and call.step == "dice":
            draw_open_roll(canvas, area, board, call, progress)
        else:
            draw_latest(canvas, area, board.view, entries, board.fresh[0].seq if board.fresh else None, progress)

    async def action_briefing(self) -> None:
        if self.view.encounter and not self.view.scene.title:
            await self.app.action_tool("briefing")
        else:
            await self.app.push_screen(Reader(scene_panels.heading(self.view)[0], scene_panels.passages(self.view)))
