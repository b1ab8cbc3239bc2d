"""The GM's scenes, with their traits, tracks and NPCs. `scene` titles a staged one, or is empty for the present."""

from functools import partial

from msgspec.structs import replace

from bridge import readouts
from bridge.campaign import library
from bridge.language import zones
from bridge.model import scene_commands as gm
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.scenario import ExtendedTask, Track
from bridge.model.scene import Scene
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.notes import notes_item
from bridge.ui.dialogs.options import SECRET, ask, offer, order, step, titled, typed
from bridge.ui.dialogs.sheet import edit_sheet
from bridge.ui.dialogs.task import TaskForm
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.scene_panels import contents
from bridge.ui.play import Then
from bridge.ui.widgets.fields import Dropdown, FormField, Number, Prose, Switch, Text

_FIGURES = {
    "work": (1, "The {work} that fills the track."),
    "magnitude": (1, "The breakthroughs that finish it."),
    "resistance": (0, "Taken off the {work} of each pass."),
    "difficulty": (0, "Of each roll on it."),
}
_BEST_RATINGS = 4
_USUAL_INTERVALS = 8
_USUAL_TIER = "usual"
_TIERS = {
    _USUAL_TIER: "As the template has it.",
    "minor": "Never avoids an injury.",
    "notable": "Can avoid an injury once a scene, for Threat.",
    "major": "A match for an officer.",
}
_TITLE = Text("title", "", NAME_CHARACTERS)
_TEXT = partial(Prose, "text", height=7, hint="What the players read when the scene opens.")


def _stage(view: View, scene: str) -> Scene:
    return view.wings.get(scene, Scene()) if scene else view.scene


def _back_to(app: ConsoleApp, scene: str) -> Then:
    return partial(open_staged, app, scene) if scene else None


async def open_scenes(app: ConsoleApp) -> None:
    def opened(got: Values) -> gm.OpenScene:
        return gm.OpenScene(typed(got, "title"), got["text"])

    def listing(view: View) -> list[Item]:
        write = partial(ask, app, "New scene", "Open", [_TITLE, _TEXT()], opened)
        deaths = play.deaths_from(app.session, gm.OpenScene())
        return [
            step("Stage a scene", partial(_write_staged, app), "Prepare it now, and open it later.", SECRET),
            step("Open a new scene", write, "It ends the present one, and everyone sees it.", deaths),
            order(app, "End this scene", gm.OpenScene(), "Its NPCs go back to the wings. Open rolls lapse."),
            *(
                step(title, partial(open_staged, app, title), f"{contents(scene)}. {scene.text}", SECRET)
                for title, scene in view.wings.items()
                if title
            ),
        ]

    await offer(app, "Scenes", listing)


async def _write_staged(app: ConsoleApp, scene: str = "", text: str = "") -> None:
    title = scene

    def make(got: Values) -> gm.StageScene:
        nonlocal title
        title = scene or " ".join(typed(got, "title").split())
        return gm.StageScene(title, got["text"])

    fields = [_TEXT(text)] if scene else [_TITLE, _TEXT()]
    await ask(app, f"Secret: {scene or 'stage a scene'}", "Stage", fields, make, lambda: open_staged(app, title))


async def open_staged(app: ConsoleApp, scene: str) -> None:
    def listing(view: View) -> list[Item]:
        if not (stage := view.wings.get(scene)):
            return []
        return [
            step("Add a trait", partial(_add_trait, app, scene), contents(stage)),
            step("Add a track", partial(_write_track, app, scene), contents(stage)),
            step("Add an NPC", partial(_add_npc, app, scene), contents(stage)),
            step("Rewrite its text", partial(_write_staged, app, scene, stage.text), stage.text),
            order(app, "Open it now", gm.OpenScene(scene), "Everyone sees its text, traits, tracks and NPCs."),
            order(app, "Discard it", gm.Dismiss(scene), "Its NPCs go with it. Undo brings it back."),
            step("Name its zones", partial(write_zones, app, scene), ", ".join(stage.zones)),
            _countdown(app, stage, scene),
            *_traits(app, stage, scene),
            *_tracks(app, stage, scene),
            *(_npc(app, view, npc) for npc in stage.cast.values()),
            notes_item(app, scene),
        ]

    await offer(app, f"Secret: {scene}", listing)


def _traits(app: ConsoleApp, stage: Scene, scene: str = "") -> list[Item]:
    return [order(app, f"Drop {each}", gm.SetTrait(each, False, scene)) for each in stage.traits]


async def _add_trait(app: ConsoleApp, scene: str = "") -> None:
    field = Text("trait", hint="Something that is true here, such as: Smoke fills the corridor")
    title, then = titled("A trait", scene), _back_to(app, scene)
    await ask(app, title, "Done", [field], lambda got: gm.SetTrait(got["trait"], scene=scene), then)


async def open_traits(app: ConsoleApp) -> None:
    await offer(app, "Traits", lambda view: [step("Add a trait", partial(_add_trait, app)), *_traits(app, view.scene)])


def _tracks(app: ConsoleApp, stage: Scene, scene: str = "") -> list[Item]:
    items = []
    for name, track in stage.tracks.items():
        change = partial(_write_track, app, scene, track)
        items.append(step(f"Change {name}", change, "The Work that is done is kept."))
        items.append(order(app, f"Drop {name}", gm.SetTrack(name, None, scene)))
    return items


