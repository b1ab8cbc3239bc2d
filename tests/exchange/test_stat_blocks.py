import pytest

from bridge.model.sheets import Crew
from bridge.rules.d10.ruleset import weapon_text
from tests.exchange.samples import QUILL, SHIP_BLOCK, block

TITLE = "Lt. Commander Odile Quill"


@pytest.mark.parametrize(
    "text",
    [
        block(),
        block(TITLE, "{} {}d10"),
        block(f"## {TITLE}", "* **{}:** {}d"),
        block(f"**{TITLE}**\n\n| Stat | Dice |\n|---|---|", "| {} | {}d |"),
        block(f"[B][COLOR=red]{TITLE}[/COLOR][/B]\n[LIST]", "[*][I]{}[/I]: {}d") + "[/LIST]",
        block(f'[SPOILER="{TITLE}"][LIST]', "[*]{}: {}d").replace("\n", "") + "[/LIST][/SPOILER]",
        block(f"{TITLE}\n[TABLE]", "[TR][TD]{}[/TD][TD]{}d[/TD][/TR]") + "[/TABLE]",
        block(f"== {TITLE} ==", "* '''{}''': {}d"),
        block(f"Welcome back, all.\n{TITLE}\nShe joined at the last port.\nStats:", "{} = {} dice"),
        block(f"Name: {TITLE}", "{}: {}d,").replace(",\n", ", "),
        block(tactics="[S]2d[/S] 3", science="6d -> 7").replace("Training: 4d", "Training: 4d (3/12)"),
        block(f"[B]Officers[/B]\n{TITLE}"),
        block(f"Captain Oake likes her\n\n{TITLE}\nHuman"),
        block(f"Chief Engineer: {TITLE}"),
        block(f"Science Officer {TITLE}"),
        block(f"{TITLE}\n[TABLE]", "[TR]\n[TD]{}[/TD]\n[TD][B]{}d[/B][/TD]\n[/TR]") + "[/TABLE]",
        f"{TITLE}: " + ", ".join(f"{word} {dice}d" for word, dice in QUILL.items()),
        f"|Name|Rank|{'|'.join(QUILL)}|\n|{'---|' * 14}\n"
        f"|**{TITLE}**|Lt. Commander|{' | '.join(map(str, QUILL.values()))} |",
    ],
    ids=range(18),
)
def test_an_officer_in_any_markup(read, text):
    [found] = read(text)
    assert (found.sheet.rank, found.sheet.name, found.sheet.ratings) == ("Lt. Commander", "Odile Quill", QUILL)


def test_several_officers_keep_their_own_details(read):
    text = block("Odile Quill, Chief Engineer") + "Subskills:\n- Warp cores\n- Knots (+1d)\nTotal: 36d\n\n"
    text += block("Bram Oake\nScience Officer\nSpecies: Trill", tactics=9) + "- Star charts +1d\nLikes: tea\n"
    quill, oake = read(text)
    assert (quill.sheet.station, quill.sheet.specialities) == ("engineering", ("Warp cores", "Knots"))
    assert not quill.notes.skipped
    assert (oake.sheet.name, oake.sheet.station, oake.sheet.species) == ("Bram Oake", "science", "Trill")
    assert (oake.sheet.ratings["tactics"], oake.sheet.specialities) == (9, ("Star charts",))
    assert "Likes: tea" in oake.notes.skipped[0]


def test_blocks_are_found_in_a_long_thread_and_on_one_line(read):
    story = ("Captain Oake looked out at the stars, and thought of home. " * 5 + "\n") * 5_000
    listed = "".join(block(f"[B]Ensign No{letter}[/B][LIST]", "[*]{}: {}d") + "[/LIST]" for letter in "abcdefgh")
    sheets = [found.sheet for found in read(story + listed.replace("\n", "") + "\n" + story + block())]
    assert [sheet.name for sheet in sheets] == [*(f"No{letter}" for letter in "abcdefgh"), "Odile Quill"]


def test_modules_are_not_stats_and_morale_may_be_in_words(read):
    text = SHIP_BLOCK.replace("Cargo: 4d", "Cargo: 4d\nModules:\n- Sensor array: +1d\n- Shields: +1d")
    ship, crew = read(text.replace("+1 (good)", "Poor (-2)").replace("−1", "OK"))
    assert ship.sheet == read(SHIP_BLOCK)[0].sheet and "Sensor array" in ship.notes.skipped[0]
    assert (crew.sheet.morale, crew.sheet.health) == (-2, 0)


def test_a_ship_and_her_crew(read):
    ship, crew = (found.sheet for found in read(SHIP_BLOCK))
    assert (ship.name, ship.design) == ("Tin Heron", "Wader-class tender")
    assert [ship.ratings[word] for word in ("space", "engineering", "hull", "speed", "cargo")] == [2, 4, 5, 2, 4]
    assert [(weapon.mount, weapon_text(ship, weapon).split(",")[0]) for weapon in ship.weapons] == [
        ("array", "3d"),
        ("torpedo", "5d"),
        ("cannon", "4d"),
    ]
    assert (ship.weapons[1].ratings["yield"], ship.weapons[1].qualities) == (6, {"high-yield": 1})
    skills = {"engineering": 2, "operations": 1, "science": 0, "medical": 1, "repair": 3}
    assert crew == Crew(skills | {"security": 1, "combat": 2, "diplomacy": 0, "intelligence": 1}, morale=1, health=-1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (block(strategy=None), 'at line 1, "Lt. Commander Odile Quill" has no Strategy'),
        (block(strategy=None) + block("Ensign Bram Oake:"), "has no Strategy"),
        (block(tactics=13), "at line 4, Tactics, expected a whole number from -4 to 12"),
        (block(tactics="3d+1"), "at line 4"),
        (block(tactics="3d or 4"), "at line 4"),
        (block(tactics="2.5"), "at line 4"),
        (block() + "Tactics: 1d", "at line 14, Tactics was given on line 4"),
        (block(""), "no name"),
        (SHIP_BLOCK.replace("Repair 3d", "Repair 5d"), "Repair, expected a whole number from 0 to 4"),
        (SHIP_BLOCK.replace("+1 (good)", "High"), "at line 20, Morale"),
        ("Milk, eggs and tea.", "not a sheet"),
        ("\n \n", "empty"),
    ],
    ids=range(12),
)
def test_a_fault_is_placed(refused, text, words):
    assert words in refused(text)
