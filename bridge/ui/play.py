"""A seat in a campaign: commands go to the bus from here, and each new board brings up what it calls for."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bridge import readouts, resolver
from bridge.campaign import library
from bridge.model import events as ev
from bridge.model.commands import Command, EndMission, Engage, Import, SetField, SettlePoll, Undo
from bridge.model.errors import Refusal
from bridge.model.scene_commands import OpenScene
from bridge.model.seats import GM, SOLO
from bridge.model.text import listed
from bridge.readouts import character, scene, voyage
from bridge.ui import routes
from bridge.ui.app import ConsoleApp
from bridge.ui.config.keymap import Keymap
from bridge.ui.state.beats import FRAMES_A_ROLL
from bridge.ui.state.session import Session

Then = Callable[[], object] | None
"""What follows a command once it has gone, which may be only after real dice have been typed in."""

# Seats share one processor, and the one that acted is painted first.
NEWS_SECONDS = 0.008
_AN_EDIT = SetField("crew", "", "")
# The tools that undo or edit, each with a command of the kind that it sends.
_EDITING_TOOLS: dict[str, Command] = {
    **dict.fromkeys(("undo", "redo"), Undo()),
    **dict.fromkeys(("enlist", "import"), Import()),
    **dict.fromkeys(("house", "real_dice", "adjust", "ships", "supporting", "values", "edit"), _AN_EDIT),
}
# The keys of the Scene screen and the GM's that run scenes, make free rolls or change a pool by hand.
_SCENE_TOOLS = (
    "call", "roll", "challenge", "scenes", "npcs", "traits", "tracks", "zones", "fight", "attack", "treat", "avoid",
    "act", "move", "end_turn", "pools", "more", "less", "spend", "bank", "determination", "encounter", "referee",
)  # fmt: skip


async def begin(app: ConsoleApp, screen: str = "") -> None:
    """Takes up the seat's session, on its opening screen unless one is named."""
    session, loop = app.session, asyncio.get_running_loop()
    is_due = False

    async def hear() -> None:
        nonlocal is_due
        is_due = False
        if app.seat.session is session and session.take_news():
            await _follow(app)

    def note_news() -> None:
        nonlocal is_due
        if not is_due:
            is_due = True
            loop.call_later(NEWS_SECONDS, app.inputs.put, partial(app.attempt, hear))

    def wake() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(note_news)

    app.keymap = Keymap(app.seat.settings.keys, readouts.kinds(session.board.view).values())
    session.on_news = wake
    session.take_news()
    app.board = session.board
    view = session.board.view
    is_in_action = view.encounter if session.seat == SOLO else view.fighting
    await turn_to(app, screen or ("tactical" if is_in_action else home_of(session.seat)))
    _announce_choices(app, {})
    if app.waiting:
        app.redraw()
    has_nobody = view.is_newcomer(session.seat) or (session.seat == SOLO and not view.officers)
    if has_nobody and not view.requests and not withheld(session, "enlist"):
        await app.action_tool("enlist")


def home_of(seat: str) -> str:
    return {SOLO: "voyage", GM: "gm"}.get(seat, "scene")


def stations_for(session: Session) -> list[str]:
    """Those that this seat can use. Someone who plays alone has no scene to share."""
    is_alone = is_playing_alone(session)
    return [name for name in routes.STATIONS if {"gm": session.seat == GM, "scene": not is_alone}.get(name, True)]


def is_playing_alone(session: Session) -> bool:
    return session.seat == SOLO and session.board.view.house.referee != GM and len(session.company.aboard) < 2


def is_left_to_chat(app: ConsoleApp) -> bool:
    """Whether chat made the latest move, so that there may be nobody here to close a dialog."""
    session = app.session
    return bool(session.company.chat_seconds) and not app.is_own_board and session.board.view.house.referee != GM


async def turn_to(app: ConsoleApp, name: str) -> None:
    if name == "gm" and app.session.seat != GM:
        await routes.load("dialogs.seats:offer_the_gms_seat")(app)
    else:
        await app.show("yard" if name == "engineering" and not app.session.board.view.fighting else name)


def station_name(app: ConsoleApp) -> str:
    """The tab that is on show. Between fights, Engineering is the yard."""
    return "engineering" if app.station.name == "yard" else app.station.name or ""


def station(app: ConsoleApp) -> routes.Tab:
    return routes.STATIONS.get(app.station.name or "", routes.Tab("", ""))


def own_officers(session: Session) -> list[str]:
    view = session.board.view
    return [name for name in view.officers if scene.controls(view, session.seat, name)]


def may_use_real_dice(session: Session) -> bool:
    return scene.may_use_real_dice(session.board.view, session.seat)


def has_real_dice(app: ConsoleApp) -> bool:
    return app.seat.wants_real_dice and may_use_real_dice(app.session)


def barred(session: Session, command: Command) -> str:
    """Why this seat's command would be refused, or nothing. One that needs consent is asked for."""
    return resolver.refusal(session.board.view, command, session.seat, library.almanac, granted=True)


def deaths_from(session: Session, command: Command) -> str:
    """A warning of the dying officers whom this command would leave without first aid, or nothing."""
    view = session.board.view
    dying = [name for name, officer in view.officers.items() if officer.status == "dying"]
    if not dying or not isinstance(command, OpenScene | Engage | EndMission) or barred(session, command):
        return ""
    after = resolver.decide(view, command, session.seat, library.almanac, granted=True).state.officers
    dead = [name for name in dying if name not in after or after[name].status == "dead"]
    return f"{listed(dead)} will die" if dead else ""


