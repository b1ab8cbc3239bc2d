"""Characters and ships, made by orders."""

import re
from pathlib import Path

import pytest

from bridge import content, language, resolver
from bridge.bus import Bus
from bridge.campaign import library
from bridge.model.errors import Refusal
from bridge.net.invites import Invites
from bridge.readouts import creation, rule_set
from bridge.rulesets.d20.creation import system_points
from bridge.rulesets.d20.sheets import ATTRIBUTES, DISCIPLINES
from bridge.views import view_for
from tests.support import Game

NEW = "Newcomer 1"
EDITIONS = pytest.mark.parametrize("edition", ["2d20", "2d20-2e"])
SYSTEMS = ("communications", "computers", "engines", "sensors", "structure", "weapons")


def lifepath(edition):
    first = edition == "2d20"
    return [
        "enlist lifepath",
        "enlist identity Ila Renn, Oruun, Lieutenant, helm",
        "enlist species control, daring, reason, " + ("Tough" if first else "Night eyes"),
        'enlist environment control, conn, "Slow down, and look"',
        "enlist upbringing control, fitness, conn, Sailing, Bold: Conn",
        "enlist academy daring, daring, insight, conn, science, command, Helm, Stars, Chess, Duty, Studious"
        + ("" if first else ", Pilot"),
        "enlist experience Trust the crew, Veteran",
        "enlist career insight, security, Survival, presence, science, Rescue",
        "enlist finishing control, reason, medicine, engineering, Go on" + ("" if first else ", Advisor"),
    ]


QUICK_D10 = ["enlist quick", "enlist identity Ila, Human, Ensign, none", "enlist stats tac, sci, med, dip, com"]
SHIP = [
    "build standard", "build identity Wren, 2371", "build frame courser", "build profile envoy, advanced",
    "build refits engines, structure, structure", "build talents Ablative Armor", "build weapons phaser banks, photon",
]  # fmt: skip


def at_table(rules):
    return Game(rules).given_house(referee="gm")


def total(sheet, words):
    return sum(sheet.ratings[word] for word in words)


@EDITIONS
def test_a_lifepath_comes_to_the_printed_totals_and_waits_for_the_gm(edition):
    game = at_table(edition).do(*lifepath(edition), "enlist done", seat=NEW)
    [request] = game.state.requests.values()
    assert "Ila Renn" not in game.state.officers
    assert all(text in request.text for text in ("Control 12", "Conn 5", "Bold: Conn", "Hob goes off watch"))
    ila = game.do("grant").state.officers["Ila Renn"]
    assert (total(ila, ATTRIBUTES), total(ila, DISCIPLINES), len(ila.specialities), len(ila.values)) == (56, 16, 6, 4)
    assert sum(not talent.is_text for talent in ila.talents) == 4
    assert (ila.station, ila.values[0], game.state.officers["Hob"].station) == ("helm", "Slow down, and look", None)
    assert not game.state.drafts


@EDITIONS
@pytest.mark.parametrize(("last", "levels"), [("conn", [5, 3, 3, 2, 2, 1]), ("science", [4, 4, 3, 2, 2, 1])])
def test_the_quick_method_needs_only_numbers_and_one_value(edition, last, levels):
    step, trait = ("disciplines", "") if edition == "2d20" else ("departments", ", , , , Pilot")
    game = Game(edition).do(
        "enlist quick", "enlist identity Ila, Human, Captain, command", "enlist attributes con, dar, fit, ins, pre",
        "enlist species con, fit, rea", f"enlist values Duty{trait}", seat="solo",
    )  # fmt: skip
    assert "at least 4" in game.refusal(f"enlist {step} conn, sci, com, sec, med, med", "solo")
    assert step in game.refusal("enlist done", "solo")
    ila = game.do(f"enlist {step} conn, sci, com, sec, med, {last}", "enlist done", seat="solo").state.captain
    assert [ila.ratings[word] for word in ATTRIBUTES] == [11, 10, 10, 9, 8, 8]
    assert sorted((ila.ratings[word] for word in DISCIPLINES), reverse=True) == levels


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("enlist species control, control", "cannot raise Control again"),
        ("enlist academy daring, daring, daring", "cannot raise Daring again"),
        ("enlist finishing , , conn", "stops at 5"),
        ("enlist finishing , , , , Duty", "on the sheet already"),
        ("enlist finishing a, b, c, d, e, f", "no Attribute called"),
        ("enlist experience Slow, down, now", "double quotes"),
        ("enlist identity Hob", "taken"),
        ("enlist identity newcomer 2", "reserved"),
        ("enlist identity " + "x" * 61, "at most 60"),
        ("enlist quick", "under way"),
        ("enlist dr", "That order goes"),
    ],
)
def test_a_pick_that_breaks_a_rule_is_refused(order, reason):
    game = at_table("2d20").do(*lifepath("2d20"), seat=NEW)
    assert reason in game.refusal(order, NEW)


