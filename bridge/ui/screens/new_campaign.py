"""The form that begins a campaign."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from bridge import content
from bridge.folders import campaign_path
from bridge.model.limits import NAME_CHARACTERS
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import FIELD_ROWS, Choice, Field, Form
from bridge.ui.shell import Shell


class NewCampaign(Dialog):
    def __init__(self, shell: Shell, rules: str, begin: Callable[[Path, str, str], Awaitable[None]]) -> None:
        super().__init__(shell)
        self._begin = begin
        self._name = Editor(limit=NAME_CHARACTERS)
        self._rules = Choice({name: rule_set(name).title for name in RULE_SETS}, RULE_SETS.index(rules))
        self._ship = Choice({name: f"{title}. {summary}" for name, title, summary in content.player_ships()})
        self._form = Form(
            Field("Name", self._name, "It is saved after every order."),
            Field("Dice", self._rules),
            Field("Ship", self._ship),
        )

    def draw(self, canvas: Canvas) -> None:
        buttons = [self.button("confirm", "Launch", "active"), self.button("down", "Next"), self.button("back", "Back")]
        self._form.draw(canvas, draw_dialog(canvas, "New campaign", 80, FIELD_ROWS * len(self._form.fields), buttons))

    def edit(self, key: str) -> bool:
        return self._form.edit(key)

    def paste(self, text: str) -> None:
        self._form.insert(text)

    def do_down(self) -> None:
        self._form.edit("down")

    def do_field(self, index: int, option: int | None) -> None:
        self._form.choose(index, option)

    async def do_confirm(self) -> None:
        await self._begin(campaign_path(self._name.text.strip()), self._rules.text, self._ship.text)