def withheld(session: Session, tool: str) -> str:
    """Why a committed tour does not offer that tool, or nothing."""
    return voyage.commitment_bars(session.board.view, _EDITING_TOOLS[tool]) if tool in _EDITING_TOOLS else ""


def withheld_from_scene(session: Session, key: str) -> str:
    """The same for a key of the Scene screen or the GM's, whose name may mean something else on another screen."""
    return withheld(session, "edit" if key in _SCENE_TOOLS else key)


def require(session: Session, command: Command) -> None:
    """Refuses now what would be refused later, so that nobody fills in a form for nothing."""
    if reason := barred(session, command):
        raise Refusal(reason)


async def send(app: ConsoleApp, command: Command, then: Then = None) -> None:
    """Determination asks for its Value first, and with real dice on, a command that rolls asks for their faces."""
    if values := character.values_to_ask(app.session.board.view, command, app.session.seat):
        await routes.load("dialogs.values:ask_which")(app, command, values, then)
    elif not (has_real_dice(app) and await routes.load("dialogs.real_dice:ask_for_faces")(app, command, then)):
        await commit(app, command, then)


async def send_all(app: ConsoleApp, commands: Sequence[Command]) -> None:
    """For one decision that takes several commands. Only the last may roll."""
    for command in commands[:-1]:
        await app.session.send(command)
    await send(app, commands[-1])


async def commit(app: ConsoleApp, command: Command, then: Then = None) -> None:
    await app.session.send(command)
    await show_result(app)
    if then and not app.session.has_just_asked:
        app.attempt(then)


async def run(app: ConsoleApp, line: str) -> None:
    """A typed order. One that only reads shows its answer."""
    answer = await app.session.run(line)
    await show_result(app)
    if answer:
        await app.push_screen(routes.load("dialogs.reader:Reader")(line, [("", text) for text in answer.splitlines()]))


async def simulate(app: ConsoleApp, scenario: str) -> None:
    """A single encounter starts with a whole ship, and leaves no mark on the campaign."""
    await send(app, replace(library.engagement(scenario, app.session.board.view.rules), simulation=True))


async def show_result(app: ConsoleApp) -> None:
    """After this seat's own command, its dialogs have done their job."""
    app.waiting.clear()
    await app.close_dialogs()
    await _follow(app, is_own=True)


async def _follow(app: ConsoleApp, *, is_own: bool = False) -> None:
    """After anyone's command. A fight, a scene or an incident that has just begun brings up its screen."""
    session = app.session
    app.is_own_board = is_own
    before, app.board = app.board, session.board
    board = session.board
    view = board.view
    rolls = sum(beat.is_moving for beat in board.beats) or board.saw(ev.EffortRolled)
    app.motion.start(FRAMES_A_ROLL * rolls if app.seat.settings.motion else 0)
    if not app.dialogs and (called_for := _screen_called_for(app)):
        await turn_to(app, called_for)
    if is_left_to_chat(app):
        return
    if before and board.saw(ev.EncounterEnded):
        for fallen in view.tour.fallen[len(before.view.tour.fallen) :]:
            app.waiting.append(partial(routes.load("dialogs.report:in_memoriam"), board, fallen))
    if view.encounter and (board.saw(ev.Briefed) or board.saw(ev.EncounterEnded)):
        await routes.load("dialogs.briefing:announce_briefing")(app)
    if view.fighting and board.saw(ev.EndingSuggested):
        app.waiting.append(partial(routes.load("dialogs.ships:ending"), app))
    if app.station.name != "voyage":
        announce_ending(app)
    if board.saw(ev.MissionEnded) and character.is_worth_a_debrief(view):
        routes.load("dialogs.debrief:announce_debrief")(app)
    _announce_choices(app, scene.to_prompt(before.view) if before else {})
    is_counted = view.poll and view.poll.tally is not None and not view.poll.binding and board.saw(ev.PollChanged)
    if is_counted and not app.dialogs and not barred(session, SettlePoll(None)):
        await app.action_tool("poll")


def _announce_choices(app: ConsoleApp, known: dict[str, int]) -> None:
    """An injury or a persuasion prompts its victim's player, or the GM if none is connected."""
    session, view = app.session, app.session.board.view
    for name, injuries in scene.to_prompt(view).items():
        seats = [seat for seat in session.company.aboard if seat != GM and scene.controls(view, seat, name)]
        is_ours = not seats if session.seat == GM else scene.controls(view, session.seat, name)
        if is_ours and known.get(name) != injuries:
            app.waiting.append(partial(routes.load("dialogs.actions:ForcedChoice"), name))


def _screen_called_for(app: ConsoleApp) -> str:
    board, here = app.session.board, station(app)
    if board.view.fighting and board.saw(ev.Briefed) and not here.gives_orders:
        return "tactical"
    if board.saw(ev.SceneOpened) and not here.shows_talk:
        return "gm" if app.session.seat == GM else "scene"
    if board.view.incident and board.saw(ev.IncidentTold) and app.station.name != "voyage":
        return "voyage"
    return ""


def announce_ending(app: ConsoleApp) -> None:
    if app.session.board.saw(ev.TourClosed):
        app.waiting.append(routes.load("dialogs.closing:ClosingDialog"))
