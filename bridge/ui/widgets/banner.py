"""What the table wants of a seat, said across the top of whichever screen it is on. It takes no keys by itself."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.offers import Prompt
from bridge.model.seats import GM, SOLO
from bridge.model.state import View
from bridge.model.text import harmless, percent
from bridge.readouts import scene
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.lcars.canvas import Action, action
from bridge.ui.lcars.controls import Button
from bridge.ui.panels.feed import spoken
from bridge.ui.panels.orders import decider
from bridge.ui.panels.sheets import short_name

_MOST_NAMED = 4
_YOURS = "YOUR TURN"


def is_request(prompt: Prompt) -> bool:
    """Whether it asks its owner to help with someone else's roll."""
    return any(choice.key.startswith("decline:") for choice in prompt.choices)


def is_for(view: View, seat: str, prompt: Prompt) -> bool:
    """The GM may answer for anyone, but is asked only what is the GM's own."""
    return prompt.owner == seat or (seat != GM and scene.controls(view, seat, prompt.owner))


def waiting_for(app: ConsoleApp) -> list[Prompt]:
    view, seat = app.session.board.view, app.session.seat
    return (
        [each for each in app.session.board.prompts(seat) if each.call and is_for(view, seat, each)]
        if view.calls
        else []
    )


def _turn(app: ConsoleApp) -> Button | None:
    """Whose turn it is in a fight of either kind. Someone who plays alone always knows."""
    view, seat = app.session.board.view, app.session.seat
    due = scene.due(replace(view, calls={}))
    if not due or seat == SOLO:
        return None
    if view.scene.fight and (rolling := [call.leader for call in view.calls.values() if call.rival and call.leader]):
        return Button("", f"Waiting for the roll of {', '.join(rolling)}", None, "frame_alt")
    own = [
        name
        for name in due
        if (not scene.controls(view, SOLO, name) if seat == GM else name in play.own_officers(app.session))
    ]
    if not own and not view.pending and scene.may_be_over(view):
        return Button("", f"No enemy in sight: {'you' if seat == GM else 'the GM'} may end it", None, "frame_alt")
    if not own:
        names = [short_name(name) if name in view.officers else decider(name) for name in due]
        others = "the crew" if len(names) > _MOST_NAMED else ", ".join(names)
        return Button("", f"Waiting for {others}", None, "frame_alt")
    label = _YOURS if own in ([seat], [GM]) else f"{_YOURS}: {', '.join(own)}"
    screen = "tactical" if view.fighting else "gm" if seat == GM else "scene"
    if play.station(app).gives_orders if view.fighting else app.station.name == screen:
        return Button("", label, None, "active")
    return Button(app.keymap.caption(f"screen.{screen}"), label, action("screen", screen), "active")


def banner(app: ConsoleApp) -> Button | None:
    caption = app.keymap.caption
    if asked := waiting_for(app):
        more = f" (+{len(asked) - 1})" if len(asked) > 1 else ""
        return Button(
            caption("respond"),
            _summons(app.session.board.view, app.session.seat, asked[0]) + more,
            Action("respond"),
            "active",
        )
    if request := app.session.request:
        label = f"Yes {caption('decline')} No · {short_name(request.asker)}: {harmless(request.text)}"
        return Button(caption("grant"), label, Action("grant"), "active")
    events = [entry.event for entry in app.session.board.fresh]
    if notes := [event.note for event in events if isinstance(event, ev.RequestChanged) and event.note]:
        return Button("", harmless(notes[-1]), None, "button_alt")
    said = [event for event in events if isinstance(event, ev.Said) and event.who != app.session.seat]
    turn = _turn(app)
    if app.session.board.saw(ev.SceneOpened) and not play.station(app).shows_talk:
        return Button(
            caption("screen.scene"),
            f"New scene: {app.session.board.view.scene.title}",
            action("screen", "scene"),
            "active",
        )
    if said and not play.station(app).shows_talk:
        due = f"{_YOURS} · " if turn and turn.label.startswith(_YOURS) else ""
        return Button(caption("talk"), due + "".join(spoken(said[-1])), Action("talk"), "button_alt")
    if app.session.board.view.is_newcomer(app.session.seat):
        label = "Your character waits for approval" if app.session.board.view.requests else "Make your character"
        return Button(caption("enlist"), label, Action("enlist"), "active")
    return turn


def _summons(view: View, seat: str, prompt: Prompt) -> str:
    if is_request(prompt):
        return f"{prompt.text.rstrip('.')}: {prompt.title}"
    if prompt.step == "mishap":
        return prompt.text.rstrip(".")
    chance, leader = prompt.choices[0].chance, view.calls[prompt.call].leader
    odds = f", {percent(chance)}" if chance is not None else ""
    whose = "Your roll" if leader in (seat, "") else f"{leader} rolls"
    return f"{whose}{odds}: {prompt.title}"
