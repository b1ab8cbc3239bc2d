"""Session zero: making a character or the ship. Every list and form here follows from the rule set's steps."""

from functools import partial

from textual.app import ComposeResult

from bridge import readouts
from bridge.campaign import library
from bridge.model.creation import SHIP_DRAFT, Draft
from bridge.model.errors import Refusal
from bridge.model.scene_commands import FillDraft, StartDraft, SubmitDraft
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.model.text import counted
from bridge.readouts import creation
from bridge.readouts.creation import FilledSlot, Progress
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.dialog import note
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.dialogs.options import offer, order, step
from bridge.ui.dialogs.reader import Reader
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import LABEL
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.sheets import RatingCell, draw_ratings_in_lines, lines_for_ratings
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import Dropdown, FormField, Text

_NOTHING, _OWN = "–", "your own…"
_HINT_ROWS = 2


class Drafting:
    """One seat's work on its character, or on the ship."""

    def __init__(self, app: ConsoleApp, ship: bool) -> None:
        self.app, self.ship = app, ship
        rules = app.session.board.view.rules
        self._rules, self._catalogue = readouts.rule_set(rules), library.almanac(rules).catalogue
        self.title = "The ship" if ship else "Character"

    @property
    def draft(self) -> Draft | None:
        return self.app.session.board.view.drafts.get(creation.owner_of(self.app.session.seat, self.ship))

    def progress(self, draft: Draft) -> Progress:
        return creation.progress(self._rules, self._catalogue, draft)

    def standing(self, draft: Draft | None) -> str:
        steps = self.progress(draft).open_steps if draft else []
        return "" if not draft else f"{counted(len(steps), 'step')} to go" if steps else "ready"

    async def open(self) -> None:
        await self.app.close_dialogs()
        await offer(self.app, self.title, self._steps if self.draft else self._methods)

    async def _begin(self, method: str) -> None:
        await play.send(self.app, StartDraft(method, ship=self.ship), self.go_on)

    async def go_on(self, after: str = "") -> None:
        """Opens the next step that has something left to fill in, or else the list of them."""
        filled_steps = list(self.progress(self.draft).filled_steps.values()) if self.draft else []
        keys = [filled_step.step.key for filled_step in filled_steps]
        later = filled_steps[keys.index(after) + 1 :] if after in keys else filled_steps
        unfilled = (each for each in later if each.is_open or not all(entry.answer for entry in each.entries))
        await (self._open_step(filled_step.step.key) if (filled_step := next(unfilled, None)) else self.open())

    async def _open_step(self, key: str) -> None:
        await self.app.close_dialogs()
        if self.draft:
            await self.app.push_screen(StepForm(self, self.draft, key))

    async def show_sheet(self, draft: Draft) -> None:
        title, *lines = creation.sheet_lines(self.progress(draft))
        passages = [(term, text) for term, _, text in (line.partition(": ") for line in lines)]
        await self.app.push_screen(Reader("Draft", [(title, ""), *passages]))

    async def _ask_to_drop(self) -> None:
        dropping = StartDraft(ship=self.ship)
        item = order(
            self.app, "Throw the draft away", dropping, "Every step is lost, and another method can be picked."
        )
        await offer(self.app, "Start again", lambda _: [item])

    def _methods(self, view: View) -> list[Item]:
        if self.draft:
            return self._steps(view)
        methods = creation.methods(self._rules, self.ship).values()
        return [step(each.key.title(), partial(self._begin, each.key), each.text) for each in methods]

    def _steps(self, view: View) -> list[Item]:
        if not (draft := self.draft):
            # Offering the methods again would make an approved draft look lost.
            return [step("Go on", self.app.close_dialogs, "This draft has been approved or thrown away.")]
        worked = self.progress(draft)
        steps = [
            step(
                key.title(),
                partial(self._open_step, key),
                filled_step.fault or filled_step.picks or filled_step.step.text,
                "to do" if filled_step.is_open else "done" if filled_step.picks else "optional",
            )
            for key, filled_step in worked.filled_steps.items()
            if filled_step.entries
        ]
        is_referee = self.app.session.seat in (GM, view.referees_seat)
        label = ("Move the crew to her" if self.ship else "Come aboard") if is_referee else "Hand in for approval"
        detail = "Play begins with this sheet." if is_referee else "Any change after that takes the request back."
        finish = order(self.app, label, SubmitDraft(ship=self.ship), detail)
        others = [
            step("See the whole sheet", partial(self.show_sheet, draft), creation.sheet_lines(worked)[0]),
            step("Start again", self._ask_to_drop, "Throw this draft away."),
        ]
        if left := worked.open_steps:
            return [step("Carry on", partial(self._open_step, left[0]), worked.next_step), *steps, *others]
        return [finish, *steps, *others]


