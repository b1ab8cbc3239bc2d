"""The dialog that picks a theme, a colour depth and a glyph set. Each choice takes effect as it is made."""

from typing import Any

from bridge.model.errors import Refusal
from bridge.model.sheets import SYSTEMS
from bridge.system.folders import config_folder
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.cutaway import Part, draw_cutaway
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.dice import Die, draw_dice
from bridge.ui.lcars.form import Choice, Field
from bridge.ui.lcars.ink import Role, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.shell import Shell
from bridge.ui.themes import load_theme, theme_files
from bridge.ui.toml_file import save_keys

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
    Die(20, "1", "+2", "active"),
    Die(20, "9", "+1", "good"),
    Die(20, "16", "+0", "dim"),
    Die(20, "20", "+0!", "bad"),
)
_PREVIEW_ROWS = 8


class ThemePicker(FormDialog):
    """A local console saves what is kept. A remote seat's lasts until it leaves."""

    def __init__(self, shell: Shell) -> None:
        self._before = before = shell.settings
        present = shell.theme.path.stem
        self._themes = {name: name for name in theme_files()} | {present: before.theme}
        """What to load for each name. The console may have been started with a file's path."""
        summaries = {name: _summary(theme, shell.is_local) for name, theme in self._themes.items()}
        self._choices = {
            "theme": Choice(summaries, present),
            "colours": Choice(_COLOURS, before.colours),
            "glyphs": Choice(_GLYPHS, before.glyphs),
            "motion": Choice(_MOTION, "on" if before.motion else "off"),
        }
        super().__init__(shell, "Look", "Keep", [Field(name, choice) for name, choice in self._choices.items()])

    def draw(self, canvas: Canvas) -> None:
        rows = len(self._choices)
        area = draw_dialog(canvas, self.title, 76, rows + 4 + _PREVIEW_ROWS, self.buttons())
        fields, area = area.split_top(rows, gap=1)
        hint, preview = area.split_top(2, gap=1)
        self.form.draw(canvas, fields)
        canvas.paragraph(hint, self.hint(), plain("bright"))
        _draw_preview(canvas, preview)

    def edit(self, key: str) -> bool:
        is_taken = super().edit(key)
        if is_taken:
            self._try_on()
        return is_taken

    def do_field(self, index: int, key: str = "", option: str = "") -> None:
        super().do_field(index, key, option)
        self._try_on()

    def do_confirm(self) -> None:
        self._try_on()
        changes = {name: value for name, value in self._chosen.items() if value != getattr(self._before, name)}
        self.shell.close_dialog()
        if changes and self.shell.is_local:
            try:
                save_keys(config_folder() / "settings.toml", changes)
            except Refusal as refusal:
                raise Refusal(f"This look will last only until you leave. {refusal}") from None

    def do_back(self) -> None:
        self.shell.close_dialog()
        self.shell.restyle(self._before)

    @property
    def _chosen(self) -> dict[str, Any]:
        chosen = {name: choice.text for name, choice in self._choices.items()}
        return chosen | {"theme": self._themes[chosen["theme"]], "motion": chosen["motion"] == "on"}

    def _try_on(self) -> None:
        if (wanted := self._before._replace(**self._chosen)) != self.shell.settings:
            try:
                self.shell.restyle(wanted)
            except Refusal:
                raise Refusal(_summary(wanted.theme, self.shell.is_local)) from None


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
