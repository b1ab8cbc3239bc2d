"""Any line, from any seat, at any moment, gives a result or a Refusal."""

import random
import re
from contextlib import suppress

import pytest

from bridge import content, language
from bridge.campaign import library
from bridge.campaign.store import Store, codec
from bridge.campaign.writer import Campaign
from bridge.language.boosts import ADJUSTMENTS
from bridge.language.verbs import CAMPAIGN_VERBS, verbs
from bridge.model.errors import Refusal
from bridge.model.sheets import CREW_SKILLS, STATIONS, SYSTEMS
from bridge.model.text import harmless
from bridge.rules.registry import rule_set
from bridge.story.status import as_data, summary
from bridge.story.transcript import transcript
from bridge.views import view_for
from tests.support import family

ODD = [
    '"',
    '""',
    "0",
    "-1",
    "999999",
    "9" * 30,
    "²",
    "1,,2",
    "+",
    ":",
    "|",
    ",",
    "é",
    "\x1b[2J",
    "[/b]",
    "{0}",
    "%s",
    "\0",
]
NUMBERS = ["1", "1", "2", "3", "5", "12,3", "10+4", "7d", "3cd"]
OF_A_ROLL = [
    *ADJUSTMENTS,
    "buy",
    "threat",
    "momentum",
    "determination",
    "talent",
    "by",
    "at",
    "step",
    "assist",
    "aim",
    "power",
    "salvo",
    "using",
    "faces",
    "none",
]
FIELDS = ["name", "station", "status", "zone", "side", "shields-now", "power-now", "morale", "referee", "weapons"]
# Lines that are often accepted, so that play reaches odd corners. Each {word} is filled in at random.
LIKELY = (
    "fire step; scan step; sweep step; escape step; ram step; work step; rally step; answer; answer; auto; auto round; "
    "undo; redo; turn; mission 1; choose 1; dismiss {ship}; hide {ship}; reveal {ship}; tractor {ship}; "
    "place {new} as corsair at B2; place {new} as shroud-hunter at C3 unknown; set {ship} {ship-edit}; "
    "set {ship} {ship-edit}; set {who} {own-edit}; set table referee computer; set table referee gm; "
    "npc {new} as guard; in Brig npc {new} as spy; reveal {who}; hide {who}; dismiss {who}; retire {who}; "
    "attack {who} by {who} lethal; attack {who} by {who} melee step; treat {who} by {who}; avoid by {who}; "
    "fight {who} vs {who}; call {who} {skill} on Lock; assist by {who}; scene Brig; scene end; lend {who} to {who}; "
    "poll Now? | :fire | Wait; poll Now? | :turn | Wait; move B2; transport {ship}; "
    "poll close; poll accept; party 1 shields; direct {who}; aid {who}; "
    "autopilot {who}; autopilot enemies; assign {who} helm; engage wasps-nest; end win"
)
FILLINGS = {
    "new": ["Ilse", "Oona", "Grey", "Lurker", "Tern"],
    "ship-edit": [
        "zone B2",
        "status destroyed",
        "status active",
        "side crew",
        "side enemy",
        "temperament adrift",
        "scale 1",
        "shields-now 0",
        "power-now 0",
        "survivors 2",
        "engines-breaches 3",
        "structure-breaches 5",
        "name Skua",
    ],
    "own-edit": ["status dying", "status dead", "status fit", "station none", "determination 0", "name Wren"],
}
SKILLS = {"2d20": "reason science", "d10": "science"}
OPENINGS = {
    "in port": [],
    "in a fight": ["engage first-contact"],
    "at a table": ["set table referee gm", "scene Hold", "stage Brig", "track Lock", "call all {skill}"],
    "in a GM's fight": ["set table referee gm", "engage lifeboats", "place Extra as corsair at B2"],
}


def some_line(draw, view):
    """A verb, then words of its own usage and things that exist, with now and then something odd."""
    rules, verb = rule_set(view.rules), draw.choice([*verbs(view.rules), *["set", "answer"] * 8, *["auto", "roll"] * 3])
    people, ships = ([f'"{name}"' for name in names] for names in (view.people or ["nobody"], view.vessels))
    if draw.random() < 0.4:
        fillings = FILLINGS | {"who": people, "ship": ships, "skill": [SKILLS[family(view.rules)]]}
        return re.sub(r"{(.*?)}", lambda found: draw.choice(fillings[found[1]]), draw.choice(LIKELY.split("; ")))
    names = [*people, *ships, "captain", "crew", "ship", "table"]
    ratings = [*rules.sheets.officer_ratings, *rules.sheets.ship_ratings, *CREW_SKILLS, *FIELDS]
    own = re.findall(r"[a-z][a-z-]+", CAMPAIGN_VERBS[verb].usage)[1:] if verb in CAMPAIGN_VERBS else OF_A_ROLL
    things = [*SYSTEMS, *STATIONS, "B2", "C3", "corsair", "first-contact", "Brig", "Lock", "dead", "gm", "enemy"]
    kinds = [names, ratings, NUMBERS + things] if verb in ("set", "get") else []
    if not kinds or draw.random() < 0.1:
        kinds = draw.choices(
            [own or things, names, ratings, NUMBERS, things, ODD],
            [5, 4, 3, 3, 2, 1],
            k=draw.choice([0, 1, 1, 2, 2, 3, 5]),
        )
    return " ".join([verb, *map(draw.choice, kinds)])


def give(campaign, line, seat):
    view = view_for(campaign.state, seat)
    language.complete(line, view, library)
    meant = language.parse(line, view, seat, library)
    if isinstance(meant, str):
        return meant.splitlines()
    entries = campaign.log.entries([campaign.submit(meant, seat)], seat)
    view = view_for(campaign.state, seat)
    codec.encode(as_data(view))
    return [*transcript(entries, view, coaching=True), *summary(view).splitlines()]


def babble(path, rules, opening, seed, lines):
    draw = random.Random(f"{rules} {opening} {seed}")
    Campaign.create(path, content.opening(rules, str(seed)))
    campaign = Campaign(Store.open(path))
    for line in OPENINGS[opening]:
        give(campaign, line.format(skill=SKILLS[family(rules)]), "gm")
    for _ in range(lines):
        seat = draw.choice(["gm"] * 6 + ["solo", "solo", "viewer", *list(campaign.state.officers)[:3]])
        line = some_line(draw, view_for(campaign.state, "gm"))
        try:
            with suppress(Refusal):
                assert all(harmless(each) == each for each in give(campaign, line, seat))
        except Exception as error:
            error.add_note(f"{seat} typed: {line!r}")
            raise
    campaign.store.close()
    reopened = Store.open(path)
    reopened.close()
    assert reopened.state == campaign.state


@pytest.mark.parametrize("opening", OPENINGS)
def test_any_line_gives_a_result_or_a_refusal(tmp_path, rules, opening):
    babble(tmp_path / "babble.bridge", rules, opening, seed=0, lines=500)
