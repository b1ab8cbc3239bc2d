"""Orders for play at a table: talk, the pools, called rolls and away-team fights."""

from msgspec.structs import replace

from bridge.model import commands as cmd
from bridge.model import gm_commands as gm
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.sheets import Sidearm
from bridge.orders import boosts
from bridge.orders.line import Line, reads
from bridge.orders.rolls import labelled, read_roll
from bridge.orders.words import (
    Word,
    choose,
    clauses,
    first_word,
    joined,
    nothing,
    number,
    officer,
    person,
    quote,
    real_dice,
    split,
)
from bridge.readouts import rule_set
from bridge.readouts.table import sidearms

MOST_DAMAGE = 20


@reads("whisper")
def _whisper(line: Line) -> cmd.Say:
    name, text = first_word(line.rest)
    if not text:
        raise line.usage
    return cmd.Say(text, to=GM if name.lower() == GM else officer(line.view, name))


@reads("lend")
def _lend(line: Line) -> gm.Lend:
    [(_, lent), *rest] = clauses(line.words, {"to", "back"})
    if len(rest) != 1:
        raise line.usage
    keyword, borrower = rest[0]
    return gm.Lend(line.officer(joined(lent)), officer(line.view, joined(borrower)) if keyword == "to" else "")


@reads("spend", "bank", "threat")
def _pool(line: Line) -> cmd.Command:
    text, why = labelled(line.rest)
    words = split(text)
    if line.verb == "spend" and words and "determination".startswith(words[0].keyword or "?"):
        return gm.UseDetermination(line.officer(joined(word for word in words[1:] if word.keyword != "by")), -1, why)
    named = words.pop().keyword if words and words[-1].keyword in ("momentum", "threat") else ""
    amount = number(words, line.verb, None if line.verb == "spend" else 1)
    change = -amount if line.verb == "spend" else amount
    return gm.UsePool("threat" if "threat" in (line.verb, named) else "momentum", change, why)


@reads("award")
def _award(line: Line) -> gm.UseDetermination:
    text, why = labelled(line.rest)
    return gm.UseDetermination(officer(line.view, joined(split(text))), 1, why)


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
    view, rules, (words, typed) = line.view, rule_set(line.view.rules), real_dice(line.words)
    own = {"with", "damage", "melee", "lethal"} if line.verb == "attack" else set()
    [(_, named), *rest] = clauses(words, {"by", "step", "focus", "range", *own, *boosts.KEYWORDS})
    given = dict(rest)
    for switch in given.keys() & {"melee", "lethal", "step", "focus"}:
        nothing(given[switch], switch)
    actor, subject = view.people[_actor(line, joined(given.get("by", [])))], view.people[person(view, joined(named))]
    if line.verb == "attack":
        attack = cmd.Attack(subject.name, _weapon(sidearms(actor), given), "lethal" in given)
        roll = rules.attack_roll(actor, subject, attack)
    else:
        roll = rules.aid_roll(actor, subject)
    boost = roll.boost
    for keyword, following in rest:
        if keyword in boosts.KEYWORDS:
            boost = boosts.read_boost(boost, keyword, following, actor)
    return replace(
        roll,
        leader=replace(roll.leader, focus=roll.leader.focus or "focus" in given),
        complication_range=number(given.get("range", []), "range", 1),
        boost=boost,
        stepwise="step" in given,
        **typed,
    )


def _weapon(known: tuple[Sidearm, ...], given: dict[str, list[Word]]) -> Sidearm:
    """With its damage, any weapon will do."""
    arms, name, melee = {arm.name: arm for arm in known}, joined(given.get("with", [])), "melee" in given
    if "damage" in given:
        if (damage := number(given["damage"], "damage")) > MOST_DAMAGE:
            raise Refusal(f"A weapon's damage goes up to {MOST_DAMAGE}.")
        return Sidearm(name[:60] or "a weapon", damage, melee)
    return arms[choose(name, arms, "weapon")] if name else next(arm for arm in known if arm.melee or not melee)


@reads("avoid")
def _avoid(line: Line) -> gm.AvoidInjury:
    words = [word for word in line.words if word.keyword not in ("by", "momentum", "complication", "with")]
    shaken, hurt = any(word.keyword == "complication" for word in line.words), list(line.view.stage.avoidable)
    only = hurt[0] if len(hurt) == 1 and line.seat not in line.view.officers else ""
    return gm.AvoidInjury(_actor(line, joined(words) or only), "complication" if shaken else "momentum")


@reads("fight")
def _fight(line: Line) -> cmd.Command:
    words = line.words
    first = words[0].keyword if words else ""
    if first == "end" and not words[1:]:
        return gm.StartFight(None)
    if first == "pass":
        return gm.TakeTurn(_actor(line, joined(word for word in words[1:] if word.keyword != "by")))
    sides = [side for _, side in clauses(words, {"vs", "against"})]
    if len(sides) != 2 or not all(sides):
        raise line.usage
    ours, theirs = (_fighters(line, side) for side in sides)
    return gm.StartFight((ours, theirs))


def _fighters(line: Line, words: list[Word]) -> tuple[str, ...]:
    """Commas part the names if there are any, and otherwise spaces do."""
    names = joined(words).split(",") if "," in joined(words) else [word.text for word in words]
    whole = [name for name in line.view.people if name.casefold() == joined(words).casefold()]
    return tuple(whole or (person(line.view, name.strip()) for name in names if name.strip()))
