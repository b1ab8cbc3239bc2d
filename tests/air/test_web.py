import asyncio
import re
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bridge.bus import Bus
from bridge.model.commands import Ballot, OpenPoll
from bridge.net.address import Address
from bridge.net.air import ballot_box, broadcast
from bridge.net.air.rows import text_frame
from bridge.net.air.web import web_pages
from bridge.net.invites import Invites
from bridge.net.private_values import PrivateValues
from bridge.ui.style.themes import load_theme
from tests.air.stage import SEED, create, on_air, until


@asynccontextmanager
async def served(path, delay=0):
    async with (
        on_air(path, delay, mask=PrivateValues().mask) as studio,
        web_pages(studio.broadcast, "127.0.0.1", 0) as port,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
    ):
        yield studio, client


def invite(path, address):
    with Bus.open(path) as bus:
        return Invites(bus).issue("gm", Address.parse(address)).token


async def answer_to(client, vote, name="", **headers):
    async with client.ws_connect(f"/feed/full?voter={name}", headers=headers) as socket:
        assert (await socket.receive_json())["spans"]
        await socket.send_str(vote)
        while "voted" not in (answer := await socket.receive_json()):
            pass
        return answer["refused"] or answer["voted"]


async def text_of(client, path):
    async with client.get(path) as response:
        return await response.text()


def test_the_state_is_the_viewers_view_and_no_page_holds_a_secret(tmp_path, rules, shell):
    path = create(
        tmp_path / "c.bridge", rules, "engage grain-run", "secret The envoy is a spy", "say <b>Hello</b> 10.1.2.3"
    )
    invite(path, "10.1.2.3:2222")

    async def scene():
        async with served(path) as (_, client):
            state = await (await client.get("/state.json")).json()
            assert state["view"] == shell.json("show", str(path))
            assert state["log"][-1]["text"] == "GM: <b>Hello</b> ••••••••"
            sent = [await text_of(client, page) for page in ("/", "/overlay", "/state.json")]
            for picture in ("full", "compact", "overlay"):
                async with client.ws_connect(f"/feed/{picture}") as socket:
                    sent.append(await socket.receive_str())
            assert not re.search(f"spy|10.1.2.3|{SEED}|https?:", "".join(sent))

    asyncio.run(scene())


def test_the_delay_holds_for_the_state_and_the_overlay(tmp_path):
    async def scene():
        async with served(create(tmp_path / "c.bridge", "2d20", "engage grain-run"), delay=600) as (_, client):
            state = await (await client.get("/state.json")).json()
            assert (state["delay"], state["view"], state["log"], state["rolls"]) == (600, None, [], [])
            async with client.ws_connect("/feed/overlay") as socket:
                spans = (await socket.receive_json())["spans"]
            assert not "".join(run[0] for _, _, runs in spans for run in runs).strip()

    asyncio.run(scene())


def test_a_socket_can_vote_and_nothing_else(tmp_path):
    async def scene():
        async with served(create(tmp_path / "c.bridge")) as (studio, client):
            await studio.do(OpenPoll("Well?", (Ballot("Aye"), Ballot("Nay"))))
            before = studio.gm.view
            for choice in "12":
                async with client.ws_connect(
                    "/feed/full?voter=same", headers={"Origin": "http://a", "Host": "a"}
                ) as socket:
                    for message in ("undo", "say hi", "", choice):
                        await socket.send_str(message)
                    await socket.send_bytes(b"\xff")
                    while (await socket.receive_json()).get("voted") != int(choice):
                        pass
            await until(lambda: studio.broadcast.viewers == 0)
            assert (studio.broadcast.pollster.tally, studio.gm.view) == ([0, 1], before)

    asyncio.run(scene())


