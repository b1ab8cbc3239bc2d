"""Stress, Injuries, and personal and social conflict."""

import pytest

from bridge import resolver
from bridge.model import events as ev
from bridge.model.commands import Answer
from bridge.model.sheets import Wound
from bridge.readouts.scene import sidearms
from bridge.rulesets.second_edition.sheets import rating

HIT = [9, 9]


def person(game, name="Ada"):
    return game.state.people[name]


def choices(game):
    return {choice.key: choice for choice in resolver.prompts_for(game.state, "gm")[0].choices}


def played(game, line, *spends, dice=HIT):
    """Takes the call step by step, with just these spends."""
    spends = list(spends)
    game.do(f"{line} step")
    while game.state.calls:
        [(number, call)] = game.state.calls.items()
        key = (
            spends.pop(0)
            if spends and spends[0] in choices(game)
            else {"dice": "roll", "reroll": "keep"}.get(call.step)
        )
        game.do(Answer(key or ("done" if call.step == "spend" else "none"), call=number), dice=dice)
    assert not spends
    return game


def shot(game, name="Ada"):
    return game.do(f'attack {name} by Krell with "Hand phaser"', dice=HIT)


@pytest.mark.parametrize(
    ("sheet", "stress"),
    [
        ({}, 7),
        ({"species": "Vulcan"}, 10),
        ({"tier": "supporting"}, 0),
        ({"tier": "supporting", "values": ("One",)}, 4),
        ({"tier": "supporting", "values": ("One", "Two")}, 7),
    ],
)
def test_stress(scene, sheet, stress):
    assert rating(person(scene.given_officer("Ada", **sheet)), "stress") == stress


def test_stress_avoids_injuries_until_fatigue(scene):
    scene.do("set Ada fitness 9").given_officer("Ada", stress_taken=5, armour=1)
    assert (person(shot(scene).do("avoid by Ada")).gauge("stress-taken"), person(scene).status) == (8, "fit")
    assert person(shot(scene).do("avoid by Ada")).gauge("stress-taken") == 9
    assert scene.state.scene.traits == ("Ada is overwhelmed",) and "Fatigued" in scene.read("sheet Ada")
    assert "Fatigued" in shot(scene).refusal("avoid by Ada")
    assert (person(scene).status, person(scene).wounds) == ("injured", (Wound(3, stun=True),))


def test_fatigue_is_harder_shuts_an_attribute_down_and_ends_with_rest(scene):
    scene.given_officer("Ada", stress_taken=7).do("act fatigue reason by Ada")
    assert scene.do("roll Ada control conn difficulty 1").one(ev.Rolled).outcome.needed == 2
    assert not scene.do("roll Ada reason conn difficulty 0", dice=[1, 1]).one(ev.Rolled).outcome.passed
    assert scene.do("roll Ada reason conn vs Krell reason conn", dice=[1, 1, 5, 19]).state.pool("threat") == 1
    assert "chosen already" in scene.refusal("act fatigue daring by Ada")
    assert person(scene.do("scene end")).gauge("stress-taken") == 7
    assert person(scene.do("act rest breather by Ada")).gauge("stress-taken") == 3
    assert scene.do("roll Ada reason conn difficulty 1").one(ev.Rolled).outcome.needed == 1


def test_momentum_removes_at_most_3_stress(scene):
    played(
        scene.given_officer("Ada", stress_taken=6).given(momentum=6),
        "roll Ada control conn difficulty 0",
        *["relief"] * 3,
    )
    assert (person(scene).gauge("stress-taken"), scene.state.pool("momentum")) == (3, 2)


def test_npcs_avoid_injuries_by_their_tier(scene):
    def avoids(name):
        return scene.do(f"attack {name} by Tam", f"avoid by {name}", dice=HIT).state.pool("threat")

    assert "never" in scene.given(threat=9).do("attack Grunt by Tam", dice=HIT).refusal("avoid by Grunt")
    assert avoids("Vess") == 8
    assert "already" in scene.do("attack Vess by Tam", dice=HIT).refusal("avoid by Vess")
    assert [avoids("Krell") for _ in range(3)] == [8, 6, 2]
    assert "4 Threat" in scene.do("attack Krell by Tam", dice=HIT).refusal("avoid by Krell")


def test_stun_wears_off_and_a_deadly_injury_kills_without_first_aid(scene):
    scene.do("attack Hob by Tam", "attack Sif by Tam deadly", "attack Eno by Tam with blade", dice=HIT * 2)
    scene.do("answer by Eno roll", "answer keep", dice=HIT)
    scene.do(*(["answer done"] if scene.state.calls else []))
    assert scene.state.pool("threat") == 2 and "only Stun" in scene.refusal("attack Ada by Tam with unarmed deadly")
    assert scene.do("treat Eno by Ada", dice=HIT).one(ev.Rolled).outcome.needed == 2
    scene.do("scene end")
    fates = [(person(scene, name).status, person(scene, name).injuries) for name in ("Hob", "Sif", "Eno")]
    assert fates == [("fit", 0), ("dead", 1), ("fit", 1)]


def test_an_injury_hinders_until_it_is_treated_and_then_heals(scene):
    def needed(line, dice=()):
        return scene.do(line, dice=dice).one(ev.Rolled).outcome.needed

    scene.given_officer("Ada", injuries=1, wounds=(Wound(3),))
    assert [needed("roll Ada control conn"), needed("act heal Ada by Mei"), needed("treat Ada by Mei", [1, 1])] == [
        2,
        4,
        3,
    ]
    assert [needed("roll Ada control conn"), needed("act heal Ada by Mei", [1, 1]), person(scene).injuries] == [1, 3, 0]


