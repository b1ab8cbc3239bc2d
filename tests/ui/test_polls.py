import pytest

from bridge.model.commands import Ballot, CountPoll, OpenPoll
from bridge.ui.dialogs.poll import legal_orders

ASK = OpenPoll("Which way?", (Ballot("Port"), Ballot("Starboard"), Ballot("Ahead")), 600)


@pytest.fixture
def player(seated, campaign, rules):
    return seated(campaign("grain-run", rules), size=(80, 24), seat="gm")


def test_the_table_puts_up_orders_and_a_free_choice_and_accepts_the_winner(player):
    player.press("V", "space", "down", "space", "enter", "down", "down", "down", *"Sing", "enter")
    first, second, free = player.view.poll.options
    assert (bool(first.order), bool(second.order), free) == (True, True, Ballot("Sing"))
    assert "until this campaign is hosted" in player.text
    player.app.seat.bus.connect("gm").send(CountPoll((1, 5, 0)))
    player.hear()
    assert "Accepting gives the order" in player.look()
    player.press("enter")
    assert player.view.poll is None
    assert any(getattr(entry.event, "kind", "") == second.order.split()[0] for entry in player.app.board.fresh)


def test_the_table_breaks_a_tie_or_vetoes(player):
    gm = player.app.seat.bus.connect("gm")
    for keys, words in [(("enter", "down", "enter"), "choice: Ahead"), (("v",), "vetoes")]:
        gm.send(ASK)
        gm.send(CountPoll((2, 0, 2)))
        player.hear()
        player.press(*keys)
        assert player.view.poll is None and words in player.app.board.lines[-1].text


def test_a_poll_with_one_option_is_refused_and_the_form_stays(player):
    assert "from 2 to 5 options" in player.press("V", "space", "enter", "enter")
    assert "What should we do?" in player.press("down")


def test_between_fights_the_missions_are_on_offer(seated, campaign):
    player = seated(campaign(""))
    title = player.view.board[1].title
    player.press("V", "space", "down", "space", "enter", "enter")
    player.app.seat.bus.connect("gm").send(CountPoll((0, 1)))
    player.hear()
    player.press("enter")
    assert player.view.assignment.mission.title == title


def test_a_gms_list_of_orders_names_no_hidden_ship(seated, campaign):
    player = seated(campaign("cold-wake"), seat="gm")
    hidden = [name for name, vessel in player.view.vessels.items() if vessel.hidden]
    orders = str([ballot for ballot, _ in legal_orders(player.view)])
    assert hidden and "sweep" in orders and not any(name in orders for name in hidden)


def test_voting_is_closed_by_a_key_and_a_poll_that_is_settled_elsewhere_goes(player):
    gm = player.app.seat.bus.connect("gm")
    gm.send(ASK)
    player.hear()
    assert "Which way?" in player.press("V", "enter") and not player.view.poll.seconds
    assert len(player.app.dialogs) == 1
    gm.run("poll veto")
    player.hear()
    assert not player.app.dialogs
