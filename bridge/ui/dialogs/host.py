"""Host: open the table, invite friends, see who is aboard, and go on air. Play goes on underneath."""

from textual.app import ComposeResult

from bridge.model.errors import Refusal
from bridge.model.seats import GM, NEWCOMER, SOLO, VIEWER
from bridge.model.text import counted
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.dialog import Dialog, note
from bridge.ui.dialogs.invites import Invitation, Revoking, address_form, key_form, twitch_form
from bridge.ui.dialogs.poll import switch_chat
from bridge.ui.dialogs.reader import Reader
from bridge.ui.dialogs.seats import offer_the_gms_seat
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button, button_row, header
from bridge.ui.lcars.ink import DIM, LABEL, VALUE
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.state.hosting import Hosting, SeatInvites
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.menu import Menu

_ROWS_ABOVE_SEATS = 10
_LABEL_WIDTH = 11
_HIDDEN = "hidden while on air"
_NO_CHAT = "not connected"
_SEATS = {
    GM: ("GM", "Sees every secret, runs the opposition, and can edit and undo."),
    VIEWER: ("Viewers", "Watch the viewscreen and vote in polls. One invite does for all."),
    NEWCOMER: ("A new player", "Makes their own character, and plays them once you approve. One invite each."),
    "bot": ("Chat bot", "Sends in the votes of a stream's chat, and can do nothing else."),
}


async def open_new_table(app: ConsoleApp) -> None:
    """From Home, whoever would play alone is first asked whether they will run the table."""
    await (offer_the_gms_seat(app, then_host=True) if app.session.seat == SOLO else open_host(app))


async def open_host(app: ConsoleApp) -> None:
    seat = app.seat
    if not seat.bus or not seat.make_hosting:
        raise Refusal("Only the host's own console can do that.")
    seat.hosting = seat.hosting or seat.make_hosting(seat.bus)
    seat.hosting.refresh()
    await app.push_screen(HostDialog(seat.hosting))


