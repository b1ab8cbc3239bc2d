"""Each seat's own notes, and the search."""

import pytest

OKORO = "Suvi Okoro"


@pytest.fixture
def run(shell):
    shell.out("new", "c", "--gm")
    return lambda seat, *orders: shell.out("do", "c", "--as", seat, *orders)


def test_a_note_is_seen_by_its_writer_alone(run, shell):
    run("gm", "note on okoro: owes the syndicate")
    run(OKORO, "note the captain is lying", "note a slip", "note drop 2")
    assert run(OKORO, "notes").strip() == "1. the captain is lying"
    assert run("gm", "notes okoro").strip() == f"1. {OKORO}: owes the syndicate"
    for seat in ("gm", "solo", "Maru"):
        seen = run(seat, "notes", "find lying") + shell.out("log", "c", "--as", seat)
        assert "lying" not in seen
        assert "struck" not in seen
        assert ("syndicate" in seen) == (seat == "gm")
    assert "lying" not in shell.out("post", "c")


def test_nobody_elses_undo_or_strike_takes_a_note(run):
    run("gm", "narrate Dawn.", "trait Smoke")
    run(OKORO, "note keep this")
    run("gm", "undo", "strike")
    assert "keep this" in run(OKORO, "notes")


def test_a_note_follows_its_subject_through_a_change_of_name(run):
    run("gm", "npc Oru as guard", "note on oru: a changeling", "set oru name Vael")
    assert "Vael: a changeling" in run("gm", "notes vael")
    assert "Oru: a changeling" in run("gm", "trait X", "undo", "undo", "notes")


def test_the_search_finds_only_what_the_seat_may_see(run):
    run("gm", "scene Dock: An amber light.", "scene Bar", "stage Vault: An amber door.", "npc Amber as guard")
    run("gm", "battle Trap", "in trap place Amberjack as dart at C3", "secret amber means run")
    run(OKORO, "note on dock: amber again")
    kinds = {
        seat: [line.partition("(")[2].partition(")")[0] for line in run(seat, "find AMBER").splitlines()]
        for seat in ("gm", OKORO)
    }
    assert kinds == {"gm": ["NPC", "scene", "staged scene", "battle", "reserve", "note"], OKORO: ["scene", "note"]}
