"""A dialog that holds a form. It stays open on a refusal, so that nothing typed is lost."""

from collections.abc import Sequence

from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.form import Field, Form
from bridge.ui.lcars.ink import plain
from bridge.ui.shell import Shell

_WIDTH = 76
_HINT_ROWS = 2
_FEW = 6


class FormDialog(Dialog):
    def __init__(self, shell: Shell, title: str, verb: str, fields: Sequence[Field]) -> None:
        super().__init__(shell)
        self.title, self._verb = title, verb
        self.form = Form(fields)

    def buttons(self) -> list[Button]:
        return [self.button("confirm", self._verb, "active"), self.button("down", "Next"), self.button("back", "Back")]

    def hint(self) -> str:
        return self.form.hint

    def draw(self, canvas: Canvas) -> None:
        count = len(self.form.fields)
        rows = 2 * count - 1 if count <= _FEW else count
        area = draw_dialog(canvas, self.title, _WIDTH, rows + 1 + _HINT_ROWS, self.buttons())
        fields, hint = area.split_bottom(_HINT_ROWS, gap=1)
        self.form.draw(canvas, fields)
        canvas.paragraph(hint, self.hint(), plain("bright"))

    def edit(self, key: str) -> bool:
        return self.form.edit(key)

    def paste(self, text: str) -> None:
        self.form.insert(text)

    def do_up(self) -> None:
        self.edit("up")

    def do_down(self) -> None:
        self.edit("down")

    def do_field(self, index: int, key: str = "", option: str = "") -> None:
        self.form.choose(index, key, option)
