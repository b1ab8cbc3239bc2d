"""Orders about the ship between fights, and about the voyage."""

from typing import Literal, get_args

from msgspec.structs import replace

from bridge.model import commands as cmd
from bridge.model.errors import Refusal
from bridge.model.sheets import SYSTEMS
from bridge.model.voyage import Pace, ProjectKind, ProjectStage
from bridge.orders import boosts, reports
from bridge.orders.line import Line, reads
from bridge.orders.words import Word, choose, clauses, is_number, joined, nothing, number, officer, real_dice
from bridge.readouts import rule_set

_STEPS: tuple[Literal["submit", "install", "cancel"], ...] = ("submit", "install", "cancel")


@reads("restock", "refit")
def _bare(line: Line) -> cmd.Command:
    nothing(line.words, line.verb)
    return cmd.Restock() if line.verb == "restock" else cmd.Refit()


@reads("modules", "projects", "board", "house")
def _report(line: Line) -> str:
    nothing(line.words, line.verb)
    if line.verb == "modules":
        return reports.modules(line.view, line.almanac)
    return {"projects": reports.projects, "board": reports.board, "house": reports.house}[line.verb](line.view)


@reads("fit", "unfit")
def _fit(line: Line) -> cmd.Command:
    sheet = line.view.own.sheet
    fitted = [module.name for module in sheet.modules]
    if line.verb == "unfit":
        return cmd.Unfit(choose(joined(line.words), fitted, "fitted module"))
    [(_, named), *rest] = clauses(line.words, {"for", "replacing"})
    known = dict.fromkeys(module.name for module in (*sheet.stores, *line.almanac.modules))
    out = [name.strip() for _, words in rest for name in joined(words).split(",")]
    return cmd.Fit(choose(joined(named), known, "module"), tuple(choose(name, fitted, "fitted module") for name in out))


@reads("overhaul")
def _overhaul(line: Line) -> cmd.Overhaul:
    return cmd.Overhaul(choose(joined(line.words), SYSTEMS, "system") if line.rest else None)


@reads("project")
def _project(line: Line) -> cmd.Command:
    words, typed = real_dice(line.words)
    items = rule_set(line.view.rules).items
    if step := next((step for step in _STEPS if any(word.keyword == step for word in words)), None):
        named = joined(word for word in words if word.keyword != step)
        return cmd.AdvanceProject(choose(named, items, "item"), step, **typed)
    words = words[bool(words) and words[0].keyword == "start" :]
    [(_, item), *rest] = clauses(words, {"by", *get_args(ProjectKind), *get_args(ProjectStage)})
    command = cmd.StartProject(
        choose(joined(item), items, "item"), line.seat * (line.seat in line.view.officers), **typed
    )
    for keyword, following in rest:
        if keyword == "by":
            command = replace(command, officer=officer(line.view, joined(following)))
        elif keyword in get_args(ProjectKind):
            nothing(following, keyword)
            command = replace(command, kind=keyword)
        else:
            command = replace(command, stage=keyword, progress=number(following, keyword, 0))
    return command


@reads("trip")
def _trip(line: Line) -> str:
    whole, _, fraction = line.rest.lower().removesuffix("ly").strip().partition(".")
    if not is_number(whole) or (fraction and not is_number(fraction)):
        raise line.usage
    return reports.trip(line.view, float(f"{whole}.{fraction}0"))


@reads("flagship")
def _flagship(line: Line) -> cmd.TakeCommand:
    return cmd.TakeCommand(choose(joined(line.words), line.view.registry, "ship on file"))


@reads("import")
def _import(line: Line) -> cmd.Import:
    flags = {word.keyword for word in line.words}
    paths = [word.text for word in line.words if word.keyword not in ("replace", "own")]
    if not paths:
        raise line.usage
    return line.library.sheets(paths, line.view, "replace" in flags, "own" in flags)


@reads("adopt")
def _adopt(line: Line) -> cmd.AdoptRules:
    if not line.rest:
        raise line.usage
    return cmd.AdoptRules(line.library.house_rules(joined(line.words), line.view.house))


def _pace(words: list[Word]) -> Pace:
    paces: tuple[Pace, ...] = get_args(Pace)
    return choose(joined(words).lower().replace("maximum", "max").replace(" ", "-"), paces, "pace")


@reads("mission")
def _mission(line: Line) -> cmd.Command:
    words = [word for word in line.words if word.keyword not in ("accept", "at")]
    if not words:
        raise line.usage
    if words[0].keyword == "end":
        nothing(words[1:], "mission end")
        return cmd.EndMission()
    paced = len(words) > 1 and words[-1].keyword in ("cruise", "max", "max-cruise")
    named, pace = (joined(words[:-1]), _pace(words[-1:])) if paced else (joined(words), None)
    titles = [mission.title for mission in line.view.board]
    place = int(named) if is_number(named) else titles.index(choose(named, titles, "mission")) + 1
    return cmd.AcceptMission(place, pace or "cruise")


@reads("pace")
def _set_pace(line: Line) -> cmd.SetPace:
    return cmd.SetPace(_pace(line.words))


@reads("turn")
def _turn(line: Line) -> cmd.PassTime:
    return cmd.PassTime(number(line.words, line.verb, 1))


@reads("choose")
def _choose(line: Line) -> cmd.Choose:
    if not line.view.incident:
        raise Refusal("Nothing is waiting for a choice.")
    words, typed = real_dice(line.words)
    [(_, picked), *rest] = clauses(words, {"by", *boosts.KEYWORDS})
    name = next((officer(line.view, joined(following)) for keyword, following in rest if keyword == "by"), "")
    boost = cmd.Boost()
    for keyword, following in rest:
        if keyword != "by":
            boost = boosts.read_boost(boost, keyword, following, line.view.officers.get(name))
    return cmd.Choose(number(picked, line.verb), name, boost, **typed)
