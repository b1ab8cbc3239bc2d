"""The overlay's parts keep their places, on the canvas, in a real browser."""

import asyncio
import re
from itertools import combinations
from pathlib import Path

from playwright.async_api import expect

from bridge.ui.viewscreen.overlay import PARTS
from tests.air.stage import create
from tests.browser.test_pages import showing

BOXES = """() => Object.fromEntries([...document.querySelectorAll("canvas:not([hidden])")].map((canvas) => {
    const { left, top, right, bottom } = canvas.getBoundingClientRect();
    return [canvas.id, [left, top, right, bottom]];
}))"""
LONG_POLL = f"poll {'Which way? ' * 12} | {' | '.join(letter * 9 + ' again' * 8 for letter in 'abcde')} | 600s"


def test_no_part_moves_as_the_pool_grows_or_other_parts_come_and_go(tmp_path):
    async def scene():
        async with showing(create(tmp_path / "c.bridge"), "/overlay", size=(1920, 1080)) as (studio, page):
            corners = {name: set() for name in PARTS}
            for order, part, words in [
                ("roll Vashti reason science for Two", "dice", "TWO"),
                ("roll 20cd for Twenty", "dice", "TWENTY"),
                (LONG_POLL, "poll", "Which way?"),
                ("engage grain-run", "shields", "GANNET"),
                ("move C2", "dice", "GANNET"),
            ]:
                await studio.do(order)
                await expect(page.locator(f"#{part}")).to_contain_text(words)
                for name, (left, _, _, bottom) in (await page.evaluate(BOXES)).items():
                    corners[name].add((left, bottom))
            assert {name: len(seen) for name, seen in corners.items()} == dict.fromkeys(PARTS, 1)

    asyncio.run(scene())


def test_every_part_is_on_the_canvas_and_clear_of_the_others_at_every_scale(tmp_path):
    path = create(tmp_path / "c.bridge", "2d20", "engage grain-run", LONG_POLL, "move C2")

    async def scene():
        async with showing(path, "/overlay") as (_, page):
            address = page.url
            for width, height in [(1920, 1080), (1280, 720)]:
                await page.set_viewport_size({"width": width, "height": height})
                for scale in (0.5, 1, 1.5, 2, 3, 4):
                    await page.goto(f"{address}?scale={scale}")
                    await expect(page.locator("canvas:visible")).to_have_count(len(PARTS))
                    boxes = (await page.evaluate(BOXES)).values()
                    assert all(min(box) >= 0 and box[2] <= width and box[3] <= height for box in boxes), scale
                    for a, b in combinations(boxes, 2):
                        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
            await page.goto(f"{address}?parts=pools&scale=4")
            await expect(page.locator("#pools")).to_have_attribute("width", str(PARTS["pools"].width * 40))

    asyncio.run(scene())


def test_parts_grow_to_the_scale_that_the_manual_gives_and_stay_on_the_canvas(tmp_path):
    path = create(tmp_path / "c.bridge", "2d20", "engage grain-run", LONG_POLL, "move C2")
    manual = (Path(__file__).parents[2] / "docs/streaming.md").read_text(encoding="utf-8")
    table = re.findall(r"(?m)^\| `([a-z,]+)` \| ([\d.]+) \| ([\d.]+) \|$", manual)
    assert len(table) == len(PARTS) + 1

    async def scene():
        async with showing(path, "/overlay") as (_, page):
            address = page.url
            for parts, *scales in table:
                for (width, height), most in zip([(1280, 720), (1920, 1080)], map(float, scales), strict=True):
                    await page.set_viewport_size({"width": width, "height": height})
                    for scale in (0.75, most + 0.1, 4):
                        await page.goto(f"{address}?parts={parts}&scale={scale}")
                        await expect(page.locator("canvas:visible")).to_have_count(parts.count(",") + 1)
                        for name, (left, top, right, bottom) in (await page.evaluate(BOXES)).items():
                            drawn = int(await page.locator(f"#{name}").get_attribute("width"))
                            assert abs(drawn - PARTS[name].width * 10 * min(scale, most)) < 1, (name, scale)
                            assert min(left, top) >= 0 and right <= width and bottom <= height

    asyncio.run(scene())
