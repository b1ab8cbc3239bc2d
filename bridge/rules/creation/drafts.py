"""The commands of session zero. Only its maker and the referee see a character's draft, and everyone the ship's."""

from itertools import zip_longest

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Ask
from bridge.model.creation import SHIP_DRAFT, Draft
from bridge.model.errors import NeedsConsent, Refusal
from bridge.model.scene_commands import ApproveDraft, DraftCommand, FillDraft, StartDraft, SubmitDraft
from bridge.model.seats import GM, SOLO
from bridge.model.sheets import Officer, Ship
from bridge.model.state import State
from bridge.rules import imports, requests, roster
from bridge.rules.authority import check_authority
from bridge.rules.creation.progress import Progress, methods, progress
from bridge.rules.creation.wording import sheet_lines
from bridge.rules.play import Play
from bridge.rules.sheets import with_gauges


def owner_of(seat: str, ship: bool) -> str:
    return SHIP_DRAFT if ship else seat


def _verb(command: DraftCommand) -> str:
    return "build" if command.ship else "enlist"


def _draft(play: Play, command: DraftCommand) -> Draft:
    if not (draft := play.state.drafts.get(owner_of(play.seat, command.ship))):
        starts = " or ".join(f"`{_verb(command)} {key}`" for key in methods(play.rules, command.ship))
        raise Refusal(f"There is no draft yet: begin one with {starts}.")
    return draft


def _store(play: Play, command: DraftCommand, draft: Draft | None, news: str = "") -> None:
    """A change takes back the request to approve it, so that nobody approves a sheet that they have not seen."""
    owner = owner_of(play.seat, command.ship)
    for request in play.state.requests.values():
        if request.draft == owner:
            requests.close(play, request, "withdrawn")
    maker = {GM: "The GM", SOLO: "The crew"}.get(play.seat, play.seat)
    with play.privately(None if command.ship else (play.seat, play.state.referees_seat)):
        play.emit(ev.DraftChanged(owner, draft, news and f"{maker} {news}"))


def _next(worked: Progress, command: DraftCommand) -> str:
    return worked.next_step if worked.open_steps else f"It is ready for `{_verb(command)} done`."


def start(play: Play, command: StartDraft) -> None:
    noun = "ship" if command.ship else "character"
    if not command.method:
        _draft(play, command)
        _store(play, command, None, f"throws the draft of a {noun} away.")
        return
    if command.method not in methods(play.rules, command.ship):
        raise Refusal(f'{play.rules.title} have no method called "{command.method}" for a {noun}.')
    if owner_of(play.seat, command.ship) in play.state.drafts:
        raise Refusal(f"A draft is under way: see `{_verb(command)}`, or throw it away with `{_verb(command)} drop`.")
    draft = Draft(command.method)
    worked = progress(play.rules, play.almanac.catalogue, draft)
    _store(play, command, draft, f"begins a {noun}. {_next(worked, command)}")


def filled(draft: Draft, command: FillDraft) -> Draft:
    pairs = zip_longest(draft.answers.get(command.step, ()), command.answers)
    answers = tuple((old or "") if new is None else " ".join(new.split()) for old, new in pairs)
    return replace(draft, answers={**draft.answers, command.step: answers})


def fill(play: Play, command: FillDraft) -> None:
    draft = filled(_draft(play, command), command)
    worked = progress(play.rules, play.almanac.catalogue, draft)
    if not (filled_step := worked.filled_steps.get(command.step)):
        raise Refusal(f'This method has no step called "{command.step}".')
    if any(command.answers[len(filled_step.entries) :]):
        raise Refusal(f"That is more than {command.step} takes: {filled_step.wanted or 'nothing'}.")
    for entry, answer in zip(filled_step.entries, command.answers, strict=False):
        if answer and entry.fault:
            raise Refusal(f"{entry.slot.label}: {entry.fault}")
        if answer and entry.slot.kind == "name":
            _check_name(play.state, play.seat, worked.sheet)
    if filled_step.unspent < 0:
        raise Refusal(f"That is {-filled_step.unspent} over the budget for {command.step}.")
    draft = replace(draft, answers={**draft.answers, command.step: tuple(each.answer for each in filled_step.entries)})
    _store(play, command, draft, f"drafts {command.step}: {filled_step.picks or 'nothing'}. {_next(worked, command)}")


def _check_name(state: State, seat: str, sheet: Officer | Ship) -> None:
    """Against the names that every seat knows. A secret holder of it is renamed on approval."""
    known = replace(state, wings={}, vessels={state.ship: state.own}, encounter=None)
    roster.new_name(known, sheet.name, state.ship if isinstance(sheet, Ship) else seat)


def _finished(play: Play, command: DraftCommand) -> Progress:
    worked = progress(play.rules, play.almanac.catalogue, _draft(play, command))
    if steps := worked.open_steps:
        first = worked.filled_steps[steps[0]]
        reason = first.fault or (first.missing and f"{steps[0].title()} still needs: {first.missing}.")
        raise Refusal(f"The draft is not finished: see {', '.join(steps)}. {reason}".strip())
    if play.state.fighting or play.state.scene.fight:
        raise Refusal("That waits until the fight is over.")
    _check_name(play.state, play.seat, worked.sheet)
    return worked


def _relieved(play: Play, sheet: Officer | Ship) -> list[Officer]:
    station = sheet.station if isinstance(sheet, Officer) else None
    return [each for each in play.state.officers.values() if station == (each.station or "") and each.name != play.seat]


def submit(play: Play, command: SubmitDraft) -> None:
    worked, approval = _finished(play, command), ApproveDraft(ship=command.ship)
    try:
        check_authority(play.state, approval, play.seat)
    except NeedsConsent:
        outcomes = [f"{each.name} goes off watch" for each in _relieved(play, worked.sheet)]
        if not command.ship and play.seat in play.state.officers:
            outcomes.append(f"{play.seat} retires")
        text = f"approve {'. '.join([*sheet_lines(worked), *outcomes])}."
        about = (play.seat,) if play.seat in play.state.officers else ()
        requests.ask(play, Ask(text, about), owner_of(play.seat, command.ship))
    else:
        approve(play, approval)


def approve(play: Play, command: ApproveDraft) -> None:
    sheet = _finished(play, command).sheet
    _store(play, command, None)
    if isinstance(sheet, Ship):
        imports.commission(play, sheet)
    else:
        _enlist(play, sheet)


def _enlist(play: Play, sheet: Officer) -> None:
    """A player's seat passes to the character, with its badge, and so with its invites and whispers."""
    seat = play.seat
    badge = "" if seat in (GM, SOLO) else play.state.badge(seat)
    for other in _relieved(play, sheet):
        relieved = roster.noted(play.state, replace(other, station=None), "Off watch")
        play.emit(ev.OfficerRevised(relieved, "" if other.status == "dead" else f"{other.name} goes off watch."))
    if seat in play.state.officers:
        roster.retire(play, seat)
    roster.check_room(play.state)
    officer = with_gauges(play.rules, replace(sheet, name=roster.take_name(play, sheet.name)))
    play.emit(ev.Recruited(roster.noted(play.state, officer, "Came aboard"), badge))
    if badge:
        play.present = tuple(officer.name if each == seat else each for each in play.present)
        play.rules.pools.welcome(play)
