"""Polls under a delay, and across a restart."""

import asyncio

import pytest

from bridge.model.commands import Ballot, CountPoll, OpenPoll
from bridge.model.errors import Refusal
from bridge.net.air import broadcast, polling
from bridge.ui.viewscreen.moment import Voting
from tests.air.stage import create, on_air, until

ASK = OpenPoll("Which way?", (Ballot("Port"), Ballot("Starboard")), 600)
DELAY = 10


@pytest.fixture
def path(tmp_path):
    return create(tmp_path / "c.bridge")


@pytest.fixture
def wait(monkeypatch):
    """Moves the broadcast's clock on. A change of theme wakes it."""
    now = [1.0]
    for module in (broadcast, polling):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])

    async def move_on(air, seconds):
        now[0] += seconds
        air.set_theme(air._theme)
        await asyncio.sleep(0.01)

    return move_on


@pytest.mark.parametrize("orders", [["poll veto"], ["poll veto", "poll Next? | a | b"], ["undo"], ["poll close"]])
def test_viewers_vote_on_until_they_are_shown_the_end(path, wait, orders):
    async def scene():
        async with on_air(path, DELAY) as studio:
            terminal, air = studio.watch(), studio.broadcast
            await studio.do(ASK)
            await wait(air, DELAY)
            air.vote("Ann", "2")
            await until(lambda: air.voting == Voting((0, 1), 600))
            await studio.do(*orders)
            await wait(air, DELAY - 1)
            terminal.viewer.press("2")
            await until(lambda: air.voting == Voting((0, 2), 591))
            assert "VOTE 1-2" in terminal.text and "YOUR VOTE: 2" in terminal.text
            await wait(air, 1)
            await until(lambda: air.voting.tally != (0, 2) or air.voting.seconds is None)

    asyncio.run(scene())


@pytest.mark.parametrize(("order", "verdict"), [("poll accept", "ACCEPTED: 2"), ("poll veto", "VETOED")])
def test_a_result_stays_up_until_it_is_read_or_another_poll_opens(path, wait, order, verdict):
    async def scene():
        async with on_air(path) as studio:
            terminal, air = studio.watch(), studio.broadcast
            for seconds in (polling.RESULT_SECONDS - 1, 0):
                await studio.do(ASK)
                await terminal.shows("VOTE 1-2")
                air.vote("Ann", "2")
                await studio.do(CountPoll((0, 1)), order)
                await wait(air, seconds)
                await terminal.shows(verdict)
                assert "Which way?" in terminal.text and "1 VOTE" in terminal.text
                assert ("★1" in terminal.text) == (order == "poll accept")
            await wait(air, polling.RESULT_SECONDS)
            await until(lambda: "Which way?" not in terminal.text)
            await studio.do(ASK, "undo")
            await wait(air, 0)
            assert "Which way?" not in terminal.text

    asyncio.run(scene())


def test_the_count_of_a_poll_closed_early_waits_for_the_viewers_and_stays_up_until_they_see_its_end(path):
    async def scene():
        async with on_air(path, 0.5) as studio:
            air = studio.broadcast
            await studio.do(ASK)
            await until(lambda: air.voting.seconds)
            await studio.do("poll close")
            accepted = 0
            while True:
                try:
                    air.vote(f"v{accepted}", "2")
                except Refusal:
                    break
                accepted += 1
                await asyncio.sleep(0.02)
            await until(lambda: studio.gm.view.poll.tally)
            assert accepted and studio.gm.view.poll.tally == (0, accepted)
            await studio.do("poll accept")
            while air.moment.view.poll:
                assert air.voting.tally == (0, accepted)
                await asyncio.sleep(0.02)
            terminal = studio.watch()
            terminal.viewer.press("1")
            assert "No poll is taking votes" in terminal.text

    asyncio.run(scene())


def test_votes_outlast_a_restart_a_torn_file_and_an_undone_veto(path, tmp_path):
    votes = tmp_path / "poll.votes"

    async def scene():
        async with on_air(path, votes_file=votes) as studio:
            await studio.do(ASK)
            studio.watch(address="192.0.2.1").viewer.press("1")
            for choice in "12" * 600:
                studio.broadcast.vote("Ann", choice)
        assert votes.read_bytes().count(b"\n") < 1000
        votes.write_bytes(votes.read_bytes() + b'\n["chat b')
        async with on_air(path, votes_file=votes) as studio:
            assert "YOUR VOTE" not in studio.watch(address="192.0.2.2").text
            assert "YOUR VOTE: 1" in studio.watch(address="192.0.2.1").text
            await studio.do("poll veto", "undo")
            assert studio.broadcast.pollster.tally == [1, 1]
            await studio.do("poll veto", ASK)
        async with on_air(path, votes_file=votes) as studio:
            assert studio.broadcast.pollster.tally == [0, 0]

    asyncio.run(scene())
