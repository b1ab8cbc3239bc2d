"""Orders about officers and their training."""

from bridge.language import reports
from bridge.language.clauses import REAL_DICE, TEXT, named, numbers, read_clauses, read_labelled
from bridge.language.line import TypedLine, reads
from bridge.language.words import Word, choose, joined, nothing, officer, signed, who
from bridge.model import commands as cmd
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS
from bridge.model.voyage import Aim
from bridge.readouts import rule_set
from bridge.readouts import voyage as figures
from bridge.story import sheets


@reads("recruit")
def _recruit(line: TypedLine) -> cmd.Recruit:
    given = read_clauses(line.words, {"as": named(lambda typed: choose(typed, STATIONS, "station"))})
    if not given.subject:
        raise line.usage
    return cmd.Recruit(joined(given.subject), given.get("as"))


@reads("promote")
def _promote(line: TypedLine) -> cmd.Promote:
    given = read_clauses(line.words, {"to": TEXT})
    rank = given.get("to", "")
    known = [each for each in figures.RANKS if each.lower() == rank.lower()]
    return cmd.Promote(officer(line.view, joined(given.subject)), known[0] if known else rank)


@reads("assign")
def _assign(line: TypedLine) -> cmd.Assign:
    words = [word for word in line.words if word.keyword != "to"]
    if len(words) < 2:
        raise line.usage
    post = choose(words[-1].text, [*STATIONS, "none"], "station")
    return cmd.Assign(officer(line.view, joined(words[:-1])), next((each for each in STATIONS if each == post), None))


@reads("retire")
def _retire(line: TypedLine) -> cmd.Retire:
    return cmd.Retire(officer(line.view, joined(line.words)))


@reads("sheet")
def _sheet(line: TypedLine) -> str:
    typed = joined(line.words) or (line.seat if line.seat in line.view.officers else "ship")
    return sheets.sheet(line.view, who(line.view, typed, ("crew", *line.view.registry)))


@reads("best")
def _best(line: TypedLine) -> str:
    given = read_labelled(line.words, numbers("difficulty", "target", name="difficulty"))
    fields = rule_set(line.view.rules).sheets.officer_ratings
    ratings = tuple(choose(each, fields, "rating") for each in joined(given.subject).replace("+", " ").split())
    if not ratings:
        raise line.usage
    return reports.ranking(figures.best_at(line.view, ratings, given.get("difficulty", 2), given.get("for", "")))


def _pupil(line: TypedLine, typed: str) -> str:
    return "crew" if matches(typed, ["crew", *line.view.officers]) == ["crew"] else line.officer(typed)


def _skill(line: TypedLine, words: list[Word]) -> tuple[str, str]:
    if not words:
        raise line.usage
    name = _pupil(line, joined(words[:-1]))
    return name, choose(words[-1].text, [step.skill for step in figures.steps(line.view, name)], "skill to train")


def _aim(line: TypedLine, words: list[Word]) -> Aim:
    level = signed(words[-1].text) if words else None
    name, skill = _skill(line, [word for word in words[: -1 if level is not None else None] if word.keyword != "to"])
    step = figures.next_step(line.view, name, skill)
    return Aim(name, skill, step.level + 1 + (step.due is not None) if level is None else level)


@reads("training")
def _training(line: TypedLine) -> str:
    return reports.steps(line.view, _pupil(line, joined(line.words))) if line.rest else reports.training(line.view)


@reads("drill")
def _drill(line: TypedLine) -> cmd.Drill:
    given = read_clauses(line.words, REAL_DICE)
    nothing(given.objects, line.verb)
    return cmd.Drill(**given.dice)


@reads("train")
def _train(line: TypedLine) -> cmd.Train:
    return cmd.Train(*_skill(line, line.words))


@reads("estimate")
def _estimate(line: TypedLine) -> str:
    return reports.estimate(line.view, _aim(line, line.words))


@reads("plan")
def _plan(line: TypedLine) -> cmd.SetPlan:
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
    new = _aim(line, words[1:] if first == "add" else words)
    return cmd.SetPlan(tuple({(aim.who, aim.skill): aim for aim in (*plan, new)}.values()))
