"""Officers' sheets and the crew's."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge import readouts
from bridge.model.seats import NEWCOMERS_SEAT
from bridge.model.sheets import CREW_SKILLS, Officer
from bridge.model.state import View
from bridge.model.text import counted
from bridge.model.voyage import Trial
from bridge.readouts import character, talents, voyage
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.gauges import gauge, odds_bar, pips, segments
from bridge.ui.lcars.ink import DIM, LABEL, TEXT, VALUE, Role, block, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import hanging

CREW = "crew"

_HUES: tuple[tuple[Role, Role], ...] = (("frame_accent", "frame_alt"), ("button", "frame"))
TERM_WIDTH = 10
_NARROW = 30
_MOST_LINES = 4
_LONGEST_COLUMN = 9


class RatingCell(NamedTuple):
    word: str
    value: int
    most: int
    note: str = ""
    press: Action | None = None
    is_raised: bool = False


def short_name(who: str) -> str:
    if NEWCOMERS_SEAT.fullmatch(who):
        return who
    return who.split()[-1].title() if who == CREW else who.split()[-1]


def draw_ratings(canvas: Canvas, area: Rect, ratings: Sequence[RatingCell], hue: int, scale: int = 0) -> None:
    """A labelled bar for each, all to one scale."""
    label_width = min(area.width - 7, max(len(rating.word) for rating in ratings) + 1 + (area.width > _NARROW))
    note_width = max(len(rating.note) + bool(rating.note) for rating in ratings)
    most = scale or max(max(rating.most, rating.value) for rating in ratings)
    for row, rating in enumerate(ratings[: area.height]):
        label, rest = area.row(row).split_left(label_width)
        canvas.on_click(area.row(row), rating.press)
        tag(canvas, label, rating.word, _HUES[hue % 2][row % 2])
        x = canvas.text(rest.x, rest.y, f"{rating.value:>3} ", VALUE)
        x = segments(canvas, Rect(x, rest.y, rest.right - x - note_width), rating.value, most, "friend")
        canvas.text(x + 1, rest.y, rating.note, plain("active"))


def draw_groups(canvas: Canvas, area: Rect, groups: dict[str, list[RatingCell]], *, is_headed: bool) -> Rect:
    """Groups side by side. The first takes two columns if it is alone or long. Returns the area left below."""
    (title, first), *others = groups.items()
    halved = len(first) > 1 and (not others or max(map(len, groups.values())) > _LONGEST_COLUMN)
    half = (len(first) + 1) // 2
    columns = [(title, first[:half]), ("", first[half:]), *others] if halved else [(title, first), *others]
    rooms = area.columns(len(columns), gap=2 if area.width > 40 * len(columns) or len(columns) < 3 else 1)
    scale = max(max(each.most, each.value) for each in first)
    for hue, (room, (heading, ratings)) in enumerate(zip(rooms, columns, strict=True)):
        if is_headed and heading:
            end = rooms[1].right if halved and not hue else room.right
            header(canvas, room._replace(width=end - room.x), heading, _HUES[hue % 2][0])
        draw_ratings(canvas, room.below(is_headed), ratings, hue, scale if halved and hue < 2 else 0)
    return area.below(is_headed + max(len(ratings) for _, ratings in columns))


def draw_aptitudes(canvas: Canvas, area: Rect, aptitudes: Sequence[tuple[str, float, bool]]) -> Rect:
    """Each kind of task with its odds, and whether nobody aboard is better at it. Returns the area left below."""
    area = header(canvas, area, "Odds on a usual task", "frame", "★ BEST ABOARD")
    width = max([16, *(len(name) + 3 for name, _, _ in aptitudes)])
    across = 3 if area.width >= 3 * (width + 14) else 2
    columns = area.columns(across, gap=2)
    rows = -(-len(aptitudes) // across)
    for place, (topic, chance, is_best) in enumerate(aptitudes):
        label, bar = columns[place // rows].row(place % rows).split_left(width)
        canvas.spans(label, ("★ " if is_best else "  ", bold("active")), (topic.upper(), LABEL))
        odds_bar(canvas, bar._replace(width=min(bar.width, 16)), chance)
    return area.below(rows)


def aptitudes(view: View, who: str) -> list[tuple[str, float, bool]]:
    found = []
    for task, topic in readouts.rule_set(view.rules).voyage.usual_tasks().items():
        own, best = (voyage.trial_chance(view, Trial(topic), name) for name in (who, ""))
        if own and best:
            found.append((task, own.odds.success, own.odds.success >= best.odds.success))
    return found


def rating_groups(view: View, who: str) -> dict[str, list[RatingCell]]:
    """A click on a rating asks for the action `roll` with its word."""
    if who == CREW:
        skills, most = view.own.crew.skills, view.house.crew_skill_limit
        return {
            "Skills": [RatingCell(word, skills.get(word, 0), most, "", Action("roll", (word,))) for word in CREW_SKILLS]
        }
    rules, officer = readouts.rule_set(view.rules), view.officers[who]

    def rating(word: str) -> RatingCell:
        most = rules.voyage.skill_limit(view.house) if word in rules.voyage.trainable else 12
        return RatingCell(word, rules.sheets.rating(officer, word), most, "", Action("roll", (word,)))

    return {heading: list(map(rating, words)) for heading, words in rules.sheets.officer_groups.items()}


def draw_sheet_in_brief(canvas: Canvas, area: Rect, view: View, who: str) -> None:
    officer = view.officers[who]
    area = header(canvas, area, who, "frame_alt", (officer.station or "").upper())
    area = draw_groups(canvas, area, rating_groups(view, who), is_headed=False)
    canvas.paragraph(area, ", ".join(officer.specialities), DIM)


def lines_for_ratings(ratings: Sequence[RatingCell], width: int) -> int:
    """The fewest rows in which `draw_ratings_in_lines` cuts no word."""
    fitting = (rows for rows in range(1, _MOST_LINES) if sum(_column_widths(ratings, rows)) <= width)
    return next(fitting, _MOST_LINES)


def all_ratings(view: View, who: str) -> list[RatingCell]:
    return [rating for group in rating_groups(view, who).values() for rating in group]


def _column_widths(ratings: Sequence[RatingCell], rows: int) -> list[int]:
    across = -(-len(ratings) // rows)
    columns = (ratings[place::across] for place in range(across))
    return [max(len(each.word) for each in column) + _figure_width(column) + 2 for column in columns]


def _figure_width(ratings: Sequence[RatingCell]) -> int:
    return max(len(str(each.value)) for each in ratings)


def draw_ratings_in_lines(canvas: Canvas, area: Rect, ratings: Sequence[RatingCell]) -> None:
    """Every rating as a word and a number, in rows that share them equally."""
    widths = _column_widths(ratings, area.height)
    is_roomy = sum(widths) + 2 * len(widths) <= area.width
    for place, width in enumerate(widths):
        column = ratings[place :: len(widths)]
        # With room, every figure takes two cells, so that one sheet's columns stand under another's.
        figure = max(_figure_width(column), 2 if is_roomy else 1)
        width += figure - _figure_width(column)
        cell, area = area.split_left(width, gap=int(is_roomy))
        for row, rating in enumerate(column):
            label = rating.word.upper().rjust(width - figure - 2)
            ink = bold("active") if rating.is_raised else VALUE
            canvas.spans(cell.row(row), (label, block(_HUES[row % 2][0])), (f" {rating.value:>{figure}}", ink))
            canvas.on_click(cell.row(row), rating.press)


def draw_condition(canvas: Canvas, line: Rect, view: View, officer: Officer) -> None:
    x = line.x
    for each in readouts.condition(view, officer):
        if each.lost:
            width = min(30, line.width * 2 // 5)
            gauge(canvas, line._replace(x=x, width=width), each.name, each.now, each.most or 0, "good", 7)
            x += width + 1
        else:
            x = canvas.text(x, line.y, f"{(each.name if line.width > 60 else each.name[:3]).upper()} ", LABEL)
            x = pips(canvas, x, line.y, each.now, each.most or 0, "active", "◆◇") + 2
    is_well = officer.status == "fit" and not officer.injuries
    state = officer.status.upper() + (
        f", {counted(officer.injuries, 'injury', 'injuries')}" if officer.injuries else ""
    )
    canvas.left(line.indent(x - line.x), state, bold("good" if is_well else "bad"))


def draw_spirits(canvas: Canvas, line: Rect, view: View) -> None:
    crew = view.own.crew
    for room, (word, level) in zip(
        line.columns(2, gap=2), (("MORALE", crew.morale), ("HEALTH", crew.health)), strict=True
    ):
        marks = ("▼" * -level, bold("bad")) if level < 0 else ("▲" * level or "●", bold("good"))
        canvas.spans(room, (f"{word} ", LABEL), marks, (f" {level:+}" if level else " 0", VALUE))


def particulars(view: View, who: str) -> list[tuple[str, str]]:
    """All of a sheet that is words, each under its term."""
    dice, most = (voyage.rated(view, level) for level in voyage.total(view, who))
    if who == CREW:
        return [
            ("Grade", f"{voyage.grade(view.house, view.own.crew).title()}, with {dice} of a possible {most}."),
            ("Morale", f"Left alone, the ship's Comfort settles it at {voyage.resting_morale(view)}."),
            ("Health", f"Sickbay brings back a step every {counted(voyage.healing_turns(view), 'turn')}."),
        ]
    rules, officer = readouts.rule_set(view.rules), view.officers[who]
    kit = [f"{arm.name} {arm.damage}" for arm in officer.sidearms] + (
        [f"armour {officer.armour}"] if officer.armour else []
    )
    drafts = [item.title() for item, project in view.projects.items() if project.officer == who]
    passages = [
        (rules.sheets.specialities, ", ".join(officer.specialities)),
        ("Values", "\n".join(f"“{character.value_text(officer, value)}”" for value in officer.values)),
        ("Talents", "\n".join(talents.line(officer, each) for each in talents.without_scars(officer))),
        ("Traits", ", ".join(officer.traits)),
        ("Scars", "\n".join(talents.scars(officer))),
        ("Opinions", "\n".join(character.opinions(officer))),
        ("Kit", ", ".join(kit)),
        ("Projects", ", ".join(drafts)),
        ("Service", f"{counted(officer.missions, 'mission')}; {dice} of a possible {most} trained"),
    ]
    return [(term, text) for term, text in passages if text]


def flowed(passages: Sequence[tuple[str, str]], width: int) -> list[tuple[str, str]]:
    return [
        ("" if row else term, line)
        for term, text in passages
        for row, line in enumerate(wrap(text, width - TERM_WIDTH))
    ]


def draw_flow(canvas: Canvas, area: Rect, rows: Sequence[tuple[str, str]]) -> None:
    for index, (term, text) in enumerate(rows[: area.height]):
        canvas.spans(area.row(index), (term.upper().ljust(TERM_WIDTH), LABEL), (text, TEXT))


def draw_record(canvas: Canvas, area: Rect, officer: Officer) -> None:
    area = header(canvas, area, "Service record", "button_alt")
    if not officer.record:
        canvas.paragraph(area, "Missions, promotions and training will be entered here.", DIM)
    canvas.lines(area, [row for entry in reversed(officer.record) for row in hanging(entry, area.width, TEXT)])
