"""A draft, worked through from its first slot to its last.

An answer counts only if it is lawful after those before it. So a sheet never breaks a limit, and a change to an early
step reopens just those later slots that it has made unlawful.
"""

from itertools import chain, repeat
from typing import NamedTuple

from bridge.model.creation import Catalogue, Draft
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer, Ship
from bridge.model.text import capitalised
from bridge.rules.creation.slots import DraftContent, answered
from bridge.rules.interface import RuleSet
from bridge.rules.interface.creation import Build, Method, Slot, Step


class FilledSlot(NamedTuple):
    """One slot with its answer. `fault` says why the answer does not count, and `before` is the sheet up to here."""

    slot: Slot
    answer: str
    fault: str
    before: Build

    @property
    def is_open(self) -> bool:
        return bool(self.fault) or not (self.answer or self.slot.is_optional)


class FilledStep(NamedTuple):
    """One step with its filled slots. `unspent` is what is left of its budget."""

    step: Step
    entries: list[FilledSlot]
    unspent: int = 0

    @property
    def is_open(self) -> bool:
        return bool(self.unspent) or any(entry.is_open for entry in self.entries)

    @property
    def picks(self) -> str:
        return ", ".join(entry.answer for entry in self.entries if entry.answer and not entry.fault)

    @property
    def wanted(self) -> str:
        return ", ".join(entry.slot.label for entry in self.entries)

    @property
    def missing(self) -> str:
        return ", ".join(entry.slot.label for entry in self.entries if entry.is_open)

    @property
    def fault(self) -> str:
        return next((f"{each.slot.label}: {each.fault}" for each in self.entries if each.fault), "")


class Progress(NamedTuple):
    method: Method
    content: DraftContent
    filled_steps: dict[str, FilledStep]
    sheet: Officer | Ship

    @property
    def open_steps(self) -> list[str]:
        return [key for key, filled_step in self.filled_steps.items() if filled_step.is_open]

    @property
    def next_step(self) -> str:
        """A sentence on the first open step. One that has been begun says what it lacks, since it may look done."""
        key = self.open_steps[0]
        begun = self.filled_steps[key]
        return f"Next: {key}, which still needs: {begun.missing}." if begun.picks and begun.missing else f"Next: {key}."


def methods(rules: RuleSet, ship: bool) -> dict[str, Method]:
    return {method.key: method for method in rules.creation.methods if method.is_for_ships == ship}


def progress(rules: RuleSet, catalogue: Catalogue, draft: Draft) -> Progress:
    method = next(each for each in rules.creation.methods if each.key == draft.method)
    content, build, filled_steps = DraftContent(rules.sheets, catalogue), method.start, {}
    for step in method.steps:
        filled_steps[step.key], build = _worked(content, method, build, step, draft.answers.get(step.key, ()))
    return Progress(method, content, filled_steps, build.sheet)


def _worked(
    content: DraftContent, method: Method, build: Build, step: Step, answers: tuple[str, ...]
) -> tuple[FilledStep, Build]:
    entries: list[FilledSlot] = []
    given, unspent = chain(answers, repeat("")), step.budget(build) if step.budget else 0
    for slot in step.slots:
        for _ in range(slot.count if isinstance(slot.count, int) else slot.count(build)):
            entry = FilledSlot(slot, next(given), "", build)
            try:
                if entry.answer:
                    build = _after(content, method, entry, entries)
                    unspent -= int(entry.answer) if step.budget else 0
            except Refusal as refusal:
                entry = entry._replace(fault=str(refusal))
            entries.append(entry)
    return FilledStep(step, entries, unspent), build


def _after(content: DraftContent, method: Method, entry: FilledSlot, earlier: list[FilledSlot]) -> Build:
    slot, answer = entry.slot, entry.answer
    build = answered(content, entry.before, slot, answer)
    same = sum((each.slot.kind, each.answer, each.fault) == ("rating", answer, "") for each in earlier)
    if slot.kind == "rating" and same >= slot.repeats:
        raise Refusal(f"This step cannot raise {answer.title()} again: pick another.")
    _check_limits(content, method, build.sheet)
    return build


def _check_limits(content: DraftContent, method: Method, sheet: Officer | Ship) -> None:
    ranges = content.sheets.ship_ratings if isinstance(sheet, Ship) else content.sheets.officer_ratings
    for word, level in sheet.ratings.items():
        if word in ranges and level > ranges[word].high:
            raise Refusal(f"{word.title()} would be {level}, and it stops at {ranges[word].high}.")
    for limit in method.limits:
        reached = [word.title() for word in limit.among if sheet.ratings[word] >= limit.level]
        applies = not limit.talent or any(talent.name.startswith(limit.talent) for talent in sheet.talents)
        if applies and len(reached) > limit.count:
            whose = f"With {limit.talent}, " if limit.talent else ""
            rule = f"{whose}{f'only {limit.count}' if limit.count else 'no'} {limit.noun} can reach {limit.level}"
            raise Refusal(f"{capitalised(rule)}, and {' and '.join(reached)} would.")
