"""The Voyage screen: the board of missions, the journey, and what happens on the way. Enter always moves it on."""

from bridge.campaign import library
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.limits import TURNS_AT_ONCE
from bridge.model.voyage import Assignment, Mission, Pace
from bridge.pilots.voyage import Counsel, advise
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.ink import DIM, Role, plain
from bridge.ui.lcars.menu import Item, draw_item, draw_menu
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.panels import journey
from bridge.ui.panels.log import draw_recent
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.systems import draw_ship
from bridge.ui.screens.bay import Bay
from bridge.ui.screens.incident import IncidentDialog
from bridge.ui.screens.layout import Layout
from bridge.ui.screens.report import Report
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_FLIGHT_FRAMES = 7
_MISSION_ROWS = 13
_WELCOME = "{} takes the step on top, and can play a whole mission. The screens on the left let you do better."


class Voyage(Bay):
    """Its first item is the recommended step."""

    name = "voyage"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._pace: Pace | None = None
        """The pace at which to set out, once the player has picked one."""
        self._before = self.view
        self._flown = 0.0
        """The light years that the last command covered, which the chart plays out."""

    @property
    def settings(self) -> Pace | None:
        return self._pace

    @property
    def counsel(self) -> Counsel:
        view = self.view
        if view.fighting:
            return Counsel("To stations", f"{view.battle.title} is under way.")
        return self.board.remember("counsel", lambda: advise(view, library.almanac(view.rules)))

    @property
    def _shown(self) -> int | None:
        """The board's mission that is selected, or else recommended."""
        advised, count = self.counsel.command, len(self.view.board)
        if self.view.assignment or not count:
            return None
        if 1 <= self.selected <= count and not self.view.incident and not self.view.fighting:
            return self.selected - 1
        return advised.number - 1 if isinstance(advised, cmd.AcceptMission) else 0

    @property
    def pace(self) -> Pace:
        if self.view.assignment:
            return self.view.assignment.pace
        return self._pace or self._pace_for(self._shown or 0)

    def _pace_for(self, place: int) -> Pace:
        """Cruise, unless that is too slow or the recommendation says otherwise."""
        view, advised = self.view, self.counsel.command
        if isinstance(advised, cmd.AcceptMission) and advised.number == place + 1:
            return advised.pace
        mission = self._offered(place) if view.board else None
        is_far = mission and view.turn + voyage.turns_for(view, mission.distance, "cruise") > mission.deadline
        return "max-cruise" if is_far else "cruise"

    def _offered(self, place: int) -> Mission:
        return voyage.as_offered(self.view, self.view.board[place])

    def _next_step(self) -> Item:
        view, counsel = self.view, self.counsel
        command = counsel.command
        if view.incident:
            return Item(f"Decide: {view.incident.title}", Action("incident"), detail=view.incident.text)
        if isinstance(command, cmd.AcceptMission) and self._pace:
            command = cmd.AcceptMission(command.number, self._pace)
        if command or counsel.scenario:
            command = command or library.engagement(counsel.scenario, view.rules)
            item = self.item(counsel.title, command, detail=counsel.reason)
            return item if isinstance(command, cmd.PassTime | cmd.Engage) else self.priced(item, command)
        return Item(counsel.title, Action("stations"), detail=counsel.reason)

    def menu(self) -> list[Item]:
        view, caption, items = self.view, self.shell.keymap.caption, [self._next_step()]
        if not view.fighting and not view.incident:
            items += self._under_way(view.assignment) if view.assignment else self._in_port()
            items.append(
                Item(
                    "A fight of your choosing",
                    Action("encounter"),
                    caption("encounter"),
                    detail="Any scenario, apart from the missions. Its damage is real.",
                )
            )
        rules = "Prices, limits, the warp table and the switches of this campaign."
        return [*items, Item("House rules", Action("house"), caption("house"), detail=rules)]

    def _in_port(self) -> list[Item]:
        items = []
        for place, mission in enumerate(self.view.board):
            pace = self._pace or self._pace_for(place)
            detail = f"Set out for {mission.place} at {journey.PACE_NAMES[pace]}."
            command, note = cmd.AcceptMission(place + 1, pace), f"danger {mission.danger}, {mission.distance} ly"
            items.append(self.item(mission.title, command, f"choice.{place + 1}", note, detail))
        items.append(self.item("Wait a turn in port", cmd.PassTime(), "wait", detail="A turn is a week."))
        by_hand = self.item(
            "End the mission", cmd.EndMission(), "remove", detail="The limits on training start afresh."
        )
        return items + [by_hand] * (not by_hand.barred)

    def _under_way(self, assignment: Assignment) -> list[Item]:
        if assignment.result:
            return []
        items = []
        if assignment.left:
            other = self._other_pace
            stops = "Turns pass until the ship arrives, or something needs a choice."
            items.append(
                self.item("Fly on until something happens", cmd.PassTime(TURNS_AT_ONCE), "auto_round", detail=stops)
            )
            items.append(self.item(f"Go to {journey.PACE_NAMES[other]}", cmd.SetPace(other), "pace"))
        else:
            begin = library.engagement(assignment.mission.scenario, self.view.rules)
            items.append(self.item("Begin the encounter", begin, "choice.2", detail="To stations."))
        items.append(self.item("Let one turn pass", cmd.PassTime(), "wait", detail="A turn is a week."))
        abandon = self.item("Abandon the mission", cmd.EndMission(), "remove", detail="It counts as missed.")
        return [*items, abandon._replace(press=Action("abandon"))]

    @property
    def _other_pace(self) -> Pace:
        return "max-cruise" if self.pace == "cruise" else "cruise"

    def draw(self, canvas: Canvas) -> None:
        view, layout, caption = self.view, Layout.of(canvas), self.shell.keymap.caption
        hints = [self.button("confirm", "Go", "active"), self.button("down", "Select"), self.button("pace", "Speed")]
        self.draw_bay(canvas, hints, layout.divide)
        shown, gap = self._shown, int(not is_compact(canvas))
        keys = [caption(f"choice.{place + 1}") for place in range(len(view.board))]
        journey.draw_sky(
            canvas, layout.left.below(gap), view, shown, self.pace, keys, self._flown * (1 - self.shell.progress)
        )
        mission = view.assignment.mission if view.assignment else None if shown is None else self._offered(shown)
        brief = layout.right.below(gap)
        if brief.height > _MISSION_ROWS + 8:
            brief, ship = brief.split_top(_MISSION_ROWS)
            draw_own_ship(canvas, ship.split_top(4)[0], view)
            draw_ship(canvas, ship.below(4), view)
        if mission:
            journey.draw_mission(canvas, brief, view, mission, self.pace)
        else:
            canvas.paragraph(header(canvas, brief, "No missions", "dim"), "The board is empty.", DIM)
        self._draw_menu(canvas, layout.menu)
        log = journey.draw_tour(canvas, layout.dice, view, len(library.almanac(view.rules).chapters))
        if self.board.lines:
            draw_recent(canvas, log.below(gap), self.board.lines)
        else:
            canvas.paragraph(log.below(1), _WELCOME.format(caption("confirm")), DIM)

    def _draw_menu(self, canvas: Canvas, area: Rect) -> None:
        is_roomy, is_advised = area.height >= 12, self.selected == 0
        advice, rest = area.split_top(4 if is_roomy else 3, gap=is_roomy)
        first, *others = (item._replace(press=action("pick", place)) for place, item in enumerate(self.items))
        key = self.shell.keymap.caption("confirm") if is_advised else "★"
        role: Role = "active" if is_advised else "button"
        is_cut = width_of(f"{key}{first.label}{first.note}") + 5 > advice.width
        draw_item(
            canvas,
            advice.row(0),
            first._replace(key=key, note=first.note * (not is_cut)),
            role,
            len(key),
            has_odds=False,
        )
        words = f"{first.note.capitalize()}. " * (is_cut and bool(first.note)) + first.detail
        canvas.paragraph(advice.below(1).indent(1), words, plain("bright") if is_advised else DIM)
        draw_menu(canvas, rest, others, None if is_advised else self.selected - 1)

    def footnote(self, item: Item) -> str:
        return "" if self.selected == 0 else item.detail

    def action_for(self, key: str) -> Action | None:
        """An item's key takes it at once."""
        bound = {self.shell.keymap.caption(name) for name in self.shell.keymap.actions(key)}
        return next((action("take", item) for item in self.items if item.key in bound), super().action_for(key))

    async def do_take(self, item: Item) -> None:
        await self.take(item)

    async def do_mission(self, place: int) -> None:
        if not self.view.incident and not self.view.fighting:
            await self.do_pick(place + 1)

    async def do_pace(self, pace: Pace | None = None) -> None:
        if self.view.assignment:
            await self.send(cmd.SetPace(pace or self._other_pace))
        else:
            self._pace = pace or self._other_pace

    def do_abandon(self) -> None:
        self.confirm("Abandon the mission", cmd.EndMission(), "It counts as missed, and Morale suffers.")

    def do_encounter(self) -> None:
        self.choose_encounter()

    def do_incident(self) -> None:
        if not self.view.incident:
            raise Refusal("Nothing is waiting for a choice.")
        self.shell.open_dialog(IncidentDialog(self, self.counsel))

    async def show_result(self) -> None:
        self._selected, self._pace = 0, None
        await super().show_result()

    async def refresh(self) -> None:
        await super().refresh()
        before, self._before, self._flown = self._before, self.view, 0
        if self.board.saw(ev.Undone) or self.board.saw(ev.Redone) or self.shell.screen is not self:
            return
        was, now = before.assignment, self.view.assignment
        self._flown = max(0.0, was.left - now.left) if was and now and self.board.saw(ev.TimePassed) else 0
        if self._flown:
            self.shell.animate(_FLIGHT_FRAMES)
        self._report(before.incident.title if before.incident else "")
        if self.view.incident and self.board.saw(ev.IncidentTold):
            self.announce(IncidentDialog(self, self.counsel))

    def _report(self, incident: str) -> None:
        """What was just told deserves more than a line of the log."""
        board = self.board
        lines = board.told([entry for entry in board.fresh if not isinstance(entry.event, ev.IncidentTold | ev.Rolled)])
        if board.saw(ev.MissionEnded) or board.saw(ev.Narrated):
            # A seat that was left alone comes back to the latest report, and not to a pile of them.
            self.shell.dialogs[:] = [dialog for dialog in self.shell.dialogs if not isinstance(dialog, Report)]
        if board.saw(ev.MissionEnded):
            self.announce(Report(self.shell, board, "Mission report", lines, ("In port", "frame_alt")))
        elif board.saw(ev.Narrated) and not board.saw(ev.Briefed):
            self.announce(Report(self.shell, board, incident or "Captain's log", lines, has_dice=bool(incident)))
        self.announce_ending()