def test_any_client_reads_the_feed_but_only_our_own_pages_vote(tmp_path):
    async def scene():
        async with served(create(tmp_path / "c.bridge")) as (studio, client):
            await studio.do(OpenPoll("Well?", (Ballot("Aye"), Ballot("Nay"))))
            for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://a.example.other.example"):
                assert "own pages" in await answer_to(client, "1 guess", Origin=origin, Host="a.example")
            assert "own pages" in await answer_to(client, "1")
            assert studio.broadcast.pollster.tally == [0, 0]
            assert await answer_to(client, "1", "ann", Origin="https://a.example", Host="a.example") == 1
            # As behind a proxy that rewrites Host.
            async with client.get("/key") as response:
                assert "Access-Control-Allow-Origin" not in response.headers
                assert await answer_to(client, f"2 {await response.text()}", "bo", Origin="https://a.example") == 2
            assert studio.broadcast.pollster.tally == [1, 1]

    asyncio.run(scene())


def test_one_address_has_few_voters_whatever_it_claims(tmp_path, monkeypatch):
    monkeypatch.setattr(ballot_box, "MOST_FROM_AN_ADDRESS", 1)

    async def scene():
        async with served(create(tmp_path / "c.bridge")) as (studio, client):
            await studio.do(OpenPoll("Well?", (Ballot("Aye"), Ballot("Nay"))))
            key = await text_of(client, "/key")
            senders = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2"]
            answers = [
                await answer_to(client, f"1 {key}", n, **{"X-Forwarded-For": by}) for n, by in enumerate(senders)
            ]
            full = "1 have voted from your address already."
            assert answers == [1, full, full, 1, full]

    asyncio.run(scene())


def test_a_socket_that_stops_reading_skips_frames_and_then_gets_the_present_one(tmp_path):
    themes = [load_theme("2369"), load_theme("2375")]

    async def scene():
        async with (
            served(create(tmp_path / "c.bridge", "2d20", "engage grain-run")) as (studio, client),
            client.ws_connect("/feed/full") as quick,
            client.ws_connect("/feed/full") as slow,
        ):
            await quick.receive()
            # Each change of theme is a whole frame. The client stops reading once its own queue is full.
            for turn in range(1, 201):
                studio.broadcast.set_theme(themes[turn % 2])
                await quick.receive()
            await studio.do("say Wake")
            frames = 1
            while "Wake" not in await slow.receive_str():
                frames += 1
            assert frames < 200

    asyncio.run(scene())


def test_bad_requests_are_told_why(tmp_path, monkeypatch):
    monkeypatch.setattr(broadcast, "MOST_VIEWERS", 0)

    async def scene():
        async with served(create(tmp_path / "c.bridge")) as (_, client):
            assert 'Did you mean "dice"' in await text_of(client, "/overlay?parts=poll,dise")
            assert (await client.get("/feed/gm")).status == 404
            assert (await client.post("/state.json")).status == 405
            async with client.ws_connect("/feed/full") as socket:
                assert "is full" in (await socket.receive()).extra

    asyncio.run(scene())


def test_a_message_of_any_length_reaches_a_real_client_whole():
    texts = ["x" * size for size in (1, 125, 126, 2**16 - 1, 2**16)]

    async def feed(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        request.transport.writelines(text_frame(text.encode()) for text in texts)
        await socket.receive()
        return socket

    async def scene():
        async with RawTestServer(feed) as server, aiohttp.ClientSession() as client:
            socket = await client.ws_connect(server.make_url("/"))
            assert [await socket.receive_str() for _ in texts] == texts
            await socket.close()

    asyncio.run(scene())


def test_a_token_typed_anywhere_stays_off_the_air(tmp_path, shell):
    path = create(tmp_path / "c.bridge", "d10")
    token = invite(path, "table-pc:2222")
    shell.out("do", str(path), f"trait {token}", f"poll {token} | a | b", f"roll 3d for {token}")
    shell.out("replay", str(path), "--cast", str(tmp_path / "c.cast"))

    async def scene():
        async with served(path) as (_, client), client.ws_connect("/feed/full") as socket:
            return await text_of(client, "/state.json"), await socket.receive_str()

    for sent in (*asyncio.run(scene()), (tmp_path / "c.cast").read_text(encoding="utf-8")):
        assert "•••" in sent and token[:12] not in sent.lower()
