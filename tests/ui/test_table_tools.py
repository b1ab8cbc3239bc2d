"""A table's tools, where a supporting character or a battle changes what they offer."""

from tests.ui.table import HELM


def test_a_players_supporting_character_starts_a_fight_on_their_side(gather):
    table = gather("2d20", "scene Hold", "npc Oru as guard", "reveal Oru", f"support Pike as science by {HELM}")
    gm, _ = table.seats("gm", HELM)
    gm.press("F", "enter")
    assert table.state.scene.fight.sides == ((HELM, "Pike"), ("Oru",))


def test_the_palette_names_no_key_that_an_order_has_taken(gather):
    table = gather("2d20", "engage impound")
    [player] = table.seats(HELM)
    player.press("escape", "1", "ctrl+p", *"supporting c")
    assert ("Supporting characters" in player.text, "Key: S" in player.text) == (True, False)
    player.press("escape", "7", "ctrl+p", *"supporting c")
    assert "Key: S" in player.text


def test_an_advance_with_nothing_typed_names_the_empty_row(gather):
    table = gather("2d20", "set Okoro values Duty, Hope", "milestone Okoro normal")
    [player] = table.seats(HELM)
    player.press("4", "a")
    player.choose("Rewrite a Value")
    player.press("enter")
    assert "row NEW" in player.notice
