"""A post's summary reads as a story."""

from bridge.model.log import Entry
from bridge.publishing.markup import FORMATS
from bridge.publishing.recap import recap
from bridge.views import view_for
from tests.support import Game


def test_a_recap_tells_deeds_and_leaves_out_the_running_of_the_table():
    game = Game("2d20").given_house(referee="gm").given_officer("Hob", values=("Duty",))
    orders = (
        "scene Bay", "lend tam to hob", "autopilot tam", "award hob", "threat 2",
        "support Pike as helm", "call hob reason science for Read the log", "answer roll", "answer determination",
        "value challenge duty by hob", "scene end",
    )  # fmt: skip
    events = game.do(*orders, dice=[19, 19, 2, 19]).events
    entries = [Entry(seq, event) for seq, event in enumerate(events) if not event.secret]
    lines = recap(FORMATS["text"], view_for(game.state, "viewer"), entries, is_first=False)
    assert [line.removeprefix("- ") for line in lines if line.startswith("- ")] == [
        "Pike joins the scene.",
        'Hob spends Determination on a re-roll: "Duty"',
        "Read the log: Hob succeeds (roll #1).",
        'Hob challenges "Duty", and crosses it out.',
    ]
