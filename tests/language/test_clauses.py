"""Keywords work wherever they stand, or the order is refused. Text stays text."""

import random

import pytest

from bridge import language
from bridge.campaign import library
from bridge.language import clauses
from bridge.language.encounter import write_order
from bridge.language.verbs import verbs
from bridge.language.words import KEYWORDS, quote, quoted, split
from bridge.model.errors import Refusal
from bridge.model.scenario import Placement
from bridge.model.talents import Talent
from bridge.model.voyage import Incident
from bridge.resolver import Planner, legal_orders
from bridge.rules.registry import every_order, rule_set
from tests.support import Game, family

SKILLS = {"2d20": "reason science", "d10": "science"}
BOOSTS = "buy 2; threat 1; determination; talent Lucky; free 1; rerolls 2; harder; easier 2; challenge 1; bonus 1"
OF_A_TASK = f"difficulty 4; focus; range 2; on Lock; at-cost; private; assist Hob; for Spot the spy; {BOOSTS}"
OF_AN_ORDER = f"by Tam; assist Hob; power 1; using science; focus; step; at-cost; faces 3, 4; cd 1,2; {BOOSTS}"
# The start of each order, and clauses that may all follow it.
IN_A_SCENE = {
    "roll Tam {skill}": f"{OF_A_TASK}; step; faces 9, 4, 10",
    "roll Tam {skill} difficulty 2": "for Buy time; private; faces 9,4; focus; step",
    "roll Tam {skill} focus": "difficulty 3; assist Hob with focus; vs Sif with difficulty 2; for Hit the target",
    "roll Tam": "focus; difficulty 2; assist Hob; vs Sif; private; for Outwit her",
    "roll 3cd": "private; faces 1,2,3; for Falling beam",
    "call Tam {skill}": OF_A_TASK,
    "call all {skill}": "difficulty 3; private; on Lock; for Search for survivors",
    "best {skill}": "difficulty 4; for Stellar drift",
    "answer": "by Tam; advantage Thick smoke; faces 1,2",
    "assist {skill}": "by Hob",
    "adjust": "by Tam; free 1; rerolls 2; harder 2; easier; challenge 1; bonus 1",
    "attack Sif": f"by Tam; with Pipe; damage 3; melee; lethal; step; focus; range 2; faces 1,2; cd 3; {BOOSTS}",
    "act guard Sif": f"by Tam; step; focus; using science; faces 1,2; {BOOSTS}",
    "treat Sif": f"by Tam; step; focus; faces 1,2; {BOOSTS}",
    "avoid": "complication; by Tam",
    "spend 2": "threat; for More guards",
    "spend determination": "by Tam; for A firm grip",
    "talent Tam Steady": "on parley,roll; rerolls 1; free 1; focus; using science; : Never flinches.",
    "track Door": "work 6; magnitude 2; resistance 1; difficulty 3",
    "in Brig track Door": "work 6; magnitude 2",
    "npc Lurker": "as guard; count 2",
    "engage first-contact": "against corsair; simulation",
    "project sensors": "prototype; by Tam; drafting 2; faces 1,2",
    "project": "submit; sensors; faces 1,2",
    "autopilot": "Tam; off",
    "lend": "Tam; back",
    "drill": "faces 1,2; cd 3",
    "choose 1": f"by Tam; faces 1,2; {BOOSTS}",
    "poll What now?": "| 45s; | Run | Hide",
}
IN_A_FIGHT = {
    **{
        kind: OF_AN_ORDER
        for kind, order in every_order().items()
        if order.rolls and kind not in ("fire", "station", "party", "route")
    },
    "fire banks": f"at Foe; spread; aim engines; {OF_AN_ORDER}",
    "route": "weapons 1; shields 2; engines 1",
    "place Pike": "as corsair; at D1; friend; crew 3; hidden; unknown",
}


@pytest.fixture
def game(rules):
    game = Game(rules).given_house(referee="gm").given_officer("Tam", talents=(Talent("Lucky", ""),))
    return game.do("stage Brig", "scene Hold", "track Lock", "trait Smoke")