class HostDialog(Dialog):
    BINDINGS = bind("public_key", "remove", "open", "air", "edit", "recipes", "twitch", "chat_flies")
    CSS = "HostDialog.-narrow .note, HostDialog.-short .note { margin-top: 0; }"
    WIDTH = 84

    def __init__(self, hosting: Hosting) -> None:
        super().__init__("Host")
        self._hosting = hosting
        self.menu = Menu(self._items())
        seats = [place.seat for place in hosting.places()]
        # With no officers the GM's seat is on top, and a hasty Enter would hand a player every secret.
        self.menu.highlighted = seats.index(NEWCOMER) if seats[0] == GM else 0
        self._table = Drawn(self._draw_table)

    @property
    def rows(self) -> int:
        return self._rows_above + len(self.menu.items) + 2

    @property
    def _rows_above(self) -> int:
        return _ROWS_ABOVE_SEATS + (0 if self.app.is_compact else 2)

    @property
    def _place(self) -> SeatInvites:
        return self._hosting.places()[self.menu.highlighted or 0]

    def content(self) -> ComposeResult:
        yield self._table
        yield self.menu
        yield note(lambda: self.menu.item.detail if self.menu.item else "", 1)

    def fit(self) -> None:
        self._table.styles.height = self._rows_above
        super().fit()

    def buttons(self) -> list[Button]:
        labels = {"public_key": "By key", "remove": "Revoke", "back": "Back"}
        return [self.app.button("confirm", "Invite", "active"), *(self.app.button(*each) for each in labels.items())]

    def on_mount(self) -> None:
        # People come and go with no change to the board.
        self.app.drawn[self] = self._list_seats

    def on_unmount(self) -> None:
        self.app.drawn.pop(self, None)

    def on_option_list_option_highlighted(self) -> None:
        self.app.redraw()

    def _list_seats(self) -> None:
        if (items := self._items()) != self.menu.items:
            self.menu.offer(items)
            self.fit()

    def _draw_table(self, canvas: Canvas, area: Rect) -> None:
        hosting, button, company = self._hosting, self.app.button, self.app.session.company
        state = "ON AIR" if company.on_air else "OPEN" if hosting.is_open else "CLOSED"
        facts = header(canvas, area, "Table", note=state)
        for row, (label, value) in enumerate(self._facts().items()):
            line = facts.row(row).indent(2)
            canvas.left(line, label.upper(), LABEL)
            canvas.left(line.indent(_LABEL_WIDTH), value, DIM if value in (_HIDDEN, _NO_CHAT) else VALUE)
        switches = [
            button("open", "Close" if hosting.is_open else "Open", "button_alt"),
            button("air", "Off air" if company.on_air else "Go on air", "button_alt"),
            button("edit", "Addresses"),
            button("recipes", "Reach friends"),
        ]
        chat = [
            button("chat_flies", "Take the ship back" if company.chat_seconds else "Let chat fly", "button_alt"),
            button("twitch", "Twitch"),
        ]
        gap, top = ("", area.height - 4) if self.app.is_compact else (" ", area.height - 5)
        button_row(canvas, area.row(top), switches, gap)
        button_row(canvas, area.row(top + 2), chat, gap)
        watching = f" · {company.viewers} WATCHING" if company.viewers else ""
        header(canvas, area.row(area.height - 1), "Seats", note=f"{len(company.aboard)} ABOARD{watching}")

    def _facts(self) -> dict[str, str]:
        hosting = self._hosting
        facts = {
            "Listening": hosting.plan.listen if hosting.is_open else f"{hosting.plan.listen}, once open",
            "Invites to": hosting.reach,
            "Host key": hosting.fingerprint,
        }
        if self.app.session.company.on_air:
            facts = dict.fromkeys(facts, _HIDDEN)
        pages = "open to whoever can reach the port" if hosting.are_pages_public else "on this machine only"
        twitch = self.app.session.company.twitch or _NO_CHAT
        return facts | {
            "Web pages": pages if hosting.web_port else f"http://{hosting.plan.web}/, once on air",
            "Twitch": twitch,
        }

    def _items(self) -> list[Item]:
        session, items = self.app.session, []
        for seat, invites, connections in self._hosting.places():
            officer = session.board.view.officers.get(seat)
            doing = "Is making a character" if session.board.view.is_newcomer(seat) else f"Plays {seat}"
            label, detail = _SEATS.get(seat, (seat, f"{doing}, and sees what the crew sees."))
            notes = (
                "● aboard" if connections or seat in session.company.aboard else "",
                counted(invites, "invite") if invites else "",
                (officer.station or "off watch") if officer else "",
            )
            items.append(Item(label, Action("confirm"), note=" · ".join(filter(None, notes)), detail=detail))
        return items

    async def action_confirm(self) -> None:
        await self._invite(self._place.seat)

    async def action_public_key(self) -> None:
        seat = self._place.seat
        await self.app.push_screen(key_form(self.app, seat, lambda key: self._invite(seat, key)))

    async def action_remove(self) -> None:
        if not self._place.invites:
            raise Refusal("That seat has no invite to revoke.")
        await self.app.push_screen(Revoking(self._hosting, self._place))

    async def action_open(self) -> None:
        await (self._hosting.close() if self._hosting.is_open else self._open_table())

    async def action_air(self) -> None:
        await self._open_table()
        await self._hosting.switch_air()

    async def action_edit(self) -> None:
        await self.app.push_screen(address_form(self.app, self._hosting))

    async def action_twitch(self) -> None:
        await self.app.push_screen(twitch_form(self.app, self._hosting))

    async def action_chat_flies(self) -> None:
        await self._open_table()
        await switch_chat(self.app)

    async def action_recipes(self) -> None:
        key = self.app.keymap.caption("edit")
        lead = f"Pick one way. Set where to listen, and the address to give friends, under Addresses ({key})."
        await self.app.push_screen(Reader("Reaching friends", [("", lead), *self._hosting.recipes()]))

    async def _open_table(self) -> None:
        await self._hosting.open(self.app.seat.settings.theme)

    async def _invite(self, seat: str, public_key: str = "") -> None:
        await self._open_table()
        line, warning = await self._hosting.invite(seat, public_key)
        if self.app.screen is not self:
            await self.app.pop_screen()
        await self.app.push_screen(Invitation(seat, line, warning, self._hosting.fingerprint))
