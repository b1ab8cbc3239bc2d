"""Values, supporting characters and the end of a mission, by keys."""

from tests.ui.table import GUNNER, HELM

VALUES = "set Okoro values Duty before comfort; The truth will out"


def test_a_mission_from_its_directive_to_a_players_advance(gather):
    table = gather("2d20-2e", VALUES, "set Okoro focuses Chess", size=(80, 24))
    gm, player = table.seats("gm", HELM)
    gm.press("Y", "a", *"Hold fire", "enter")
    assert "DIRECTIVES Hold fire" in player.text
    table.do("call Okoro reason science")
    assert "The truth will out" in player.press("enter", "D", "enter")
    player.press("b", "r")
    assert [use.value for use in table.state.officers[HELM].growth.this_mission.uses] == ["The truth will out"]
    player.do(lambda app: app.close_dialogs())
    assert "END OF MISSION 1" in gm.press("E", "a")
    assert len(gm.dialogs) == 1
    assert "“The truth will out”" in player.text
    player.press("enter")
    player.choose("Swap a Focus")
    player.press(*"Xenobotany", "enter")
    assert (player.station.name, table.state.officers[HELM].specialities) == ("training", ("Xenobotany",))


def test_a_player_makes_a_supporting_character_and_improves_them_on_their_return(gather, rules):
    table = gather(rules)
    [player] = table.seats(HELM)
    player.press("S", "a", *"Pike", "enter")
    assert table.state.officers["Pike"].lent_to == HELM
    table.do("mission end")
    assert "Pike" not in table.state.officers
    player.press("S", "b")
    player.choose("Gain a Focus" if rules != "d10" else "Gain a subskill")
    player.press(*"Maps", "enter")
    assert table.state.officers["Pike"].specialities[-1] == "Maps"


def test_a_value_is_challenged_by_keys_and_the_gm_rolls_for_reputation(gather):
    table = gather("2d20", VALUES)
    gm, player = table.seats("gm", HELM)
    player.press("Y", "a", "b")
    assert table.state.officers[HELM].growth.crossed_out == ("Duty before comfort",)
    assert "rolled:" in gm.press("E", "a", "b", "enter")
    player.press("enter", "a", *"People first", "enter")
    assert table.state.officers[HELM].values == ("People first", "The truth will out")


def test_a_ships_order_asks_for_its_value(gather):
    table = gather("2d20", "set Vashti values Strike first; Never twice", "engage impound", "autopilot enemies")
    [player] = table.seats(GUNNER)
    player.do(lambda app: app.close_dialogs())
    player.order("fire banks step")
    player.press("D", "enter", "b", "r")
    assert [use.value for use in table.state.officers[GUNNER].growth.this_mission.uses] == ["Never twice"]