def meaning(game, line):
    try:
        return game.read(line.replace("{skill}", SKILLS[family(game.rules)]).replace(" : ", ": "))
    except Refusal:
        return None


def reorderings(game, table):
    """For each order, what some of its clauses mean as listed, and what they mean shuffled."""
    draw = random.Random(game.rules)
    for start, listed in table.items():
        every = listed.split("; ")
        assert meaning(game, " ".join([start, *every])), start
        for _ in range(60):
            some = sorted(draw.sample(every, draw.randint(min(2, len(every)), len(every))), key=every.index)
            if meant := meaning(game, " ".join([start, *some])):
                line = " ".join([start, *draw.sample(some, len(some))])
                yield start, line, meant, meaning(game, line)


@pytest.mark.parametrize("table", [IN_A_SCENE, IN_A_FIGHT], ids=["scene", "fight"])
def test_any_reordering_of_clauses_gives_the_same_command_or_a_refusal(game, table, monkeypatch):
    if table is IN_A_FIGHT:
        game.fight()
    else:
        game.do(f"call Tam {SKILLS[family(game.rules)]}").given(incident=Incident("flare", "Flare", "", ()))
    table = {start: listed for start, listed in table.items() if start.split()[0] in verbs(game.rules)}
    kinds = rule_set(game.rules).orders.kinds
    table = {start: listed for start, listed in table.items() if listed != OF_AN_ORDER or kinds[start].rolls}
    if "guard" not in rule_set(game.rules).people.actions:
        table.pop("act guard Sif", None)
    if "length" in rule_set(game.rules).tracks.figures:
        table = {
            start: listed.replace("work 6; magnitude 2", "length 6; resistance 1") for start, listed in table.items()
        }
    keywords, runs = set(), clauses._runs
    monkeypatch.setattr(clauses, "_runs", lambda words, grammar: keywords.update(grammar) or runs(words, grammar))
    accepted = {start: [] for start in table}
    for start, line, meant, shuffled in reorderings(game, table):
        assert shuffled in (meant, None), line
        accepted[start].append(shuffled is not None)
    assert [start for start, each in accepted.items() if sum(each) <= len(each) / 4] == []
    assert sum(map(sum, accepted.values())) > 0.85 * sum(map(len, accepted.values()))
    assert {word for keyword in keywords - {":"} for word in keyword.split()} <= KEYWORDS


def test_keywords_after_a_label_work(game):
    call = meaning(game, "call Tam {skill} for Spot the traitor difficulty 4 private")
    assert (call.label, call.leader.difficulty, call.private) == ("Spot the traitor", 4, True)
    roll = game.read("roll 3d target 2 for Docking faces 9, 4, 10")
    assert (roll.label, roll.faces) == ("Docking", (9, 4, 10))


@pytest.mark.parametrize(
    "label",
    [
        "Buy time",
        "Hit the target",
        "Watch your step",
        "Gain momentum",
        "Search for survivors",
        "Fire on the bridge",
        "Keep focus on the hatch",
        "A private word",
        "Man vs machine",
        "Many faces",
        "Focus",
        'Ask "why"?  Twice',
    ],
)
def test_a_keyword_that_cannot_be_meant_stays_in_the_label(game, label):
    assert game.read(f"roll 3d for {label}").label == label
    roll = game.read(f"roll 3d for {label} target 2 private")
    assert (roll.label, roll.leader.difficulty, roll.private) == (label, 2, True)


