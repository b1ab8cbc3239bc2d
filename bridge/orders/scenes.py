"""The GM's orders for scenes, NPCs and the ships of an encounter."""

from typing import get_args

from msgspec.structs import replace

from bridge.model import gm_commands as gm
from bridge.model.errors import Refusal
from bridge.model.names import fold, matches
from bridge.model.scenario import ExtendedTask, Placement, Result, Temperament
from bridge.orders.line import Line, reads
from bridge.orders.words import choose, clauses, first_word, joined, nothing, number, unquoted
from bridge.story import scenes

_TRACK_FIGURES = ("work", "magnitude", "resistance", "difficulty")
_RESULTS: tuple[Result, ...] = get_args(Result)
MOST_CREW_SKILL = 4


@reads("scene", "stage")
def _scene(line: Line) -> gm.OpenScene | gm.StageScene:
    typed, colon, text = line.rest.partition(":")
    typed = " ".join(unquoted(typed).split())
    if not typed:
        raise line.usage
    staged = [title for title in line.view.wings if title]
    title = next((title for title in staged if fold(title) == fold(typed)), typed)
    if line.verb == "stage":
        return gm.StageScene(title, text.strip())
    if line.rest.lower() == "end":
        return gm.OpenScene()
    # Opening a staged scene gives its secrets away, so a near miss is never taken for it.
    if title not in staged and not colon and (near := matches(typed, staged)):
        raise Refusal(f'Type all of "{near[0]}" to open it, or put a colon after "{typed}" for a new scene.')
    return gm.OpenScene(title, text.strip())


@reads("wings")
def _wings(line: Line) -> str:
    nothing(line.words, line.verb)
    return scenes.wings(line.view)


@reads("trait")
def _trait(line: Line) -> gm.SetTrait:
    first, others = first_word(line.rest)
    if first.lower() == "drop":
        return gm.SetTrait(choose(unquoted(others), line.view.stage.traits, "trait"), on=False)
    if not line.rest:
        raise line.usage
    return gm.SetTrait(unquoted(line.rest))


@reads("track")
def _track(line: Line) -> gm.SetTrack:
    tracks, words = line.view.stage.tracks, line.words
    if words and words[0].keyword == "drop":
        return gm.SetTrack(choose(joined(words[1:]), tracks, "track"), None)
    [(_, named), *rest] = clauses(words, _TRACK_FIGURES)
    if not named:
        raise line.usage
    name = next((name for name in tracks if fold(name) == fold(joined(named))), joined(named))
    task = tracks[name].task if name in tracks else ExtendedTask(name, "science")
    return gm.SetTrack(name, replace(task, **{keyword: number(following, keyword) for keyword, following in rest}))


@reads("npc")
def _npc(line: Line) -> gm.AddNpc:
    [(_, named), *rest] = clauses(line.words, {"as", "count"})
    given, templates = dict(rest), line.library.npc_templates(line.view.rules)
    if not named:
        raise Refusal(f"{line.usage}. The templates are {', '.join(templates)}.")
    template = joined(given.get("as", named * (fold(joined(named)) in templates)))
    sheet = replace(templates[choose(template, templates, "template")], name=joined(named))
    return gm.AddNpc(sheet, count=number(given.get("count", []), "count", 1))


@reads("reveal", "hide", "dismiss")
def _show(line: Line) -> gm.Show | gm.Dismiss:
    view = line.view
    names = [name for name in (*view.people, *view.vessels) if name not in view.officers and name != view.ship]
    if line.verb == "dismiss":
        return gm.Dismiss(
            choose(joined(line.words), [*names, *filter(None, view.wings), *view.registry], "NPC or ship")
        )
    names += view.scene.script.reserves if view.fighting else ()
    return gm.Show(choose(joined(line.words), names, "NPC or ship"), line.verb == "reveal")


@reads("place")
def _place(line: Line) -> gm.PlaceShip:
    view = line.view
    switches = {"friend", "neutral", "enemy", "hidden", "unknown"}
    [(_, named), *rest] = clauses(line.words, {"as", "at", "crew", *switches})
    given = dict(rest)
    if not named or not given.get("at"):
        raise line.usage
    design = joined(given.get("as", named))
    on_file = matches(design, view.registry)
    sheet = view.registry[choose(design, on_file, "ship")] if on_file else line.library.vessel(design, view.rules)
    loose = given["at"][1:] + [word for switch in switches for word in given.get(switch, [])]
    skill = given.get("crew", [])
    temperaments: tuple[Temperament, ...] = get_args(Temperament)
    placement = Placement(
        joined(named) if "as" in given or not on_file else sheet.name,
        design,
        given["at"][0].text.upper(),
        "crew" if "friend" in given else "neutral" if "neutral" in given else "enemy",
        choose(
            joined(loose + skill[1:]) or ("merchant" if "neutral" in given else "raider"), temperaments, "temperament"
        ),
        number(skill[:1], "crew", 2),
        unknown="unknown" in given,
    )
    if placement.crew > MOST_CREW_SKILL:
        raise Refusal(f"A crew's skill is from 0 to {MOST_CREW_SKILL}.")
    return gm.PlaceShip(placement, sheet, "hidden" in given)


@reads("end")
def _end(line: Line) -> gm.EndEncounter:
    if not line.view.fighting:
        raise Refusal("No encounter is under way. For other endings, see `scene end`, `fight end` and `mission end`.")
    return gm.EndEncounter(choose(joined(line.words), _RESULTS, "result"))
