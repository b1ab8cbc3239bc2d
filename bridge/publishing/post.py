"""A quest master's post: all that the public could see since the last one, and the next vote."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bridge import readouts
from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.log import Entry
from bridge.model.state import View
from bridge.model.text import counted
from bridge.publishing import rolls, stat_blocks
from bridge.publishing.ballot import STORY, TASKS, BallotLine, ballot, others_act_first
from bridge.publishing.captains_log import told
from bridge.publishing.markup import Bullet, Markup
from bridge.publishing.parts import in_parts
from bridge.publishing.recap import recap, told_in_fights
from bridge.readouts import voyage
from bridge.story import bare_roll

_TASKED = re.compile(r"\s*(?:\[([^\[\]]{1,40})\])?\s*(.+)", re.DOTALL)


class PostOptions(NamedTuple):
    """What the quest master asks of a post.

    `options` take the place of the ballot, and `added` lines join it. A `full` post has every officer's sheet and
    the sums of a fight's pools. Past `limit` characters, it comes in parts.
    """

    options: Sequence[str] = ()
    added: Sequence[str] = ()
    full: bool = False
    limit: int = 0


def _rolls(markup: Markup, view: View, entries: Sequence[Entry]) -> list[str]:
    """A fight's rolls stand in its own story."""
    items: list[Bullet] = []
    in_fights = {id(entry) for entry in told_in_fights(view, entries)}
    for entry, line in told(entries, view):
        event = entry.event
        if entry.undone:
            if text := bare_roll(event):
                items.append(Bullet(f"{markup.struck(markup.text(text))} (undone)"))
        elif id(entry) in in_fights:
            continue
        elif isinstance(event, ev.Rolled):
            title = f"#{event.number} {event.who}" + (f", {event.title}" if event.title else "")
            items.append(Bullet(markup.text(f"{title}: {rolls.dice(view, event, with_sums=True)}")))
        elif isinstance(event, ev.EffortRolled):
            items.append(Bullet(markup.text(line.text)))
    return markup.spoiler("Rolls", markup.bullets(items)) if items else []


def _sheets(markup: Markup, view: View, last: ev.Posted | None, full: bool) -> Iterator[str]:
    """Changes are marked against the sheets that readers saw last. An officer who has none is not shown again."""
    own = view.own
    was, officers = (last.vessel, last.officers) if last else (own, tuple(view.officers.values()))
    is_new = was.name != own.name
    earlier = None if is_new else stat_blocks.vessel_block(view, was)
    ship = stat_blocks.written(markup, stat_blocks.vessel_block(view, own), earlier, is_new, is_short=True)
    crews = stat_blocks.crew_block(view, own.crew), stat_blocks.crew_block(view, was.crew)
    yield from markup.spoiler("Ship and crew", [*ship, *stat_blocks.written(markup, *crews, is_short=True)])
    before = {officer.name: stat_blocks.officer_block(view, officer) for officer in officers}
    lines: list[str] = []
    for name, officer in view.officers.items():
        block = stat_blocks.officer_block(view, officer)
        if full or not last or block != before.get(name):
            lines += stat_blocks.written(markup, block, before.get(name), is_new=name not in before, is_short=True)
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
    yield from (f"The {each.next}: {each.status}." for each in voyage.items(view) if each.project)


def _orders_explained(markup: Markup, view: View, lines: Sequence[BallotLine]) -> list[str]:
    """Voters have no console to tell them what an order does."""
    kinds = [readouts.kinds(view)[line.command.kind] for line in lines if isinstance(line.command, Order)]
    items = [Bullet(markup.text(text)) for text in dict.fromkeys(f"{kind.title}: {kind.help}" for kind in kinds)]
    return markup.spoiler("What the orders do", markup.bullets(items)) if items else []


def _added_line(text: str) -> BallotLine:
    """It joins the task that it names in square brackets, or else Story."""
    found = _TASKED.fullmatch(text)
    task = ((found and found[1]) or "").strip() or STORY
    return BallotLine(next((each for each in TASKS if each.lower() == task.lower()), task), found[2] if found else text)


def _vote(markup: Markup, view: View, offered: Sequence[BallotLine], wanted: PostOptions) -> Iterator[str]:
    yield from markup.heading("Vote", 2)
    if wanted.options:
        yield from markup.ballot(("", markup.text(option)) for option in wanted.options)
    elif others_act_first(view):
        yield from markup.paragraph("Another ship acts first, so these orders and their odds may change.")
    lines = [*map(_added_line, wanted.added), *offered]
    tasks = [line.task for line in lines]
    for task, group in groupby(sorted(lines, key=lambda line: tasks.index(line.task)), lambda line: line.task):
        # The usual tasks are no forum's tags, but the quest master's own may be.
        tag = f"[{task}]" if task in TASKS else markup.text(f"[{task}]")
        yield from markup.ballot((tag, markup.text(line.wording)) for line in group)
    yield from () if wanted.options else markup.ballot([("", "Write-in")])


def post(
    markup: Markup, view: View, entries: Sequence[Entry], last: ev.Posted | None, wanted: PostOptions | None = None
) -> str:
    """The view and the entries are a viewer's."""
    entries = [entry for entry in entries if not isinstance(entry.event, ev.Remarked)]
    wanted, when = wanted or PostOptions(), f"mission {view.mission}, turn {view.turn}"
    if view.fighting:
        when += f", round {view.battle.round} of {view.battle.title}"
    offered = [] if wanted.options else ballot(view)
    body = [
        *recap(markup, view, entries, is_first=not last, with_sums=wanted.full),
        *_rolls(markup, view, entries),
        *_sheets(markup, view, last, wanted.full),
        *markup.heading("Training and projects", 2),
        *markup.bullets(Bullet(markup.text(line)) for line in _progress(view)),
        *_orders_explained(markup, view, offered),
    ]
    vote = "\n".join(_vote(markup, view, offered, wanted)).rstrip()
    return in_parts(markup, f"{view.ship}: {when}", "\n".join(body).rstrip(), vote, wanted.limit)