async def _write_track(app: ConsoleApp, scene: str = "", known: Track | None = None) -> None:
    def make(got: Values) -> gm.SetTrack:
        changed = replace(task, **{field: got[word] for word, field in tracks.figures.items()})
        after = tuple(other for other in others if got[f"after {other}"])
        return gm.SetTrack(task.name or typed(got, "name"), changed, scene, after, got["one pass"])

    view, track = app.session.board.view, known or Track(ExtendedTask("", "science"))
    task, tracks = track.task, readouts.rule_set(view.rules).tracks
    others = [name for name in _stage(view, scene).tracks if name != task.name]
    fields: list[FormField] = (
        [] if known else [Text("name", "", NAME_CHARACTERS, hint="Such as: Cut through the bulkhead")]
    )
    for word, field in tracks.figures.items():
        low, hint = _FIGURES[field]
        fields.append(Number(word, getattr(task, field), range(low, 100), hint=hint.format(work=tracks.work)))
    fields.append(Switch("one pass", track.is_key, hint="A key task: any pass does it, and only Difficulty counts."))
    fields += [Switch(f"after {name}", name in track.after, hint=f"It waits until {name} is done.") for name in others]
    await ask(app, titled(task.name or "A track", scene), "Set", fields, make, _back_to(app, scene))


async def open_tracks(app: ConsoleApp) -> None:
    add = step("Add a track", partial(_write_track, app))
    await offer(app, "Tracks", lambda view: [add, *_tracks(app, view.scene), _countdown(app, view.scene)])


def _countdown(app: ConsoleApp, stage: Scene, scene: str = "") -> Item:
    def make(got: Values) -> gm.SetCountdown:
        return gm.SetCountdown(got["intervals"] or None, scene)

    hint = "Each try at a track takes 2 intervals, and 1 more for each mishap. 0 turns it off."
    field = Number("intervals", stage.countdown or _USUAL_INTERVALS, range(100), hint=hint)
    return step(
        "Set a countdown",
        partial(ask, app, titled("Countdown", scene), "Set", [field], make, _back_to(app, scene)),
        hint,
    )


async def write_zones(app: ConsoleApp, scene: str = "") -> None:
    def make(got: Values) -> gm.SetZones:
        return gm.SetZones(zones.read_zones(got["zones"]), scene)

    view = app.session.board.view
    hint = "A row, and any branches: Dock, Hold (cover 2), Bridge; Hold, Gantry. Officers start in the first."
    field = Text("zones", zones.write_zones(_stage(view, scene).zones), hint=hint)
    await ask(app, titled("Zones", scene), "Set", [field], make, _back_to(app, scene))


def _described(view: View, npc: Officer) -> str:
    rules = readouts.rule_set(view.rules)
    ranked = [
        sorted(words, key=lambda word: -rules.sheets.rating(npc, word))
        for words in rules.sheets.officer_groups.values()
    ]
    best = [
        f"{word.title()} {rules.sheets.rating(npc, word)}"
        for words in ranked
        for word in words[: _BEST_RATINGS // len(ranked)]
    ]
    tier = f"{npc.tier.title()}: " if npc.tier and "tier" in rules.people.uses else ""
    return f"{tier}{', '.join([*best, *npc.specialities, *(arm.name for arm in npc.sidearms)])}."


async def _add_npc(app: ConsoleApp, scene: str = "") -> None:
    def make(got: Values) -> gm.AddNpc:
        sheet = replace(templates[got["template"]], name=got["name"] or got["template"].title())
        tier = got.get("tier", _USUAL_TIER)
        return gm.AddNpc(sheet if tier == _USUAL_TIER else replace(sheet, tier=tier), scene, got["how many"])

    view = app.session.board.view
    templates = library.npc_templates(view.rules)
    hint = "Leave it empty to name them after their template. They wait in the wings until you reveal them."
    fields = [
        Text("name", "", NAME_CHARACTERS, hint=hint),
        Dropdown("template", {word: _described(view, sheet) for word, sheet in templates.items()}),
        Number("how many", 1, range(1, 99), hint="More than one are numbered."),
    ]
    if "tier" in readouts.rule_set(view.rules).people.uses:
        fields.append(Dropdown("tier", _TIERS))
    then = _back_to(app, scene) or partial(open_npcs, app)
    await ask(app, titled("An NPC", scene) if scene else "Secret: an NPC", "Add", fields, make, then)


def _npc(app: ConsoleApp, view: View, npc: Officer) -> Item:
    note = "in the scene" if npc.name in view.scene.cast else SECRET
    return step(npc.name, partial(open_npc, app, npc.name), _described(view, npc), note)


async def open_npcs(app: ConsoleApp) -> None:
    def listing(view: View) -> list[Item]:
        npcs = [_npc(app, view, npc) for name, npc in view.people.items() if name not in view.officers]
        return [step("Make an NPC", partial(_add_npc, app), "From a template.", SECRET), *npcs]

    await offer(app, "NPCs", listing)


async def open_npc(app: ConsoleApp, name: str) -> None:
    def listing(view: View) -> list[Item]:
        if name not in view.people:
            return []
        is_seen, about = name in view.scene.cast, _described(view, view.people[name])
        return [
            order(app, "Send them to the wings" if is_seen else "Reveal them", gm.Show(name, not is_seen), about),
            step("Roll for them", lambda: app.push_screen(TaskForm(app, name)), "From the wings, a roll is private."),
            step("Edit their sheet", partial(edit_sheet, app, name), about),
            order(app, "Dismiss them", gm.Dismiss(name), "Undo brings them back."),
            notes_item(app, name),
        ]

    await offer(app, name if name in app.session.board.view.scene.cast else f"Secret: {name}", listing)
