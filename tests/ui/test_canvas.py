import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import shorten, wrap


def written(*writes, width=8):
    canvas = Canvas(width, 1)
    for x, text in writes:
        canvas.text(x, 0, text)
    return str(canvas)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[/oops]", "[/oops] "),
        ("a\x1b[31mb", "ab      "),
        ("a\x1b]0;title\x07b", "ab      "),
        ("a\x9b\x00\u202eb\nc", "ab c    "),
        ("e\u0301x", "e\u0301x      "),
    ],
)
def test_text_is_never_markup_or_control(text, shown):
    assert written((0, text)) == shown


def test_writing_over_half_a_wide_character_blanks_the_other_half():
    assert written((0, "宇宙船"), (1, "ab")) == " ab 船  "


def test_a_wide_character_cut_by_an_edge_is_blanked():
    assert written((-1, "宇宙船艦隊")) == " 宙船艦 "


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.integers(-9, 12), st.text("ab 宇🚀\u0301\x1b\t", max_size=9)), max_size=6))
def test_a_row_is_always_exactly_as_wide_as_the_canvas(writes):
    assert cell_len(written(*writes)) == 8


def test_shortening_ends_in_an_ellipsis_and_never_splits_a_character():
    assert [shorten("宇宙船", width) for width in (6, 5, 4, 1, 0)] == ["宇宙船", "宇宙…", "宇…", "…", ""]


def test_wrapping_keeps_newlines_and_breaks_overlong_words():
    assert wrap("to boldly go\nabcdefghijkl", 9) == ("to boldly", "go", "abcdefghi", "jkl")


def test_a_paragraph_that_overflows_says_so():
    canvas = Canvas(9, 1)
    canvas.paragraph(canvas.area, "to boldly go")
    assert str(canvas) == "to boldl…"


def test_clicks_follow_a_blit_and_the_last_drawn_wins():
    panel, canvas = Canvas(4, 1), Canvas(10, 3)
    panel.on_click(Rect(1, 0, 2), action("near"))
    canvas.on_click(Rect(0, 2, 10), action("far"))
    canvas.blit(5, 2, panel)
    assert [canvas.action_at(x, 2).name for x in (5, 6, 7, 8)] == ["far", "near", "near", "far"]
    assert canvas.action_at(6, 1) is None
