"""Orders that spend from the pools on the table, or add to them."""

from bridge.language.boosts import grammar, read_value
from bridge.language.clauses import an_officer, markers, read_labelled
from bridge.language.line import TypedLine, reads
from bridge.language.talents import known_for
from bridge.language.words import joined, nothing, number, officer
from bridge.model import commands as cmd
from bridge.model import scene_commands as gm
from bridge.readouts import rule_set
from bridge.readouts.talents import find


@reads("spend")
def _spend(line: TypedLine) -> cmd.Command:
    words = line.words
    if words and "determination".startswith(words[0].keyword or "?"):
        given = read_labelled(words, {"by": an_officer(line.view), "value": grammar(line.view)["value"]})
        if given.has("by"):
            nothing(given.subject[1:], "determination")
        name = given.get("by") or line.officer(joined(given.subject[1:]))
        known, why = known_for(line, line.view.officers[name]), given.get("for", "")
        talent = find(known, why, rule_set(line.view.rules).sheets) if why else None
        return gm.UseDetermination(name, -1, why, talent, read_value(line.view, given, line.view.officers[name]))
    given = read_labelled(words, markers("momentum", "threat", name="pool"))
    return gm.UsePool(given.get("pool", "momentum"), -number(given.objects, line.verb), given.get("for", ""))


@reads("bank", "threat")
def _add_to_pool(line: TypedLine) -> gm.UsePool:
    given = read_labelled(line.words, {})
    words = given.subject
    pool = words.pop().keyword if words and words[-1].keyword in ("momentum", "threat") else ""
    amount = number(words, line.verb, 1)
    return gm.UsePool("threat" if "threat" in (line.verb, pool) else "momentum", amount, given.get("for", ""))


@reads("award")
def _award(line: TypedLine) -> gm.UseDetermination:
    given = read_labelled(line.words, {})
    return gm.UseDetermination(officer(line.view, joined(given.subject)), 1, given.get("for", ""))
