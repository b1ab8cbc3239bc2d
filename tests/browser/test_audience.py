"""Phones, chat and proxies in a real browser. These need Chromium and nginx on the PATH."""

import asyncio
import re
import shutil
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from aiohttp.test_utils import unused_port
from playwright.async_api import expect

from bridge.bus import Bus
from bridge.model.commands import Ballot, OpenPoll
from bridge.net.address import Address
from bridge.net.air import flying
from bridge.net.air.twitch import TwitchLogin
from bridge.net.air.web import web_pages
from bridge.net.host import Host
from tests.air.stage import create, on_air, until
from tests.air.test_director import attacks
from tests.air.twitch import chat_line, standing_in
from tests.browser.test_pages import NAME, browsing, showing

UPRIGHT, SIDEWAYS, SMALL = (390, 844), (844, 390), (320, 568)
LONG = "Hail the freighter, and offer to escort her as far as "
ASK = OpenPoll("Which way?", (Ballot(f"{LONG}the border"), Ballot(f"{LONG}the depot"), Ballot(NAME)), 600)
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
TOO_WIDE = """() => [...document.querySelectorAll("html, main, #poll, button")]
    .filter((each) => each.scrollWidth > each.clientWidth).length"""


@pytest.fixture
def path(tmp_path):
    return create(tmp_path / "c.bridge", "2d20", "engage grain-run", "secret The envoy is a spy")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, SMALL])
def test_a_phone_gets_large_text_in_the_theme_and_whole_options_to_press(path, size):
    async def scene():
        async with showing(path, size=size, theme="shroud") as (studio, page):
            await studio.do(f"narrate {NAME} {'x' * 80}", ASK)
            await expect(page.locator("#story[aria-live=polite]")).to_contain_text(NAME)
            buttons = page.get_by_role("button")
            await expect(buttons).to_contain_text([each.text for each in ASK.options])
            room = await page.locator("#options").bounding_box()
            assert room["width"] > size[0] * 0.85
            for button in await buttons.all():
                box = await button.bounding_box()
                assert box["height"] >= 44 and box["width"] == room["width"]
            assert await page.evaluate(SMALLEST_TYPE) >= 16 and not await page.evaluate(TOO_WIDE)
            await expect(page.locator("canvas")).to_be_hidden()
            colour = "rgb({}, {}, {})".format(*studio.broadcast._theme.colours["heading"])
            await expect(page.locator("h1")).to_have_css("color", colour)
            await buttons.nth(1).click()
            await expect(page.get_by_role("button", pressed=True)).to_contain_text("the depot 1")
            await page.set_viewport_size({"width": size[1], "height": size[0]})
            await expect(buttons.nth(1)).to_be_focused()
            assert studio.broadcast.pollster.tally == [0, 1, 0]

    asyncio.run(scene())


def test_a_phone_held_sideways_has_five_options_in_sight(path):
    async def scene():
        async with showing(path, size=SIDEWAYS) as (studio, page):
            await studio.do(f"poll {LONG * 2} | Run | Hide | Fight | Talk | Yield | 600s")
            await expect(page.get_by_role("button", name="Yield")).to_be_in_viewport(ratio=1)

    asyncio.run(scene())


@pytest.mark.parametrize("size", [SIDEWAYS, (667, 331)])
def test_a_phone_held_sideways_has_the_dice_and_our_ship_in_sight_with_a_poll_of_any_length(path, size):
    options = ["Fire Phaser banks at Gannet", "Evasive action", f"{LONG}home", "Talk", "Yield"]

    async def scene():
        async with showing(path, size=UPRIGHT) as (studio, page):
            await studio.do("move C2")
            for count in range(2, 6):
                await studio.do(f"poll What now? | {' | '.join(options[:count])} | 600s")
                await expect(page.locator("button:enabled")).to_have_count(count)
                await page.set_viewport_size({"width": size[0], "height": size[1]})
                for part in (".roll", "#story", "#ships li >> nth=0", "#question", "#options"):
                    await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
                assert all([(await each.bounding_box())["height"] >= 44 for each in await page.locator("button").all()])
                assert await page.evaluate(SMALLEST_TYPE) >= 16 and not await page.evaluate(TOO_WIDE)
                await studio.do("poll veto")

    asyncio.run(scene())