def test_an_early_change_reopens_just_the_later_picks_that_it_makes_unlawful():
    game = at_table("2d20").do(*lifepath("2d20"), "enlist career daring", seat=NEW)
    assert "only 1 attribute can reach 12" in game.refusal("enlist finishing , daring", NEW).lower()
    game.do("enlist academy control", seat=NEW)
    assert "see finishing. Attribute +1: No Attribute can reach 13" in game.refusal("enlist done", NEW)
    game.do("enlist finishing fitness", "enlist done", seat=NEW)


def test_a_novice_stops_at_11_and_4():
    game = at_table("2d20").do(*lifepath("2d20"), seat=NEW)
    assert "no Discipline can reach 5" in game.refusal("enlist experience , Untapped Potential", NEW)


def test_a_change_takes_the_request_back_and_a_declined_draft_is_kept():
    game = at_table("d10").do(*QUICK_D10, "enlist done", "enlist subskills Chess", seat=NEW)
    assert not game.state.requests
    game.do("enlist done", seat=NEW).do("decline").do("enlist done", seat=NEW).do("grant")
    assert game.state.officers["Ila"].specialities == ("Chess",)


def test_a_draft_is_seen_only_by_its_maker_and_the_referee():
    game = at_table("d10").do(*QUICK_D10, "enlist done", seat=NEW)
    assert all(event.secret for event in game.events)
    for seat in ("Newcomer 2", "Hob", "solo", "viewer"):
        assert not view_for(game.state, seat).drafts
        assert "Ila" not in game.read("enlist", seat) + game.read("requests", seat)
    assert "Ila" in game.read("enlist")


def test_a_newcomer_sees_no_more_than_a_viewer_and_a_secret_name_is_not_given_away():
    game = at_table("d10").do("stage Trap", "npc Ila as guard")
    assert view_for(game.state, NEW) == view_for(game.state, "viewer")
    assert "only talk" in game.refusal("ask drill", NEW)
    assert "Ila" in game.do(*QUICK_D10, "enlist done", seat=NEW).do("grant").state.officers


def test_an_officers_seat_passes_to_their_new_character_and_the_draft_follows_a_rename():
    game = at_table("d10").do(*QUICK_D10, "enlist done", "set hob name Hobb", seat="Hob").do("grant")
    assert (game.state.wearer("Hob"), "Hobb" in game.state.officers, game.state.drafts) == ("Ila", False, {})


def test_nobody_comes_aboard_in_a_fight():
    game = at_table("d10").do(*QUICK_D10, seat=NEW).fight()
    assert "fight is over" in game.refusal("enlist done", NEW)


