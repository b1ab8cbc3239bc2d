import pytest

from bridge.content import check_file
from bridge.model import limits
from bridge.model.errors import Refusal


def refusal(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(Refusal) as caught:
        check_file(path)
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


@pytest.mark.parametrize(
    ("right", "wrong", "key", "expected"),
    [
        ('zone = "E2"', 'zone = "E9"', "ships[1].zone", "a zone on the map"),
        ('zone = "E2"', "", "ships[1].zone", "the key is missing"),
        ("rounds = 8", 'rounds = "8"', "rounds", "a whole number"),
        ("rounds = 8", "rounds = 0", "rounds", "from 1 to 99"),
        ("rounds = 8", "ronuds = 8", "the top level", 'Did you mean "rounds"'),
        ('"sentinel"', '"sentinal"', "ships[1].temperament", 'Did you mean "sentinel"'),
        ('vessel = "picket"', 'vessel = "pickett"', "ships[2].vessel", 'Did you mean "picket"'),
        ('name = "Bailiff"', 'name = "collector"', "ships[2].name", "used twice"),
        ('name = "Bailiff"', 'name = "GM"', "ships[2].name", "reserved"),
        ("reserve = true", "", "triggers[1].arrive", "reserve = true"),
        ('{ task = "Chart the rift" }', '{ task = "Chart" }', "goals[1].met[1].task", "a task"),
        ('{ task = "Chart the rift" }', '{ order = "shoot" }', "goals[1].met[1].order", "an order"),
        ('{ task = "Chart the rift" }', '{ after = "dawn" }', "goals[1].met[1].after", "a trigger's name"),
        ('ships = ["Collector"], state = ["out"]', 'state = ["out"]', "goals[1].met[2]", "ships together with"),
        ('["shields-low"]', '["sad"]', "triggers[1].when.state[1]", "shields-down"),
        ('near = "C3"', 'near = "Moon"', "tasks[1].near", "a ship or a zone"),
        ("calls for help", r"\u001b[2J", "triggers[1].say", "U+001B"),
        ("hull = 4", "hul = 4", "vessels.toll-barge.ratings.d10", 'Did you mean "hull"'),
        ("structure = 10", "structure = 400", "vessels.toll-barge.ratings.2d20.structure", "a number from"),
        ("scale = 4", "agility = 4", "vessels.toll-barge.ratings.all", "a rating that 2d20 has"),
        ("ratings.d10", "ratings.d12", "vessels.toll-barge.ratings", "a rule set"),
    ],
)
def test_a_fault_names_its_key_and_what_was_expected(tmp_path, example, right, wrong, key, expected):
    said = refusal(tmp_path, example.replace(right, wrong))
    assert f"at {key}, " in said
    assert expected in said
    assert said.isprintable()


def test_too_many_ships_are_refused(tmp_path, example):
    fleet = "".join(f'[[ships]]\nname = "S{n}"\nvessel = "dart"\nzone = "C3"\n' for n in range(limits.SHIPS))
    assert f"at most {limits.SHIPS} ships" in refusal(tmp_path, example + fleet)


def test_an_oversized_file_is_refused(tmp_path):
    assert "16 MB" in refusal(tmp_path, b"#" * (limits.FILE_BYTES + 1))


def test_another_encoding_is_refused(tmp_path, example):
    assert "Save it as UTF-8" in refusal(tmp_path, example.encode("utf-16"))


def test_an_officers_rating_is_held_to_its_range(tmp_path):
    roster = '[[officers]]\nname = "Ada"\nratings.d10 = { tactics = 13 }'
    assert "officers[1].ratings.d10.tactics, expected a number from -4 to 12" in refusal(tmp_path, roster)


@pytest.mark.parametrize(
    ("slips", "keys"),
    [
        ({"rounds = 8": 'rounds = "8"', '"sentinel"': '"sentry"'}, ["rounds", "ships[1].temperament"]),
        (
            {"hull = 4": "hull = 40", '"E2"': '"E9"', '["Bailiff"]': '["Nobody"]'},
            ["vessels.toll-barge.ratings.d10.hull", "ships[1].zone", "triggers[1].arrive"],
        ),
    ],
)
def test_each_fault_in_a_file_is_named(tmp_path, example, slips, keys):
    for right, wrong in slips.items():
        example = example.replace(right, wrong)
    (tmp_path / "mine.toml").write_text(example)
    with pytest.raises(Refusal) as caught:
        check_file(tmp_path / "mine.toml")
    sentences = [str(caught.value), *caught.value.others]
    assert [sentence.partition(": at ")[2].partition(",")[0] for sentence in sentences] == keys


def test_a_line_that_is_not_toml_is_quoted_with_its_hidden_characters(tmp_path, example):
    assert r'That line reads "rounds =\xa08"' in refusal(tmp_path, example.replace("rounds = 8", "rounds =\xa08"))
