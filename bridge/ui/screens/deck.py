"""What every screen of an open campaign shares: the frame, the way to the others, the order line and undo."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import ClassVar

from msgspec.structs import replace

from bridge import readouts, resolver, story
from bridge.campaign import library
from bridge.model import events as ev
from bridge.model.commands import Command, Redo, SettlePoll, Undo
from bridge.model.errors import Refusal
from bridge.model.log import Entry
from bridge.model.seats import GM, SOLO
from bridge.model.state import View
from bridge.readouts import table
from bridge.ui.beats import FRAMES_A_ROLL
from bridge.ui.board import Board
from bridge.ui.keymap import DEFAULT_KEYS
from bridge.ui.layer import Dialog, Layer
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import Frame, draw_frame, is_compact
from bridge.ui.lcars.ink import Role
from bridge.ui.panels.shorthand import LEGEND, POOLS_LEGEND
from bridge.ui.panels.status import standing
from bridge.ui.screens.briefing import Briefing, is_retry_due, is_voyaging
from bridge.ui.screens.help import open_help
from bridge.ui.screens.home import Home
from bridge.ui.screens.order_line import OrderLine
from bridge.ui.screens.reader import Reader
from bridge.ui.screens.report import Report
from bridge.ui.screens.table.hail import hail
from bridge.ui.session import Session
from bridge.ui.shell import Shell

# What follows a command once it has gone, which may be only after real dice have been typed in.
Then = Callable[[], object] | None

# Each screen's module, with its label on a wide sidebar and on a narrow one.
_TABS = {
    "tactical": ("Tactical", "Tac"),
    "engineering": ("Engineering", "Eng"),
    "crew": ("Crew roster", "Crew"),
    "training": ("Training", "Train"),
    "voyage": ("Voyage", "Voy"),
    "log": ("Log", "Log"),
    "scene": ("Scene", "Scene"),
    "gm": ("Game master", "GM"),
}
_TAB_ROLES: tuple[Role, ...] = ("button", "frame")
_TOOL_ROLES: tuple[Role, ...] = ("button", "frame", "button", "button_alt")


def _deck_type(name: str, view: View) -> type["Deck"]:
    """A screen's module is imported when it is first shown. Between fights, Engineering is the yard."""
    module = "yard" if name == "engineering" and not view.fighting else name
    deck: type[Deck] = getattr(import_module(f"bridge.ui.screens.{module}"), module.title())
    return deck


def opening_screen(shell: Shell, session: Session) -> "Deck":
    view = session.board.view
    is_in_action = view.encounter if session.seat == SOLO else view.fighting
    return _deck_type("tactical" if is_in_action else _home_of(session.seat), view)(shell, session)


def _home_of(seat: str) -> str:
    return {SOLO: "voyage", GM: "gm"}.get(seat, "scene")


