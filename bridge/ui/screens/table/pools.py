"""Momentum, Threat, Determination, challenge dice and the ship's alert."""

from bridge.model.commands import Alert, ChallengeRoll
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS, POOL_DICE
from bridge.model.scene_commands import SetAlert, UseDetermination, UsePool
from bridge.model.seats import GM
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Number, Switch
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.table.options import Options, order

_MOST = 99
_ALERTS: dict[Alert, str] = {"red": "Red alert", "yellow": "Yellow alert", "": "Stand down"}
_USES = {
    "spend momentum": UsePool("momentum", -1),
    "bank momentum": UsePool("momentum", 1),
    "spend threat": UsePool("threat", -1),
    "add threat": UsePool("threat", 1),
}


def _check_momentum(deck: Deck) -> None:
    deck.require(UsePool("threat", 1))


def use_pool(deck: Deck, usual: str) -> None:
    _check_momentum(deck)
    use = Choice([name for name in _USES if deck.session.seat == GM or name != "spend threat"], usual)
    amount, why = Number(1, range(1, _MOST + 1).__contains__), Editor(limit=NAME_CHARACTERS)
    fields = [Field("How much", amount), Field("For", why, "It goes in the log, with your name."), Field("To", use)]

    def make() -> UsePool:
        each = _USES[use.text]
        return UsePool(each.pool, each.change * amount.checked("The amount"), why.text.strip())

    CommandForm(deck, "The pools", "Done", fields, make).open()


def _determination(deck: Deck, names: list[str], name: str) -> tuple[Choice, Editor]:
    _check_momentum(deck)
    if not names:
        raise Refusal("There is no officer to do that for.")
    held = {each: f"{each} has {deck.view.officers[each].determination}." for each in names}
    return Choice(held, name), Editor(limit=NAME_CHARACTERS)


def award(deck: Deck, name: str = "") -> None:
    who, why = _determination(deck, list(deck.view.officers), name)
    fields = [Field("To", who), Field("For", why, "Such as a Value that they held to, at a cost.")]
    CommandForm(deck, "Award Determination", "Award", fields, lambda: UseDetermination(who.text, 1, why.text)).open()


def spend_determination(deck: Deck) -> None:
    who, why = _determination(deck, deck.own, deck.session.seat)
    hint = "It makes this trait true of the scene. For a sure die or a re-roll, spend it during a roll."
    fields = [Field("Advantage", why, hint), Field("By", who)]
    CommandForm(deck, "Spend Determination", "Spend", fields, lambda: UseDetermination(who.text, -1, why.text)).open()


def roll_challenge_dice(deck: Deck) -> None:
    dice, why, private = Number(3, range(1, POOL_DICE + 1).__contains__), Editor(limit=NAME_CHARACTERS), Switch()
    fields = [Field("Dice", dice), Field("For", why), Field("Private", private, "Only you and the GM see it.")]

    def make() -> ChallengeRoll:
        return ChallengeRoll(dice.checked("Dice"), why.text.strip(), private.is_on)

    CommandForm(deck, "Challenge dice", "Roll", fields, make).open()


def set_alert(deck: Deck) -> None:
    Options(deck, "Alert", lambda: [order(deck, label, SetAlert(level)) for level, label in _ALERTS.items()]).open()
