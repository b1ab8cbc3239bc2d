"""The form that begins a campaign."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from bridge import content, readouts
from bridge.model.limits import NAME_CHARACTERS
from bridge.system.folders import campaign_path
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.screens.home import unused_path
from bridge.ui.shell import Shell


class NewCampaign(FormDialog):
    def __init__(self, shell: Shell, rules: str, begin: Callable[[Path, str, str], Awaitable[None]]) -> None:
        self._begin = begin
        self._name = Editor(limit=NAME_CHARACTERS)
        self._rules = Choice({name: readouts.rule_set(name).title for name in readouts.RULE_SETS}, rules)
        self._ship = Choice({name: f"{title}. {summary}" for name, title, summary in content.player_ships()})
        fields = [
            Field("Name", self._name, "It is saved after every order. Leave this empty for a numbered name."),
            Field("Dice", self._rules),
            Field("Ship", self._ship),
        ]
        super().__init__(shell, "New campaign", "Launch", fields)

    async def do_confirm(self) -> None:
        name = self._name.text.strip()
        await self._begin(campaign_path(name) if name else unused_path("voyage"), self._rules.text, self._ship.text)
