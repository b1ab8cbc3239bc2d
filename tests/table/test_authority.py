"""What a player's seat may send."""

import pytest

from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.resolver import refusal

GMS_ALONE = [
    "set hob reason 12", "secret x", "narrate x", "scene X", "stage X", "trait X", "track X", "npc X as guard",
    "hide guard", "dismiss guard", "award hob", "spend 1 threat", "fight hob vs guard", "attack ada by guard",
    "roll guard control security", "roll hob reason science at-cost", "turn", "mission end", "engage impound",
    "recruit X", "retire tam", "promote hob", "project weapons review 2", "poll count 1,2",
]  # fmt: skip
ANOTHERS = [
    "roll tam reason science", "call tam reason science", "train tam conn", "autopilot tam", "lend tam to hob",
    "roll hob reason science assist tam", "attack guard by tam", "spend determination by tam", "drill", "alert red",
    "poll Well? | Yes | No", "plan crew repair", "mission 1", "restock", "auto all",
]  # fmt: skip


@pytest.mark.parametrize(("line", "seat"), [(line, "Ada") for line in GMS_ALONE] + [(line, "Hob") for line in ANOTHERS])
def test_what_is_not_a_players_is_refused(table, line, seat):
    table.given(threat=5, training_pool=5).do("npc Guard as guard", "reveal guard")
    assert "GM" in table.refusal(line, seat=seat)


@pytest.mark.parametrize("command", [cmd.Say("hello"), cmd.FreeRoll(cmd.Participant(numbers=(9, 3))), cmd.ClosePoll()])
@pytest.mark.parametrize("seat", ["viewer", "Somebody retired"])
def test_only_those_aboard_send_anything(table, command, seat):
    assert table.refusal(command, seat=seat)


def test_a_player_gives_the_orders_of_an_officer_lent_to_them(table):
    table.fight()
    assert "only for themselves" in table.refusal("fire banks by tam", seat="Hob")
    table.do("lend tam to hob", seat="Tam")
    assert table.do("fire banks", seat="Hob").one(ev.OrderGiven).actor == "Tam"
    table.do("lend back", seat="Tam")
    assert table.state.officers["Tam"].lent_to == ""


def test_a_loan_follows_a_new_name_and_ends_with_the_borrower(table):
    table.do("lend tam to hob", "set hob name Hobb")
    assert table.state.officers["Tam"].lent_to == "Hobb"
    assert table.do("retire hobb").state.officers["Tam"].lent_to == ""


def test_nobody_spends_another_players_turn_on_help(table):
    table.fight()
    assert "only for themselves" in table.refusal("fire banks assist hob", seat="Tam")
    table.do("fire banks step", seat="Tam")
    assert "only for themselves" in table.refusal("answer assist hob", seat="Tam")
    assert "only for themselves" in table.refusal("answer roll", seat="Hob")
    assert table.do("assist", seat="Hob").state.pending.command.boost.helpers == ("Hob",)


def test_the_captain_leads_the_voyage_when_the_computer_referees(table):
    table.given_house(referee="computer").do("mission 1", "turn", seat="Ada")
    assert table.state.turn == 2
    assert "ask ORDER" in table.refusal("turn", seat="Hob")


def test_a_player_is_listed_only_orders_that_they_may_give(table):
    listed = [row.split("  ")[0] for row in table.fight().read("orders", seat="Tam").splitlines()]
    assert "fire Banks at Foe" in listed and "rally" not in listed
    for line in listed:
        assert not refusal(table.state, table.read(line, "Tam"), "Tam"), line
    assert table.turn_of("enemy").read("orders", seat="Tam") == "Waiting for Foe."


def test_a_text_player_is_shown_their_own_decision_and_nobody_elses(shell):
    shell.out("new", "c")
    shell.out("do", "c", "set table referee gm", "call dask,okoro reason science")
    told = shell.out("do", "c", "--as", "vashti", "say Hello")
    assert told.splitlines() == ["Teor Vashti: Hello", "Waiting for Imre Dask, Suvi Okoro."]
    shell.out("do", "c", "answer withdraw", "answer withdraw", "engage grain-run", "autopilot enemies")
    assert "answer roll" in shell.out("do", "c", "--as", "vashti", "fire step")


@pytest.mark.parametrize("line", ["roll tam reason science", "call tam reason science", "promote tam", "award tam"])
def test_the_dead_do_nothing(table, line):
    assert table.given_officer("Tam", status="dead").refusal(line) == "Tam is dead."


def test_the_dead_finish_no_training_and_their_projects_pass_on(table):
    table.given(training_pool=2).do("train tam science", "project weapons by tam", "set tam status dead", "turn 3")
    assert table.state.officers["Tam"].ratings["science"] == 1
    assert table.state.projects["weapons"].officer == "Ada"
