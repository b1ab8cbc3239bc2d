"""The GM's scenes, with their traits, tracks and NPCs. `scene` titles a staged one, or is empty for the present."""

from functools import partial

from msgspec.structs import replace

from bridge import readouts
from bridge.campaign import library
from bridge.model import scene_commands as gm
from bridge.model.limits import NAME_CHARACTERS, ORDER_CHARACTERS
from bridge.model.scenario import ExtendedTask
from bridge.model.scene import Scene
from bridge.model.sheets import Officer
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Number
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.stage import contents
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.forms import CommandForm, edit_sheet
from bridge.ui.screens.table.options import SECRET, Options, ask_text, order, step, typed
from bridge.ui.screens.table.task import TaskForm

_MOST = 99
_FIGURES = {
    "work": (1, "The Work that fills the track."),
    "magnitude": (1, "The breakthroughs that finish it."),
    "resistance": (0, "Taken off the Work of each pass."),
    "difficulty": (0, "Of each roll on it."),
}
_BEST_RATINGS = 4


def _stage(deck: Deck, scene: str) -> Scene:
    return deck.view.wings.get(scene, Scene()) if scene else deck.view.scene


def _titled(title: str, scene: str) -> str:
    return f"Secret: {title} for {scene}" if scene else title


def _back_to(deck: Deck, scene: str) -> Then:
    return partial(open_staged, deck, scene) if scene else None


def open_scenes(deck: Deck) -> None:
    def listing() -> list[Item]:
        staged = [
            step(title, partial(open_staged, deck, title), f"{contents(scene)}. {scene.text}", SECRET)
            for title, scene in deck.view.wings.items()
            if title
        ]
        return [
            step("Stage a scene", partial(_write_staged, deck), "Prepare it now, and open it later.", SECRET),
            step("Open a new scene", partial(_write_open, deck), "It ends the present one, and everyone sees it."),
            order(deck, "End this scene", gm.OpenScene(), "Its NPCs go back to the wings. Open rolls lapse."),
            *staged,
        ]

    Options(deck, "Scenes", listing).open()


def _scene_fields(title: Editor, text: Editor) -> list[Field]:
    return [Field("Title", title), Field("Text", text, "What the players read when the scene opens.")]


def _write_open(deck: Deck) -> None:
    title, text = Editor(limit=NAME_CHARACTERS), Editor(limit=ORDER_CHARACTERS)
    fields = _scene_fields(title, text)
    CommandForm(deck, "New scene", "Open", fields, lambda: gm.OpenScene(typed(title, "a title"), text.text)).open()


def _write_staged(deck: Deck, scene: str = "") -> None:
    title = Editor(scene, limit=NAME_CHARACTERS)
    text = Editor(_stage(deck, scene).text * bool(scene), limit=ORDER_CHARACTERS)
    CommandForm(
        deck,
        f"Secret: {scene or 'stage a scene'}",
        "Stage",
        _scene_fields(title, text)[bool(scene) :],
        lambda: gm.StageScene(typed(title, "a title"), text.text),
        lambda: open_staged(deck, " ".join(title.text.split())),
    ).open()


def open_staged(deck: Deck, scene: str) -> None:
    def listing() -> list[Item]:
        stage = _stage(deck, scene)
        items = [
            step("Add a trait", partial(_add_trait, deck, scene), contents(stage)),
            step("Add a track", partial(_write_track, deck, scene), contents(stage)),
            step("Add an NPC", partial(_add_npc, deck, scene), contents(stage)),
            step("Rewrite its text", partial(_write_staged, deck, scene), stage.text),
            order(deck, "Open it now", gm.OpenScene(scene), "Everyone sees its text, traits, tracks and NPCs."),
            order(deck, "Discard it", gm.Dismiss(scene), "Its NPCs go with it. Undo brings it back."),
        ]
        parts = [*_traits(deck, scene), *_tracks(deck, scene), *(_npc(deck, npc) for npc in stage.cast.values())]
        return items + parts if scene in deck.view.wings else []

    Options(deck, f"Secret: {scene}", listing).open()


def _traits(deck: Deck, scene: str) -> list[Item]:
    return [order(deck, f"Drop {each}", gm.SetTrait(each, False, scene)) for each in _stage(deck, scene).traits]


def _add_trait(deck: Deck, scene: str = "") -> None:
    hint = "Something that is true here, such as: Smoke fills the corridor"
    title = _titled("A trait", scene)
    ask_text(deck, title, "Trait", hint, lambda text: gm.SetTrait(text, scene=scene), _back_to(deck, scene))


