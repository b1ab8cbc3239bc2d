"""What the audience is sent does not depend on anything secret."""

import asyncio

import pytest

from tests.air.stage import create
from tests.air.test_web import served, text_of

SECRETS = [
    "secret The envoy lies",
    "stage Ambush: They wait",
    "npc Assassin as guard",
    "whisper Vashti Run",
    "roll 3cd for Poison private",
    "call Sorrel reason science difficulty 4 private",
]


@pytest.mark.parametrize(
    "orders", [SECRETS, SECRETS[:1] * 15, [*SECRETS[1:3], "undo", "undo", "redo"], [SECRETS[4], "undo"]]
)
def test_secret_orders_change_nothing_for_viewers(tmp_path, orders):
    path = create(tmp_path / "c.bridge", "2d20", "set table referee gm", "roll Vashti reason science for Scanning")

    async def scene():
        async with served(path) as (studio, client):
            moment, state = studio.broadcast.moment, await text_of(client, "/state.json")
            assert "Scanning" in state
            await studio.do(*orders)
            assert studio.broadcast.moment is moment
            await studio.do("say Carry on")
            assert "SCANNING" in studio.watch().text
        async with served(path) as (studio, client):
            assert "SCANNING" in studio.watch().text

    asyncio.run(scene())
