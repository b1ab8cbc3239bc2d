"""The dialogs that open and close an encounter."""

from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts import voyage
from bridge.ui.layer import Dialog, Layer
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.status import RESULT_LABELS, draw_goals
from bridge.ui.shell import Shell

_WIDTH = 72


def is_voyaging(view: View) -> bool:
    """Whether the campaign is more than a string of single encounters."""
    return voyage.has_sailed(view) or view.turn > 1 or not (view.encounter and view.encounter.simulation)


def is_single(view: View) -> bool:
    return view.house.referee != GM and not is_voyaging(view)


def is_retry_due(view: View) -> bool:
    """Whether a single encounter has just ended in anything short of a win."""
    return is_single(view) and view.battle.ending is not None and view.battle.ending.result != "win"


def onward_label(view: View) -> str:
    if view.house.referee == GM:
        return "On with the story"
    return "On with the voyage" if is_voyaging(view) else "Try again" if is_retry_due(view) else "Next encounter"


def onward_buttons(layer: Layer, view: View) -> list[Button]:
    """The ways on from an encounter that has ended, with Enter's first."""
    other = layer.button("encounter", "Next encounter") if is_retry_due(view) else layer.button("retry", "Again")
    return [layer.button("confirm", onward_label(view), "active"), *[other] * is_single(view)]


class Briefing(Dialog):
    """The briefing, or the debrief once the encounter has ended."""

    def __init__(self, shell: Shell, view: View) -> None:
        super().__init__(shell)
        self._view, self._scene = view, view.battle
        self._voyage_button = Button(shell.keymap.caption("screen.voyage"), "Voyage", action("screen", "voyage"))

    def draw(self, canvas: Canvas) -> None:
        scene, ending = self._scene, self._scene.ending
        if ending and self.shell.is_moving:
            # Let the last dice land first.
            return
        text = ending.account if ending else scene.briefing
        rows = len(wrap(text, dialog_width(canvas, _WIDTH))) + 2 + len(scene.goals)
        if ending:
            word, role = RESULT_LABELS[ending.result]
            buttons = [*onward_buttons(self, self._view), self.button("back", "Review")]
            buttons += [self._voyage_button] * (not is_voyaging(self._view))
            area = draw_dialog(canvas, f"Debrief: {scene.title}", _WIDTH, rows + HEADLINE_ROWS + 1, buttons)
            headline(canvas, area.x, area.y, word, role, is_plain=self.shell.settings.glyphs == "ascii")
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

    async def do_retry(self) -> None:
        await self._go_on("again")

    async def do_encounter(self) -> None:
        await self._go_on("another")

    async def _go_on(self, name: str) -> None:
        if self._scene.ending and is_single(self._view):
            self.do_back()
            await self.shell.screen.perform(Action(name))

    async def do_screen(self, name: str) -> None:
        await self.shell.screen.perform(action("screen", name))

    def do_briefing(self) -> None:
        self.do_back()

    def do_quit(self) -> None:
        self.shell.quit()