def test_a_phone_shows_a_complication_as_bad_news_and_a_long_line_in_small_type(path):
    async def scene():
        async with showing(path, size=UPRIGHT) as (studio, page):
            await studio.do(f"roll Vashti control security difficulty 1 faces 1,20 for {LONG}home")
            colour = "rgb({}, {}, {})".format(*studio.broadcast._theme.colours["bad"])
            await expect(page.locator(".roll").get_by_text("1 Complication")).to_have_css("color", colour)
            await expect(page.locator("#story > p")).to_have_css("font-size", "16px")
            assert (await page.locator("#story").text_content()).count(LONG) == 1

    asyncio.run(scene())


def test_the_clock_of_a_poll_tells_a_screen_reader_nothing_twice(path):
    watch = """() => {
        window.spoken = 0;
        const observer = new MutationObserver(() => window.spoken++);
        for (const each of document.querySelectorAll("[aria-live], [role=status]"))
            observer.observe(each, { subtree: true, childList: true, characterData: true });
    }"""

    async def scene():
        async with showing(path, "/?text") as (studio, page):
            await studio.do("narrate All is quiet", ASK)
            await expect(page.locator("#story")).to_contain_text("All is quiet")
            await page.get_by_role("button").first.click()
            await expect(page.get_by_role("status")).to_have_text("Your vote: 1")
            await page.evaluate(watch)
            studio.broadcast.vote("Ann", "2")
            await expect(page.get_by_role("timer")).to_contain_text("2 votes")
            assert await page.evaluate("window.spoken") == 0

    asyncio.run(scene())


@pytest.mark.parametrize("ending", ["accept", "veto"])
def test_under_a_delay_a_phone_votes_until_it_is_shown_the_end(path, ending):
    async def scene():
        async with (
            on_air(path, 3) as studio,
            web_pages(studio.broadcast, "127.0.0.1", 0) as port,
            browsing(UPRIGHT) as page,
        ):
            await page.goto(f"http://127.0.0.1:{port}/")
            await studio.do(ASK)
            buttons, clock = page.get_by_role("button"), page.get_by_role("timer")
            await expect(buttons).to_have_count(3)
            await studio.do("poll close" if ending == "accept" else "poll veto")
            await buttons.nth(1).click()
            await expect(clock).to_have_text(re.compile(r"Vote 1-3 · \d+:\d\d · 1 vote"))
            if ending == "accept":
                await until(lambda: studio.gm.view.poll.tally == (0, 1, 0))
                await studio.do("poll accept")
                await expect(clock).to_have_text("Voting closed · 1 vote")
            await expect(clock).to_have_text("Accepted: 2 · 1 vote" if ending == "accept" else "Vetoed · 1 vote")
            await expect(page.locator(".chosen")).to_have_count(int(ending == "accept"))
            await expect(buttons.first).to_be_disabled()
            await expect(page.get_by_role("main")).to_contain_text(f"The table {ending}")
            await expect(buttons).to_have_count(0)

    asyncio.run(scene())


@pytest.mark.parametrize(("address", "part"), [("/", "canvas"), ("/overlay", "#poll")])
def test_under_a_delay_the_picture_and_the_overlay_hold_a_polls_result(path, address, part):
    async def scene():
        async with on_air(path, 1) as studio, web_pages(studio.broadcast, "127.0.0.1", 0) as port, browsing() as page:
            await page.goto(f"http://127.0.0.1:{port}{address}")
            await studio.do("poll Which way? | Port | Starboard | 600s")
            await expect(page.locator(part)).to_contain_text("VOTE 1-2")
            studio.broadcast.vote("Ann", "2")
            await studio.do("poll close")
            await until(lambda: studio.gm.view.poll.tally)
            await studio.do("poll accept")
            await expect(page.locator(part)).to_contain_text(re.compile("ACCEPTED: 2.*Starboard.*★1", re.DOTALL))
            await expect(page.locator(part)).not_to_contain_text("ACCEPTED")

    asyncio.run(scene())