@pytest.mark.parametrize(
    ("weapon", "charge", "spends", "severity", "momentum"),
    [
        ("hand", "", [], 2, 6),
        ("hand", "", ["more", "more"], 4, 2),
        ("hand", "intense", ["more", "more"], 4, 4),
        ("hand", "piercing", [], 4, 6),
        ("hand", "area", ["area:Vess"], 1, 5),
        ("pocket", "area", [], 1, 6),
    ],
)
def test_severity(scene, weapon, charge, spends, severity, momentum):
    scene.do("set Krell armour 2", *([f"act charge {charge} by Tam"] if charge else [])).given(momentum=6)
    played(scene, f"attack Krell by Tam with {weapon}", *spends)
    assert (person(scene, "Krell").wounds[0].severity, scene.state.pool("momentum")) == (severity, momentum)
    assert person(scene, "Vess").injuries == ("area:Vess" in spends) and "charged" not in scene.read("sheet Tam")


def test_aiming_guarding_cover_and_lying_prone(scene):
    def setup(line):
        [call] = scene.do(f"{line} step").state.calls.values()
        planned = resolver.Purpose.of(scene.state, call).plan(call.command)[0]
        scene.do("answer withdraw")
        return planned

    scene.do("act aim by Tam", "act prone by Krell", "act guard by Vess", "act cover by Grunt", dice=[19, 19])
    assert [setup(f'attack Krell by Tam with "{arm}"').rerolls for arm in ("Hand phaser", "Phaser rifle")] == [1, 2]
    assert [setup(f"attack {name} by Hob").check.difficulty for name in ("Krell", "Vess")] == [3, 3]
    assert setup("attack Krell by Hob with unarmed").bonus == 2 and setup("attack Grunt by Hob").check.against


def test_a_defender_who_wins_can_counterattack(scene):
    played(scene, "attack Ada by Vess with unarmed", dice=[19, 19, 9, 9])
    assert (person(scene, "Vess").status, scene.state.pool("momentum")) == ("fit", 2)
    played(scene, "attack Ada by Vess with unarmed", "counter", dice=[19, 19, 9, 9])
    assert (person(scene, "Vess").status, scene.state.pool("momentum")) == ("injured", 2)


def test_a_disarmed_person_fights_unarmed_until_they_draw(scene):
    played(scene.given(momentum=1), "attack Krell by Tam", "disarm").do("avoid by Krell")
    assert [arm.name for arm in sidearms(scene.state, person(scene, "Krell"))] == ["Unarmed"]
    assert sidearms(scene.state, person(scene.do("act draw by Krell"), "Krell"))[0].name == "Disruptor pistol"


def test_turns_minor_actions_second_actions_and_direct(scene):
    scene.do("fight Ada, Tam vs Krell, Vess, Grunt").given(momentum=6).do("act aim by Tam", "act move by Tam")
    assert scene.state.pool("momentum") == 5 and "extra minor" in scene.refusal("act prone by Tam")
    played(scene, "attack Grunt by Tam", "again")
    assert "next is Tam" in scene.refusal("attack Vess by Ada")
    assert scene.do("attack Vess by Tam").one(ev.Rolled).outcome.needed == 3
    assert "extra action" in scene.do("fight pass Krell").refusal("act direct Tam by Ada")
    scene.do("fight pass Ada", "fight pass Vess", "act direct Tam by Ada", "attack Vess by Tam")
    assert [die.owner for die in scene.one(ev.Rolled).outcome.dice] == ["", "", "Ada"]
    assert scene.state.scene.fight.acted == ("Ada",) and scene.state.scene.fight.side == 1


def test_persuasion(scene):
    played(scene, "act persuade Ada by Krell", dice=[9, 19, 9, 19])
    assert "Nobody has talked" in scene.refusal("act resist by Ada")
    played(scene.do("act evidence Ada by Krell"), "act deceive Ada by Krell", dice=[9, 19, 19, 19])
    played(scene, "act persuade Ada by Krell", dice=[9, 19, 9, 19])
    assert person(scene.do("act resist by Ada")).gauge("stress-taken") == 3


def test_intimidation_and_negotiation_leave_traits(scene):
    played(scene, "act intimidate Vess by Tam").do("act negotiate Vess by Ada for safe passage")
    assert scene.state.scene.traits == ("Vess fears Tam", "Offered to Vess: safe passage", "Ada owes Vess")


def test_a_player_acts_only_for_themselves(scene):
    assert "only for themselves" in scene.refusal("act aim by Tam", seat="Ada")
    assert "Only the GM" in scene.refusal("act aim by Krell", seat="Ada")
    assert scene.do("act aim", seat="Ada").state.officers["Ada"].gauge("aimed")


@pytest.mark.parametrize(
    ("line", "patched", "needed"), [("repair", (), 3), ("repair", ("sensors",), 2), ("dock", (), 1)]
)
def test_a_full_repair(scene, line, patched, needed):
    scene.given_ship(breaches={"sensors": 1}, patched=patched).do(f"act {line} sensors by Eno", dice=[1, 1])
    assert (scene.one(ev.Rolled).outcome.needed, scene.own.breaches, scene.own.patched) == (needed, {}, ())
