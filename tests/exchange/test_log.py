import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bridge.publishing.markup import FORMATS, Bullet
from tests.exchange.readers import READERS
from tests.exchange.samples import SEEDED

PIECES = ["[b]", "[/PLAIN]", "[plain]", "[/spoiler]", "[*]", "<b>", "&amp;", "[a](b)", "http://a.example", "www.a.com"]
TYPED = st.lists(st.sampled_from([*PIECES, *"*_`~#>-+=|\\![]():1. aé", "1.", "---"]), min_size=1, max_size=8).map(
    "".join
)
NOTE = "[/spoiler][/PLAIN] **not bold** <i>nor this</i> [url=x]y[/url]"


@pytest.mark.parametrize("name", ["markdown", "bbcode"])
@SEEDED
@given(typed=st.lists(TYPED.map(str.strip).filter(bool), min_size=5, max_size=5))
@example(typed=["1) a", "= =", "a #", "[[/plain]/plain]", "a@b.com"])
def test_typed_text_stays_text(name, typed):
    markup = FORMATS[name]

    def page(texts):
        a, b, c, d, e = map(markup.text, texts)
        bullets = markup.bullets([Bullet(c, [d]), Bullet(markup.bold(e))])
        return READERS[name]("\n".join([*markup.heading(a, 2), *markup.paragraph(b), *bullets]))

    shown, structure = page(typed)
    assert [line.strip() for line in shown.splitlines() if line.strip()] == typed
    assert structure == page("abcde")[1]


@pytest.mark.parametrize("name", FORMATS)
def test_the_log_is_public_and_keeps_an_undone_rolls_faces(shell, name):
    shell.out("new", "c", "--seed", 1)
    shell.out("do", "c", f"say {NOTE}", "secret The cook is a spy", "roll captain reason science for Hunch", "undo")
    shown, _ = READERS[name](shell.out("log", "c", "--format", name))
    assert "Captain's log: Meridian" in shown and NOTE in shown
    assert "(undone) #1" in shown and "Hunch" not in shown
    assert "spy" not in shown
    assert "spy" in shell.out("log", "c", "--format", name, "--as", "gm")
    assert "#1" not in shell.out("log", "c", "--format", name, "--brief")


def test_one_mission_or_one_encounter(shell, rules):
    shell.out("new", "c", "--rules", rules, "--seed", 1)
    assert "none yet" in shell.error("log", "c", "--encounter", "last")
    orders = ["say Alpha", "engage old-guard", "undo", "engage cold-wake", "say Bravo", "auto all", "say Charlie"]
    shell.out("do", "c", *orders, "mission end", "undo", "say Delta", "mission end", "say Echo")

    def notes(*options):
        text = shell.out("log", "c", *options)
        return [word for word in ("Alpha", "Bravo", "Charlie", "Delta", "Echo") if f"GM: {word}" in text]

    assert notes("--mission", 1) == ["Alpha", "Bravo", "Charlie", "Delta"]
    assert notes("--mission", 2) == notes("--mission", "last") == ["Echo"]
    assert notes("--encounter", 1) == notes("--encounter", "last") == ["Bravo"]
    assert "the latest is encounter 1" in shell.error("log", "c", "--encounter", 2)
    shell.error("log", "c", "--mission", "first", status=2)
    whole = shell.out("log", "c", "--format", "markdown")
    assert whole.index("### Encounter 1: ") < whole.index("#### Round 1") < whole.index("## Mission 2")
