"""Orders that settle a waiting decision, or that hand an officer's decisions to someone else."""

from msgspec.structs import replace

from bridge.language import boosts, listing
from bridge.language.clauses import REAL_DICE, TEXT, Clause, an_officer, markers, read_clauses
from bridge.language.line import TypedLine, reads
from bridge.language.rolls import read_helper
from bridge.language.words import Word, choose, joined, officer
from bridge.model import commands as cmd
from bridge.model import scene_commands as gm
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.offers import Prompt
from bridge.model.text import listed
from bridge.readouts.scene import fighters_due
from bridge.resolver import prompts_for
from bridge.rules.chance import read_faces

_TAKING_TEXT = ("weaken", "reshape", "advantage", "trait", "question")


def _waiting(line: TypedLine, by: str) -> Prompt:
    prompts = prompts_for(line.view, by or line.seat)
    if not prompts or (by and prompts[0].owner != by):
        raise Refusal(f"No decision is waiting for {by or 'an answer'}.")
    return prompts[0]


def _is_for_a_helper(asked: Prompt) -> bool:
    return asked.default.startswith(("assist:", "decline:"))


def _reply(asked: Prompt, key: str = "", dice: tuple[int, ...] = (), text: str = "") -> cmd.Answer:
    return cmd.Answer(key or (asked.default if _is_for_a_helper(asked) else ""), dice, asked.call, text)


def _helping(line: TypedLine, asked: Prompt, words: list[Word]) -> cmd.Command:
    if asked.call:
        return cmd.Answer(call=asked.call, helper=read_helper(line.view, words))
    return cmd.Answer(f"assist:{officer(line.view, joined(words))}")


@reads("answer")
def _answer(line: TypedLine) -> cmd.Command:
    by = an_officer(line.view)._replace(span=lambda _: 1)
    grammar = {**REAL_DICE, **dict.fromkeys(_TAKING_TEXT, TEXT), "by": by}
    if any(word.keyword.startswith(("det", "talent")) for word in line.words):
        grammar["value"] = boosts.grammar(line.view)["value"]
    given = read_clauses(line.words, grammar)
    asked, words = _waiting(line, given.get("by", "")), given.objects
    worded = [(key, text) for key, text in given.clauses if key in _TAKING_TEXT]
    if asked.call and len(worded) == 1 and not words:
        return replace(_reply(asked, worded[0][0], text=worded[0][1]), **given.dice)
    words += [Word(each) for pair in worded for each in pair if each]
    keys = {choice.key.replace(":", " "): choice.key for choice in asked.choices}
    first = words[0].keyword if words else ""
    if not words:
        reply = _reply(asked)
    elif first in ("reroll", "determination") and words[1:]:
        reply = _reply(asked, first, tuple(place - 1 for place in read_faces(joined(words[1:]))))
    elif first == "assist" and words[1:]:
        return _helping(line, asked, words[1:])
    else:
        reply = _reply(asked, keys[choose(joined(words).replace(":", " "), keys, "choice")])
    # A Talent may be another's.
    spender = None if reply.choice.startswith("talent:") else line.view.people.get(asked.owner)
    value = boosts.read_value(line.view, given, spender)
    return replace(reply, value=value, **given.dice)


@reads("assist")
def _assist(line: TypedLine) -> cmd.Command:
    given = read_clauses(line.words, {"by": Clause(list)})
    helper = given.get("by") or [Word(line.officer(""), quoted=True)]
    rolling = [asked for asked in prompts_for(line.view, line.seat) if asked.step == "dice"]
    others = [asked for asked in rolling if asked.owner != line.seat or asked.default.startswith("assist:")]
    if not rolling:
        raise Refusal("Nobody is about to roll.")
    return _helping(line, (others or rolling)[0], helper + given.subject)


@reads("adjust")
def _adjust(line: TypedLine) -> cmd.Adjust:
    given = read_clauses(line.words, {**boosts.ADJUSTMENTS, "by": an_officer(line.view)})
    adjustment = boosts.read_adjustment(given)
    if given.subject or adjustment == cmd.Boost().adjustment:
        raise line.usage
    return cmd.Adjust(adjustment, _rolling(line, given.get("by", "")).call)


def _rolling(line: TypedLine, by: str) -> Prompt:
    prompts = prompts_for(line.view, line.seat)
    rolls = [each for each in prompts if by in ("", each.owner) and not _is_for_a_helper(each)]
    if not rolls:
        raise Refusal(f"No roll is open{f' for {by}' if by else ''}: call for one, or give an order with `step`.")
    if len(owners := {each.owner for each in rolls}) > 1:
        raise Refusal(f"Rolls are open for {listed(sorted(owners))}: say whose, with `by`.")
    return rolls[0]


@reads("auto")
def _auto(line: TypedLine) -> cmd.Command:
    view, scope = line.view, joined(line.words).lower()
    if scope in ("all", "round"):
        return cmd.Auto("all" if scope == "all" else "round")
    if scope == "next" and view.fighting:
        return cmd.Auto()
    own = line.seat if line.seat in view.officers else ""
    chosen = own if scope in ("", "next") else officer(view, joined(line.words))
    called = [asked for asked in prompts_for(view, chosen or line.seat) if asked.call and chosen in ("", asked.owner)]
    if called:
        return _reply(called[0])
    if fighters := [name for name in fighters_due(view) if chosen in ("", name)]:
        # Loading the pilots would add a tenth to the launch of every `do`.
        from bridge.pilots.away import away_turn

        return away_turn(view, fighters[0])
    return listing.advised(line) if scope == "next" else cmd.Auto("turn", chosen)


@reads("autopilot")
def _autopilot(line: TypedLine) -> cmd.Delegate:
    view, given = line.view, read_clauses(line.words, markers("on", "off", name="on or off"))
    typed = joined(given.objects)
    ships = [name for name in view.vessels if name != view.ship]
    if typed.lower() in ("all", "enemies"):
        names = tuple(view.officers if typed.lower() == "all" else ships)
    elif matches(typed, ships) and not matches(typed, view.officers):
        names = (choose(typed, ships, "ship"),)
    else:
        names = (line.officer(typed),)
    return cmd.Delegate(names, given.get("on or off") != "off")


@reads("lend")
def _lend(line: TypedLine) -> gm.Lend:
    given = read_clauses(line.words, {"to": an_officer(line.view), **markers("back")})
    if given.has("to") == given.has("back"):
        raise line.usage
    return gm.Lend(line.officer(joined(given.objects)), given.get("to", ""))
