"""Asking, granting, declining and trust."""

import pytest

from bridge.bus import Bus
from bridge.campaign import library
from bridge.language import request_for
from bridge.model import events as ev
from bridge.model.commands import Promote, SetField
from bridge.model.errors import Refusal
from bridge.rules.registry import rule_set
from bridge.views import view_for


def test_a_granted_request_is_carried_out_and_a_declined_one_is_not(table):
    table.do("ask set hob reason 12", "ask promote hob to Admiral", seat="Hob")
    assert [list(view_for(table.state, seat).requests) for seat in ("Hob", "Tam", "solo")] == [[1, 2], [], []]
    assert "Only the GM" in table.refusal("grant", seat="Hob")
    hob = table.do("decline 2", "grant").state.officers["Hob"]
    assert (hob.ratings["reason"], hob.rank == "Admiral", table.state.requests) == (12, False, {})


def test_solo_answers_when_the_computer_referees(table):
    table.given_house(referee="computer").do("ask retire tam", seat="Ada")
    assert "Tam" not in table.do("grant", seat="solo").state.officers


def test_a_request_is_decided_afresh(table):
    table.do("set table stock-missions on").do("ask mission 1", seat="Ada").do("mission 2")
    assert table.refusal("grant") and table.state.requests


def test_a_request_follows_its_officers_and_lapses_with_them(table):
    table.do("ask set hob reason 19", "ask promote tam", seat="Hob")
    table.do("set hob name Kay", "set ada name Hob", "retire tam", "recruit Tam")
    assert [request.asker for request in table.state.requests.values()] == ["Kay"]
    officers = table.do("grant").state.officers
    assert officers["Kay"].ratings["reason"] == 19 != officers["Hob"].ratings["reason"]


@pytest.mark.parametrize(
    "order", ["secret x", "import x.toml", "adopt x.toml", "engage impound", "sheet spy", "set spy reason 1", "undo"]
)
def test_asking_gives_no_secret_no_file_and_none_of_the_gms_work(table, order):
    told = table.refusal(f"ask {order}", seat="Hob")
    assert table.do("npc Spy as guard").refusal(f"ask {order}", seat="Hob") == told


def test_a_player_takes_the_name_of_a_secret_npc(table):
    table.do("npc Assassin as guard", "npc Spy as guard").do("set hob name Spy", seat="Hob")
    table.do("ask recruit Assassin", seat="solo").do("grant")
    assert {"Spy", "Assassin"} <= set(table.state.officers)
    assert list(table.state.wings[""].cast) == ["Assassin 2", "Spy 2"]


def test_trust_covers_ones_own_sheet_and_rolls_and_is_logged(table):
    table.do("set table trust on")
    for order in ("set hob reason 12", "roll hob reason science easier 1", "talent hob Lucky on roll rerolls 1"):
        assert not table.do(order, seat="Hob").one(ev.Trusted).secret
    for order in ("set tam reason 12", "threat 9", "set ship security 5", "promote hob"):
        assert "ask ORDER" in table.refusal(order, seat="Hob")


def test_no_module_takes_a_department_past_its_cap(table):
    assert "cap" in table.do("set ship security 5").refusal("fit Gunnery suite")
    table.do("set ship security 4", "set ship space 9", "fit Gunnery suite")
    assert "to 5" in table.refusal("set ship security 6")
    assert rule_set("2d20").sheets.rating(table.own.sheet, "security") == 5


@pytest.fixture
def bus(shell, tmp_path):
    shell.out("new", "c")
    shell.out("do", "c", "set table referee gm")
    with Bus.open(tmp_path / "saves" / "c.bridge") as bus:
        yield bus


def test_a_key_press_asks_only_if_it_must(bus):
    port = bus.connect("Okoro")
    assert not port.send_or_ask(SetField(port.seat, "values", "Duty")).view.requests
    assert port.send_or_ask(Promote(port.seat, "Admiral")).view.requests
    assert bus.connect("gm").run("grant").view.officers[port.seat].rank == "Admiral"


def test_under_a_gm_solo_undoes_only_its_own_latest_order(bus):
    gm, solo = bus.connect("gm"), bus.connect("solo")
    gm.run("stage Ambush: The envoy lies")
    for line in ("alert red", "undo", "redo", "undo"):
        solo.run(line)
    with pytest.raises(Refusal, match="your own order"):
        solo.run("undo")
    solo.run("alert red")
    gm.run("undo")
    with pytest.raises(Refusal, match="your own order"):
        solo.run("redo")
    assert "Ambush" in gm.view.wings


@pytest.mark.parametrize("more", ["", "vs tam control security", "private step for Look: closer", "buy 1 threat"])
def test_a_key_can_ask_for_any_roll_of_ones_own(table, more):
    table.do("set hob focuses Hand phasers")
    command = table.read(f'roll hob control security "Hand phasers" difficulty 2 rerolls 1 {more}', "Hob")
    assert command.leader.speciality and request_for(command, view_for(table.state, "Hob"), "Hob", library)
