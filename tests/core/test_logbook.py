"""What each seat reads in the log, and hears from the bus."""

import pytest

from bridge.bus import Bus, Claim
from bridge.campaign.replay import Recording
from bridge.model import events as ev
from bridge.model.commands import Strike
from bridge.model.errors import Refusal
from bridge.story.transcript import transcript


@pytest.fixture
def bus(make):
    with Bus.open(make("set table referee gm")) as bus:
        yield bus


def give(bus, *lines, seat="gm"):
    port = bus.connect(seat)
    for line in lines:
        port.run(line)


def log_of(bus, seat):
    return "\n".join(transcript(bus.connect(seat).whole_log(), bus.campaign.state))


def test_secret_orders_change_nothing_for_viewers(bus):
    heard, viewer = [], bus.connect("viewer")
    give(bus, "roll sorrel reason science for Scan", "say Hello")
    before = viewer.listen(heard.append)
    give(bus, "stage A", "stage B", "npc Spy as guard", "roll spy control security", "roll 3cd private", "undo")
    give(bus, *["secret Note"] * 20, "call dask reason science private")
    assert not heard and tuple(viewer.recent()) == before.recent
    give(bus, "alert red")
    assert any(isinstance(entry.event, ev.Rolled) for entry in heard[0].recent)


def test_a_whisper_follows_the_person(bus):
    give(bus, "whisper vashti First", "set vashti name Alpha", "whisper alpha Second", "alert red", "undo", "undo")
    give(bus, "set sorrel name Alpha")
    assert "whispers" not in log_of(bus, "Alpha")
    give(bus, "set vashti name Beta")
    assert "First" in log_of(bus, "Beta") and "Second" in log_of(bus, "Beta")


def test_an_invite_follows_the_person_through_undo(bus):
    give(bus, "set vashti name Alpha", "recruit Nova")
    alpha, nova = bus.claim("Alpha"), bus.claim("Nova")
    give(bus, "undo", "undo", "set sorrel name Alpha", "recruit Nova")
    assert (bus.holder(alpha), bus.holder(nova)) == ("Teor Vashti", None)


def test_an_invite_with_no_badge_finds_its_officer(bus):
    give(bus, "set vashti name Alpha")
    old = Claim("Alpha", bus.claim("Alpha").seq)
    give(bus, "set alpha name Beta", "set sorrel name Alpha")
    assert bus.holder(old) == "Beta"


def test_undo_strikes_ones_own_line_and_redo_puts_it_back(bus):
    give(bus, "roll sorrel reason science", "narrate The envoy is the traitor")
    give(bus, "chat What?", seat="Okoro")
    give(bus, "undo")
    assert bus.campaign.state.rolls == 1
    assert all("traitor" not in log_of(bus, seat) and "What?" in log_of(bus, seat) for seat in ("gm", "viewer"))
    recording = Recording.read(bus.path)
    assert "traitor" not in repr([recording.at(len(recording) - 1), bus.connect("viewer").recent()])
    give(bus, "redo")
    assert "traitor" in log_of(bus, "viewer")


def test_the_gm_strikes_any_line_and_a_player_their_own(bus):
    give(bus, "say One", "say Two", seat="Okoro")
    give(bus, "narrate Three", "narrate Four", "alert red", "set okoro name Kay")
    bus.connect("Kay").send(Strike())
    bus.connect("gm").send(Strike(2))
    assert [word for word in ("One", "Two", "Three", "Four") if word in log_of(bus, "viewer")] == ["One", "Four"]
    with pytest.raises(Refusal, match="no line of your own"):
        bus.connect("Dask").send(Strike())


@pytest.mark.parametrize("command", [("log",), ("log", "--as", "okoro"), ("log", "--as", "solo"), ("post",)])
def test_what_was_undone_stays_out_but_for_a_rolls_number_and_faces(shell, command):
    shell.out("new", "c")
    shell.out("do", "c", "set table referee gm", "stage Ambush: The envoy lies", "npc Assassin as guard")
    shell.out("do", "c", "scene Ambush", "reveal Assassin", "roll Assassin control security faces 3,17 for Poison")
    shell.out("do", "c", "undo", "undo", "undo", "redo", "undo")
    text = shell.out(command[0], "c", *command[1:])
    assert "#1" in text and "3 17" in text
    assert not [word for word in ("Ambush", "envoy lies", "Assassin", "Poison") if word in text]


def test_plain_play_against_the_computer_shows_what_the_crew_sees(shell):
    for name in ("plain", "solo", "gm"):
        shell.out("new", name, "--seed", 3)
    orders = ("engage cold-wake", "status", "orders", "auto round", "status")
    plain = shell.out("do", "plain", *orders)
    assert plain == shell.out("do", "solo", "--as", "solo", *orders) != shell.out("do", "gm", "--as", "gm", *orders)
    assert "Secret: Mine" in shell.out("do", "plain", "set table referee gm", "secret Mine")


def test_a_private_roll_does_not_foretell_the_public_one_of_its_number(bus):
    gm = bus.connect("gm")
    rolled = [gm.run(f"roll 20cd {how}").entries[0].event for how in ("private", "")]
    assert [(type(event), event.number) for event in rolled] == [(ev.EffortRolled, 1)] * 2
    assert rolled[0].dice != rolled[1].dice


def test_an_npc_who_takes_an_officers_old_name_tells_that_officer_nothing(bus):
    give(bus, "set vashti name Alpha", 'npc "Teor Vashti" as guard', 'roll "Teor Vashti" control security for Ambush')
    assert "Ambush" in log_of(bus, "gm") and "Ambush" not in log_of(bus, "Alpha")


def test_a_page_from_past_the_end_of_the_log_is_its_last(bus):
    port = bus.connect("gm")
    assert port.history(before=999) == port.history() != []
