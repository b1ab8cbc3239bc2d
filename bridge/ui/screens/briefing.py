"""The dialogs that open and close an encounter."""

from bridge.model.seats import GM
from bridge.model.state import View
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.status import draw_goals
from bridge.ui.shell import Shell

_WIDTH = 72
_RESULTS: dict[str, tuple[str, Role]] = {
    "win": ("Victory", "good"),
    "loss": ("Defeat", "bad"),
    "draw": ("Draw", "warn"),
}


def is_voyaging(view: View) -> bool:
    """Whether the campaign is more than a string of single encounters."""
    return bool(view.assignment or view.turn > 1 or not view.encounter)


def onward_label(view: View) -> str:
    if view.house.referee == GM:
        return "On with the story"
    return "On with the voyage" if is_voyaging(view) else "Next encounter"


class Briefing(Dialog):
    """The briefing, or the debrief once the encounter has ended."""

    def __init__(self, shell: Shell, view: View) -> None:
        super().__init__(shell)
        self._view, self._scene = view, view.scene
        self._voyage_button = Button(shell.keymap.caption("screen.voyage"), "Voyage", action("screen", "voyage"))

    def draw(self, canvas: Canvas) -> None:
        scene, ending = self._scene, self._scene.ending
        if ending and self.shell.is_moving:
            # Let the last dice land first.
            return
        text = ending.text if ending else scene.briefing
        rows = len(wrap(text, dialog_width(canvas, _WIDTH))) + 2 + len(scene.goals)
        if ending:
            word, role = _RESULTS[ending.result]
            buttons = [self.button("confirm", onward_label(self._view), "active"), self.button("back", "Review")]
            buttons += [self._voyage_button] * (not is_voyaging(self._view))
            area = draw_dialog(canvas, f"Debrief: {scene.title}", _WIDTH, rows + HEADLINE_ROWS + 1, buttons)
            headline(canvas, area.x, area.y, word, role)
            area = area.below(HEADLINE_ROWS + 1)
            note = f"{ending.kind.replace('-', ' ').upper()}, ROUND {scene.round}"
        else:
            area = draw_dialog(canvas, scene.title, _WIDTH, rows, [self.button("confirm", "To stations", "active")])
            note = f"{scene.rounds} ROUNDS"
        story, goals = area.split_bottom(min(len(scene.goals) + 1, area.height // 2 + 2), gap=1)
        canvas.paragraph(story, text)
        draw_goals(canvas, header(canvas, goals, "Goals", note=note), scene)

    async def do_confirm(self) -> None:
        self.do_back()
        if self._scene.ending:
            await self.shell.screen.perform(Action("onward"))
        else:
            await self.shell.screen.perform(Action("stations"))

    async def do_screen(self, name: str) -> None:
        await self.shell.screen.perform(action("screen", name))

    def do_briefing(self) -> None:
        self.do_back()

    def do_quit(self) -> None:
        self.shell.quit()
