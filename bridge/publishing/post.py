"""A quest master's post: all that the public could see since the last one, and the next vote."""

from collections.abc import Iterator, Sequence

from bridge.model import dice_text
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.publishing import stat_blocks
from bridge.publishing.ballot import ballot
from bridge.publishing.captains_log import Told, briefly, story, told
from bridge.publishing.markup import Bullet, Markup
from bridge.readouts import voyage

# A summary longer than this keeps only its turning points, and the rest goes in a spoiler.
_LONGEST_SUMMARY = 40
_BLOWS = (ev.ShipEvent, ev.RoundBegan, ev.TrackChanged)
_TURNING_POINTS = (ev.StatusChanged, ev.ShipArrived)

# The sheets that readers saw last.
Baseline = ev.Posted | ev.CampaignBegan


def _in_words(each: Told) -> Told:
    """The dice themselves are in the spoiler."""
    event = each.entry.event
    if not isinstance(event, ev.Rolled):
        return each
    about = f", {event.title}" if event.title else ""
    outcome = event.outcome
    result = dice_text.verdict(outcome)
    if not (outcome.needed or outcome.against or outcome.momentum):
        result = result.replace("pass", counted(outcome.successes, "success", "successes"))
    text = f"{'Re-roll of' if event.again else 'Roll'} #{event.number}{about}: {result}."
    return Told(each.entry, each.line._replace(text=text))


def _summary(markup: Markup, view: View, entries: Sequence[Entry]) -> Iterator[str]:
    lines = [_in_words(each) for each in briefly(told(entries, view.ship))]
    main = [
        each
        for each in lines
        if isinstance(each.entry.event, _TURNING_POINTS) or not isinstance(each.entry.event, _BLOWS)
    ]
    if not lines:
        yield from markup.paragraph("Nothing has happened since the last post.")
    elif len(lines) <= _LONGEST_SUMMARY or len(main) == len(lines):
        yield from story(markup, lines)
    else:
        yield from story(markup, main)
        yield from markup.spoiler("Blow by blow", story(markup, lines))


def _roll(markup: Markup, event: ev.Rolled, undone: bool) -> Bullet:
    notes = ["undone"] * undone + [f"re-roll: {event.again}"] * bool(event.again) + ["real dice"] * event.typed
    title = markup.text(f"#{event.number} {event.who}" + f": {event.title}" * bool(event.title))
    remark = f" ({markup.text('; '.join(notes))})" * bool(notes)
    facts = (
        f"Pool: {event.formula}",
        f"Dice: {dice_text.result(event.outcome)}",
        f"Odds: {percent(event.chance)} to pass",
    )
    return Bullet((markup.struck if undone else markup.bold)(title) + remark, [markup.text(fact) for fact in facts])


def _rolls(markup: Markup, view: View, entries: Sequence[Entry]) -> list[str]:
    items: list[Bullet] = []
    for entry, line in told(entries, view.ship):
        event = entry.event
        if isinstance(event, ev.Rolled):
            items.append(_roll(markup, event, entry.undone))
        elif isinstance(event, ev.ChallengeRolled) and not event.number and items:
            items[-1] = Bullet(items[-1].text, [*items[-1].under, markup.text(line.text)])
        elif isinstance(event, ev.ChallengeRolled | ev.Undone | ev.Redone):
            text = markup.text(line.text)
            items.append(Bullet(f"{markup.struck(text)} (undone)" if entry.undone else text))
    return markup.spoiler("Rolls", markup.bullets(items)) if items else []


def _sheets(markup: Markup, view: View, baseline: Baseline) -> Iterator[str]:
    own, was = view.own, baseline.vessel
    ship = stat_blocks.written(markup, stat_blocks.vessel_block(view, own), stat_blocks.vessel_block(view, was))
    crew = stat_blocks.written(markup, stat_blocks.crew_block(view, own.crew), stat_blocks.crew_block(view, was.crew))
    yield from markup.spoiler("Ship and crew", [*ship, *crew])
    before = {officer.name: stat_blocks.officer_block(view, officer) for officer in baseline.officers}
    lines: list[str] = []
    for name, officer in view.officers.items():
        block = stat_blocks.officer_block(view, officer)
        lines += stat_blocks.written(markup, block, before.get(name), is_new=name not in before)
    if gone := [name for name in before if name not in view.officers]:
        lines += markup.paragraph(markup.text(f"No longer on the roster: {', '.join(gone)}."))
    yield from markup.spoiler("Officers", lines) if lines else ()


def _progress(view: View) -> Iterator[str]:
    yield f"The pool holds {counted(view.training_pool, 'success', 'successes')}."
    for who in (*view.officers, "crew"):
        for step in voyage.steps(view, who) if voyage.pupil(view, who).lessons else ():
            goal = f"{'The crew' if who == 'crew' else who}, {step.skill.title()} to {step.level + 1}"
            if step.due is not None:
                when = f"as a mission ends, from turn {step.due}" if who == "crew" else f"on turn {step.due}"
                yield f"{goal}: paid for, and lands {when}."
            elif step.paid:
                yield f"{goal}: {step.paid}/{step.price} paid."
    yield from (f"The {each.item.title()} project: {each.status}." for each in voyage.items(view) if each.project)


def _vote(markup: Markup, view: View, options: Sequence[str]) -> Iterator[str]:
    yield from markup.heading("Vote", 2)
    for heading, lines in ({"": list(options)} if options else ballot(view)).items():
        yield from markup.paragraph(markup.bold(markup.text(heading))) if heading else ()
        yield from markup.ballot(map(markup.text, lines))
    yield from () if options else markup.ballot(["Write-in"])


def post(markup: Markup, view: View, entries: Sequence[Entry], baseline: Baseline, options: Sequence[str] = ()) -> str:
    """The view and the entries are a viewer's. With no `options`, the ballot is drawn from the legal orders."""
    when = f"mission {view.mission}, turn {view.turn}"
    if view.fighting:
        when += f", round {view.scene.round} of {view.scene.title}"
    lines = [
        *markup.heading(markup.text(f"{view.ship}: {when}"), 1),
        *_summary(markup, view, entries),
        *_rolls(markup, view, entries),
        *_sheets(markup, view, baseline),
        *markup.heading("Training", 2),
        *markup.bullets(Bullet(markup.text(line)) for line in _progress(view)),
        *_vote(markup, view, options),
    ]
    return "\n".join(lines).rstrip()
