"""The `import` and `sheet` commands."""

import pytest

from bridge.content.locations import STOCK
from bridge.model import limits
from tests.exchange.samples import CREW, SHIP_BLOCK, block, character, item, starship

ARMED = starship(item("starshipweapon", "Beam bank", damage=5))


def test_a_table_moves_in_and_plays(shell, saved, state):
    shell.out("new", "c", "--empty", "--seed", 1)
    report = shell.out("import", "c", saved(CREW, "crew.csv"), saved(ARMED, "ship.json"), saved(character()), "--own")
    assert "read: Beam bank (bank, Medium range, 8 challenge dice)" in report
    assert "derived: Shields 13, Resistance 4, Power 11" in report
    assert 'skipped: the columns "Shoe size"' in report
    stations = {name: officer.station for name, officer in state().officers.items()}
    assert stations == {"Renée Aldous": "command", "Ybb Torvane": "engineering", "Pell Arrowby": "tactical"}
    assert (state().ship, state().own.shields) == ("Marsh Light", 13)
    assert not state().registry and "goes on file" not in report
    assert "Beam bank" in shell.out("do", "c", "engage cold-wake", "orders", "auto all")


def test_a_ship_on_file_can_be_fought_and_a_newcomer_posted(shell, saved, state):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    report = shell.out("import", "c", saved(SHIP_BLOCK + block("Odile Quill, Chief Engineer")))
    assert "off watch, as Engineering is taken" in report
    assert (state().own.crew.morale, state().own.crew.skills["repair"]) == (1, 3)
    shell.out("do", "c", 'assign "Odile Quill" engineering', 'engage cold-wake against "Tin Heron"')
    assert state().officers["Odile Quill"].station == "engineering"
    assert state().vessels["Tin Heron"].sheet.ratings["sensors"] == 6


@pytest.mark.parametrize(
    ("second", "words"),
    [
        (block(), "is a d10 sheet, but this campaign plays 2d20"),
        (CREW, "has been read already"),
        ("Shopping list", "not a sheet"),
        (character() | {"name": "Meridian"}, "taken by a ship"),
    ],
    ids=range(4),
)
def test_all_of_a_call_lands_or_none(shell, saved, second, words):
    shell.out("new", "c")
    before = shell.out("export", "c")
    message = shell.error("import", "c", saved(CREW, "crew.csv"), saved(second, "second.txt"), "--replace")
    assert "second.txt" in message and words in message
    assert shell.out("export", "c") == before


def test_a_name_that_is_there_needs_replace_and_keeps_its_career(shell, saved, state):
    shell.out("new", "c", "--empty")
    shell.out("import", "c", saved(CREW))
    shell.out("do", "c", "set Aldous missions 3")
    changed = saved(CREW.replace("Captain,9", "Captain,11").replace("Renée", "RENÉE"))
    assert "--replace" in shell.error("import", "c", changed)
    assert "Nothing was changed" in shell.out("import", "c", changed, "--replace", "--preview")
    assert shell.out("do", "c", "get Aldous reason") == "9"
    shell.out("import", "c", changed, "--replace")
    aldous = state().officers["Renée Aldous"]
    assert (aldous.ratings["reason"], aldous.missions, aldous.station) == (11, 3, "command")
    shell.out("do", "c", "undo")
    assert shell.out("do", "c", "get Aldous reason") == "9"


def test_files_that_cannot_be_read(shell, saved, tmp_path):
    shell.out("new", "c", "--empty")
    assert "cannot be read" in shell.error("import", "c", tmp_path / "none.csv")
    assert "cannot be read" in shell.error("import", "c", tmp_path)
    assert "16 MB" in shell.error("import", "c", saved(" " * (limits.FILE_BYTES + 1)))
    assert "no ship" in shell.error("import", "c", saved(CREW), "--own")
    windows = saved(CREW, encoding="cp1252")
    assert "no text encoding" in shell.error("import", "c", windows, "--encoding", "rot13")
    assert "Renée" in shell.out("import", "c", windows, "--encoding", "cp1252")


def test_a_ship_file_s_crew_comes_only_with_its_ship(shell, state, rules):
    shell.out("new", "c", "--rules", rules)
    crew, kestrel = state().own.crew, STOCK / "vessels" / "kestrel.toml"
    assert "only with --own" in shell.out("import", "c", kestrel)
    assert state().own.crew == crew
    shell.out("import", "c", kestrel, "--own", "--replace")
    assert state().ship == "Kestrel" and state().own.crew != crew


def test_a_sheet_is_written_edited_and_read_back(shell, saved, state, rules, tmp_path):
    shell.out("new", "c", "--rules", rules, "--seed", 1)
    shell.out(
        "do",
        "c",
        "set table pool 1",
        "train captain science",
        "set ship shields-plus 1" if rules == "d10" else "set ship sensors-plus 1",
    )
    before, path = state(), tmp_path / "all.toml"
    shell.out("sheet", "c", "--output", path)
    assert "all.toml" in shell.error("sheet", "c", "--output", path)
    assert "a sound sheet" in shell.out("check", path)
    shell.out("import", "c", path, "--replace")
    assert state() == before
    shell.out("new", "other", "--rules", rules, "--empty")
    shell.out("import", "other", path, "--own")
    assert (state("other").officers, state("other").own) == (before.officers, before.own)
    edited = shell.out("sheet", "c", "captain").replace("command = 5", "command = 4")
    shell.out("import", "c", saved(edited, "captain.toml"), "--replace")
    assert shell.out("do", "c", "get captain command") == "4"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("command = 5", "command = 50", "at officers[1].ratings.2d20.command"),
        ("command = 5", "", "has no Command"),
        ("rank =", "rnak =", 'Did you mean "rank"'),
        ("morale = 0", "morale = 7", "at crew.morale"),
        ("scale = ", "scale ", "not valid TOML"),
    ],
)
def test_a_slip_in_a_sheet_is_placed(shell, refused, old, new, words):
    shell.out("new", "c")
    shell.out("do", "c", "set captain command 5")
    assert words in refused(shell.out("sheet", "c").replace(old, new), "edited.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_need_no_option(shell, saved, encoding):
    shell.out("new", "c", "--empty")
    assert "Renée" in shell.out("import", "c", saved(CREW, encoding=encoding))


def test_another_encoding_is_told_the_way_in(shell, saved):
    shell.out("new", "c", "--empty")
    assert "--encoding" in shell.error("import", "c", saved(CREW, encoding="utf-32-le"))
    assert "Renée" in shell.out("import", "c", saved(CREW, encoding="utf-32-le"), "--encoding", "utf-32-le")


def test_an_export_is_checked_as_a_campaign_and_is_no_sheet(shell, saved):
    shell.out("new", "c")
    shell.out("do", "c", "drill")
    whole = shell.out("export", "c")
    assert "a sound export" in shell.out("check", saved(whole, "c.jsonl"))
    assert "new NAME --from" in shell.error("import", "c", saved(whole, "c.json"))
    assert "cut short" in shell.error("check", saved("\n".join(whole.splitlines()[:-1]), "c.jsonl"))
