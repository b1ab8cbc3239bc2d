from itertools import pairwise

import pytest
from msgspec.structs import replace

from bridge.bus import Bus
from bridge.campaign import library
from bridge.campaign.replay import Recording
from bridge.model import events as ev
from bridge.model import scene_commands
from bridge.model.commands import Ballot, Intent, OpenPoll, Order
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.viewscreen.bulletin import bulletin
from bridge.ui.viewscreen.captions import caption, verdict
from bridge.ui.viewscreen.moment import Moment, Showing, Voting
from bridge.ui.viewscreen.overlay import OVERLAY, draw_overlay
from bridge.ui.viewscreen.pages import Pager
from bridge.ui.viewscreen.poll import draw_poll
from bridge.ui.viewscreen.screen import COMPACT, FULL, draw_viewscreen
from bridge.ui.viewscreen.ships import draw_vessel
from tests.air.stage import create, drawn


def test_it_follows_the_action(tmp_path, rules):
    with Bus.open(create(tmp_path / "c.bridge", rules)) as bus:
        gm, viewer = bus.connect("gm"), bus.connect("viewer")
        for order, title in [
            ("say Ready", "VOYAGE"),
            ("drill", "TRAINING BAY"),
            ("say Well done", "TRAINING BAY"),
            (scene_commands.StageScene("The vault", "Dust."), "TRAINING BAY"),
            (scene_commands.OpenScene("The vault"), "SCENE"),
            ("turn", "VOYAGE"),
            ("engage grain-run", "TACTICAL"),
            ("party 1 structure", "ENGINEERING"),
            (Order("evade"), "TACTICAL"),
        ]:
            (gm.run if isinstance(order, str) else gm.send)(order)
            moment = Moment(viewer.view, viewer.recent(), viewer.latest.entries)
            for size in (FULL, COMPACT):
                screen = drawn(moment, size)
                assert title in screen.splitlines()[0], order
                assert ("Dust." in screen) == (title == "SCENE")


