"""What the bus guards when several seats share it."""

import threading

import pytest

from bridge import content
from bridge.bus import Bus
from bridge.model.commands import Answer, Order, Say, Undo
from bridge.model.errors import Refusal
from tests.support import family


@pytest.fixture
def bus(tmp_path, rules):
    Bus.create(tmp_path / "c.bridge", content.opening(rules, "seed"))
    with Bus.open(tmp_path / "c.bridge") as bus:
        yield bus


def officer(bus, station):
    return next(each.name for each in bus.campaign.state.officers.values() if each.station == station)


def test_an_order_whose_odds_changed_is_refused_but_chat_changes_nothing(bus):
    gm, gunner = bus.connect("gm"), bus.connect(officer(bus, "tactical"))
    gm.run("engage first-contact")
    seen, word = gunner.view, "control" if family(bus.campaign.state.rules) == "2d20" else "tactics"
    gm.run(f'set "{gunner.seat}" {word} 7')
    with pytest.raises(Refusal, match="got in first"):
        gunner.run("fire", seen)
    seen = gunner.view
    gm.send(Say("Take your time"))
    gunner.run("fire", seen)


def test_an_answer_or_an_undo_does_not_land_on_something_else(bus):
    gm, solo = bus.connect("gm"), bus.connect("solo")
    gm.run("engage first-contact")
    gm.run("fire step")
    seen = solo.view
    gm.send(Answer())
    for command in (Answer(), Undo()):
        with pytest.raises(Refusal, match="got in first"):
            solo.send(command, seen)


def test_of_the_same_order_from_two_consoles_at_once_one_is_given(bus):
    bus.connect("gm").run("engage first-contact")
    ports, refused = [bus.connect("solo") for _ in range(2)], []

    def give(port, seen):
        try:
            port.send(Order("fire", target="Raider Magpie"), seen)
        except Refusal as refusal:
            refused.append(refusal)

    threads = [threading.Thread(target=give, args=(port, port.view)) for port in ports]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert ["got in first" in str(refusal) for refusal in refused] == [True]


def test_a_seat_follows_its_officer_and_never_passes_to_a_namesake(bus):
    pilot, doctor = officer(bus, "helm"), officer(bus, "medical")
    gm, claim = bus.connect("gm"), bus.claim(pilot)
    port = bus.connect(claim)
    gm.run(f'set "{pilot}" name Nova')
    gm.run(f'set "{doctor}" name "{pilot}"')
    assert port.seat == bus.connect(claim).seat == "Nova"
    gm.run("retire Nova")
    gm.run("recruit Nova")
    for attempt in (lambda: port.send(Say("Me?")), lambda: bus.connect(claim)):
        with pytest.raises(Refusal, match="no longer on the roster"):
            attempt()
    gm.run("undo")
    gm.run("undo")
    assert port.seat == "Nova"


def test_company_is_told_to_listeners_with_the_same_view(bus):
    heard = []
    port = bus.connect("gm")
    first = port.listen(heard.append, is_aboard=True)
    bus.announce(viewers=3)
    assert (heard[-1].company.aboard, heard[-1].company.viewers) == (("gm",), 3)
    assert heard[-1].view is first.view
    port.close()
    assert bus.company.aboard == ()


def test_a_closed_campaign_takes_no_order_and_keeps_no_lock(bus):
    port = bus.connect("gm")
    bus.close()
    with pytest.raises(Refusal, match="closed"):
        port.run("say late")
    Bus.open(bus.path).close()
