import asyncio

import pytest

from bridge.model.commands import Ballot, ClosePoll, CountPoll, OpenPoll, SettlePoll
from bridge.model.errors import Refusal
from bridge.net.air import ballot_box, polling
from bridge.ui.screens import poll
from tests.air.stage import create, on_air, until
from tests.ui.player import Player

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


@pytest.fixture
def player(tmp_path, rules):
    player = Player(create(tmp_path / "fight.bridge", rules, "engage grain-run"), size=(80, 24), seat="gm")
    yield player
    player.leave()


def test_the_table_puts_up_orders_and_a_free_choice_and_accepts_the_winner(player):
    player.press("V", "space", "down", "space", "enter", "down", "down", "down", *"Sing", "enter")
    first, second, free = player.view.poll.options
    assert (bool(first.order), bool(second.order), free) == (True, True, Ballot("Sing"))
    assert "until this campaign is hosted" in player.text
    player.shell.bus.connect("gm").send(CountPoll((1, 5, 0)))
    asyncio.run(player.shell.hear())
    assert "Accepting gives the order" in player.look()
    player.press("enter")
    assert player.view.poll is None
    assert any(getattr(entry.event, "kind", "") == second.order.split()[0] for entry in player.shell.screen.board.fresh)


def test_the_table_breaks_a_tie_or_vetoes(player):
    gm = player.shell.bus.connect("gm")
    for keys, words in [(("enter", "down", "enter"), "choice: Ahead"), (("v",), "vetoes")]:
        gm.send(ASK)
        gm.send(CountPoll((2, 0, 2)))
        asyncio.run(player.shell.hear())
        player.press(*keys)
        assert player.view.poll is None and words in player.shell.screen.board.lines[-1].text


def test_a_poll_with_one_option_is_refused_and_the_form_stays(player):
    assert "from 2 to 5 options" in player.press("V", "space", "enter", "enter")
    assert "What should we do?" in player.press("down")


def test_between_fights_the_missions_are_on_offer(path):
    player = Player(path)
    title = player.view.board[1].title
    player.press("V", "space", "down", "space", "enter", "enter")
    player.shell.bus.connect("gm").send(CountPoll((0, 1)))
    asyncio.run(player.shell.hear())
    player.press("enter")
    assert player.view.assignment.mission.title == title
    player.leave()


def test_a_gms_list_of_orders_names_no_hidden_ship(tmp_path):
    player = Player(create(tmp_path / "c.bridge", "2d20", "engage cold-wake"), seat="gm")
    hidden = [name for name, vessel in player.view.vessels.items() if vessel.hidden]
    orders = str([ballot for ballot, _ in poll._legal_orders(player.view)])
    assert hidden and "sweep" in orders and not any(name in orders for name in hidden)
    player.leave()
