"""One line of text to what it means."""

import re
from collections.abc import Callable
from itertools import takewhile

from msgspec.structs import replace

# Importing these fills READERS.
from bridge.language import (  # noqa: F401
    answers,
    battles,
    campaign,
    character,
    creation,
    crew,
    fights,
    notes,
    polls,
    pools,
    rolls,
    scenes,
    talents,
    voyage,
)
from bridge.language.encounter import read_order
from bridge.language.line import BROWSING, READERS, Library, TypedLine
from bridge.language.verbs import CAMPAIGN_VERBS, find_verb
from bridge.language.words import KEYWORDS, choose, first_word, parts, quote
from bridge.model import commands as cmd
from bridge.model import limits
from bridge.model import scene_commands as gm
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.notebook import Notebook
from bridge.model.state import View

_STAGEABLE = ("trait", "track", "npc", "zones", "countdown")
_PREPARABLE = ("place", "terrain", "goal", "dismiss")


def _verb_and_rest(line: str, rules: str) -> tuple[str, str]:
    if len(line) > limits.ORDER_CHARACTERS:
        raise Refusal(f"An order is at most {limits.ORDER_CHARACTERS:,} characters long.")
    if re.search("[\ud800-\udfff]", line):
        raise Refusal("That order is not valid UTF-8 text.")
    first, *rest = line.strip().removeprefix(":").split(maxsplit=1) or [""]
    if not first:
        raise Refusal("Type an order, or `help`.")
    return find_verb(first, rules), "".join(rest)


def only_reads(line: str, rules: str) -> bool:
    verb = _verb_and_rest(line, rules)[0]
    return verb in CAMPAIGN_VERBS and CAMPAIGN_VERBS[verb].only_reads


def _staged(line: TypedLine) -> cmd.Command:
    title, order = first_word(line.rest)
    verb, rest = _verb_and_rest(order, line.view.rules) if order else ("", "")
    if verb in _PREPARABLE:
        battle = choose(title, line.view.battles, "prepared battle")
        prepared = READERS[verb](line._replace(verb=verb, rest=rest, battle=battle))
        assert isinstance(prepared, gm.PlaceShip | gm.SetTerrain | gm.SetGoal | gm.Dismiss)
        return replace(prepared, battle=battle)
    if verb not in _STAGEABLE:
        raise line.usage
    scene = choose(title, [each for each in line.view.wings if each], "staged scene")
    meant = READERS[verb](
        TypedLine(verb, rest, replace(line.view, scene=line.view.wings[scene]), line.seat, line.library)
    )
    if not isinstance(meant, gm.SetTrait | gm.SetTrack | gm.AddNpc | gm.SetZones | gm.SetCountdown):
        raise line.usage
    return replace(meant, scene=scene)


def _check_not_staged(line: TypedLine) -> None:
    """`trait Smoke in cargo` may be meant for the staged scene, and would otherwise be shown to everyone."""
    for after in parts(line.rest.lower(), " in ")[1:]:
        title = " ".join(takewhile(lambda word: word not in KEYWORDS, after.split()))
        if matches(title, line.view.wings if line.verb in _STAGEABLE else line.view.battles):
            raise Refusal(
                f'"in {title}" is ambiguous here. For the wings, start with it: in {quote(title)} {line.verb} '
                "... If it is part of the text, put the text in double quotes."
            )


def _polled(text: str, view: View, seat: str, library: Library) -> cmd.Command | str:
    if (verb := _verb_and_rest(text, view.rules)[0]) in BROWSING:
        raise Refusal(f"A poll cannot decide `{verb}`: only the ship's orders, her missions and her crew's training.")
    return parse(text, view, seat, library)


def parse(
    text: str, view: View, seat: str, library: Library, notebook: Callable[[], Notebook] = Notebook
) -> cmd.Command | str:
    """A command to send, or the answer to an order that only reads."""
    line = TypedLine(*_verb_and_rest(text, view.rules), view, seat, library, notebook)
    line.check_may_browse()
    if line.verb == "in":
        return _staged(line)
    if line.verb in (*_STAGEABLE, "goal"):
        _check_not_staged(line)
    if line.verb == "poll":
        return polls.read_poll(line, _polled)
    if line.verb in CAMPAIGN_VERBS:
        return READERS[line.verb](line)
    return read_order(view, line.verb, line.words, seat)
