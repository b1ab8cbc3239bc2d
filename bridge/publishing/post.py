"""A quest master's post: all that the public could see since the last one, and the next vote."""

from collections.abc import Iterator, Sequence

from bridge.model import dice_text
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.publishing import stat_blocks
from bridge.publishing.ballot import ballot, others_act_first
from bridge.publishing.captains_log import told
from bridge.publishing.markup import Bullet, Markup
from bridge.publishing.recap import recap
from bridge.readouts import rule_set, voyage
from bridge.story import bare_roll


def _roll(markup: Markup, view: View, event: ev.Rolled) -> Bullet:
    notes = ([f"re-roll: {event.again}"] if event.again else []) + (["real dice"] if event.typed else [])
    title = markup.text(f"#{event.number} {event.who}" + (f": {event.title}" if event.title else ""))
    remark = f" ({markup.text('; '.join(notes))})" if notes else ""
    facts = [f"Pool: {event.formula}", f"Dice: {dice_text.result(event.outcome, rule_set(view.rules).dice.results)}"]
    if event.outcome.needed or event.outcome.against:
        facts.append(f"Odds: {percent(event.chance)} to pass")
    elif event.mean:
        facts.append(f"Odds: {event.mean:.1f} successes on average")
    return Bullet(markup.bold(title) + remark, [markup.text(fact) for fact in facts])


def _rolls(markup: Markup, view: View, entries: Sequence[Entry]) -> list[str]:
    items: list[Bullet] = []
    for entry, line in told(entries, view):
        event = entry.event
        if entry.undone:
            if text := bare_roll(event):
                items.append(Bullet(f"{markup.struck(markup.text(text))} (undone)"))
        elif isinstance(event, ev.Rolled):
            items.append(_roll(markup, view, event))
        elif isinstance(event, ev.EffortRolled) and not event.number and items:
            items[-1] = Bullet(items[-1].text, [*items[-1].under, markup.text(line.text)])
        elif isinstance(event, ev.EffortRolled):
            items.append(Bullet(markup.text(line.text)))
    return markup.spoiler("Rolls", markup.bullets(items)) if items else []


def _sheets(markup: Markup, view: View, last: ev.Posted | None) -> Iterator[str]:
    """Changes are marked against the sheets that readers saw last, if they have seen any."""
    own = view.own
    was, officers = (last.vessel, last.officers) if last else (own, tuple(view.officers.values()))
    is_new = was.name != own.name
    earlier = None if is_new else stat_blocks.vessel_block(view, was)
    ship = stat_blocks.written(markup, stat_blocks.vessel_block(view, own), earlier, is_new)
    crew = stat_blocks.written(markup, stat_blocks.crew_block(view, own.crew), stat_blocks.crew_block(view, was.crew))
    yield from markup.spoiler("Ship and crew", [*ship, *crew])
    before = {officer.name: stat_blocks.officer_block(view, officer) for officer in officers}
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
    if not options and others_act_first(view):
        yield from markup.paragraph("Another ship acts first, so these orders and their odds may change.")
    for heading, lines in ({"": list(options)} if options else ballot(view)).items():
        yield from markup.paragraph(markup.bold(markup.text(heading))) if heading else ()
        yield from markup.ballot(map(markup.text, lines))
    yield from () if options else markup.ballot(["Write-in"])


def post(
    markup: Markup, view: View, entries: Sequence[Entry], last: ev.Posted | None, options: Sequence[str] = ()
) -> str:
    """The view and the entries are a viewer's. With no `options`, the ballot is drawn from the legal orders."""
    when = f"mission {view.mission}, turn {view.turn}"
    if view.fighting:
        when += f", round {view.battle.round} of {view.battle.title}"
    lines = [
        *markup.heading(markup.text(f"{view.ship}: {when}"), 1),
        *recap(markup, view, entries, is_first=not last),
        *_rolls(markup, view, entries),
        *_sheets(markup, view, last),
        *markup.heading("Training", 2),
        *markup.bullets(Bullet(markup.text(line)) for line in _progress(view)),
        *_vote(markup, view, options),
    ]
    return "\n".join(lines).rstrip()
