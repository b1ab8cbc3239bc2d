"""Host: open the table, invite friends, see who is aboard, and go on air. Play goes on underneath."""

from bridge.model.errors import Refusal
from bridge.model.seats import GM, VIEWER
from bridge.model.text import counted
from bridge.ui.hosting import Hosting, Place
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import button_row, header
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.ink import DIM, LABEL, VALUE, plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.screens.host_dialogs import AddressForm, Invitation, KeyForm, OnAirAddressForm, Revoking
from bridge.ui.screens.reader import Reader
from bridge.ui.shell import Shell

_WIDTH = 84
_ROWS_ABOVE_SEATS = 10
_MOST_SEATS_SHOWN = 12
_LABEL_WIDTH = 11
_HIDDEN = "hidden while on air"
_SEATS = {
    GM: ("GM", "Sees every secret, runs the opposition, and can edit and undo."),
    VIEWER: ("Viewers", "Watch the viewscreen and vote in polls. One invite does for all."),
    "bot": ("Chat bot", "Sends in the votes of a stream's chat, and can do nothing else."),
}


def open_host(shell: Shell) -> None:
    if not shell.bus or not shell.make_hosting:
        raise Refusal("Only the host's own console can do that.")
    shell.hosting = shell.hosting or shell.make_hosting(shell.bus)
    shell.hosting.refresh()
    shell.open_dialog(HostPanel(shell, shell.hosting))


class HostPanel(Dialog):
    def __init__(self, shell: Shell, hosting: Hosting) -> None:
        super().__init__(shell)
        self._hosting = hosting
        self._selected = 0

    @property
    def _place(self) -> Place:
        places = self._hosting.places()
        return places[min(self._selected, len(places) - 1)]

    def draw(self, canvas: Canvas) -> None:
        hosting, button, company = self._hosting, self.button, self.shell.company
        places, gap = hosting.places(), int(not is_compact(canvas))
        buttons = [
            button("confirm", "Invite", "active"),
            button("public_key", "By key"),
            button("remove", "Revoke"),
            button("back", "Back"),
        ]
        rows = _ROWS_ABOVE_SEATS + min(len(places), _MOST_SEATS_SHOWN) + 2 * gap
        area = draw_dialog(canvas, "Host", _WIDTH, rows, buttons)
        state = "ON AIR" if company.on_air else "OPEN" if hosting.is_open else "CLOSED"
        area = self._draw_facts(canvas, header(canvas, area, "Table", note=state))
        switches = [
            button("open", "Close" if hosting.is_open else "Open", "button_alt"),
            button("air", "Off air" if company.on_air else "Go on air", "button_alt"),
            button("edit", "Addresses"),
            button("recipes", "Reach friends"),
        ]
        button_row(canvas, area.row(gap), switches, " " * gap)
        present = f"{len(company.aboard)} ABOARD" + f" · {company.viewers} WATCHING" * bool(company.viewers)
        menu, detail = header(canvas, area.below(2 + gap), "Seats", note=present).split_bottom(1, gap=gap)
        items = [self._item(index, place) for index, place in enumerate(places)]
        selected = min(self._selected, len(items) - 1)
        draw_menu(canvas, menu, items, selected)
        canvas.left(detail, items[selected].detail, plain("bright"))

    def _draw_facts(self, canvas: Canvas, area: Rect) -> Rect:
        hosting, is_hidden = self._hosting, self.shell.company.on_air
        pages = "open to whoever can reach the port" if hosting.are_pages_public else "on this machine only"
        facts = {
            "Listening": _HIDDEN if is_hidden else hosting.plan.listen + ", once open" * (not hosting.is_open),
            "Invites to": _HIDDEN if is_hidden else hosting.reach,
            "Host key": _HIDDEN if is_hidden else hosting.fingerprint,
            "Web pages": pages if hosting.web_port else "",
        }
        for row, (label, value) in enumerate(facts.items()):
            line = area.row(row).indent(2)
            canvas.left(line, label.upper(), LABEL)
            canvas.left(line.indent(_LABEL_WIDTH), value or "once on air", DIM if value in ("", _HIDDEN) else VALUE)
        return area.below(len(facts))

    def _item(self, index: int, place: Place) -> Item:
        label, detail = _SEATS.get(place.seat, (place.seat, f"Plays {place.seat}, and sees what the crew sees."))
        is_here = place.connections or place.seat in self.shell.company.aboard
        notes = ["● aboard"] * bool(is_here) + [counted(place.invites, "invite")] * bool(place.invites)
        officer = self.shell.session and self.shell.session.board.view.officers.get(place.seat)
        notes += [officer.station or "off watch"] if officer else []
        return Item(label, action("seat", index), note=" · ".join(notes), detail=detail)

    def do_up(self) -> None:
        self._selected = stepped(self._selected, -1, len(self._hosting.places()))

    def do_down(self) -> None:
        self._selected = stepped(self._selected, 1, len(self._hosting.places()))

    def do_seat(self, index: int) -> None:
        self._selected = index

    async def do_confirm(self) -> None:
        await self._invite(self._place.seat)

    def do_public_key(self) -> None:
        seat = self._place.seat
        self.shell.open_dialog(KeyForm(self.shell, seat, lambda key: self._invite(seat, key)))

    def do_remove(self) -> None:
        if not self._place.invites:
            raise Refusal("That seat has no invite to revoke.")
        self.shell.open_dialog(Revoking(self.shell, self._hosting, self._place))

    async def do_open(self) -> None:
        await (self._hosting.close() if self._hosting.is_open else self._open())

    async def do_air(self) -> None:
        await self._open()
        await self._hosting.switch_air()

    def do_edit(self) -> None:
        form = OnAirAddressForm if self.shell.company.on_air else AddressForm
        self.shell.open_dialog(form(self.shell, self._hosting))

    def do_recipes(self) -> None:
        key = self.shell.keymap.caption("edit")
        lead = f"Pick one way. Set where to listen, and the address to give friends, under Addresses ({key})."
        self.shell.open_dialog(Reader(self.shell, "Reaching friends", [("", lead), *self._hosting.recipes()]))

    async def _open(self) -> None:
        await self._hosting.open(self.shell.settings.theme)

    async def _invite(self, seat: str, public_key: str = "") -> None:
        await self._open()
        line, warning = await self._hosting.invite(seat, public_key)
        del self.shell.dialogs[self.shell.dialogs.index(self) + 1 :]
        self.shell.open_dialog(Invitation(self.shell, seat, line, warning, self._hosting.fingerprint))
