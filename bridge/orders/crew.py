"""Orders about officers and their training."""

from msgspec.structs import replace

from bridge.model import commands as cmd
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS, Talent
from bridge.model.voyage import Aim
from bridge.orders import boosts, reports
from bridge.orders.encounter import read_using
from bridge.orders.line import Line, reads
from bridge.orders.rolls import labelled
from bridge.orders.words import Word, choose, clauses, joined, nothing, number, officer, real_dice, signed, split, who
from bridge.readouts import KINDS, rule_set
from bridge.readouts import voyage as figures
from bridge.story import sheets


@reads("recruit")
def _recruit(line: Line) -> cmd.Recruit:
    if not line.rest:
        raise line.usage
    words = line.words
    if len(words) > 2 and words[-2].keyword == "as":
        return cmd.Recruit(joined(words[:-2]), choose(words[-1].text, STATIONS, "station"))
    return cmd.Recruit(joined(words))


@reads("promote")
def _promote(line: Line) -> cmd.Promote:
    [(_, named), *rest] = clauses(line.words, {"to"})
    rank = joined(rest[-1][1]) if rest else ""
    known = [each for each in figures.RANKS if each.lower() == rank.lower()]
    return cmd.Promote(officer(line.view, joined(named)), known[0] if known else rank)


@reads("assign")
def _assign(line: Line) -> cmd.Assign:
    words = [word for word in line.words if word.keyword != "to"]
    if len(words) < 2:
        raise line.usage
    post = choose(words[-1].text, [*STATIONS, "none"], "station")
    return cmd.Assign(officer(line.view, joined(words[:-1])), next((each for each in STATIONS if each == post), None))


@reads("retire")
def _retire(line: Line) -> cmd.Retire:
    return cmd.Retire(officer(line.view, joined(line.words)))


@reads("talent")
def _talent(line: Line) -> cmd.SetTalent:
    head, _, text = line.rest.partition(": ")
    words = split(head)
    if len(words) < 2:
        raise line.usage
    name = officer(line.view, words[0].text)
    known = {talent.name: talent for talent in line.view.officers[name].talents}
    if len(words) > 2 and (switch := words[-1].keyword) in ("on", "off", "drop"):
        talent = known[choose(joined(words[1:-1]), known, "Talent")]
        return cmd.SetTalent(name, talent.name, None if switch == "drop" else replace(talent, on=switch == "on"))
    [(_, title), *rest] = clauses(words[1:], {"on", "focus", "using", *boosts.ADJUSTMENTS})
    boost, orders = cmd.Boost(), tuple[str, ...]()
    for keyword, following in rest:
        if keyword == "on":
            kinds = ["roll", *(key for key, kind in KINDS.items() if kind.rolls)]
            orders += tuple(choose(each, kinds, "order") for each in joined(following).replace(",", " ").split())
        elif keyword == "using":
            boost = read_using(line.view, boost, following)
        elif keyword == "focus":
            nothing(following, keyword)
            boost = replace(boost, adjustment=replace(boost.adjustment, focus=True))
        else:
            boost = boosts.read_boost(boost, keyword, following, None)
    return cmd.SetTalent(name, joined(title), Talent(joined(title), text.strip(), orders, boost.adjustment))


@reads("sheet")
def _sheet(line: Line) -> str:
    typed = joined(line.words) or (line.seat if line.seat in line.view.officers else "ship")
    return sheets.sheet(line.view, who(line.view, typed, ("crew", *line.view.registry)))


@reads("best")
def _best(line: Line) -> str:
    text, topic = labelled(line.rest)
    [(_, named), *rest] = clauses(split(text.replace("+", " ")), {"difficulty", "target"})
    if not named:
        raise line.usage
    ratings = tuple(choose(word.text, rule_set(line.view.rules).officer_fields, "rating") for word in named)
    difficulty = number(rest[-1][1], rest[-1][0]) if rest else 2
    return reports.ranking(figures.best_at(line.view, ratings, difficulty, topic))


def _pupil(line: Line, typed: str) -> str:
    return "crew" if matches(typed, ["crew", *line.view.officers]) == ["crew"] else line.officer(typed)


def _skill(line: Line, words: list[Word]) -> tuple[str, str]:
    if not words:
        raise line.usage
    name = _pupil(line, joined(words[:-1]))
    return name, choose(words[-1].text, [step.skill for step in figures.steps(line.view, name)], "skill to train")


def _aim(line: Line, words: list[Word]) -> Aim:
    level = signed(words[-1].text) if words else None
    name, skill = _skill(line, [word for word in words[: -1 if level is not None else None] if word.keyword != "to"])
    step = figures.next_step(line.view, name, skill)
    return Aim(name, skill, step.level + 1 + (step.due is not None) if level is None else level)


@reads("training")
def _training(line: Line) -> str:
    return reports.steps(line.view, _pupil(line, joined(line.words))) if line.rest else reports.training(line.view)


@reads("drill")
def _drill(line: Line) -> cmd.Drill:
    words, typed = real_dice(line.words)
    nothing(words, line.verb)
    return cmd.Drill(**typed)


@reads("train")
def _train(line: Line) -> cmd.Train:
    return cmd.Train(*_skill(line, line.words))


@reads("estimate")
def _estimate(line: Line) -> str:
    return reports.estimate(line.view, _aim(line, line.words))


@reads("plan")
def _plan(line: Line) -> cmd.SetPlan:
    words, plan = line.words, line.view.plan
    first = words[0].keyword if words else ""
    if first == "clear":
        nothing(words[1:], first)
        return cmd.SetPlan(())
    if first == "drop":
        dropped = _skill(line, words[1:])
        if all((aim.who, aim.skill) != dropped for aim in plan):
            raise Refusal("The plan has no such goal: see `training`.")
        return cmd.SetPlan(tuple(aim for aim in plan if (aim.who, aim.skill) != dropped))
    new = _aim(line, words[first == "add" :])
    return cmd.SetPlan(tuple({(aim.who, aim.skill): aim for aim in (*plan, new)}.values()))