def test_an_invite_becomes_the_officers_and_ends_with_them(tmp_path):
    Bus.create(path := tmp_path / "zero.bridge", content.opening("2d20", "seed", empty=True, referee="gm"))
    with Bus.open(path) as bus:
        invites = Invites(bus)
        assert invites.issue("newcomer").seat == NEW
        invites.revoke("newcomer 1")
        invite = invites.find(invites.issue("newcomer").token)
        for order in lifepath("2d20"):
            bus.connect(invite.claim).run(order)
    with Bus.open(path) as bus:
        gm, player = bus.connect("gm"), bus.connect(invite.claim)
        gm.run('whisper "Newcomer 2" You are the spy')
        player.run("enlist done")
        gm.run("grant")
        assert (player.seat, gm.view.pool("threat")) == ("Ila Renn", 2)
        assert "the spy" in str(list(player.whole_log()))
        assert "the spy" not in str(list(bus.connect(NEW).whole_log()))
        gm.run("undo")
        assert player.seat == "Newcomer 2"
        gm.run("redo")
        gm.run("retire Ila")
        assert Invites(bus).seat_of(invite) is None
        with pytest.raises(Refusal, match="no longer"):
            player.run("enlist quick")


@EDITIONS
def test_the_group_builds_one_ship(edition):
    game = at_table(edition).do(*SHIP[:3], seat="Ada").do(*SHIP[3:], seat="Hob")
    assert "at most 12" in game.refusal("build refits engines, engines", "Ada")
    assert "only talk" in game.refusal("build identity Mine", NEW)
    ship = game.do("build done", seat="Tam").do("grant").own.sheet
    assert (ship.name, ship.design, len(ship.talents), len(ship.weapons)) == ("Wren", "Courser-class frigate", 3, 2)
    assert (total(ship, DISCIPLINES), total(ship, SYSTEMS)) == (15, 55 if edition == "2d20" else 56)
    assert not any(talent.is_text for talent in ship.talents)


@EDITIONS
def test_a_solo_player_takes_their_own_captain_and_ship_through_a_fight(edition, tmp_path):
    Bus.create(path := tmp_path / "own.bridge", content.opening(edition, "seed", empty=True))
    with Bus.open(path) as bus:
        solo = bus.connect("solo")
        for order in (*lifepath(edition), "enlist identity ,,,command", "enlist done", *SHIP, "build done"):
            solo.run(order)
        assert (solo.view.captain.name, solo.view.own.crew.skills["repair"], solo.view.registry) == ("Ila Renn", 1, {})
        solo.run("engage impound")
        assert solo.run("auto all").view.encounter.ending


def test_an_original_class_has_points_by_its_year_and_refits_by_its_age():
    game = Game("2d20").do(
        "build original", "build identity Wren, 2371", "build class Wren-class, 4, 2371, conn, conn, sci"
    )
    assert "Points left: 57" in game.read("build systems")
    assert "3 over" in game.refusal("build systems 10, 10, 10, 10, 10, 10")
    assert "does not exist yet" in game.refusal("build class , , 2372")
    game.do("build class , , 2285", "build systems 8, 8, 8, 8, 8, 8")
    assert game.read("build refits").count("System +1") == 8 + 1


@pytest.mark.parametrize(
    "orders",
    [
        SHIP[:-1],
        [
            *("build original", "build identity Wren, 2371", "build class Wren-class, 2, 2371, conn, conn, sci"),
            *("build systems 10, 9, 9, 9, 9, 9", "build profile envoy, advanced", "build talents Ablative Armor"),
        ],
    ],
)
def test_a_ship_cannot_be_handed_in_unarmed(orders):
    game = Game("2d20").do(*orders)
    assert "Weapons still needs: Weapon." in game.refusal("build done")
    assert len(game.do("build weapons photon", "build done").own.sheet.weapons) == 1


def test_a_ship_with_no_class_is_kept_on_file_when_the_crew_builds_another():
    game = Game("2d20")
    assert not game.own.sheet.design
    old = game.state.ship
    assert old in game.do(*SHIP, "build done").state.registry


def test_a_d10_ship():
    orders = (
        "build standard",
        "build identity Wren",
        "build frame tern",
        "build profile fast",
        "build refits hull, weap",
    )
    ship = Game("d10").do(*orders, "build weapons pulse", "build done", seat="solo").own.sheet
    assert (ship.ratings["speed"], ship.ratings["hull"], ship.weapons[0].mount) == (5, 4, "cannon")


