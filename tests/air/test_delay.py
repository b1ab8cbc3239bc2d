"""What viewers are sent, and when, on a clock of the test's own."""

import asyncio
import json
from math import inf

import pytest

from bridge.net.air import broadcast, polling
from tests.air.stage import Terminal, create, on_air
from tests.air.test_secret_orders import SECRETS


@pytest.fixture
def sent(tmp_path_factory, monkeypatch):
    """Plays orders and waits, in seconds, and gives each message of a picture with the time it was sent."""
    now = [0.0]
    for module in (broadcast, polling):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])

    async def play(script, delay, picture):
        now[0], messages = 0.0, []
        path = create(tmp_path_factory.mktemp("air") / "c.bridge", "2d20", "engage grain-run")
        async with on_air(path, delay) as studio:
            air, sink = studio.broadcast, Terminal((1, 1))
            sink.write = lambda data: messages.append((round(now[0], 3), data[{126: 4}.get(data[1], 2) :].decode()))
            air.admit(sink, picture, "page")
            for step in (*script, 60):
                until = now[0] if isinstance(step, str) else now[0] + step
                if isinstance(step, str):
                    order = step.removeprefix("solo: ")
                    await asyncio.to_thread((studio.gm if order == step else studio.bus.connect("solo")).run, order)
                while True:
                    air._changed.set()
                    for _ in range(10):
                        await asyncio.sleep(0)
                    if now[0] >= until:
                        break
                    due = min(air._director.due(), air._delayed.due)
                    now[0] = until if due == inf else min(until, max(due, now[0] + 0.01))
        return messages

    return lambda *script, delay=0, picture="story": asyncio.run(play(script, delay, picture))


def test_the_story_comes_as_text_in_step_with_the_moments(sent):
    messages = [(time, json.loads(text)) for time, text in sent(5, "move C2", delay=10)]
    assert messages[0][1]["stand_by"] and messages[1][0] == 10
    (first, ours), (second, theirs) = messages[2:]
    assert first == 15 and second > first + 1
    assert (ours["roll"]["who"], theirs["roll"]["who"]) == ("Suvi Okoro", "Gannet")
    assert ours["headline"]["text"].endswith("Impulse to C2: passed") and len(ours["roll"]["dice"]) == 3
    assert [line["text"] for line in theirs["lines"]][-2:] == ["Suvi Okoro: Impulse to C2.", "Gannet: Impulse to B2."]
    assert ours["ships"][0]["bars"][0] == {"name": "Shields", "now": 12, "most": 12} and ours["goals"]


@pytest.mark.parametrize("picture", ["full", "story"])
def test_secret_orders_change_no_byte_and_no_timing(sent, picture):
    plain = sent(5, "move C2", 1, "auto", 0.5, "auto", picture=picture)
    assert len(plain) > 4
    assert sent(5, "move C2", *SECRETS[:2], 1, "auto", 0.5, *SECRETS[2:5], "auto", picture=picture) == plain


@pytest.mark.parametrize("picture", ["full", "story"])
@pytest.mark.parametrize(
    "mistake",
    [
        ("move C2", 4, "undo"),
        ("move C2", "auto", 4, "undo", "undo"),
        ("poll Oops? | a | b", 4, "undo"),
        ("narrate A traitor", 4, "strike"),
    ],
)
def test_what_is_undone_or_struck_within_the_delay_never_airs(sent, picture, mistake):
    never_made = sent(12, 4, 20, "say Onward", delay=10, picture=picture)
    assert "Onward" in never_made[-1][1]
    assert sent(12, *mistake, 20, "say Onward", delay=10, picture=picture) == never_made


def test_a_line_said_after_an_order_that_is_undone_airs_without_that_order(sent):
    messages = sent(12, "move C2", 1, "say Wait", 1, "solo: undo", delay=10)
    said = "".join(text for _, text in messages)
    assert "Wait" in said and "Impulse" not in said and '"name":"Momentum","value":2' not in said


def test_an_order_that_has_aired_is_seen_to_be_undone(sent):
    *_, (_, moved), (time, undone) = sent(12, "move C2", 20, "undo", delay=10)
    assert "Impulse" in moved and time == 42 and "Undo" in undone and "Impulse" not in undone