class Deck(Layer):
    name: ClassVar[str]
    is_station: ClassVar[bool] = False
    """Whether a fight can be played from it."""
    shows_talk: ClassVar[bool] = False
    """Whether it has the table's talk and dice, so that nothing else need report them."""

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        before = getattr(shell, "screen", None)
        self._wants_real_dice: bool = isinstance(before, Deck) and before._wants_real_dice

    @property
    def board(self) -> Board:
        return self.session.board

    @property
    def view(self) -> View:
        return self.session.board.view

    @property
    def alert(self) -> str:
        return self.board.alert

    @property
    def own(self) -> list[str]:
        """The officers whom this seat plays."""
        return [name for name in self.view.officers if table.controls(self.view, self.session.seat, name)]

    @property
    def may_use_real_dice(self) -> bool:
        return table.may_use_real_dice(self.view, self.session.seat)

    @property
    def has_real_dice(self) -> bool:
        return self._wants_real_dice and self.may_use_real_dice

    def dice_buttons(self) -> list[Button]:
        return [self.button("real_dice", "Real: on" if self.has_real_dice else "Real dice")] * self.may_use_real_dice

    async def catch_up(self) -> None:
        """Called when the screen is opened, and whenever the board has changed."""

    def recall(self, history: Sequence[Entry]) -> None:
        """Hands a screen that shows the talk the log's last page."""

    def barred(self, command: Command) -> str:
        """Why this seat's command would be refused, or nothing. One that needs consent is asked for."""
        return resolver.refusal(self.view, command, self.session.seat, library.almanac, granted=True)

    def require(self, command: Command) -> None:
        """Refuse now what would be refused later, so that nobody fills in a form for nothing."""
        if reason := self.barred(command):
            raise Refusal(reason)

    def draw_frame(self, canvas: Canvas, hints: Sequence[Button], divide: int = 0) -> None:
        caption, view = self.shell.keymap.caption, self.view
        tabs = tuple(
            Button(
                caption(f"screen.{name}"),
                labels[is_compact(canvas)],
                action("screen", name),
                "active" if name == self.name else _TAB_ROLES[place % 2],
            )
            for place, (name, labels) in enumerate(_TABS.items())
            if name != "gm" or self.session.seat == GM
        )
        names = ("help", "home", "host", "quit") if self.shell.is_local else ("help", "look", "quit")
        tools = tuple(self.button(name, name, _TOOL_ROLES[place]) for place, name in enumerate(names))
        subtitle = view.battle.title if view.fighting or (view.encounter and not view.scene.title) else view.ship
        company = self.session.company
        notes = [f"{len(company.aboard)} aboard"] * (len(company.aboard) > 1) + ["on air"] * bool(company.on_air)
        subtitle = " · ".join([*notes, *["real dice"] * self.has_real_dice, subtitle])
        status = standing(view, self.alert, "frame_accent")
        draw_frame(canvas, Frame(_TABS[self.name][0], subtitle, tabs, tools, status, tuple(hints), divide, hail(self)))

    async def send(self, command: Command, then: Then = None) -> None:
        """With real dice on, a command that rolls asks for their faces first."""
        if self.has_real_dice:
            from bridge.ui.screens.table.real_dice import FacesForm, wanted

            if dice := wanted(self, command):
                FacesForm(self, command, dice, then).open()
                return
        await self.commit(command, then)

    async def commit(self, command: Command, then: Then = None) -> None:
        await self.session.send(command)
        await self.show_result()
        if then and not self.session.has_just_asked:
            then()

    async def show_result(self) -> None:
        """After this seat's own command: its dialogs have done their job."""
        self.shell.show(self)
        await self.refresh()

    async def refresh(self) -> None:
        """After anyone's command. A fight, a scene or an incident that has just begun brings up its screen."""
        board, view = self.board, self.view
        await self.catch_up()
        self.shell.animate(FRAMES_A_ROLL * (sum(beat.is_moving for beat in board.beats) or board.saw(ev.EffortRolled)))
        if not self.shell.dialogs and view.fighting and board.saw(ev.Briefed) and not self.is_station:
            await self.do_screen("tactical")
        elif not self.shell.dialogs and board.saw(ev.SceneOpened) and not self.shows_talk:
            await self.do_screen("gm" if self.session.seat == GM else "scene")
        elif not self.shell.dialogs and view.incident and board.saw(ev.IncidentTold) and self.name != "voyage":
            await self.do_screen("voyage")
            await self.shell.screen.refresh()
        if view.encounter and (board.saw(ev.Briefed) or board.saw(ev.EncounterEnded)):
            self.shell.dialogs[:] = [dialog for dialog in self.shell.dialogs if not isinstance(dialog, Briefing)]
            self.announce(Briefing(self.shell, view))
        if self.name != "voyage":
            self.announce_ending()
        is_counted = view.poll and view.poll.tally is not None and board.saw(ev.PollChanged)
        if is_counted and not self.shell.dialogs and not self.barred(SettlePoll(None)):
            self.do_poll()

    def announce_ending(self) -> None:
        career, told = self.view.career, (entry.event for entry in self.board.fresh)
        if career.ending and any(isinstance(event, ev.IncidentTold) and event.text == career.ending for event in told):
            tally = f"\nMissions won: {career.won}. Lost: {career.lost}. Missed: {career.missed}. The ship can sail on."
            words = [story.Line(career.ending, "voice"), story.Line(tally)]
            self.announce(Report(self.shell, self.board, "The end of the tour", words, ("Tour complete", "active")))

    def announce(self, dialog: Dialog) -> None:
        """It waits behind whatever is open, so that it takes nobody's typing."""
        self.shell.dialogs.insert(0, dialog)

    async def do_screen(self, name: str) -> None:
        if name == "gm" and self.session.seat != GM:
            from bridge.ui.screens.table.seats import offer_the_gms_seat

            offer_the_gms_seat(self)
            return
        screen = _deck_type(name, self.view)(self.shell, self.session)
        await screen.catch_up()
        self.shell.show(screen)

    def do_line(self) -> None:
        self.shell.open_dialog(OrderLine(self.shell, self.session, self._run))

    def do_talk(self) -> None:
        from bridge.ui.screens.table.talk import TalkLine

        TalkLine(self).open()

    async def do_respond(self) -> None:
        from bridge.ui.screens.table.call import answerable, open_calls

        if self.view.pending and not answerable(self):
            await self.do_stations()
        else:
            open_calls(self)

    async def do_grant(self) -> None:
        await self._answer_request("grant")

    async def do_decline(self) -> None:
        await self._answer_request("decline")

    async def _answer_request(self, verb: str) -> None:
        if not (request := self.session.request):
            raise Refusal("No request is waiting for you.")
        await self._run(f"{verb} {request.number}")

    def do_ships(self) -> None:
        from bridge.ui.screens.table.ships import open_ships

        open_ships(self)

    def do_real_dice(self) -> None:
        if not self.may_use_real_dice:
            raise Refusal("The GM has not let this seat use real dice: ask the GM.")
        self._wants_real_dice = not self._wants_real_dice

    async def do_specs(self) -> None:
        await self._run("sheet ship")

    async def do_undo(self) -> None:
        await self.send(Undo())

    async def do_redo(self) -> None:
        await self.send(Redo())

    def do_briefing(self) -> None:
        if not self.view.encounter:
            raise Refusal("There is no briefing until an encounter begins.")
        self.shell.open_dialog(Briefing(self.shell, self.view))

    async def do_stations(self) -> None:
        if not self.is_station:
            await self.do_screen("tactical")

    async def do_onward(self) -> None:
        if self.view.house.referee == GM and self.session.seat != SOLO:
            await self.do_screen(_home_of(self.session.seat))
        elif is_voyaging(self.view):
            await self.do_screen("voyage")
        elif is_retry_due(self.view):
            await self.do_again()
        else:
            self.do_another()

    async def do_again(self) -> None:
        await self.do_simulate(self.view.battle.name)

    def do_another(self) -> None:
        self.choose_encounter(is_simulation=True)

    def choose_encounter(self, *, is_simulation: bool = False) -> None:
        from bridge.ui.screens.scenarios import ScenarioPicker

        async def engage(scenario: str, rival: str | None) -> None:
            command = library.engagement(scenario, self.view.rules, self.view.registry.get(rival or ""))
            await self.send(replace(command, simulation=is_simulation))

        self.shell.open_dialog(ScenarioPicker(self.shell, engage, rivals=list(self.view.registry)))

    async def do_simulate(self, scenario: str) -> None:
        """A single encounter starts with a whole ship, and leaves no mark on the campaign."""
        await self.send(replace(library.engagement(scenario, self.view.rules), simulation=True))

    def do_adjust(self) -> None:
        from bridge.ui.screens.table.adjusting import open_adjustment

        open_adjustment(self)

    def do_help(self) -> None:
        caption, kinds = self.shell.keymap.caption, readouts.KINDS.values()
        orders = {
            f"{caption(f'order.{kind.key}')} {kind.title}": kind.help
            for kind in kinds
            if f"order.{kind.key}" in DEFAULT_KEYS
        }
        routing = readouts.rule_set(self.view.rules).routing_help
        legend = LEGEND | (POOLS_LEGEND if readouts.rule_set(self.view.rules).uses_momentum else {})
        sections = {"Shorthand": legend} if self.is_station else {}
        sections |= {"Terms": story.glossary(self.view.rules)}
        sections |= {"Orders": orders, "Routed Power": routing} if self.is_station else {}
        screen = "yard" if self.name == "engineering" and not self.is_station else self.name
        open_help(self.shell, screen, sections, is_alone=self.session.seat == SOLO)

    def do_house(self) -> None:
        from bridge.ui.screens.forms import HouseForm

        self.shell.open_dialog(HouseForm(self))

    def do_import(self) -> None:
        from bridge.ui.screens.importing import open_import

        open_import(self)

    def do_poll(self) -> None:
        from bridge.ui.screens.poll import open_poll

        open_poll(self)

    def do_host(self) -> None:
        from bridge.ui.screens.host import open_host

        open_host(self.shell)

    def do_new_table(self) -> None:
        """From the home screen: a campaign that has no GM is offered one first."""
        from bridge.ui.screens.table.seats import offer_the_gms_seat

        if self.session.seat == SOLO:
            offer_the_gms_seat(self, then_host=True)
        else:
            self.do_host()

    def do_home(self) -> None:
        if not self.shell.is_local:
            raise Refusal("A seat at someone's table has no home screen: quit to leave.")
        if self.shell.is_hosting:
            raise Refusal(
                f"The table is open: close it on the Host screen ({self.shell.keymap.caption('host')}) first."
            )
        self.shell.held.close()
        self.shell.show(Home(self.shell))

    def do_quit(self) -> None:
        self.shell.quit()

    async def _run(self, line: str) -> None:
        answer = await self.session.run(line)
        await self.show_result()
        if answer:
            self.shell.open_dialog(Reader(self.shell, line, [("", text) for text in answer.splitlines()]))