@pytest.mark.parametrize(
    "line",
    [
        "roll 3d for Break free",
        "roll 3d for Spot difficulty 4 the spy",
        "roll 3d for Spot the spy difficulty -1",
        "roll 3d for Spot the spy private dificulty 4",
        "roll 3d for Spot the spy private on Lokc",
        "roll 3d for private",
        "spend 2 for Guards threat",
        "trait Smoke drop",
        "trait Fog in brig",
        "npc Spy in brig as guard",
        "track Hard work work 6",
        "talent Tam off Colour",
        "poll Now? | Run | Hide 45s",
        "place Pike raider as corsair at C3",
    ],
)
def test_a_keyword_that_could_be_text_is_refused_with_the_way_to_quote_it(game, line):
    is_an_order = line.split()[0] in verbs(game.rules)
    assert ("double quotes" if is_an_order else "no such order") in game.refusal(line)


@pytest.mark.parametrize("rest", ["assist Hob focus", "vs Sif difficulty 2", "vs Sif private focus"])
def test_a_focus_or_difficulty_that_could_be_the_leaders_is_refused(game, rest):
    assert "ambiguous" in game.refusal(f"roll Tam science {rest}")


def test_a_helper_and_an_opponent_have_their_own_focus_and_difficulty(game):
    roll = game.read("roll Tam science assist Hob with focus vs Sif with difficulty 3 with focus")
    assert (roll.leader.focus, roll.helpers[0].focus, roll.against.focus) == (False, True, True)
    assert (roll.leader.difficulty, roll.against.difficulty) == (1, 3)
    both = game.read("roll Tam science focus difficulty 2 vs Sif focus difficulty 3")
    assert (both.leader.difficulty, both.against.difficulty, both.against.focus) == (2, 3, True)


@pytest.mark.parametrize(
    "line",
    [
        "roll 3d difficulty 2 target 3",
        "roll 3d faces 1,2 faces 3,4",
        "roll 3d for One range 2 for Two",
        "fire by Tam by Sif",
        "fire area spread",
        "fire free 1 free 2",
        "route weapons 1 weapons 2",
        "track Door work 1 work 2",
        "place Pike as corsair at C3 friend neutral",
        "poll Now? | Run | Hide | 30s | 60s",
    ],
)
def test_a_clause_given_twice_with_different_values_is_refused(game, line):
    assert ("twice" if line.split()[0] in verbs(game.rules) else "no such order") in game.fight().refusal(line)


def test_a_quoted_name_may_hold_a_colon(game):
    talent = Game("2d20").read('talent Tam "Bold: Security" rerolls 1: Take risks: often.').talent
    assert (talent.name, talent.text, talent.adjustment.rerolls) == ("Bold: Security", "Take risks: often.", 1)
    assert game.read('scene "Act 2: Dawn": It is cold.').title == "Act 2: Dawn"


def test_a_quoted_last_word_is_a_label_unless_a_keyword_asks_for_it(game):
    assert game.read('roll 3d private "Docking"').label == "Docking"
    assert game.read('roll Tam science assist "Hob"').helpers[0].who == "Hob"


def test_any_text_is_read_back_whole_from_its_quoted_form(game):
    draw = random.Random(0)
    pieces = [*sorted(KEYWORDS)[::6], *'""“”|:\\ ', ": ", " ", " ", "2", " 45s", "é"]
    for _ in range(300):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 6)))
        assert [word.text for word in split(quote(text))] == [text]
        assert game.read(f"roll 3d for {quoted(text)} step").label == text
        assert game.read(f"trait {quoted(text)}").trait == text
        poll = game.read(f"poll {quoted(text)} | Run | {quoted(text)}")
        assert (poll.question, poll.options[1].text) == (text, text)


@pytest.mark.parametrize("name", ["Spread", "Step", "At", "Eye on High", "A|B"])
def test_a_ship_named_like_a_keyword_can_be_listed_completed_and_polled(game, name):
    game.fight(Placement(name, "", "C2"))
    for offer in legal_orders(game.state):
        if not offer.barred:
            assert Planner(game.state).offer(game.read(write_order(game.state, offer.order))) == offer
    completed = language.complete("fire banks at ", game.state, library, "gm")
    assert {game.read(line).target for line in completed} == {name}
    assert game.read(f"poll Now? | :{completed[0]} | Wait").options[0].order == completed[0]
