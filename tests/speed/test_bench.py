"""The bench's judgements and its lists. Nothing here is timed."""

from math import inf

import pytest

from bench.speed import campaigns, report, tour
from bench.speed.parts import commands
from bench.speed.tape import FRAME_GAP, Tape
from bridge.bus import Bus

LATER = 10 * FRAME_GAP


def tape_of(*chunks):
    tape = Tape()
    tape.began, tape.chunks = 0, list(chunks)
    return tape


def test_a_frame_writes_a_cell_and_ends_at_a_silence():
    tape = tape_of((1, b"\x1b[?25l"), (2, b"\x1b[1;1Hone"), (2 + FRAME_GAP / 2, b"two"), (2 + LATER, b"next"))
    assert tape.frame_end() == 2 + FRAME_GAP / 2
    assert tape.frame_end(after=2 + FRAME_GAP) == 2 + LATER
    assert tape.frame_end(after=3) == inf


def test_the_first_full_frame_is_neither_a_splash_nor_the_last_touch():
    assert tape_of((1, b"Loading"), (2, b"\x1b[2J\x1b[H" + b"#" * 90), (3, b"done")).first_full_frame() == 2


def test_a_target_that_is_missed_says_so():
    met, missed = (report.Target("Launch", ours, "floor", 0.2, 1.5) for ours in (0.3, 0.31))
    assert met.holds and not missed.holds
    text = report.markdown({"2d20": [met], "d10": [missed]}, [], "Here.")
    assert text.splitlines()[-3:] == [
        "| What | Against | Target | `2d20` | `d10` |",
        "| --- | --- | --- | --- | --- |",
        "| Launch | floor | ≤ 1.5x | 300 against 200 ms: 1.5x | 310 against 200 ms: **1.55x, missed** |",
    ]


def test_figures_replace_only_the_figures(tmp_path, monkeypatch):
    before = report.PAGE.read_text("utf-8")
    monkeypatch.setattr(report, "PAGE", page := tmp_path / "page.md")
    page.write_text(before, "utf-8")
    report.write(r"Fresh \1")
    after = page.read_text("utf-8")
    assert "Fresh \\1\n" in after and "### Targets" not in after
    assert after.partition("## Method")[2] == before.partition("## Method")[2] != ""


def test_no_order_and_no_command_is_left_out():
    assert tour.left_out() == commands.left_out() == set()


@pytest.mark.parametrize("fighting", [False, True])
def test_the_tour_carries_out_most_of_its_orders(tmp_path, rules, fighting):
    campaigns.make(path := tmp_path / "tour.bridge", rules)
    campaigns.give(path, [f"engage {campaigns.SCENARIO}"] * fighting)
    steps = [step for step in tour.rehearse(path, tour.words(tmp_path, rules)) if step.verb]
    assert sum(step.is_refused for step in steps) < len(steps) / 3


def test_the_large_campaign_is_as_large_as_it_is_said_to_be(tmp_path, rules):
    campaigns.make(path := tmp_path / "large.bridge", rules, events=600)
    campaigns.recruit(path)
    campaigns.give(path, [f"engage {campaigns.SCENARIO}"])
    campaigns.reinforce(path)
    with Bus.open(path) as bus:
        state = bus.campaign.state
        assert (len(state.officers), len(state.vessels)) == (campaigns.OFFICERS, campaigns.SHIPS)
        assert state.fighting and sum(len(record.events) for record in bus.campaign.store.records()) > 600
