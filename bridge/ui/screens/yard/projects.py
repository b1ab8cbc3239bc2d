"""Upgrade projects from the draft to the ship, each item's mark, and the refit."""

from typing import get_args

from bridge.model.commands import AdvanceProject, Command, PassTime, Refit, StartProject
from bridge.model.errors import Refusal
from bridge.model.voyage import ProjectKind, ProjectStage
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.form import Choice, Field, Number
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.gauges import pips
from bridge.ui.lcars.ink import DIM, TEXT, Role, bold
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import draw_recent
from bridge.ui.panels.vessel import draw_mark, draw_pipeline
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.yard.page import Page

_BEST = "the best free"
_NEW_MARK = "An item with enough research gets a new mark, which keeps its pluses and adds one more."
_LONGEST = 999
_BEYOND_THE_CAP: dict[ProjectKind, str] = {
    "prototype": "A shuttle that carries the idea, and helps as each fight begins.",
    "standard": "Research that the next refit turns into a new mark.",
}


class ProjectsPage(Page):
    page = "projects"

    @property
    def _reports(self) -> list[voyage.ItemReport]:
        return self.board.remember("items", lambda: voyage.items(self.view))

    def menu(self) -> list[Item]:
        refit = self.item("Refit", Refit(), detail="Some turns in the yard, which pay off the research.")
        return [*map(self._item, self._reports), refit]

    def _item(self, report: voyage.ItemReport) -> Item:
        if not report.project:
            start = self.item(
                "Start", StartProject(report.item, kind=_kinds(report)[0]), detail=f"Start on the {report.next}."
            )
            return start._replace(press=action("start", report))
        if report.project.stage == "drafted":
            return self.item(
                "Submit", AdvanceProject(report.item, "submit"), detail="A good presentation shortens the review."
            )
        if report.project.stage == "approved":
            return self.item("Install", AdvanceProject(report.item, "install"), detail=f"Install the {report.next}.")
        return Item("Wait", action("wait_for"), detail="It moves on as turns pass, in port or under way.")

    def draw(self, canvas: Canvas) -> None:
        view, reports, gap = self.view, self._reports, int(not is_compact(canvas))
        hints = [self.button("remove", "Shelve"), self.button("wait", "Turn"), self.button("edit", "By hand")]
        area = self.draw_page(canvas, self.items[self.selected].label, hints)
        area = header(canvas, area, "Marks and projects", "button", "● PLUS  ◆ RESEARCH")
        for row in range(len(self.items)):
            role: Role = "active" if row == self.selected else "frame" if row % 2 else "button"
            canvas.on_click(area.row(row), action("pick", row))
            if row < len(reports):
                draw_mark(canvas, area.row(row), view, reports[row], role)
            else:
                self._draw_refit_row(canvas, area.row(row), role)
        detail, log = area.below(len(self.items) + 1).split_top(5 + gap, gap=gap)
        if self.selected < len(reports):
            draw_pipeline(canvas, detail, view, reports[self.selected])
        else:
            gains = ", ".join(voyage.refitted(view)[1])
            words = f"A refit now would bring {gains}. {_NEW_MARK}"
            canvas.paragraph(header(canvas, detail, "Refit", "active"), words)
        draw_recent(canvas, log, self.board.lines)

    def _draw_refit_row(self, canvas: Canvas, line: Rect, role: Role) -> None:
        every, served = self.view.house.refit_every, self.view.career.since_refit
        label, rest = line.split_left(17, gap=2)
        tag(canvas, label, f"{'▸' * (role == 'active'):<11}Refit", role)
        x = pips(canvas, rest.x, rest.y, min(served, every, 10), min(every, 10), "frame_alt")
        words = (
            ("on offer", bold("good"))
            if served >= every
            else (f"{served} of {every} missions", TEXT if served else DIM)
        )
        canvas.spans(line.indent(x + 1 - line.x), words)

    def do_wait_for(self) -> None:
        self.confirm("Let a turn pass", PassTime(), "The board's missions and any deadline will not wait.")

    def do_edit(self) -> None:
        """Enters a project that is already under way, as a campaign brought from elsewhere may have."""
        report = next(iter(self._reports[self.selected :]), None)
        if not report:
            raise Refusal("Select the item whose project is under way.")
        self.require(StartProject(report.item, kind=_kinds(report)[0], stage="drafting"))
        self.do_start(report, is_under_way=True)

    def do_start(self, report: voyage.ItemReport, *, is_under_way: bool = False) -> None:
        fit = [name for name, officer in self.view.officers.items() if officer.status == "fit"]
        officer, kinds = Choice([_BEST, *fit]), _kinds(report)
        kind = Choice({each: _BEYOND_THE_CAP.get(each, "") for each in kinds})
        stage, progress = Choice(get_args(ProjectStage)), Number(0, range(_LONGEST + 1).__contains__)
        fields = [Field("Officer", officer, "They roll for Work each turn, and have one draft at a time.")]
        fields += [Field("Kind", kind)] * report.capped
        if is_under_way:
            fields.append(
                Field("Stage", stage, "This edits the record, as a GM would: it takes no supplies and no turns.")
            )
            fields.append(Field("Progress", progress, "The Work done, or the turns of review left."))

        def make() -> Command:
            return StartProject(
                report.item,
                "" if officer.text == _BEST else officer.text,
                next(each for each in kinds if each == kind.text),
                next((each for each in get_args(ProjectStage) if is_under_way and each == stage.text), None),
                progress.checked("Progress"),
            )

        title = f"{report.item}: beyond the last plus" if report.capped else report.next
        title, verb = (f"Already under way: {report.next}", "Record") if is_under_way else (title, "Start")
        self.shell.open_dialog(CommandForm(self, title, verb, fields, make))

    def do_remove(self) -> None:
        report = next(iter(self._reports[self.selected :]), None)
        if not report or not report.project:
            raise Refusal("There is no project here to shelve.")
        self.confirm(
            f"Shelve the {report.next}", AdvanceProject(report.item, "cancel"), "Its Work and supplies are lost."
        )


def _kinds(report: voyage.ItemReport) -> list[ProjectKind]:
    if not report.capped:
        return ["upgrade"]
    return [kind for kind in _BEYOND_THE_CAP if kind != "prototype" or not report.mark.prototype]
