import random

import pytest

from bridge.bus import Bus
from bridge.model.errors import Refusal
from bridge.campaign.replay import Recording
from bridge.ui.hosting import Place, Plan
from bridge.ui.keymap import DEFAULT_KEYS
from bridge.ui.lcars.text import width_of
from bridge.ui.masking import Mask
from bridge.ui.screens.file_picker import FilePicker
from bridge.ui.screens.replay import Replay
from tests.exchange.samples import CREW

# These leave the campaign, or have a monkey of their own below.
SKIPPED = ("quit", "home", "host", "import", "look", "load", "poll")
KEYS = sorted({key for name, keys in DEFAULT_KEYS.items() if name not in SKIPPED for key in keys})
SIZES = [(80, 24), (120, 36), (110, 32), (109, 50), (200, 55), (200, 24)]
PASTES = ["", "7", "[/oops]\x1b[2J", "two\nlines", "x" * 300, "星見 e\u0301 🚀"]
WIDE = "星見" * 12


def monkey(player, chance, steps, usual, door=()):
    """`door` is the keys that open the dialog under test again, whenever it has been closed."""
    for _ in range(steps):
        if not player.shell.dialogs:
            player.press(*door)
        turn = chance.random()
        if turn < 0.04:
            player.size = chance.choice(SIZES)
            player.look()
        elif turn < 0.07:
            player.shell.top.paste(chance.choice(PASTES))
            player.look()
        elif turn < 0.27 and (spots := [area for area, press in player.canvas.pressable if press.name not in SKIPPED]):
            player.click_at(*chance.choice(spots)[:2])
        else:
            player.press(chance.choice(KEYS if turn < 0.6 else usual))
        assert all(width_of("".join(row)) == player.size[0] for row in player.canvas.chars)
        painted = player.shell.painter.paint(player.canvas)
        if player.shell.settings.glyphs == "ascii":
            assert {char for char in painted if not char.isascii()} <= {*PASTES[-1]}


@pytest.fixture(autouse=True)
def ascii_glyphs(config):
    (config / "settings.toml").write_text('glyphs = "ascii"')


@pytest.mark.parametrize(("scenario", "rules"), [("lifeboats", "2d20"), ("cold-wake", "d10"), ("old-guard", "d10")])
def test_nothing_breaks_a_fight_and_it_stays_ascii(seated, campaign, scenario, rules):
    player = seated(campaign(scenario, rules))
    start = player.view
    monkey(player, random.Random(scenario), 150, ["enter", "enter", "escape", "1", "2"])
    assert player.view != start


@pytest.mark.parametrize("seat", ["solo", "Suvi Okoro"])
def test_nothing_breaks_the_screens_between_fights_and_they_stay_ascii(in_port, rules, seat):
    player, chance = in_port(rules, "set table pool 9", seat=seat), random.Random(rules + seat)
    start = player.view
    for tab in "2345":
        player.press(*["escape"] * 3, tab)
        monkey(player, chance, 50, ["enter", "enter", "escape", "down", "right"])
    assert player.view != start


EVENING = (
    f"npc {WIDE} as spy", f"reveal {WIDE}", f"set tolliver name {WIDE[:-1]}",
    "scene Dock: Crates, and no light.", "trait Dark", "track Lights", "npc Raider as guard count 2", "stage Vault",
    "in vault npc Oru as spy", "set okoro real-dice on", 'fight okoro, maru vs "Raider 1"', "lend maru to okoro",
)  # fmt: skip
BATTLE = (
    f"set ship name {WIDE}",
    f"set vashti name {'W' * 40}",
    "engage cold-wake",
    "place Shrike as corsair at C3 unknown",
    "set okoro real-dice on",
)


@pytest.mark.parametrize("orders", [EVENING, BATTLE], ids=["scene", "battle"])
def test_nothing_breaks_a_table_whose_seats_all_press_at_once(gather, rules, orders):
    table, chance = gather(rules, *orders), random.Random(rules + orders[0])
    seats, start = table.seats("gm", "Suvi Okoro", "Imre Dask", "viewer"), table.state
    for seat in seats * 5:
        seat.press(*["escape"] * 3, "1" if table.state.fighting else "8" if seat is seats[0] else "7")
        monkey(seat, chance, 8, ["enter", "enter", "enter", "down", "!", "a", "c"])
    assert table.state != start