@pytest.mark.parametrize(("size", "part"), [((1920, 1080), "canvas"), (SIDEWAYS, "#story")])
def test_a_page_shows_every_attack_of_a_fight_that_is_played_at_once_and_then_its_ending(path, size, part):
    watch = """(part) => {
        window.seen = [];
        new MutationObserver(() => seen.push(part.textContent.toUpperCase()))
            .observe(part, { subtree: true, childList: true });
    }"""

    async def scene():
        async with showing(path, size=size) as (studio, page):
            await expect(page.locator(part)).not_to_be_empty()
            await page.locator(part).evaluate(watch)
            await studio.do("auto all", "say That is that")
            await expect(page.locator(part)).to_contain_text("That is that")
            frames = iter(await page.evaluate("window.seen"))
            rolls = list(attacks(entry.event for entry in studio.gm.whole_log()))
            assert len(rolls) > 2
            for roll in rolls:
                words = roll.title.upper()[:24], f"{roll.outcome.successes} SUCCESS"
                assert any(all(each in frame for each in words) for frame in frames), words
            ending = studio.gm.view.battle.ending.text.upper()[:24]
            assert any(ending in frame for frame in frames)

    asyncio.run(scene())


def test_twitch_and_a_phone_fly_the_ship_through_a_restart_of_the_host(path, monkeypatch):
    monkeypatch.setattr(flying, "SECONDS_BETWEEN", 0)

    @asynccontextmanager
    async def serving(port):
        with Bus.open(path) as bus:
            host = Host(bus)
            await host.start(Address("127.0.0.1", 0), chat_seconds=600)
            try:
                await host.go_on_air(Address("127.0.0.1", port))
                await host.read_twitch(TwitchLogin("helm"))
                await until(lambda: bus.company.twitch == "connected to #helm" and host.broadcast.pollster.seconds_left)
                yield bus, host.web.port
            finally:
                await host.close()

    async def scene():
        async with standing_in(monkeypatch) as twitch, browsing(SIDEWAYS) as page:
            async with serving(0) as (bus, port):
                await page.goto(f"http://127.0.0.1:{port}/")
                await page.get_by_role("button").nth(1).click()
                await twitch.say(chat_line(1, "2"), chat_line(2, "!vote 1"))
                await expect(page.get_by_role("timer")).to_contain_text("3 votes")
                chosen = bus.campaign.state.poll.options[1].text
            await expect(page.get_by_role("status")).to_contain_text("Signal lost")
            async with serving(port) as (bus, _):
                await expect(page.get_by_role("status")).to_have_text("Your vote: 2")
                await twitch.say(chat_line(2, "2"))
                await expect(page.get_by_role("button", pressed=True)).to_contain_text(f"{chosen} 3")
                await asyncio.to_thread(bus.connect("solo").run, "poll close")
                await expect(page.get_by_role("main")).to_contain_text(f"Chat chooses, with 3 of 3 votes: {chosen}")

    asyncio.run(scene())


@asynccontextmanager
async def behind_nginx(folder, port, *, passes_upgrades):
    """With the recipe that the manual gives."""
    nginx = shutil.which("nginx")
    assert nginx, "This test needs nginx: apt-get install nginx-light"
    manual = (Path(__file__).parents[2] / "docs/streaming.md").read_text(encoding="utf-8")
    recipe = re.search("```nginx\n(.*?)```", manual, re.DOTALL)[1].replace(":8080", f":{port}")
    recipe = recipe if passes_upgrades else re.sub("(?im)^.*upgrade.*$", "", recipe)
    own, pid = unused_port(), folder / "nginx.pid"
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    server = f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{own}; {recipe} }} }}"
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid {pid}; events {{}} {server}")
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            await until(pid.exists)
            yield f"http://127.0.0.1:{own}/"
        finally:
            process.terminate()


def test_the_manuals_proxy_recipe_works_and_without_its_upgrade_the_page_says_why_not(path, tmp_path_factory):
    async def scene():
        async with on_air(path) as studio, web_pages(studio.broadcast, "127.0.0.1", 0) as port, browsing() as page:
            await studio.do(ASK)
            async with behind_nginx(tmp_path_factory.mktemp("bad"), port, passes_upgrades=False) as address:
                for query in ("", "?text"):
                    await page.goto(address + query)
                    await expect(page.get_by_role("status")).to_contain_text("A proxy must pass WebSocket upgrades on")
            async with behind_nginx(tmp_path_factory.mktemp("good"), port, passes_upgrades=True) as address:
                await page.goto(address)
                await expect(page.locator("canvas")).to_contain_text("Which way?")
                await page.keyboard.press("2")
                await expect(page.get_by_role("status")).to_have_text("Your vote: 2")

    asyncio.run(scene())
