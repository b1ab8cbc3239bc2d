"""What a player has asked for, until the referee grants or declines it. Only they and the referee see it."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Ask
from bridge.model.errors import Refusal
from bridge.model.scene import Request
from bridge.model.seats import GM, SOLO
from bridge.model.state import State
from bridge.rules.play import Play

MOST_FROM_A_SEAT = 20


def asker_name(request: Request) -> str:
    return {SOLO: "The crew", GM: "The GM"}.get(request.asker, request.asker)


def waiting(state: State, number: int) -> Request:
    if number not in state.requests:
        raise Refusal(f"No request numbered {number} is waiting: see `requests`.")
    return state.requests[number]


def ask(play: Play, command: Ask, draft: str = "") -> None:
    own = [request.text for request in play.state.requests.values() if request.asker == play.seat]
    if command.text in own:
        raise Refusal("You have asked for that already, and it waits for an answer.")
    if len(own) >= MOST_FROM_A_SEAT:
        raise Refusal(f"{MOST_FROM_A_SEAT} of your requests are waiting: withdraw one with `decline N`.")
    names = {name: name for name in command.about}
    request = Request(play.state.requests_made + 1, play.seat, command.text, names, draft)
    _emit(play, request, request, f"{asker_name(request)} asks (request {request.number}): {request.text}")


def decline(play: Play, number: int) -> None:
    request = waiting(play.state, number)
    if play.seat not in (request.asker, GM, play.state.referees_seat):
        raise Refusal("That request is another player's.")
    close(play, request, "withdrawn" if request.asker == play.seat else "declined")


def close(play: Play, request: Request, how: str) -> None:
    text = request.text.partition(". ")[0] if request.draft else request.text
    _emit(play, request, None, f"Request {request.number} is {how}: {text}")


def follow_name(play: Play, old: str, new: str) -> None:
    """A request follows the officers in it to their new names, and lapses when one leaves."""
    for request in play.state.requests.values():
        if old in request.names.values() and not new:
            close(play, request, "dropped")
        elif old in request.names.values():
            names = {then: new if now == old else now for then, now in request.names.items()}
            asker, draft = (new if seat == old else seat for seat in (request.asker, request.draft))
            followed = replace(request, asker=asker, names=names, draft=draft)
            _emit(play, followed, followed)


def _emit(play: Play, request: Request, remains: Request | None, note: str = "") -> None:
    is_aboard = request.asker in (SOLO, *play.state.officers) or play.state.is_newcomer(request.asker)
    with play.privately((play.state.referees_seat, request.asker) if is_aboard else (play.state.referees_seat,)):
        play.emit(ev.RequestChanged(request.number, remains, note))