class StepForm(FormDialog):
    """One step, over the totals that it leads to. Enter goes to the next empty slot, and then saves the step."""

    WIDTH = 84
    IS_TIGHT = True

    def __init__(self, drafting: Drafting, draft: Draft, key: str) -> None:
        self._drafting, self._draft, self._key = drafting, draft, key
        self._worked = drafting.progress(draft)
        self._saved = [entry.answer for entry in self._entries]
        # The places of the slots that are being typed in, though they have a list.
        self._typed: set[int] = set()
        self._is_leaving = False
        self._totals_panel = Drawn(self._draw_totals, depends=lambda: self._worked.sheet, classes="note")
        keys = list(self._worked.filled_steps)
        super().__init__(f"{keys.index(key) + 1}/{len(keys)} {key}", "Next", self._fields(), self._save)

    @property
    def _entries(self) -> list[FilledSlot]:
        return self._worked.filled_steps[self._key].entries

    @property
    def rows(self) -> int:
        return self.form.rows + 2 + 1 + self._totals_rows + 1 + _HINT_ROWS

    @property
    def _totals(self) -> list[RatingCell]:
        sheets, start = self._worked.content.sheets, self._entries[0].before.sheet
        return [
            RatingCell(word, level, level, is_raised=level != sheets.rating(start, word))
            for group in creation.rating_groups(sheets, self._worked.sheet).values()
            for word, level in group.items()
        ]

    @property
    def _totals_rows(self) -> int:
        return lines_for_ratings(self._totals, self.columns)

    def on_mount(self) -> None:
        """A step that was left unfinished opens on what it lacks, which a small screen may not show."""
        if lacking := [place for place, entry in enumerate(self._entries) if entry.is_open]:
            self.form.action_field(str(lacking[0]))

    def fit(self) -> None:
        self._totals_panel.styles.height = self._totals_rows
        super().fit()

    def content(self) -> ComposeResult:
        yield Drawn(lambda canvas, area: canvas.paragraph(area, self._about(), LABEL), depends=self._about, rows=2)
        yield self.form
        yield self._totals_panel
        yield note(self.hint, _HINT_ROWS)

    def buttons(self) -> list[Button]:
        return [self.app.button("confirm", "Next", "active"), self.app.button("back", "All steps")]

    def _about(self) -> str:
        filled_step = self._worked.filled_steps[self._key]
        return (
            f"{filled_step.step.text} Points left: {filled_step.unspent}."
            if filled_step.step.budget
            else filled_step.step.text
        )

    def hint(self) -> str:
        return self._worked.filled_steps[self._key].fault or self.form.hint

    def _fields(self) -> list[FormField]:
        return [self._field(place, entry) for place, entry in enumerate(self._entries)]

    def _field(self, place: int, entry: FilledSlot) -> FormField:
        slot, listed = entry.slot, creation.options(self._worked.content, entry.before, entry.slot)
        hint = f"Optional. {slot.hint}".strip() if slot.is_optional else slot.hint
        is_open = slot.kind in creation.OPEN_KINDS
        if listed is None or (is_open and (place in self._typed or entry.answer not in ("", *listed))):
            self._typed.add(place)
            return Text(str(place), entry.answer, creation.longest(slot), label=slot.label, hint=hint)
        options = {_NOTHING: f"Type its first letters, or use the arrows. {hint}", **listed}
        options |= {_OWN: ""} if is_open else {}
        return Dropdown(str(place), options, entry.answer or _NOTHING, label=slot.label, hint=hint)

    def _filling(self, values: Values) -> FillDraft:
        """Only what has changed, since another player may be at the same step of the ship."""
        answers = ["" if each in (_NOTHING, _OWN) else each for each in values.values()]
        saved = [*self._saved, *[""] * len(answers)]
        changes = tuple(None if new == old else new for new, old in zip(answers, saved, strict=False))
        return FillDraft(self._key, changes, ship=self._drafting.ship)

    async def changed(self, values: Values) -> None:
        self._is_leaving = False
        self._typed |= {int(name) for name, value in values.items() if value == _OWN}
        self._worked = self._drafting.progress(creation.filled(self._draft, self._filling(values)))
        fields = self._fields()
        for field in fields:
            if isinstance(field, Text) and values.get(field.name, _OWN) != _OWN:
                field.value = values[field.name]
        pairs = zip(fields, self.form.fields, strict=False)
        if len(fields) != len(self.form.fields) or not all(new.fits(old) for new, old in pairs):
            await self.form.replace(fields)
        self.fit()

    def _draw_totals(self, canvas: Canvas, area: Rect) -> None:
        draw_ratings_in_lines(canvas, area, self._totals)

    async def _send(self, then: play.Then) -> None:
        command = self._filling(self.form.values)
        if any(answer is not None for answer in command.answers):
            await play.send(self.app, command, then)
        elif then:
            self.app.attempt(then)

    async def _save(self, values: Values) -> None:
        await self.changed(values)
        entries, here = self._entries, int(self.form.field.name)
        # Leaving one slot empty passes over the optional ones after it.
        wanted = [entry.is_open or (bool(entries[here].answer) and not entry.answer) for entry in entries]
        if later := [place for place in range(here + 1, len(entries)) if wanted[place]]:
            self.form.action_field(str(later[0]))
        elif faulty := [place for place, entry in enumerate(self._entries) if entry.fault]:
            self.form.action_field(str(faulty[0]))
            raise Refusal(self._worked.filled_steps[self._key].fault)
        elif entries[here].answer and (missed := [place for place, entry in enumerate(entries) if entry.is_open]):
            self.form.action_field(str(missed[0]))
        else:
            await self._send(partial(self._drafting.go_on, self._key))

    async def action_back(self) -> None:
        """What has been filled in is kept. If it cannot be, Escape says why, and a second one leaves without it."""
        if self._is_leaving:
            await self._drafting.open()
            return
        self._is_leaving = True
        await self._send(self._drafting.open)


async def open_creation(app: ConsoleApp) -> None:
    character, seat = Drafting(app, ship=False), app.session.seat
    if app.session.board.view.is_newcomer(seat):
        await character.open()
        return
    ship = Drafting(app, ship=True)

    def listing(view: View) -> list[Item]:
        fate = f"Once approved, they take this seat, and {seat} retires." if seat in view.officers else ""
        others = (each for each in view.drafts.items() if each[0] not in (seat, SHIP_DRAFT))
        new = [
            step("A new character", character.open, f"Make an officer. {fate}", character.standing(character.draft)),
            step("A new ship", ship.open, "The whole table works on one draft.", ship.standing(ship.draft)),
        ]
        # An officer with no ship has been sent here to build one, and Enter must not begin their replacement.
        needs_ship = seat in view.officers and view.own.sheet.is_blank
        return [
            *(reversed(new) if needs_ship else new),
            *(
                step(owner, partial(character.show_sheet, draft), "See their draft.", character.standing(draft))
                for owner, draft in others
            ),
        ]

    await offer(app, "Session zero", listing)