def numbered(letter, characters):
    """Words that are all different, so that any that is cut is missed."""
    return " ".join(f"{letter}{number:03}" for number in range((characters + 1) // 5))


def moment_after(path, *orders):
    with Bus.open(path) as bus:
        gm, viewer = bus.connect("gm"), bus.connect("viewer")
        for order in orders:
            (gm.run if isinstance(order, str) else gm.send)(order)
        return Moment(viewer.view, viewer.recent(), viewer.latest.entries)


def missing(text, pictures):
    return [word for word in text.split() if word not in pictures]


@pytest.mark.parametrize("size", [FULL, COMPACT])
def test_a_narration_is_whole_and_the_longest_turns_its_pages(tmp_path, size):
    path, short, longest = create(tmp_path / "c.bridge"), numbered("s", 355), numbered("n", 3990)
    assert not missing(short, drawn(moment_after(path, f"narrate {short}"), size))
    moment = moment_after(path, f"narrate {longest}")
    assert not missing(longest, "".join(drawn(moment, size, seconds=seconds) for seconds in range(0, 200, 4)))


@pytest.mark.parametrize("size", [FULL, COMPACT])
@pytest.mark.parametrize(("question", "option"), [(135, 30), (200, 200)])
def test_a_poll_is_whole_and_shares_the_screen_with_the_battle(tmp_path, size, question, option):
    texts = [numbered("q", question), *(numbered(letter, option) for letter in "abcde")]
    path = create(tmp_path / "c.bridge", "2d20", "engage grain-run", "move C2")
    moment = moment_after(path, f"poll {' | '.join(texts)} | 600s")
    pictures = [
        drawn(moment, size, seconds=seconds) for seconds in range(0, 4 if size == FULL and option < 200 else 80, 4)
    ]
    assert not missing(" ".join(texts), "".join(pictures))
    for words in (moment.view.battle.goals[0].text, "MERIDIAN", "GANNET", "PATIENT OX", "Gannet: Impulse", "PASS"):
        assert words in pictures[0]


CHAT_ASKS = OpenPoll("What now?", (Ballot("Run (90%, costs 1 Power)"), Ballot("Hide")), 60, binding=True)


@pytest.mark.parametrize("size", [FULL, COMPACT])
def test_chats_pick_takes_one_line_and_gives_the_plot_back(tmp_path, size):
    path = create(tmp_path / "c.bridge", "2d20", "engage grain-run")
    moment = moment_after(path, CHAT_ASKS)
    result = Voting((3, 1), verdict="Chat picks 1", chosen=0)
    draw_viewscreen(picked := Canvas(*size), Showing(moment, 1, Pager(), moment.view.poll, result))
    draw_viewscreen(plain := Canvas(*size), Showing(moment, 1, Pager()))
    (line,) = set(str(picked).splitlines()) - set(str(plain).splitlines())
    assert "CHAT PICKS 1" in line and "Run  3 of 4 votes" in line and "TO ACT" not in line


def test_a_poll_that_turns_no_pages_still_lists_every_option(tmp_path):
    moment = moment_after(create(tmp_path / "c.bridge"), f"poll {' | '.join(numbered(each, 200) for each in 'qabcde')}")
    draw_poll(canvas := Canvas(68, 8), canvas.area, moment.view.poll, Voting((), 60))
    assert not missing("q000 a000 b000 c000 d000 e000", str(canvas))


def test_the_overlay_keeps_the_last_roll_while_the_story_goes_on(tmp_path):
    path = create(tmp_path / "c.bridge", "2d20", "roll Vashti reason science for Scanning")
    draw_overlay(overlay := Canvas(*OVERLAY), Showing(moment_after(path, "scene The vault"), 1, Pager()))
    assert "SCANNING" in str(overlay)


def test_challenge_dice_take_the_place_of_the_last_roll(tmp_path):
    path = create(tmp_path / "c.bridge", "2d20", "roll Vashti reason science for Scanning")
    picture = drawn(moment_after(path, "roll 6cd for Falling beam"))
    assert "FALLING BEAM: " in picture and "SCANNING" not in picture


@pytest.mark.parametrize(("who", "role"), [("Vashti", "bad"), ("Warden", "good")])
def test_a_complication_is_bad_news_for_whoever_rolled_it(tmp_path, who, role):
    path = create(tmp_path / "c.bridge", "2d20", "scene The vault", "npc Warden as guard", "fight Imre vs Warden")
    moment = moment_after(path, f"roll {who} control security difficulty 1 faces 1,20")
    assert ("1 Complication", role) in verdict(moment.view, moment.roll)[1]


def test_the_voyage_shows_an_events_options_then_its_outcome_and_later_the_rewards(tmp_path, rules):
    with Bus.open(create(tmp_path / "c.bridge", rules)) as bus:
        gm, viewer = bus.connect("gm"), bus.connect("viewer")

        def picture_once(is_so):
            while not is_so(gm.view):
                gm.run("auto all" if gm.view.fighting else "auto next")
            return drawn(Moment(viewer.view, viewer.recent(), viewer.latest.entries))

        picture = picture_once(lambda view: view.incident)
        assert not missing(
            " ".join([gm.view.incident.text, *(each.text for each in gm.view.incident.options)]), picture
        )
        assert "VOYAGE" in picture_once(lambda view: not view.incident)
        picture = picture_once(lambda view: view.offer and not view.assignment and not view.incident)
        assert not missing(" ".join(each.name.upper() for each in gm.view.offer), picture)


def story_of(moment):
    return bulletin(Showing(moment, 1, Pager()), 0)


def test_viewers_are_told_what_each_mission_is_about_and_its_reward(tmp_path):
    path = create(tmp_path / "c.bridge")
    moment = moment_after(path, CHAT_ASKS)
    texts = " ".join(mission.text for mission in moment.view.board)
    assert texts and not missing(texts, drawn(moment) + drawn(moment, seconds=20))
    assert not missing(texts, " ".join(each["text"] for each in story_of(moment)["setting"]))
    moment = moment_after(path, "poll veto", "mission 1")
    mission = moment.view.assignment.mission
    assert f"REWARD {mission.reward} supplies" in drawn(moment)
    assert mission.text in [each["text"] for each in story_of(moment)["setting"]]


def test_while_chat_votes_on_an_event_only_the_poll_lists_options(tmp_path):
    path = create(tmp_path / "c.bridge")
    while not (moment := moment_after(path, "auto next")).view.incident:
        pass
    assert "OPTIONS" in drawn(moment) and "OPTIONS" not in drawn(moment_after(path, CHAT_ASKS))


def test_a_phone_keeps_a_scenes_narration_while_play_goes_on(tmp_path):
    path = create(tmp_path / "c.bridge", "2d20", "scene The vault", "narrate Dust falls")
    assert [each["text"] for each in story_of(moment_after(path, "roll 2cd"))["setting"]] == ["Dust falls"]


def test_a_headline_tells_a_ships_fate_once_and_a_phone_has_the_damage_dice(tmp_path):
    moments = []
    for scenario in ("cold-wake", "wasps-nest", "grain-run"):
        recording = Recording.read(create(tmp_path / f"{scenario}.bridge", "2d20", f"engage {scenario}", "auto all"))
        moments += [Moment(*recording.at(place)) for place in range(len(recording))]
    joined = [first.joined_to(second) for first, second in pairwise(moments) if first.leads_to(second)]
    blows = [each for each in moments + joined if each.has(ev.StatusChanged) and each.roll and each.roll.fate]
    assert blows
    for blow in blows:
        headline = caption(blow).headline
        assert headline.count(blow.roll.fate) == 1 and not headline.startswith("Breach")
        (row,) = story_of(blow)["roll"]["rows"]
        assert (row["name"], len(row["dice"])) == ("Damage", len(blow.roll.effort.dice))


def test_a_ships_gauges_say_whom_she_aims_at_however_long_her_weapons_name(tmp_path):
    view = moment_after(create(tmp_path / "c.bridge", "2d20", "engage grain-run"), "move C2").view
    enemy = view.vessels["Gannet"]
    shot = Intent(Order("fire", "Gannet", "Patient Ox", enemy.sheet.weapons[0].name))
    draw_vessel(canvas := Canvas(40, 4), canvas.area, view, replace(enemy, intents=(shot,)))
    assert "Fire at Patient Ox" in str(canvas)


def test_viewers_see_the_directives(tmp_path, rules):
    with Bus.open(create(tmp_path / "c.bridge", rules)) as bus:
        gm, viewer = bus.connect("gm"), bus.connect("viewer")
        for order in ("directive Save the seed", "scene The vault"):
            gm.run(order)
            moment = Moment(viewer.view, viewer.recent(), viewer.latest.entries)
            assert all("DIRECTIVES Save the seed" in drawn(moment, size) for size in (FULL, COMPACT))


@pytest.mark.parametrize("scenario", ["cold-wake", "wasps-nest"])
def test_every_step_of_a_fight_is_drawn_and_no_hidden_ship_is_named_before_it_is_seen(tmp_path, rules, scenario):
    recording = Recording.read(create(tmp_path / "c.bridge", rules, f"engage {scenario}", "auto all"))
    everyone, met = set(recording._steps[-1].state.vessels), set()
    for place in range(len(recording)):
        moment = Moment(*recording.at(place))
        met |= set(moment.view.vessels) | {getattr(entry.event, "ship", "") for entry in moment.recent}
        draw_overlay(overlay := Canvas(*OVERLAY), Showing(moment, 1, Pager()))
        screens = (drawn(moment, (FULL, COMPACT)[place % 2], 1 if place % 3 else 0.5) + str(overlay)).upper()
        assert not [name for name in everyone - met if name.upper() in screens]
    fight = recording.encounter(1)
    last = Moment(*fight.at(len(fight) - 1))
    assert last.view.battle.ending.text.split()[0] in drawn(last)


def test_an_away_fight_shows_both_sides_but_nothing_from_the_wings(tmp_path, rules):
    template = next(iter(library.npc_templates(rules)))
    orders = (f"npc Lurker as {template}", f"npc Warden as {template}", "scene The vault", "fight Imre vs Warden")
    with Bus.open(create(tmp_path / "c.bridge", rules, *orders)) as bus:
        viewer = bus.connect("viewer")
        for size in (FULL, COMPACT):
            screen = drawn(Moment(viewer.view, viewer.recent()), size)
            assert all(words in screen for words in ("AWAY TEAM", "OPPONENTS", "Warden", "TO ACT Imre"))
            assert "Lurker" not in screen
