"""Orders for play at a table: talk, the pools, called rolls and away-team fights."""

from msgspec.structs import replace

from bridge.language import boosts
from bridge.language.clauses import (
    NAME,
    REAL_DICE,
    Clause,
    Given,
    an_officer,
    markers,
    numbers,
    read_clauses,
    read_labelled,
    switches,
)
from bridge.language.line import Line, reads
from bridge.language.rolls import read_roll
from bridge.language.words import Word, choose, first_word, joined, nothing, number, officer, person, quote
from bridge.model import commands as cmd
from bridge.model import scene_commands as gm
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.sheets import Sidearm
from bridge.readouts import rule_set
from bridge.readouts.scene import sidearms

MOST_DAMAGE = 20


@reads("whisper")
def _whisper(line: Line) -> cmd.Say:
    name, text = first_word(line.rest)
    if not text:
        raise line.usage
    return cmd.Say(text, to=GM if name.lower() == GM else officer(line.view, name))


@reads("lend")
def _lend(line: Line) -> gm.Lend:
    given = read_clauses(line.words, {"to": an_officer(line.view), **markers("back")})
    if given.has("to") == given.has("back"):
        raise line.usage
    return gm.Lend(line.officer(joined(given.objects)), given.get("to", ""))


@reads("spend")
def _spend(line: Line) -> cmd.Command:
    words = line.words
    if words and "determination".startswith(words[0].keyword or "?"):
        given = read_labelled(words, {"by": an_officer(line.view)})
        if given.has("by"):
            nothing(given.subject[1:], "determination")
        name = given.get("by") or line.officer(joined(given.subject[1:]))
        return gm.UseDetermination(name, -1, given.get("for", ""))
    given = read_labelled(words, markers("momentum", "threat", name="pool"))
    return gm.UsePool(given.get("pool", "momentum"), -number(given.objects, line.verb), given.get("for", ""))


@reads("bank", "threat")
def _add_to_pool(line: Line) -> gm.UsePool:
    given = read_labelled(line.words, {})
    words = given.subject
    pool = words.pop().keyword if words and words[-1].keyword in ("momentum", "threat") else ""
    amount = number(words, line.verb, 1)
    return gm.UsePool("threat" if "threat" in (line.verb, pool) else "momentum", amount, given.get("for", ""))


@reads("award")
def _award(line: Line) -> gm.UseDetermination:
    given = read_labelled(line.words, {})
    return gm.UseDetermination(officer(line.view, joined(given.subject)), 1, given.get("for", ""))


@reads("alert")
def _alert(line: Line) -> gm.SetAlert:
    level = choose(joined(line.words), ("red", "yellow", "off"), "alert")
    return gm.SetAlert("red" if level == "red" else "yellow" if level == "yellow" else "")


@reads("call")
def _call(line: Line) -> cmd.Command:
    view, (first, task) = line.view, first_word(line.rest)
    if not task:
        raise line.usage
    on_watch = [name for name, each in view.officers.items() if each.station and each.status == "fit"]
    names = on_watch if first.lower() == "all" else [name for name in first.split(",") if name]
    rolls = [read_roll(view, f"{quote(name)} {task}") for name in names]
    called = tuple(replace(roll, stepwise=True) for roll in rolls if isinstance(roll, cmd.FreeRoll))
    if not called or called[0].faces or called[0].challenge:
        raise Refusal("Real dice come with the answer to a call." if called else "Nobody is on watch to call on.")
    return called[0] if len(called) == 1 else cmd.CallRolls(called)


def _actor(line: Line, typed: str) -> str:
    if not typed and line.seat not in line.view.officers:
        raise Refusal(f'Say who does it, with "by". {line.usage}')
    return person(line.view, typed) if typed else line.seat


@reads("attack", "treat")
def _attack(line: Line) -> cmd.FreeRoll:
    view, rules = line.view, rule_set(line.view.rules)
    grammar = {
        **boosts.grammar(view),
        **REAL_DICE,
        **switches("step", "focus"),
        **numbers("range", default=1),
        "by": NAME,
    }
    if line.verb == "attack":
        grammar |= {"with": NAME, **numbers("damage"), **switches("melee", "lethal")}
    given = read_clauses(line.words, grammar)
    actor = view.people[_actor(line, given.get("by", ""))]
    subject = view.people[person(view, joined(given.objects))]
    if line.verb == "attack":
        attack = cmd.Attack(subject.name, _weapon(sidearms(view, actor), given), given.has("lethal"))
        roll = rules.people.attack_roll(actor, subject, attack)
    else:
        roll = rules.people.aid_roll(actor, subject)
    return replace(
        roll,
        leader=replace(roll.leader, focus=roll.leader.focus or given.has("focus")),
        complication_range=given.get("range", 1),
        boost=boosts.read_boost(view, given, actor),
        stepwise=given.has("step"),
        **given.dice,
    )


def _weapon(known: tuple[Sidearm, ...], given: Given) -> Sidearm:
    """With its damage, any weapon will do."""
    arms, name, melee = {arm.name: arm for arm in known}, given.get("with", ""), given.has("melee")
    if given.has("damage"):
        if given.get("damage") > MOST_DAMAGE:
            raise Refusal(f"A weapon's damage goes up to {MOST_DAMAGE}.")
        return Sidearm(name[:60] or "a weapon", given.get("damage"), melee)
    return arms[choose(name, arms, "weapon")] if name else next(arm for arm in known if arm.melee or not melee)


@reads("avoid")
def _avoid(line: Line) -> gm.AvoidInjury:
    given = read_clauses(line.words, {**markers("momentum", "complication", name="price"), **markers("by", "with")})
    hurt = list(line.view.scene.avoidable)
    only = hurt[0] if len(hurt) == 1 and line.seat not in line.view.officers else ""
    return gm.AvoidInjury(_actor(line, joined(given.objects) or only), given.get("price", "momentum"))


@reads("fight")
def _fight(line: Line) -> cmd.Command:
    words = line.words
    first = words[0].keyword if words else ""
    if first == "end" and not words[1:]:
        return gm.StartFight(None)
    if first == "pass":
        return gm.TakeTurn(_actor(line, joined(word for word in words[1:] if word.keyword != "by")))
    given = read_clauses(words, dict.fromkeys(("vs", "against"), Clause(list, "vs")))
    sides = [given.subject, *given.every("vs")]
    if len(sides) != 2 or not all(sides):
        raise line.usage
    ours, theirs = (_fighters(line, side) for side in sides)
    return gm.StartFight((ours, theirs))


def _fighters(line: Line, words: list[Word]) -> tuple[str, ...]:
    """Commas part the names if there are any, and otherwise spaces do."""
    names = joined(words).split(",") if "," in joined(words) else [word.text for word in words]
    whole = [name for name in line.view.people if name.casefold() == joined(words).casefold()]
    return tuple(whole or (person(line.view, name.strip()) for name in names if name.strip()))
