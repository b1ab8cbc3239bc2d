"""What the viewscreen shows, as words and figures for a page that lays them out itself."""

from collections.abc import Iterator, Sequence

from bridge import readouts
from bridge.model import events as ev
from bridge.model.offers import Reading
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.readouts import rewards
from bridge.story.telling import flowing
from bridge.ui.lcars.dice import DieFace
from bridge.ui.lcars.ink import Role
from bridge.ui.panels.log import TONES
from bridge.ui.panels.rolls import extra_rows, faces
from bridge.ui.panels.ships import side_role
from bridge.ui.viewscreen import captions
from bridge.ui.viewscreen.dice import ROW_LABELS
from bridge.ui.viewscreen.moment import Moment, Showing
from bridge.ui.viewscreen.people import sides
from bridge.ui.viewscreen.places import PLACES, mission_heading, scene_narration, subtitle
from bridge.ui.viewscreen.poll import votes_of
from bridge.ui.viewscreen.screen import counters

Bulletin = dict[str, object]

_LINES = 8


def bulletin(showing: Showing | None, number: int) -> Bulletin:
    if not showing:
        return {"stand_by": True}
    moment, view = showing.moment, showing.moment.view
    caption, battle = captions.caption(moment), view.encounter
    goals = zip(battle.goals, battle.goal_states, strict=True) if battle and moment.focus != "voyage" else ()
    return {
        "stand_by": False,
        "beat": number,
        "place": PLACES[moment.focus][0],
        "title": view.scene.title if moment.focus == "scene" and view.scene.title else subtitle(moment),
        "alert": moment.board.alert,
        "headline": {"text": caption.headline, "role": caption.role},
        "passage": caption.passage,
        "setting": [
            {"title": title, "text": text}
            for title, text in dict.fromkeys(_setting(moment))
            if text and text != caption.passage
        ],
        "lines": [
            {"text": line.text, "tone": line.tone, "role": TONES[line.tone].fore}
            for line, _ in captions.log_lines(moment, _LINES)
        ],
        "roll": _roll(moment),
        "goals": [{"text": goal.text, "state": state} for goal, state in goals],
        "ships": _people(view) if moment.focus == "scene" else _ships(moment),
        "counters": [{"name": name, "value": value, "role": role} for name, value, role in counters(view)],
        "choices": _choices(view) if moment.focus == "voyage" else [],
        "poll": _poll(showing),
    }


def _setting(moment: Moment) -> Iterator[tuple[str, str]]:
    """The titles and texts that stay on the picture after their own moment has passed."""
    view, battle = moment.view, moment.view.encounter
    if battle and view.fighting:
        if battle.round == 1 and not battle.taken:
            yield "Briefing", flowing(battle.briefing)
    elif (earlier := moment.last_passage) and not earlier.has(ev.SceneOpened, ev.TourClosed):
        words = captions.caption(earlier)
        yield words.headline or "The story", words.passage
    if moment.focus == "scene":
        yield from (("The story", text) for text in scene_narration(moment))
        yield view.scene.title, view.scene.text
    elif moment.focus == "voyage" and view.incident:
        yield view.incident.title, flowing(view.incident.text)
    elif moment.focus == "voyage" and view.tour.closing and not view.assignment:
        yield "The end of the tour", flowing(view.career.ending)
        yield "What became of them", "\n\n".join(map(flowing, view.tour.closing.epilogues.values()))
    elif moment.focus == "voyage" and view.assignment:
        yield mission_heading(view.assignment.mission), flowing(view.assignment.mission.text)
    elif moment.focus == "voyage" and not view.offer:
        yield from ((mission_heading(mission), flowing(mission.text)) for mission in view.board)


def _choices(view: View) -> list[str]:
    if view.incident:
        return [option.text for option in view.incident.options]
    offered = () if view.assignment or view.fighting else view.offer
    return [f"{reward.name}: {rewards.effect(view, reward)}" for reward in offered]


def _roll(moment: Moment) -> Bulletin | None:
    view = moment.view
    extras: list[tuple[str, Role]] = []
    rows: list[tuple[str, list[DieFace]]] = []
    if beat := moment.roll:
        who, title, dice = beat.roll.who, beat.roll.title, beat.roll.outcome.dice
        result, role = captions.result(view, beat), captions.fortune(view, beat)
        extras, rows = captions.verdict(view, beat)[1], extra_rows(beat, 1, has_landed=True)
    elif effort := moment.effort:
        who, title, dice, result, role = "", effort.title, effort.dice, captions.effort_total(view, effort), "active"
    else:
        return None
    return {
        "who": who,
        "title": title,
        "dice": _dice(faces(dice, 1)),
        "result": result,
        "role": role,
        "extras": [{"text": text, "role": role} for text, role in extras],
        "rows": [{"name": ROW_LABELS.get(label, label).capitalize(), "dice": _dice(row)} for label, row in rows],
    }


def _dice(dice: Sequence[DieFace]) -> list[Bulletin]:
    return [{"sides": die.sides, "face": die.face, "score": die.score, "role": die.role} for die in dice]


def _ships(moment: Moment) -> list[Bulletin]:
    view = moment.view
    ships = [view.own, *(moment.board.contacts if view.fighting or moment.focus == "tactical" else ())]
    return [
        _figure(each.name, side_role(each), "" if each.active else each.status, _bars(view, each)) for each in ships
    ]


def _bars(view: View, ship: Vessel) -> list[Reading]:
    if ship.unknown:
        return []
    intact = round(100 * readouts.rule_set(view.rules).damage.integrity(ship))
    shields = Reading("shields", "shields", ship.shields_up, readouts.full_shields(view, ship))
    return [shields, readouts.hull(view, ship) or Reading("intact", "intact", intact, 100)]


def _people(view: View) -> list[Bulletin]:
    return [
        _figure(each.name, role, "" if each.status == "fit" else each.status, [readouts.stress(view, each)])
        for _, role, people in sides(view)
        for each in people
    ]


def _figure(name: str, role: Role, status: str, readings: Sequence[Reading | None]) -> Bulletin:
    bars = [
        {"name": each.name.capitalize(), "now": each.now, "most": each.most} for each in readings if each and each.most
    ]
    return {"name": name, "role": role, "status": status, "bars": bars}


def _poll(showing: Showing) -> Bulletin | None:
    if not (poll := showing.poll):
        return None
    votes = zip(poll.options, votes_of(poll, showing.voting), strict=False)
    return {
        "number": poll.number,
        "question": poll.question,
        "options": [{"text": option.text, "votes": count} for option, count in votes],
        "seconds": showing.voting.seconds if poll.tally is None else None,
        "verdict": showing.voting.verdict,
        "chosen": showing.voting.chosen,
    }
