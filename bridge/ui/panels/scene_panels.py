"""The scene as everyone has it, and what the GM keeps in the wings."""

from bridge import readouts
from bridge.model.scene import Scene
from bridge.model.state import View
from bridge.model.text import counted
from bridge.readouts.scene import occupants
from bridge.story.scenes import track_text, whereabouts
from bridge.story.telling import flowing
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import chip, header
from bridge.ui.lcars.headline import HEADLINE_ROWS, can_headline, headline
from bridge.ui.lcars.ink import DIM, LABEL, TEXT, Ink, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import shorten, width_of, wrap
from bridge.ui.panels.company import brief_name
from bridge.ui.panels.log import SECRET_MARK
from bridge.ui.panels.status import draw_goals, draw_tracks

Fact = tuple[str, str, Ink]


def heading(view: View, advice: str = "") -> tuple[str, str]:
    """The title and text of the scene or, with none open, of whatever the ship is about."""
    if view.scene.title:
        return view.scene.title, view.scene.text
    if view.encounter:
        return view.battle.title, flowing(view.battle.ending.text if view.battle.ending else view.battle.briefing)
    if about := view.incident or (view.assignment and view.assignment.mission):
        return about.title, flowing(about.text)
    return view.ship, advice or "She lies in port, and no scene is open."


def passages(view: View) -> list[tuple[str, str]]:
    """The whole scene, for a reader."""
    stage = view.scene
    found = [
        ("", heading(view)[1]),
        *([("Traits", "")] if stage.traits else []),
        *(("", each) for each in stage.traits),
    ]
    found += [("Tracks", "")] if stage.tracks else []
    for name, track in stage.tracks.items():
        task, done = track.task, track_text(view, stage, name)
        terms = f"Difficulty {readouts.track_difficulty(view, track)}, Resistance {task.resistance}"
        found.append((name, f"{done}; {'finished' if track.finished else terms}"))
    if stage.zones:
        found += [("Zones", ""), *(("", line) for line in whereabouts(view))]
    return found


def draw_stage(canvas: Canvas, area: Rect, view: View, advice: str) -> None:
    """`advice` is shown if nothing is going on."""
    scene, (title, text) = view.scene, heading(view, advice)
    canvas.on_click(area, Action("briefing"))
    tracks = [each for name, each in scene.tracks.items() if not (each.finished or each.is_key or scene.gates(name))]
    tracks += [track for track in view.battle.tracks.values() if not track.finished] if view.fighting else []
    goals = len(view.battle.goals) if view.encounter and not scene.title else 0
    traits, text_rows = _trait_rows(scene, area.width), len(wrap(text, area.width))
    tasks = _challenge_rows(view)
    zones = _zone_rows(view, area.height - 1 - min(2, text_rows) - min(1, len(traits)) - len(tracks) - len(tasks))
    facts = zones + tasks if scene.fight else tasks + zones
    spare = area.height - len(facts) - text_rows - len(traits) - len(tracks) - goals
    if spare > HEADLINE_ROWS and can_headline(title, area.width):
        headline(canvas, area.x, area.y, title, plain("frame_alt"))
        area, spare = area.below(HEADLINE_ROWS), spare - HEADLINE_ROWS
    else:
        area, spare = header(canvas, area, title, "frame_alt"), spare - 1
    words, area = area.split_top(max(min(2, text_rows), text_rows + min(0, spare)), gap=spare > 0)
    canvas.paragraph(words, text, plain("bright"))
    shown = traits[: max(1, area.height - len(tracks) - len(facts))] if area.height else []
    for row, labels in enumerate(shown):
        x = area.x
        for label in labels:
            x = chip(canvas, x, area.y + row, label, "frame_accent")
    if shown and (left_out := sum(map(len, traits[len(shown) :]))):
        canvas.right(area.row(len(shown) - 1), f" +{left_out}", bold("active"))
    area = draw_tracks(canvas, area.below(len(shown) + (spare > 1 and bool(shown))), view, tracks)
    area = _draw_facts(canvas, area, facts)
    if goals:
        draw_goals(canvas, area, view.battle)


def _challenge_rows(view: View) -> list[Fact]:
    """The countdown, and the tracks that have no progress to draw."""
    scene, rows = view.scene, list[Fact]()
    if (left := scene.countdown) is not None:
        rows.append(("Countdown", f"{counted(left, 'interval')} left" if left else "time has run out", bold("warn")))
    for name, track in scene.tracks.items():
        if not track.finished and (gates := scene.gates(name)):
            rows.append((name, f"after {' and '.join(gates)}", DIM))
        elif not track.finished and track.is_key:
            rows.append((name, f"one pass, Difficulty {track.task.difficulty}", TEXT))
    return rows


def _zone_rows(view: View, room: int) -> list[Fact]:
    """Where there is no room for all, the empty ones are left out."""
    zones, rows = view.scene.zones, list[Fact]()
    for name, people in occupants(view).items():
        if people or len(zones) <= room:
            cover = "(cover) " if zones[name].cover else ""
            rows.append((name, cover + ", ".join(map(brief_name, people)), TEXT if people else DIM))
    return rows


def _draw_facts(canvas: Canvas, area: Rect, facts: list[Fact]) -> Rect:
    width = min(area.width * 2 // 5, max((width_of(label) for label, _, _ in facts), default=0))
    for row, (label, text, ink) in enumerate(facts[: area.height]):
        canvas.left(area.row(row)._replace(width=width), label.upper(), LABEL)
        canvas.left(area.row(row).indent(width + 1), text, ink)
    return area.below(min(area.height, len(facts)))


def _trait_rows(scene: Scene, width: int) -> list[list[str]]:
    """The newest first, since those are the ones that a full panel must not lose."""
    rows: list[list[str]] = []
    for trait in reversed(scene.traits):
        label = shorten(trait.upper(), width - 2)
        if not rows or sum(width_of(each) + 2 for each in (*rows[-1], label)) > width:
            rows.append([])
        rows[-1].append(label)
    return rows


def contents(scene: Scene) -> str:
    counts = ((len(scene.cast), "NPC"), (len(scene.traits), "trait"), (len(scene.tracks), "track"))
    return ", ".join(counted(count, word) for count, word in counts if count) or "Text only"


def _waiting(view: View) -> list[tuple[str, str, Action]]:
    scenes = [(title, contents(scene), action("staged", title)) for title, scene in view.wings.items() if title]
    npcs = [(name, "NPC", action("person", name)) for name in view.wings.get("", Scene()).cast]
    ships = [name for name, ship in view.vessels.items() if ship.hidden and ship.present and name != view.ship]
    ships = [*ships, *view.battle.script.reserves] if view.fighting else []
    battles = [(title, "battle", action("battle", title)) for title in view.battles]
    return scenes + battles + npcs + [(name, "ship", Action("ships")) for name in ships]


def wing_count(view: View) -> int:
    return len(_waiting(view))


def draw_wings(canvas: Canvas, area: Rect, view: View) -> None:
    waiting = _waiting(view)
    more = len(waiting) - area.height + 1
    area = header(canvas, area, "Secret: in the wings", "button_alt", f"+{more}" if more > 0 else "")
    if not waiting and area.height:
        canvas.left(area, "Staged scenes and NPCs wait here.", DIM)
    for row, (name, note, press) in enumerate(waiting[: area.height]):
        line = area.row(row)
        end = canvas.right(line.indent(line.width // 2), note, DIM)
        canvas.spans(line._replace(width=end - line.x - 1), (f"{SECRET_MARK} ", plain("button_alt")), (name, TEXT))
        canvas.on_click(line, press)