def open_traits(deck: Deck) -> None:
    Options(deck, "Traits", lambda: [step("Add a trait", partial(_add_trait, deck)), *_traits(deck, "")]).open()


def _tracks(deck: Deck, scene: str) -> list[Item]:
    return [
        item
        for name, track in _stage(deck, scene).tracks.items()
        for item in (
            step(f"Change {name}", partial(_write_track, deck, scene, track.task), "The Work that is done is kept."),
            order(deck, f"Drop {name}", gm.SetTrack(name, None, scene)),
        )
    ]


def _write_track(deck: Deck, scene: str = "", known: ExtendedTask | None = None) -> None:
    task = known or ExtendedTask("", "science")
    name = Editor(task.name, limit=NAME_CHARACTERS)
    figures = {
        word: Number(getattr(task, word), range(low, _MOST + 1).__contains__) for word, (low, _) in _FIGURES.items()
    }
    fields = [Field("Name", name, "Such as: Cut through the bulkhead")] * (not known)
    fields += [Field(word, figures[word], hint) for word, (_, hint) in _FIGURES.items()]

    def make() -> gm.SetTrack:
        changed = replace(task, **{word: number.checked(word) for word, number in figures.items()})
        return gm.SetTrack(typed(name, "a name"), changed, scene)

    CommandForm(deck, _titled(task.name or "A track", scene), "Set", fields, make, _back_to(deck, scene)).open()


def open_tracks(deck: Deck) -> None:
    Options(deck, "Tracks", lambda: [step("Add a track", partial(_write_track, deck)), *_tracks(deck, "")]).open()


def _described(deck: Deck, npc: Officer) -> str:
    rules = readouts.rule_set(deck.view.rules)
    best = [
        f"{word.title()} {rules.sheets.rating(npc, word)}"
        for words in rules.sheets.officer_groups.values()
        for word in sorted(words, key=lambda word: -rules.sheets.rating(npc, word))[
            : _BEST_RATINGS // len(rules.sheets.officer_groups)
        ]
    ]
    return f"{', '.join([*best, *npc.specialities, *(arm.name for arm in npc.sidearms)])}."


def _add_npc(deck: Deck, scene: str = "") -> None:
    templates = library.npc_templates(deck.view.rules)
    name, count = Editor(limit=NAME_CHARACTERS), Number(1, range(1, _MOST).__contains__)
    template = Choice({word: _described(deck, sheet) for word, sheet in templates.items()})
    fields = [
        Field("Name", name, "With none, they go by their template. They wait in the wings until you reveal them."),
        Field("Template", template),
        Field("How many", count, "More than one are numbered."),
    ]

    def make() -> gm.AddNpc:
        sheet = replace(templates[template.text], name=name.text.strip() or template.text.title())
        return gm.AddNpc(sheet, scene, count.checked("The number"))

    then = _back_to(deck, scene) or partial(open_npcs, deck)
    CommandForm(deck, _titled("An NPC", scene) if scene else "Secret: an NPC", "Add", fields, make, then).open()


def _npc(deck: Deck, npc: Officer) -> Item:
    note = "in the scene" if npc.name in deck.view.scene.cast else SECRET
    return step(npc.name, partial(open_npc, deck, npc.name), _described(deck, npc), note)


def open_npcs(deck: Deck) -> None:
    def listing() -> list[Item]:
        npcs = [_npc(deck, npc) for name, npc in deck.view.people.items() if name not in deck.view.officers]
        return [step("Make an NPC", partial(_add_npc, deck), "From a template.", SECRET), *npcs]

    Options(deck, "NPCs", listing).open()


def open_npc(deck: Deck, name: str) -> None:
    def listing() -> list[Item]:
        if name not in deck.view.people:
            return []
        is_seen, about = name in deck.view.scene.cast, _described(deck, deck.view.people[name])
        return [
            order(deck, "Send them to the wings" if is_seen else "Reveal them", gm.Show(name, not is_seen), about),
            step("Roll for them", lambda: TaskForm(deck, name).open(), "From the wings, a roll is private."),
            step("Edit their sheet", partial(edit_sheet, deck, name), about),
            order(deck, "Dismiss them", gm.Dismiss(name), "Undo brings them back."),
        ]

    Options(deck, name if name in deck.view.scene.cast else f"Secret: {name}", listing).open()
