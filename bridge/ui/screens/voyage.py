"""The Voyage screen: the board of missions, the journey, and what happens on the way. Enter always moves it on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from bridge.campaign import library
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.commands import Choose
from bridge.model.limits import TURNS_AT_ONCE
from bridge.model.state import View
from bridge.model.text import counted, listed
from bridge.model.voyage import Assignment, Mission, Pace
from bridge.pilots.voyage import VoyageAdvice, advise, projects_due
from bridge.readouts import voyage
from bridge.story.telling import LogLine
from bridge.story.tour import tour_so_far
from bridge.ui import play, routes
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.closing import ClosingDialog
from bridge.ui.dialogs.incident import IncidentDialog
from bridge.ui.dialogs.report import Report, mission_report
from bridge.ui.dialogs.rewards import RewardsDialog
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.ink import DIM
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import journey
from bridge.ui.panels.log import draw_recent
from bridge.ui.screens.menu_screen import MenuScreen
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.rows import Rows

_FLIGHT_FRAMES = 7
_MOST_ADVICE_ROWS = 7
_WELCOME = "{} takes the step on top, and can play a whole mission. The screens on the left let you do better."


class _OtherSteps(Rows):
    """Past either end no row is lit, and the recommended step is selected."""

    def action_cursor_up(self) -> None:
        if self.highlighted == 0:
            self.light(None)
        else:
            super().action_cursor_up()

    def action_cursor_down(self) -> None:
        if self.highlighted == len(self.items) - 1:
            self.light(None)
        else:
            super().action_cursor_down()


class VoyageScreen(MenuScreen):
    """Its first item is the recommended step, which stands above the list."""

    BINDINGS = bind("pace", "tour")
    rows: Rows
    _pace: Pace | None = None
    """The pace at which to set out, once the player has picked one."""
    _flown = 0.0
    """The light years that the last command covered, which the chart plays out."""

    @property
    def settings(self) -> Pace | None:
        return self._pace

    @property
    def selected(self) -> int:
        return 0 if self.rows.highlighted is None else min(self.rows.highlighted + 1, len(self.items) - 1)

    def select(self, place: int) -> None:
        self.has_news = False
        self.rows.light(place - 1 if place else None)

    @property
    def advice(self) -> VoyageAdvice:
        view = self.view
        if view.tour.is_over:
            return VoyageAdvice("The tour is over", "")
        if view.fighting:
            return VoyageAdvice("To stations", f"{view.battle.title} is under way.")
        return self.board.remember("advice", lambda: advise(view, library.almanac(view.rules)))

    @property
    def _is_free(self) -> bool:
        return not self.view.fighting and not self.view.incident

    @property
    def _shown(self) -> int | None:
        """The board's mission that is selected, or else recommended."""
        advised, count = self.advice.command, len(self.view.board)
        if self.view.assignment or not count:
            return None
        if 1 <= self.selected <= count and self._is_free:
            return self.selected - 1
        return advised.number - 1 if isinstance(advised, cmd.AcceptMission) else 0

    @property
    def pace(self) -> Pace:
        return self.view.assignment.pace if self.view.assignment else self._pace_for(self._shown or 0)

    def _pace_for(self, place: int) -> Pace:
        """Cruise, unless that is too slow, or the player or the recommendation says otherwise."""
        view, advised = self.view, self.advice.command
        if isinstance(advised, cmd.AcceptMission) and advised.number == place + 1:
            return self._pace or advised.pace
        mission = self._offered(place) if view.board else None
        is_far = mission and view.turn + voyage.turns_for(view, mission.distance, "cruise") > mission.deadline
        return self._pace or ("max-cruise" if is_far else "cruise")

    def _offered(self, place: int) -> Mission:
        return voyage.as_offered(self.view, self.view.board[place])

    def menu(self) -> list[Item]:
        view, caption = self.view, self.app.keymap.caption
        if view.tour.is_over:
            again = Item(
                "Home, for another tour", Action("home"), caption("home"), detail="This one is on your record."
            )
            ending = Item("How the tour ended", Action("tour"), detail=view.career.ending)
            return [ending, again] if self.app.seat.is_local else [ending]
        items = [self._next_step()]
        if self._is_free:
            items += self._under_way(view.assignment) if view.assignment else self._in_port()
        if view.tour.committed:
            stakes = "What moves the fleet's faith, and what would end the tour."
            return [*items, Item("What is at stake", Action("tour"), caption("tour"), detail=stakes)]
        if self._is_free:
            fight = "Any scenario, apart from the missions. Its damage is real."
            items.append(Item("A fight of your choosing", Action("encounter"), caption("encounter"), detail=fight))
        rules = "Prices, limits, the warp table and the switches of this campaign."
        return [*items, Item("House rules", Action("house"), caption("house"), detail=rules)]

    def _next_step(self) -> Item:
        view, advice, command = self.view, self.advice, self.advice.command
        if view.incident:
            return Item(f"Decide: {view.incident.title}", Action("incident"), detail=view.incident.text)
        if not (command or advice.scenario):
            return Item(advice.title, action("screen", "tactical"), detail=advice.reason)
        if isinstance(command, cmd.PickReward):
            return Item(
                "Pick a reward",
                Action("rewards"),
                detail=f"The mission brings one of these: {listed([each.name for each in view.offer])}.",
            )
        if len(due := self._projects) > 1:
            names = listed([each.item.title() for each in due])
            return Item(
                f"Start {len(due)} projects", Action("projects"), detail=f"Officers are free to improve {names}."
            )
        if isinstance(command, cmd.AcceptMission):
            command = cmd.AcceptMission(command.number, self._pace_for(command.number - 1))
        command = command or library.engagement(advice.scenario, view.rules)
        make = self.item if isinstance(command, cmd.PassTime | cmd.Engage) else self.priced
        return make(advice.title, command, detail=self._reason(advice))

    def _reason(self, advice: VoyageAdvice) -> str:
        """A project's effect is worked out here, since the autopilot has no use for the words."""
        return self._project(advice.command)[1] if isinstance(advice.command, cmd.StartProject) else advice.reason

    def _project(self, command: cmd.StartProject) -> tuple[str, str]:
        report = next(each for each in voyage.items(self.view) if each.item == command.item)
        return report.next, f"In play: {voyage.project_gain(self.view, report)}."

    @property
    def _projects(self) -> list[cmd.StartProject]:
        """The recommended run of new projects, which to someone who plays alone is one decision."""
        if not (isinstance(self.advice.command, cmd.StartProject) and play.is_playing_alone(self.app.session)):
            return []
        return self.board.remember("projects", lambda: projects_due(self.view, library.almanac(self.view.rules)))

    def _proposal(self, due: list[cmd.StartProject]) -> Report:
        view, lines = self.view, []
        for name, gain in map(self._project, due):
            lines += [LogLine(name, "heading"), LogLine(gain)]
        cost = voyage.supply_price(view, len(due) * view.house.project_supplies)
        terms = f"That takes {cost} of your {counted(view.supplies, 'supply', 'supplies')}. " if cost else ""
        lines += [LogLine(""), LogLine(f"{terms}To pick your own, go to Engineering.", "quiet")]
        return Report("Upgrade projects", lines, onward=(f"Start {counted(len(due), 'project')}", due))

    def _in_port(self) -> list[Item]:
        items = []
        for place, mission in enumerate(self.view.board):
            pace, note = self._pace_for(place), f"danger {mission.danger}, {mission.distance} ly"
            detail = f"Set out for {mission.place} at {journey.PACE_NAMES[pace]}."
            item = self.item(mission.title, cmd.AcceptMission(place + 1, pace), f"choice.{place + 1}", note, detail)
            items.append(item._replace(short_note=f"{mission.distance} ly"))
        items.append(self.item("Wait a turn in port", cmd.PassTime(), "wait", detail="A turn is a week."))
        end = self.item("End the mission", cmd.EndMission(), "remove", detail="The limits on training start afresh.")
        if not end.barred:
            items.append(end)
        if not self.view.offers_missions and self.app.session.seat == self.view.referees_seat:
            stock = cmd.SetField("table", "stock-missions", "on")
            items.append(self.item("Offer the stock missions", stock, detail="A tour with a story of its own."))
        return items

    def _under_way(self, assignment: Assignment) -> list[Item]:
        if assignment.result:
            return []
        if assignment.left:
            stops = "Turns pass until the ship arrives, or there is something to decide."
            items = [
                self.item("Fly on until something happens", cmd.PassTime(TURNS_AT_ONCE), "auto_round", detail=stops),
                self.item(f"Go to {journey.PACE_NAMES[self._other_pace]}", cmd.SetPace(self._other_pace), "pace"),
            ]
        else:
            begin = library.engagement(assignment.mission.scenario, self.view.rules)
            items = [self.item("Begin the encounter", begin, "choice.2", detail="To stations.")]
        wait = self.item("Let one turn pass", cmd.PassTime(), "wait", detail="A turn is a week.")
        abandon = self.item("Abandon the mission", cmd.EndMission(), "remove", detail="It counts as missed.")
        cost = -voyage.faith_moves(self.view.tour)["missed"]
        warning = f"It counts as missed. Morale suffers, and the fleet's faith falls by {cost}."
        ask = action("ask_first", abandon.label, cmd.EndMission(), warning)
        return [*items, wait, abandon._replace(press=ask)]

    @property
    def _other_pace(self) -> Pace:
        return "max-cruise" if self.pace == "cruise" else "cruise"

    def hints(self) -> dict[str, str]:
        hints = {"confirm": "Go", "down": "Select"}
        return hints if self.view.tour.is_over else hints | {"pace": "Speed"}

    def footnote(self, item: Item) -> str:
        return item.detail if self.selected else ""

    def panels(self) -> ComposeResult:
        self._before = self.view
        self._queued: list[Callable[[], Screen[Any]]] = []
        self.rows = _OtherSteps(lambda: self.board.remember(("other steps", self._pace), lambda: self.items[1:]))
        self.rows.light(None)
        sky, brief = self.panel(self._draw_sky, "left above-divide"), self.panel(self._draw_brief)
        yield Group(sky, brief, self.of_view(journey.draw_aboard, "extra"), id="upper")
        self._advice = self.panel(self._draw_advice, "advice")
        steps = Group(self._advice, self.rows, id="menu")
        yield Group(steps, self.of_view(self._draw_tour), id="lower")

    def _draw_sky(self, canvas: Canvas, area: Rect) -> None:
        keys = [self.app.keymap.caption(f"choice.{place + 1}") for place in range(len(self.view.board))]
        journey.draw_sky(
            canvas, area, self.view, self._shown, self.pace, keys, self._flown * (1 - self.app.motion.progress)
        )

    def _draw_brief(self, canvas: Canvas, area: Rect) -> None:
        assignment, shown = self.view.assignment, self._shown
        mission = assignment.mission if assignment else None if shown is None else self._offered(shown)
        journey.draw_brief(canvas, area, self.view, mission, self.pace)

    def _draw_advice(self, canvas: Canvas, area: Rect) -> None:
        key = "★" if self.selected else self.app.keymap.caption("confirm")
        step = self.items[0]._replace(key=key, press=action("pick", 0))
        rows = journey.draw_advice(canvas, area, step, is_lit=not self.selected)
        # A long reason takes rows from the list, which scrolls.
        self._advice.styles.min_height = min(rows, _MOST_ADVICE_ROWS)

    def _draw_tour(self, canvas: Canvas, area: Rect, view: View) -> None:
        if not view.offers_missions:
            draw_recent(canvas, area, self.board.lines)
            return
        log = journey.draw_tour(canvas, area, view, len(library.almanac(view.rules).chapters))
        if self.board.lines:
            draw_recent(canvas, log.below(0 if self.app.is_compact else 1), self.board.lines)
        else:
            canvas.paragraph(log.below(1), _WELCOME.format(self.app.keymap.caption("confirm")), DIM)

    def on_key(self, event: events.Key) -> None:
        """An item's key takes it at once."""
        keymap = self.app.keymap
        names = keymap.actions(event.character if event.character and event.is_printable else event.key)
        if item := next((item for item in self.items if item.key in map(keymap.caption, names)), None):
            event.stop()
            self.app.attempt(lambda: self.take(item))

    async def action_mission(self, place: int) -> None:
        if self._is_free:
            await self.action_pick(place + 1)

    async def action_pace(self, pace: Pace | None = None) -> None:
        if self.view.assignment:
            await self.action_send(cmd.SetPace(pace or self._other_pace))
        else:
            self._pace = pace or self._other_pace

    async def action_tour(self) -> None:
        closing = self.view.tour.closing
        await self.app.push_screen(ClosingDialog() if closing else Report("The tour", tour_so_far(self.view)))

    async def action_encounter(self) -> None:
        await routes.load("dialogs.scenarios:choose_encounter")(self.app)

    async def action_rewards(self) -> None:
        await self.app.push_screen(RewardsDialog())

    async def action_projects(self) -> None:
        await self.app.push_screen(self._proposal(self._projects))

    async def action_incident(self) -> None:
        await (
            self.app.action_tool("respond") if self._is_rolling else self.app.push_screen(IncidentDialog(self.advice))
        )

    @property
    def _is_rolling(self) -> bool:
        """Whether the incident's option is chosen, and its roll under way."""
        return any(isinstance(roll.command, Choose) for roll in self.view.calls.values())

    @property
    def _onward(self) -> tuple[str, list[cmd.Command]] | None:
        """The recommended step, if it is only to fly on or to begin the encounter, and is nobody else's business."""
        view, advice = self.view, self.advice
        if not (self._is_free and view.assignment and play.is_playing_alone(self.app.session)):
            return None
        if advice.scenario:
            return advice.title, [library.engagement(advice.scenario, view.rules)]
        return (
            (advice.title, [advice.command])
            if view.assignment.left and isinstance(advice.command, cmd.PassTime)
            else None
        )

    def on_mount(self) -> None:
        if self.view.incident:
            self.app.attempt(self._tell)

    def hear(self) -> None:
        if self.app.is_own_board:
            self._pace = None
            self.select(0)
        super().hear()
        self.app.attempt(self._tell)

    async def _tell(self) -> None:
        """Plays out the flight, and then what deserves more than a line of the log. Each board is told once."""
        app, board = self.app, self.board
        before, self._before, self._flown = self._before, board.view, 0
        app.waiting[:] = [each for each in app.waiting if each not in self._queued]
        if (
            app.station is not self
            or board.remember("teller", lambda: self) is not self
            or board.saw(ev.Undone)
            or board.saw(ev.Redone)
            or self._is_rolling
        ):
            return
        was, now = before.assignment, board.view.assignment
        if was and now and was.left > now.left and board.saw(ev.TimePassed):
            self._flown = was.left - now.left
            app.motion.start(_FLIGHT_FRAMES if app.seat.settings.motion else 0)
        if play.is_left_to_chat(app):
            play.announce_ending(app)
            return
        lines = board.told(
            [entry for entry in board.fresh if not isinstance(entry.event, ev.IncidentTold | ev.Rolled | ev.TourClosed)]
        )
        self._queued = []
        if board.saw(ev.MissionEnded):
            # A tour's ending says it all, unless it is the fall in faith that needs explaining.
            if not (board.view.tour.is_over and board.view.tour.faith):
                self._queued.append(partial(mission_report, board, was.result if was else None))
        elif board.saw(ev.Narrated) and not board.saw(ev.Briefed):
            title = before.incident.title if before.incident else "Captain's log"
            # The player has only just picked the option that this line repeats.
            lines = [line for line in lines if not line.text.startswith(voyage.CHOSEN)]
            self._queued.append(partial(Report, title, lines, has_dice=bool(before.incident), onward=self._onward))
        elif board.view.career.since_refit < before.career.since_refit:
            self._queued.append(partial(Report, "The refit", lines))
        if self._queued and isinstance(app.screen, Report):
            # A seat that was left alone comes back to the latest report, and not to a pile of them.
            await app.pop_screen()
        if board.view.incident and board.saw(ev.IncidentTold):
            self._queued.append(partial(IncidentDialog, self.advice))
        if board.view.offer and board.saw(ev.OfferChanged) and not board.saw(ev.TourClosed):
            self._queued.append(RewardsDialog)
        if now and not was and self._projects:
            self._queued.append(partial(self._proposal, self._projects))
        app.waiting += self._queued
        play.announce_ending(app)
