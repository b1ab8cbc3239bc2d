"""The form that begins a campaign."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from bridge import content, readouts
from bridge.model.limits import NAME_CHARACTERS
from bridge.system.folders import campaign_path
from bridge.ui.config.saves import unused_path
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.widgets.fields import Choice, Text


def new_campaign(rules: str, begin: Callable[[Path, str, str], Awaitable[None]]) -> FormDialog:
    async def launch(values: Values) -> None:
        name = values["name"].strip()
        await begin(campaign_path(name) if name else unused_path("voyage"), values["dice"], values["ship"])

    fields = [
        Text("name", "", NAME_CHARACTERS, hint="It is saved after every order. Leave this empty for a numbered name."),
        Choice("dice", {name: readouts.rule_set(name).title for name in readouts.RULE_SETS}, rules),
        Choice("ship", {name: f"{title}. {summary}" for name, title, summary in content.player_ships()}),
    ]
    return FormDialog("New campaign", "Launch", fields, launch)
