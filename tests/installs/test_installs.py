"""The product as a user installs it: in a clean environment, far from the checkout. Run these with `make installs`."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ROOT / "bridge/net/air/pages"


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    run(sys.executable, "-m", "venv", "clean", folder=folder)
    pip, source = folder / "clean/bin/pip", f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(pip, "wheel", "--no-deps", ROOT, folder=folder)
        [source] = folder.glob("*.whl")
    run(pip, "install", source, folder=folder)
    return folder / "clean/bin/bridge-console"


def test_it_plays_an_encounter_and_a_voyage(command, rules, tmp_path):
    run(command, "new", "c", "--rules", rules, folder=tmp_path)
    told = run(command, "do", "c", "engage impound", "auto all", "get table result", folder=tmp_path)
    assert told.split()[-1] in ("win", "loss", "draw")
    assert "light years" in run(command, "do", "c", "npc Vask as guard", "modules", "board", folder=tmp_path)


@pytest.mark.parametrize("theme", [path.stem for path in sorted((ROOT / "themes").glob("*.toml"))])
def test_it_has_every_theme(command, theme, tmp_path):
    run(command, "new", "c", folder=tmp_path)
    run(command, "replay", "c", "--theme", theme, "--cast", "c.cast", folder=tmp_path)
    assert "MERIDIAN" in (tmp_path / "c.cast").read_text(encoding="utf-8")


def test_it_serves_its_web_pages(command, tmp_path):
    run(command, "new", "c", folder=tmp_path)
    serving = [command, "serve", "c", "--ssh", "127.0.0.1:0", "--web", "127.0.0.1:0"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(serving, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[0-9.:]+/", line)))
            pages = {"": "viewscreen.html", "overlay": "overlay.html"}
            pages |= {path.name: path.name for path in PAGES.iterdir() if path.suffix != ".html"}
            for path, name in pages.items():
                assert direct.open(address + path, timeout=10).read() == (PAGES / name).read_bytes()
        finally:
            server.terminate()


def test_it_has_every_stylesheet_and_its_console_opens(command, tmp_path):
    code = """
import pathlib, bridge.ui.app
async def leave(pilot):
    await pilot.press("t")
    await pilot.app.inputs.done()
    pilot.app.exit(pilot.app.station.name)
print(bridge.ui.app.ConsoleApp().run(headless=True, auto_pilot=leave))
print(*sorted(path.name for path in pathlib.Path(bridge.ui.__path__[0]).rglob("*.tcss")))
"""
    screen, *sheets = run(command.with_name("python"), "-I", "-c", code, folder=tmp_path).split()
    assert screen == "tactical"
    assert sheets == sorted(path.name for path in (ROOT / "bridge/ui").rglob("*.tcss"))
