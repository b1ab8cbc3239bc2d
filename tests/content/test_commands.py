import pytest

from bridge.content.locations import STOCK


def test_scenarios_lists_each_with_its_kind(shell):
    kinds = {each["name"]: each["kind"] for each in shell.json("scenarios")}
    assert (kinds["first-contact"], kinds["cold-wake"], kinds["long-night"]) == ("tutorial", "standard", "no-win")


def test_a_users_scenario_is_listed_by_the_name_that_engages_it(shell, config, example):
    (config / "scenarios" / "Toll Bridge.toml").write_text(f'name = "other"\n{example}')
    assert "toll-bridge" in {each["name"] for each in shell.json("scenarios")}
    assert shell.json("simulate", "toll-bridge", "--runs", "1")["runs"] == 1


def test_simulate_charts_the_figures_that_it_gives_as_json(shell, rules):
    arguments = ("simulate", "cold-wake", "--rules", rules, "--runs", "10")
    summary, chart = shell.json(*arguments), shell.out(*arguments)
    assert sum(summary["endings"].values()) == summary["runs"] == 10
    assert f"Won {summary['wins']} of 10" in chart
    assert chart.count("█") > 70


def test_simulate_flies_a_campaigns_own_ship_even_in_the_middle_of_a_fight(shell):
    shell.out("new", "c", "--rules", "d10", "--seed", "1")
    arguments = ("simulate", "matter-of-honour", "--campaign", "c", "--runs", "8")
    sound = shell.json(*arguments)["wins"]
    shell.out("do", "c", "set ship weapons 0", "set ship hull 1", "set ship shields 0", "engage flare-season")
    before = shell.out("export", "c")
    assert shell.json(*arguments)["wins"] < sound
    assert shell.out("export", "c") == before
    assert "plays d10" in shell.error(*arguments, "--rules", "2d20")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ((STOCK / "vessels" / "kestrel.toml").read_text(), "vessel"),
        ((STOCK / "scenarios" / "impound.toml").read_text(), "scenario"),
        ((STOCK / "officers.toml").read_text(), "roster"),
        ("[house]\nsuccess-from = 6", "house-rule file"),
        ("healing = false", "house-rule file"),
        ('[colours]\nbright = "#FFFFFF"', "theme"),
    ],
    ids=lambda value: value[:15],
)
def test_check_tells_what_a_file_is(shell, tmp_path, text, kind):
    (tmp_path / "mine.toml").write_text(text)
    assert f"a sound {kind}." in shell.out("check", str(tmp_path / "mine.toml"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("success_from = 12", "success_from, expected a number from 2 to 9"),
        ('healing = "no"', "healing, expected true or false"),
        ("cruise = [1, 2]", "cruise, expected 7 entries"),
        ("cruise = [1, 2, 3, 4, 5, 6, 100.5]", "cruise[7], expected a number from 1 to 99"),
        ("heeling = false", 'Did you mean "healing"'),
        ("", "found nothing"),
        ('[colours]\nbright = "white"', "colours.bright, expected a colour"),
    ],
)
def test_check_names_the_key_at_fault(shell, tmp_path, text, said):
    (tmp_path / "mine.toml").write_text(text)
    assert said in shell.error("check", str(tmp_path / "mine.toml"))


def test_check_reads_a_campaign(shell, tmp_path):
    shell.out("new", "c")
    assert "a sound campaign" in shell.out("check", "c")
    (tmp_path / "bad.bridge").write_text("not a campaign")
    assert "bad.bridge" in shell.error("check", str(tmp_path / "bad.bridge"))
