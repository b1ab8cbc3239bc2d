"""The dialog that picks a theme, a colour depth and a glyph set. Each choice takes effect as it is made."""

from textual.app import ComposeResult

from bridge.model.errors import Refusal
from bridge.model.sheets import SYSTEMS
from bridge.system.folders import config_folder
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.cutaway import Part, draw_cutaway
from bridge.ui.lcars.dice import DieFace, draw_dice
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.rect import Rect
from bridge.ui.style.themes import load_theme, theme_files
from bridge.ui.toml_file import save_keys
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import Dropdown

_COLOURS = {
    "auto": "As the terminal reports.",
    "truecolor": "Millions of colours. Over SSH, a terminal that has them seldom says so.",
    "256": "The nearest of 256 colours.",
    "16": "The terminal's own 16 colours.",
    "none": "No colour.",
}
_GLYPHS = {
    "blocks": "Block glyphs, which nearly every font has.",
    "round": "Round caps, which need a Powerline font.",
    "ascii": "Plain ASCII.",
}
_MOTION = {"on": "Dice tumble and beams cross the plot.", "off": "Results appear at once."}
_HUES: tuple[Role, ...] = ("active", "frame_accent", "button", "frame_alt", "frame", "button_alt")
_MEANINGS: tuple[Role, ...] = ("friend", "hostile", "neutral", "warn")
_DICE = (
    DieFace(20, "1", "+2", "active"),
    DieFace(20, "9", "+1", "good"),
    DieFace(20, "16", "+0", "dim"),
    DieFace(20, "20", "+0!", "bad"),
)
_PREVIEW_ROWS = 8


class ThemePicker(FormDialog):
    """A local console saves what is kept. A remote seat's is kept with its invite."""

    IS_TIGHT = True

    def __init__(self, app: ConsoleApp) -> None:
        self._before = before = app.seat.settings
        present = app.seat.theme.path.stem
        self._themes = {name: name for name in theme_files()} | {present: before.theme}
        """What to load for each name. The console may have been started with a file's path."""
        summaries = {name: _summary(theme, app.seat.is_local) for name, theme in self._themes.items()}
        fields = [
            Dropdown("theme", summaries, present),
            Dropdown("colours", _COLOURS, before.colours),
            Dropdown("glyphs", _GLYPHS, before.glyphs),
            Dropdown("motion", _MOTION, "on" if before.motion else "off"),
        ]
        super().__init__("Look", "Keep", fields, self._keep)

    @property
    def rows(self) -> int:
        return super().rows + 1 + _PREVIEW_ROWS

    def content(self) -> ComposeResult:
        yield from super().content()
        yield Drawn(_draw_preview, depends=tuple, id="preview")

    async def changed(self, values: Values) -> None:
        if (wanted := self._before._replace(**self._chosen(values))) != self.app.seat.settings:
            try:
                self.app.restyle(wanted)
            except Refusal:
                raise Refusal(_summary(wanted.theme, self.app.seat.is_local)) from None

    async def action_back(self) -> None:
        await self.close()
        self.app.restyle(self._before)

    async def _keep(self, values: Values) -> None:
        await self.changed(values)
        changes = {name: value for name, value in self._chosen(values).items() if value != getattr(self._before, name)}
        await self.close()
        if changes and self.app.seat.is_local:
            try:
                save_keys(config_folder() / "settings.toml", changes)
            except Refusal as refusal:
                raise Refusal(f"This look will last only until you leave. {refusal}") from None

    def _chosen(self, values: Values) -> Values:
        return values | {"theme": self._themes[values["theme"]], "motion": values["motion"] == "on"}


async def open_look(app: ConsoleApp) -> None:
    if not any(isinstance(dialog, ThemePicker) for dialog in app.dialogs):
        await app.push_screen(ThemePicker(app))


def _summary(theme: str, is_local: bool) -> str:
    """What a theme says of itself, or else what is wrong with it. A remote seat is shown no path of the host's."""
    try:
        return load_theme(theme).summary
    except Refusal as refusal:
        return str(refusal) if is_local else "This theme's file has a fault, which only the host can mend."


def _draw_preview(canvas: Canvas, area: Rect) -> None:
    ship, samples = area.split_left(area.width // 2 - 2, gap=2)
    draw_cutaway(canvas, ship, tuple(map(Part, SYSTEMS, _HUES)), is_labelled=False)
    line = draw_dice(canvas, samples.below(1), _DICE).row(1)
    x = line.x
    for role in _MEANINGS:
        x = chip(canvas, x, line.y, role.upper(), role)