def test_every_stock_frame_and_profile_can_be_finished_from_the_completions_alone(rules):
    catalogue = library.almanac(rules).catalogue
    for frame, profile in zip(catalogue.frames, [*catalogue.profiles] * 2, strict=False):
        game = Game(rules).do("build standard", "build identity Wren" + ("" if rules == "d10" else ", 2400"))
        game.do(f"build frame {frame}", f"build profile {profile}")
        for step in ("profile", "refits", "weapons", "talents")[: 3 if rules == "d10" else 4]:
            line = f"build {step} "
            while lawful := [
                each
                for each in language.complete(line, view_for(game.state, "gm"), library, "gm")[:9]
                if (step != "profile" or profile in each) and not refused(game, each)
            ]:
                line = f"{lawful[0]}, "
                game.do(lawful[0])
        assert game.do("build done").own.sheet.design == frame


def refused(game, line):
    view = view_for(game.state, "gm")
    return resolver.refusal(view, language.parse(line, view, "gm", library), "gm", library.almanac)


def test_stock_frames_are_sound_and_follow_the_formula():
    assert content.check_file(content.STOCK / "frames.toml") == "file of frames"
    for frame in library.almanac("2d20").catalogue.frames.values():
        assert total(frame.sheet, SYSTEMS) == system_points(frame.launched, frame.sheet.ratings["scale"])


def test_the_manuals_examples_work(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "session-zero.md").read_text(encoding="utf-8")
    orders, toml = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    state = Game("2d20").do(*orders.splitlines(), seat="solo").state
    assert (state.ship, state.officers["Ila Renn"].station) == ("Wren", "helm")
    (path := tmp_path / "own.toml").write_text(toml)
    assert content.check_file(path) == "file of frames"


FRAME = """
[[frames]]
design = "Own-class"
launched = 2360
special.2d20 = ["Saucer Separation"]
ratings.2d20 = { scale = 3, comfort = 1, cargo = 1, communications = 9, computers = 9, engines = 9, sensors = 9, structure = 9, weapons = 9, conn = 3 }
"""  # noqa: E501


def test_a_users_frame_is_offered_where_it_has_ratings(tmp_path):
    (folder := tmp_path / "config" / "frames").mkdir(parents=True)
    (folder / "own.toml").write_text(FRAME)
    assert "Own-class" not in library.almanac("d10").catalogue.frames
    game = Game("2d20").do("build standard", "build identity Wren, 2365", "build frame own")
    assert game.read("build talents").count("Talent,") == 2
    assert "stops at 5" in game.refusal("build profile fast")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (FRAME.replace("conn = 3", "conn = 4"), "3 in Department points"),
        (FRAME.replace("sensors = 9, ", ""), "expected sensors"),
        (FRAME + "hardpoints = 99", "hardpoints"),
        ('[[profiles]]\nname = "X"\nratings.2d20 = { conn = 3 }', "12 in Department points"),
        ('[[armaments]]\nname = "X"\nmount = "bank"\nqualities = { shiny = 1 }', "a quality"),
    ],
)
def test_check_names_the_fault_in_a_file_of_frames(tmp_path, text, fault):
    (path := tmp_path / "own.toml").write_text(text)
    with pytest.raises(Refusal, match=fault):
        content.check_file(path)


def test_an_unfinished_draft_says_what_it_lacks():
    game = at_table("2d20-2e").do("enlist quick", seat=NEW).do("enlist identity Ila, Human, , helm", seat=NEW)
    assert "Identity still needs: Rank." in game.refusal("enlist done", seat=NEW)


def test_a_species_ability_is_typed_and_not_picked_from_the_talents():
    game = at_table("2d20-2e").do(*lifepath("2d20-2e")[:3], seat=NEW)
    worked = creation.progress(rule_set(game.rules), library.almanac(game.rules).catalogue, game.state.drafts[NEW])
    ability = worked.filled_steps["species"].entries[-1]
    assert creation.options(worked.content, ability.before, ability.slot) is None
    assert [talent.name for talent in worked.sheet.talents] == ["Night eyes"]