def test_nothing_breaks_the_home_screen_and_its_dialogs(seated):
    chance = random.Random("home")
    for door in ("e", "n", "o", "H", "?", "d"):
        player = seated()
        player.shell.make_hosting = PretendHosting
        player.press(door)
        monkey(player, chance, 12, ["enter", "down", "right", "escape"])
        player.leave()


class PretendHosting:
    """The Host screen's network, with no socket."""

    fingerprint, reach, web_port, are_pages_public = "SHA256:" + "a" * 43, "127.0.0.1:2222", 0, False

    def __init__(self, bus):
        self.plan, self.is_open = Plan("127.0.0.1:2222", "", "127.0.0.1:8080", "0"), False
        self._bus, self.invites = bus, dict.fromkeys(["gm", *bus.campaign.state.officers, "viewer", "bot"], 0)

    def places(self):
        return [Place(seat, count, 0) for seat, count in self.invites.items()]

    def recipes(self):
        return [("A tunnel", ""), ("", "ssh " * 60)]

    def mask(self):
        return Mask(frozenset(["127.0.0.1"]))

    def show_in(self, theme): ...
    def refresh(self): ...

    async def follow(self, plan, theme):
        if not plan.delay.isdigit():
            raise Refusal("The delay is a number of seconds.")
        self.plan = plan

    async def open(self, theme):
        self.is_open = True

    async def close(self):
        self.is_open = False

    async def switch_air(self):
        self._bus.announce(on_air=not self._bus.company.on_air)

    async def invite(self, seat, public_key=""):
        self.invites[seat] += 1
        return "ssh -p 2222 " + "t" * 40 + "@127.0.0.1", "Only this machine can reach it."

    async def revoke(self, seat):
        self.invites[seat] = 0


@pytest.mark.parametrize(("keys", "seat"), [([], "gm"), (["down"], "solo")])
def test_hosting_from_home_asks_who_runs_the_table(seated, keys, seat):
    player = seated()
    player.shell.make_hosting = PretendHosting
    assert "ENTER INVITE" in player.press("H", "enter", *keys, "enter")
    assert player.shell.session.seat == seat


def test_nothing_breaks_the_host_screen(in_port, rules):
    player = in_port(rules, f"set okoro name {WIDE}", seat="gm")
    player.shell.make_hosting = PretendHosting
    monkey(player, random.Random(rules), 70, ["enter", "enter", "escape", "down", *"akerxo"], door=["H"])
    assert player.shell.hosting.is_open or any(player.shell.hosting.invites.values())


@pytest.mark.parametrize("seat", ["solo", "gm", "Suvi Okoro", "viewer"])
@pytest.mark.parametrize("door", ["V", "ctrl+t"], ids=["polls", "themes"])
def test_nothing_breaks_polls_or_the_theme_picker(seated, campaign, rules, seat, door):
    player = seated(campaign("grain-run", rules), seat=seat)
    usual = ["enter", "down", "down", "space", "right", "tab"]
    monkey(player, random.Random(rules + seat + door), 30 if seat in ("solo", "gm") else 8, usual, door=[door])


def test_nothing_breaks_an_import(in_port, rules, tmp_path, monkeypatch):
    folder = tmp_path / "sheets"
    folder.mkdir()
    for name, text in (("crew.csv", CREW.replace("é", "e")), (f"{WIDE}.json", "{"), ("empty.toml", "")):
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(folder)
    # However far up the monkey climbs, it finds nothing else.
    player, listing = in_port(rules), FilePicker._listing
    monkeypatch.setattr(FilePicker, "_listing", lambda self, path: listing(self, path) if path == folder else {})
    monkey(player, random.Random(rules), 60, ["enter", "down", "tab", "ctrl+u", "escape"], door=["I"])


def test_nothing_breaks_a_replay(seated, campaign, rules):
    path = campaign("grain-run", rules)
    with Bus.open(path) as bus:
        bus.connect("gm").run("auto all")
    player = seated()
    player.shell.show(screen := Replay(player.shell, Recording.read(path)))
    places = set()
    for step in range(10):
        monkey(player, random.Random(step), 5, ["right", "pagedown", "left", "]", "space", "escape"])
        places.add(screen.place)
    assert len(places) > 2
