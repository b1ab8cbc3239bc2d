"""The Crew Roster: who is aboard, each one's whole sheet, and the forms that change them."""

from bridge import readouts
from bridge.model.commands import Assign, Promote, Recruit, Retire
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.sheets import STATIONS, Officer
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, can_headline, headline
from bridge.ui.lcars.ink import DIM, TEXT
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import sheets
from bridge.ui.panels.sheets import CREW
from bridge.ui.panels.stations import STATION_TAGS
from bridge.ui.screens.bay import Bay
from bridge.ui.screens.forms import CommandForm, edit_sheet
from bridge.ui.screens.table.task import TaskForm
from bridge.ui.screens.talents import list_talents
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_WIDEST_SHEET = 120
_APTITUDE_ROWS = 6


class Crew(Bay):
    name = "crew"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._top = self._page = 0
        self._names = list(self.view.officers)
        self.do_select(self._names.index(session.seat) if session.seat in self._names else 0)

    @property
    def who(self) -> str:
        return [*self.view.officers, CREW][self.selected]

    @property
    def officer(self) -> Officer:
        if self.who == CREW:
            raise Refusal("That is for an officer: select one first.")
        return self.view.officers[self.who]

    def menu(self) -> list[Item]:
        detail = "Roll any task from this sheet, and see who aboard is best at it."
        officers = [
            Item(name, Action("roll"), STATION_TAGS.get(each.station or "", "OFF"), self._state(each), detail=detail)
            for name, each in self.view.officers.items()
        ]
        return [*officers, Item("The crew", Action("roll"), "ALL", detail="Roll one of the crew's skills.")]

    def _state(self, officer: Officer) -> str:
        """A dot is a player who is connected."""
        return "●" * (officer.name in self.session.company.aboard) if officer.status == "fit" else officer.status

    async def catch_up(self) -> None:
        """A newcomer's sheet is opened."""
        names = list(self.view.officers)
        self._selected = next((place for place, name in enumerate(names) if name not in self._names), self._selected)
        self._names = names

    def draw(self, canvas: Canvas) -> None:
        view, button, is_small = self.view, self.button, is_compact(canvas)
        hints = [button("confirm", "Roll", "active"), button("edit", "Edit"), button("new", "Recruit")]
        area = self.draw_bay(canvas, hints + [button("import", "Import")] * self.shell.is_local)
        side, sheet = area.split_left(22 if is_small else max(32, area.width // 4), gap=1 if is_small else 3)
        duties = self._duties()
        roster, below = side.split_top(min(len(self.items) + 1, side.height - len(duties) - 2), gap=1)
        self.draw_items(canvas, header(canvas, roster, "Aboard", "frame", str(len(view.officers))))
        below = self.draw_keys(canvas, header(canvas, below, "Orders", "button") if duties else below, duties)
        passages = sheets.particulars(view, self.who)
        if officer := view.officers.get(self.who):
            if is_small or below.height < 6:
                passages += [("Record", "\n".join(reversed(officer.record)))] * bool(officer.record)
            else:
                sheets.draw_record(canvas, below.below(1), officer)
        self._draw_sheet(canvas, sheet._replace(width=min(sheet.width, _WIDEST_SHEET)), officer, passages)

    def _duties(self) -> list[tuple[str, str, bool]]:
        """Each binding that acts on the selected officer, its label, and whether this seat may use it now."""

        def work_out() -> list[tuple[str, str, bool]]:
            name, station = self.who, None if self.officer.station else STATIONS[0]
            duties = [
                ("promote", "Promote", not self.barred(Promote(name, voyage.RANKS[0]))),
                ("assign", "Reassign", not self.barred(Assign(name, station))),
                ("remove", "Retire", not self.barred(Retire(name))),
            ]
            return duties + [("talents", "Talents", True)] * readouts.rule_set(self.view.rules).uses_momentum

        return [] if self.who == CREW else self.board.remember(("duties", self.who), work_out)

    def _draw_sheet(self, canvas: Canvas, area: Rect, officer: Officer | None, passages: list[tuple[str, str]]) -> None:
        view, gap = self.view, int(not is_compact(canvas))
        banner = sheets.short_name(self.who)
        if gap and can_headline(banner, area.width):
            headline(canvas, area.x, area.y, banner, "frame_alt")
            area = area.below(HEADLINE_ROWS)
        if officer:
            area = header(canvas, area, f"{officer.rank} {officer.name}".strip(), "frame_alt")
            post = f"{officer.station.title()} station" if officer.station else "Off watch"
            canvas.left(area, ", ".join(filter(None, (officer.species, post))), TEXT)
            sheets.draw_condition(canvas, area.row(1), view, officer)
        else:
            area = header(canvas, area, view.ship, "frame_alt", voyage.grade(view.house, view.own.crew).upper())
            canvas.left(area, "Everyone aboard who is not a named officer", TEXT)
            sheets.draw_spirits(canvas, area.row(1), view)
        groups = sheets.rating_groups(view, self.who)
        area = sheets.draw_groups(canvas, area.below(2 + gap), groups, is_headed=bool(gap)).below(gap)
        rows = sheets.flowed(passages, area.width)
        self._page = area.height - (len(rows) > area.height)
        self._top = max(0, min(self._top, len(rows) - self._page))
        sheets.draw_flow(canvas, area._replace(height=self._page), rows[self._top :])
        spare = area.below(len(rows) + gap)
        if officer and officer.status == "fit" and spare.height > _APTITUDE_ROWS:
            odds = self.board.remember(("aptitudes", self.who), lambda: sheets.aptitudes(view, self.who))
            sheets.draw_aptitudes(canvas, spare, odds)
        if len(rows) > area.height:
            name, word = ("page_down", "more") if self._top + self._page < len(rows) else ("page_up", "back")
            canvas.right(area.row(self._page), f"{self.shell.keymap.caption(name)} {word}", DIM)
            canvas.on_click(area.row(self._page), Action(name))

    def do_select(self, place: int) -> None:
        super().do_select(place)
        self._top = 0

    def do_page_down(self) -> None:
        self._top += self._page

    def do_page_up(self) -> None:
        self._top -= self._page

    def do_roll(self, word: str = "") -> None:
        self.shell.open_dialog(TaskForm(self, self.who, word))

    def do_edit(self) -> None:
        edit_sheet(self, self.who)

    def do_new(self) -> None:
        self.require(Recruit(f"Recruit {self.view.turn}-{len(self.view.officers)}"))
        name = Editor(limit=NAME_CHARACTERS)
        held = {each.station for each in self.view.officers.values()}
        post = Choice(STATIONS, next((each for each in STATIONS if each not in held), ""))
        fields = [
            Field("Name", name, "The whole sheet can be edited afterwards."),
            Field("Trained for", post, "A junior officer's ratings for that station, which they take if it is free."),
        ]

        def make() -> Recruit:
            return Recruit(name.text, next(each for each in STATIONS if each == post.text))

        self.shell.open_dialog(CommandForm(self, "Recruit an officer", "Recruit", fields, make))

    def do_promote(self) -> None:
        officer, ranks = self.officer, voyage.RANKS
        self.require(Promote(officer.name, ranks[0]))
        higher = ranks[ranks.index(officer.rank) + 1 :] if officer.rank in ranks else ranks
        rank = Editor(higher[0] if higher else "", limit=NAME_CHARACTERS)
        field = Field("New rank", rank, f"Now {officer.rank or 'without rank'}. Any rank can be typed.")
        self.shell.open_dialog(
            CommandForm(self, f"Promote {officer.name}", "Promote", [field], lambda: Promote(officer.name, rank.text))
        )

    def do_assign(self) -> None:
        name, holders = self.officer.name, {each.station: each.name for each in self.view.officers.values()}
        swap = "Whoever has the station takes this officer's old one."
        posts = [
            self.item(station.title(), Assign(name, station), note=holders.get(station, "empty"), detail=swap)
            for station in STATIONS
        ]
        self.ask(f"Reassign {name}", [*posts, self.item("Off watch", Assign(name, None), detail="No station.")])

    def do_remove(self) -> None:
        name = self.officer.name
        self.confirm(f"Retire {name}", Retire(name), "Their goals go with them, and their projects pass to another.")

    def do_talents(self) -> None:
        list_talents(self, self.officer)
