"""The choice of a scenario, and for a quick encounter of a ship too."""

from collections.abc import Awaitable, Callable, Sequence
from random import randrange
from typing import TYPE_CHECKING

from bridge import content
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.menu import Item, stepped
from bridge.ui.lcars.text import shorten
from bridge.ui.screens.picker import Picker
from bridge.ui.shell import Shell

if TYPE_CHECKING:
    from bridge.ui.screens.home import Home

_ITS_OWN = "as written"
_LONGEST_NAME = 24


class ScenarioPicker(Picker):
    def __init__(
        self,
        shell: Shell,
        engage: Callable[[str, str | None], Awaitable[None]],
        home: "Home | None" = None,
        rivals: Sequence[str] = (),
    ) -> None:
        """`engage` gets the ship that the arrows pick: from `home` the players' own, or else one of the `rivals`."""
        self._home = home
        written = [
            Item(each.title, action("pick", each.name), note=each.kind.replace("standard", ""), detail=each.summary)
            for each in sorted(content.scenarios(), key=lambda each: each.kind == "tutorial")
        ]
        generated = [
            Item(
                f"Uncharted space: {difficulty}",
                action("pick", f"random-{difficulty}-{randrange(1, 100_000)}"),
                note="generated",
                detail="A new plot, a new enemy and new terrain every time.",
            )
            for difficulty in content.DIFFICULTIES
        ]
        against = [(_ITS_OWN, "The arrows put a ship on file in the enemy's place.")] * bool(rivals)
        against += [(name, "It takes the place of the scenario's enemy.") for name in rivals]
        self._ships = content.player_ships() if home else against
        self._ship = 0
        super().__init__(shell, "Choose an encounter", generated + written, lambda name: engage(name, self._ship_name))

    @property
    def _ship_name(self) -> str | None:
        return self._ships[self._ship][0] if self._home or self._ship else None

    def buttons(self) -> list[Button]:
        label = f"{'Ship' if self._home else 'Against'}: {shorten(self._ship_name or _ITS_OWN, _LONGEST_NAME)}"
        ship = [self.button("right", label, "button_alt")] if self._ships else []
        dice = [self.button("rules", self._home.rules, "frame_accent")] if self._home else []
        return super().buttons() + ship + dice

    def detail(self) -> str:
        ship = "\n" + ". ".join(self._ships[self._ship][1:]) if self._ships else ""
        return super().detail() + ship

    def do_rules(self) -> None:
        if self._home:
            self._home.do_rules()

    def do_left(self) -> None:
        self._ship = stepped(self._ship, -1, len(self._ships))

    def do_right(self) -> None:
        self._ship = stepped(self._ship, 1, len(self._ships))
