"""The form for the house rules."""

from pathlib import Path

from msgspec.structs import replace

from bridge.campaign import library
from bridge.model.commands import AdoptRules
from bridge.readouts import voyage
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.files import FileDialog
from bridge.ui.dialogs.sheet import SheetForm
from bridge.ui.lcars.controls import Button


async def open_house(app: ConsoleApp) -> None:
    house, others = app.session.board.view.house, voyage.other_games_rules(app.session.board.view)
    fields_of = {
        word: replace(slot, value="auto") if getattr(house, word.replace("-", "_")) is None else slot
        for word, slot in voyage.house_fields(house).items()
        if word not in others
    }
    await app.push_screen(HouseForm("House rules", "table", fields_of))


class HouseForm(SheetForm):
    BINDINGS = bind("load")
    # Each by the first rule of its group.
    HEADINGS = {
        "referee": "The table",
        "determination-score": "The dice",
        "success-from": "The dice",
        "grades": "Training",
        "cruise": "The warp table",
        "most-pluses": "Upgrades",
        "recovery": "What happens by itself between fights",
    }

    def buttons(self) -> list[Button]:
        loading = [self.app.button("load", "Load a file", "button_alt")] if self.app.seat.is_local else []
        return [*super().buttons(), *loading]

    async def action_load(self) -> None:
        app = self.app

        async def adopt(paths: list[Path]) -> None:
            await play.send(app, AdoptRules(library.house_rules(str(paths[0]), app.session.board.view.house)))

        await app.push_screen(FileDialog("Load house rules", [".toml"], adopt))
