"""Asks for the faces of real dice before a command that rolls. Which dice it takes is found by trying it out."""

from typing import NamedTuple

from msgspec.structs import replace

from bridge import resolver
from bridge.campaign import library
from bridge.campaign.stale import check_unchanged
from bridge.language.clauses import REAL_DICE
from bridge.language.words import Word
from bridge.model import events as ev
from bridge.model.commands import Auto, Command, Redo, Undo
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.text import counted
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Field
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.form_dialog import FormDialog

# The dice of a trial are not the real ones, so an opposed roll is tried until it has had a fair chance to pass.
_TRIALS = 24


class Wanted(NamedTuple):
    """`field` is the command's, and `about` says whose dice they are."""

    field: str
    number: int
    sides: int
    title: str
    about: str


def _tried(deck: Deck, command: Command, seed: str = "") -> list[ev.Event]:
    try:
        return resolver.decide(
            replace(deck.view, seed=seed), command, deck.session.seat, library.almanac, granted=True
        ).events
    except Refusal:
        return []


def _count(deck: Deck, command: Command, field: str, most: int, seed: str = "") -> int:
    """A re-roll takes fewer faces than the roll shows."""
    takes = (count for count in range(most, 0, -1) if _tried(deck, replace(command, **{field: (1,) * count}), seed))
    return next(takes, 0)


def _task_dice(deck: Deck, command: Command) -> Wanted | None:
    roll = next((event for event in _tried(deck, command) if isinstance(event, ev.Rolled)), None)
    if not roll or not (count := _count(deck, command, "faces", len(roll.outcome.dice))):
        return None
    dice = roll.outcome.dice
    helpers = [die.owner for die in dice if die.owner not in ("", "Determination")] * (not roll.again)
    order = f" The last {'are' if helpers[1:] else 'is'} for {', then '.join(helpers)}." * bool(helpers)
    return Wanted("faces", count, dice[0].sides, roll.title or roll.who, f"{roll.formula}.{order}")


def _challenge_dice(deck: Deck, command: Command) -> Wanted | None:
    for seed in map(str, range(_TRIALS)):
        events = _tried(deck, command, seed)
        if roll := next((event for event in events if isinstance(event, ev.EffortRolled)), None):
            proof = _tried(deck, replace(command, challenge=(0,)), seed)
            count = 0 if proof else _count(deck, command, "challenge", len(roll.dice), seed)
            about = "Type the pips of each die, and not what it scores."
            return Wanted("challenge", count, roll.dice[0].sides, roll.title, about) if count else None
        if not any(isinstance(event, ev.Rolled) and event.outcome.against for event in events):
            break
    return None


def wanted(deck: Deck, command: Command) -> Wanted | None:
    """The next faces that a command could take."""
    if isinstance(command, Auto | Undo | Redo) or command.challenge:
        return None
    return (None if command.faces else _task_dice(deck, command)) or _challenge_dice(deck, command)


class FacesForm(FormDialog):
    def __init__(self, deck: Deck, command: Command, dice: Wanted, then: Then) -> None:
        self._deck, self._command, self._dice, self._then = deck, command, dice, then
        self._faces = Editor(limit=ORDER_CHARACTERS)
        label = f"{dice.number}d{dice.sides}"
        hint = f"Type {counted(dice.number, 'face')}, or nothing to let the console roll. {dice.about}"
        super().__init__(deck.shell, f"Real dice: {dice.title}", "Roll", [Field(label, self._faces, hint)])
        self._seen = deck.view

    async def do_confirm(self) -> None:
        deck, command = self._deck, self._command
        check_unchanged(command, self._seen, deck.view)
        if not self._faces.text.strip():
            await deck.commit(command, self._then)
            return
        faces = REAL_DICE["faces"].read([Word(self._faces.text.strip())])
        command = replace(command, **{self._dice.field: faces})
        deck.require(command)
        await deck.send(command, self._then)
