import pytest

from bridge.ui.dialogs.files import FileDialog
from bridge.ui.dialogs.form import FormDialog
from bridge.ui.widgets.fields import Dropdown, Number, Paragraphs, Switch, Text

MARKUP = "[@click=app.quit]x[/oops]"


def test_keys_typed_ahead_of_screens_and_dialogs_all_arrive(seated):
    player = seated()
    assert "ahead of it all" in player.press("t", "enter", ":", *"say ahead of it all", "enter", "6")
    assert player.app.station.name == "log"
    assert "CONTINUE" in player.press("0")


def test_enter_alone_plays_a_fight_to_its_debrief(seated, campaign, rules):
    player = seated(campaign(rules=rules))
    assert "DEBRIEF" in player.press_until("enter", lambda: not player.view.fighting)


def test_a_key_of_a_closed_decision_does_not_fall_through(seated, campaign):
    player = seated(campaign(orders=["set table momentum 3"]))
    player.press("a")
    player.press_until("enter", lambda: player.app.board.prompt.step == "spend", 9)
    while player.view.pending:
        player.press(next(item.key for item in player.app.screen.menu.items if not item.barred and item.key != "g"))
    player.press("g")
    assert not player.app.dialogs and "already closed" in player.text


def test_a_refused_order_stays_to_be_mended_and_is_never_markup(seated, campaign):
    player = seated(campaign())
    assert MARKUP in player.order(MARKUP)
    assert player.notice and player.app.dialogs


def test_the_later_lines_of_an_unmarked_paste_are_not_played(seated, campaign):
    player = seated(campaign())
    player.press(":")
    player.press(*"say one", "enter", *"f 6.", "enter", is_pasted=True)
    assert "first line" in player.notice
    assert (player.view.battle.round, player.view.pending, player.app.station.name) == (1, None, "tactical")


def test_a_field_is_edited_by_words_and_ctrl_c_does_not_quit_it(seated, campaign):
    player = seated(campaign())
    player.press(":", *"say b", "home", "ctrl+right", *"a ", "ctrl+c", "left_shift")
    player.paste("c\nd ")
    assert player.app.screen.input.value == "say a c d b"


def test_a_rebound_key_loses_its_old_meaning_and_no_other_key_does(seated, campaign, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "settings.toml").write_text('[keys]\n"order.modulate" = "g"\nretry = ","\n')
    player = seated(campaign("matter-of-honour"))
    assert player.press("o") and not player.view.pending
    assert player.press("g") and player.view.pending.command.kind == "modulate"


def test_the_palette_gives_an_order_and_has_no_stock_command(seated, campaign):
    player = seated(campaign("matter-of-honour"))
    assert "creenshot" not in player.press("ctrl+p")
    player.press(*"modulate")
    player.press_until("f12", lambda: "Modulate shields  Order" in player.hear() and "Key: 1" not in player.text, 20)
    player.press("enter")
    assert player.view.pending.command.kind == "modulate"


def test_the_palette_begins_an_order_that_is_typed(seated, campaign):
    player = seated(campaign(""))
    player.press("ctrl+p", *"narrate")
    player.press_until("f12", lambda: "narrate  Type" in player.hear() and "Key: 1" not in player.text, 20)
    player.press("enter")
    assert player.app.screen.input.value == "narrate "


def test_terms_explain_themselves(seated, campaign):
    player = seated(campaign())
    assert "Shields: Damage comes off" in player.hover("SHIELDS")
    assert "A point of Determination" in player.press("f2", "end")


def test_the_logs_scrollbar_opens_at_its_end(seated, campaign):
    player = seated(campaign(orders=["auto round", "auto round"]), size=(80, 24))
    player.press("6")
    log = player.app.focused
    assert log.vertical_scrollbar.position == log.max_scroll_y > 0


def test_the_log_goes_to_its_start_finds_and_copies(seated, campaign):
    player = seated(campaign(orders=[f"say line {number}." for number in range(260)]))
    assert "line 259." in player.press("6")
    assert "line 259." not in player.press("home")
    assert len(player.app.focused._pages) < 4
    assert "line 123." in player.press("ctrl+f", *"line 123", "enter", "escape")
    x, y = player.spot_of("line 123.")
    player.run(player.pilot.mouse_down(offset=(x, y)))
    player.run(player.pilot.hover(offset=(x + 8, y)))
    player.run(player.pilot.mouse_up(offset=(x + 8, y)))
    player.press("ctrl+c")
    assert player.app.clipboard.startswith("line 123")


def test_a_click_turns_to_a_screen_and_presses_a_dialogs_button(seated, campaign):
    player = seated(campaign())
    assert "HELP: TACTICAL" in player.click("HELP")
    assert "HELP: TACTICAL" not in player.click("ESC CLOSE")


def test_a_form_checks_and_hands_over_every_kind_of_field(seated):
    kept = []

    async def keep(values):
        kept.append(values)

    many = [MARKUP, *(f"option {number}" for number in range(20))]
    fields = [
        Text("a"),
        Number("b", 1, range(6)),
        Dropdown("c", ["x", "y"]),
        Dropdown("d", many),
        Switch("e"),
        Paragraphs("f"),
    ]
    player = seated()
    player.do(lambda app: app.push_screen(FormDialog("Form", "Keep", fields, keep)))
    assert "B cannot be 9" in player.press(*MARKUP, "down", "9", "enter")
    player.press("left", "down", "y", "down", "right", "down", "space", "down", "p", "enter", "q", "tab", "enter")
    assert kept == [{"a": MARKUP, "b": 5, "c": "y", "d": "option 0", "e": True, "f": "p\nq"}]


@pytest.mark.parametrize("dropped", ["my\\ crew.csv ", "'my crew.csv'", "cre"])
def test_a_file_is_picked_however_it_is_dropped(seated, tmp_path, monkeypatch, dropped):
    picked = []

    async def pick(paths):
        picked.extend(paths)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "my crew.csv").touch()
    player = seated()
    player.do(lambda app: app.push_screen(FileDialog("Import", [".csv"], pick)))
    player.paste(dropped)
    player.hear()
    player.press("enter")
    assert picked == [tmp_path / "my crew.csv"]


def test_ascii_mode_covers_stock_widgets(seated, campaign):
    player = seated(campaign(), size=(80, 24))
    player.press("ctrl+t", "down", "down", "a", "enter")
    assert all(player.press(*keys).isascii() for keys in (["?"], ["escape", "ctrl+p"], ["escape", ":", "x", "enter"]))
