"""The dialogs that the Host screen opens."""

from collections.abc import Awaitable, Callable

from bridge.model.text import counted
from bridge.ui.hosting import Hosting, Place, Plan
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Field
from bridge.ui.lcars.ink import DIM, TEXT, bold, plain
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.shell import Shell

_WIDTH = 84
_LONGEST_ADDRESS = 260
_LONGEST_KEY = 4_000


class Invitation(Dialog):
    def __init__(self, shell: Shell, seat: str, line: str, warning: str, fingerprint: str) -> None:
        super().__init__(shell)
        self._seat, self._line, self._warning, self._fingerprint = seat, line, warning, fingerprint
        self._is_copied = False

    def draw(self, canvas: Canvas) -> None:
        copy = self.button("copy", "Copied" if self._is_copied else "Copy", "active")
        area = draw_dialog(canvas, f"Invite: {self._seat}", _WIDTH, 12, [copy, self.button("back", "Done")])
        area = canvas.paragraph(area, "Send this line privately, to paste into a terminal. It is shown once.", TEXT)
        if self.shell.company.on_air:
            line, way = "Hidden while on air.", "run `bridge-console invite` in a terminal that is not captured"
        else:
            line, way = self._line, "select it with Shift held (Fn in macOS Terminal)"
        area = canvas.paragraph(area.below(1), line, bold("active")).below(1)
        if self._warning:
            area = canvas.paragraph(area, self._warning, plain("warn")).below(1)
        area = canvas.paragraph(area, "The first time, ssh asks them to confirm this host key:", TEXT)
        area = canvas.paragraph(area, self._fingerprint, plain("bright")).below(1)
        canvas.paragraph(area, f"If Copy does not reach your clipboard, {way}.", DIM)

    def do_copy(self) -> None:
        self.shell.clipboard, self._is_copied = self._line, True

    def do_confirm(self) -> None:
        self.do_back()


class KeyForm(FormDialog):
    def __init__(self, shell: Shell, seat: str, invite: Callable[[str], Awaitable[None]]) -> None:
        self._key, self._invite = Editor(limit=_LONGEST_KEY, is_hidden=shell.company.on_air), invite
        hint = "Paste the one line of their id_ed25519.pub or id_rsa.pub. Only that key gets in."
        super().__init__(shell, f"Invite: {seat}", "Invite", [Field("Public key", self._key, hint)])

    async def do_confirm(self) -> None:
        # An empty key would ask for a token.
        await self._invite(self._key.text or " ")


class AddressForm(FormDialog):
    def __init__(self, shell: Shell, hosting: Hosting) -> None:
        self._hosting = hosting
        self._editors = listen, given, web, delay = [Editor(text, limit=_LONGEST_ADDRESS) for text in hosting.plan]
        fields = [
            Field("Listen on", listen, "127.0.0.1:2222 is this machine only; 0.0.0.0:2222 is every network it is on."),
            Field("Give friends", given, "The HOST:PORT that goes in invites. Leave it empty to use the one above."),
            Field("Web pages", web, "Served while on air, with no login, to whoever can reach this address."),
            Field("Delay", delay, "Seconds that viewers lag behind. A change to this or to Listen reopens the table."),
        ]
        super().__init__(shell, "Addresses", "Save", fields)

    async def do_confirm(self) -> None:
        plan = Plan(*(editor.text.strip() for editor in self._editors))
        await self._hosting.follow(plan, self.shell.settings.theme)
        self.do_back()


class OnAirAddressForm(FormDialog):
    """Only what can change without ending the broadcast. What is typed is not known yet, so all of it is hidden."""

    def __init__(self, shell: Shell, hosting: Hosting) -> None:
        self._hosting = hosting
        self._given = Editor(hosting.plan.given, limit=_LONGEST_ADDRESS, is_hidden=True)
        hint = "The HOST:PORT that goes in invites. Go off air to see it, or to change the others."
        super().__init__(shell, "Addresses", "Save", [Field("Give friends", self._given, hint)])

    async def do_confirm(self) -> None:
        plan = self._hosting.plan._replace(given=self._given.text.strip())
        await self._hosting.follow(plan, self.shell.settings.theme)
        self.do_back()


class Revoking(Dialog):
    def __init__(self, shell: Shell, hosting: Hosting, place: Place) -> None:
        super().__init__(shell)
        self._hosting, self._place = hosting, place

    def draw(self, canvas: Canvas) -> None:
        buttons = [self.button("confirm", "Revoke", "active"), self.button("back", "Keep")]
        area = draw_dialog(canvas, "Revoke", 60, 3, buttons)
        invites = counted(self._place.invites, "invite")
        canvas.paragraph(area, f"Revoke {invites} for {self._place.seat}? Anyone using one is disconnected.", TEXT)

    async def do_confirm(self) -> None:
        await self._hosting.revoke(self._place.seat)
        self.do_back()
