import asyncio

import pytest

from bridge.model.commands import Ballot, ClosePoll, OpenPoll, SettlePoll
from bridge.model.errors import Refusal
from bridge.net.air import ballot_box, polling
from tests.air.stage import create, on_air, until

ASK = OpenPoll("Which way?", (Ballot("Port"), Ballot("Starboard"), Ballot("Ahead")), 600)


@pytest.fixture
def path(tmp_path):
    return create(tmp_path / "c.bridge")


def test_each_voter_has_one_changeable_vote_and_the_count_reaches_the_campaign(path):
    async def scene():
        async with on_air(path) as studio:
            terminal, air = studio.watch(), studio.broadcast
            await studio.do(ASK)
            await terminal.shows("VOTE 1-3")
            for key in "1x92":
                terminal.viewer.press(key)
            assert "YOUR VOTE: 2" in terminal.text
            for voter, choice in [("Ann", "1"), ("ANN", "2"), ("Bo", "3")]:
                air.vote(voter, choice)
            await until(lambda: studio.bus.company.tally == (0, 2, 1))
            await studio.do(ClosePoll())
            await until(lambda: studio.gm.view.poll.tally == (0, 2, 1))
            await terminal.shows("★2")
            with pytest.raises(Refusal, match="No poll is taking votes"):
                air.vote("Late", "1")
            await studio.do(SettlePoll(1))
            await until(lambda: "YOUR VOTE" not in terminal.text and "accepts" in terminal.text)

    asyncio.run(scene())


def test_the_timer_counts_the_votes(path, monkeypatch):
    monkeypatch.setattr("bridge.rules.polls.SECONDS", (1, 1))

    async def scene():
        async with on_air(path) as studio:
            await studio.do(OpenPoll(ASK.question, ASK.options, 1))
            await until(lambda: studio.gm.view.poll.tally == (0, 0, 0))

    asyncio.run(scene())


def test_bad_votes_are_refused_and_votes_never_outlive_their_poll(path, monkeypatch):
    monkeypatch.setattr(ballot_box, "MOST_VOTERS", 2)

    async def scene():
        async with on_air(path) as studio:
            terminal, air = studio.watch(), studio.broadcast
            await studio.do(ASK)
            terminal.viewer.press("1")
            air.vote("Ann", "1")
            for voter, choice, why in [
                ("A", "4", "1 to 3"),
                ("A", "١", "1 to 3"),
                ("A" * 61, "1", "60"),
                ("A", "1", "limit"),
            ]:
                with pytest.raises(Refusal, match=why):
                    air.vote(voter, choice)
            terminal.viewer.leave()
            assert "YOUR VOTE: 1" in studio.watch().text and air.pollster.tally == [2, 0, 0]
            await studio.do("undo", ASK)
            assert air.pollster.tally == [0, 0, 0]

    asyncio.run(scene())


def test_under_a_delay_voting_waits_until_the_poll_is_shown(path):
    async def scene():
        async with on_air(path, delay=500) as studio:
            await studio.do(ASK)
            with pytest.raises(Refusal, match="No poll"):
                studio.broadcast.vote("Ann", "1")
            assert studio.broadcast.pollster.closes > polling.monotonic() + ASK.seconds

    asyncio.run(scene())
