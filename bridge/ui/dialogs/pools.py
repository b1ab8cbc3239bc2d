"""Momentum, Threat, Determination, challenge dice and the ship's alert."""

from bridge import readouts
from bridge.campaign import library
from bridge.model.commands import Alert, ChallengeRoll
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS, POOL_DICE
from bridge.model.scene_commands import SetAlert, UseDetermination, UsePool
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts.talents import find
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask, offer, order
from bridge.ui.widgets.fields import Dropdown, Number, Switch, Text

_ALERTS: dict[Alert, str] = {"red": "Red alert", "yellow": "Yellow alert", "": "Stand down"}
_USES = {
    "spend momentum": UsePool("momentum", -1),
    "bank momentum": UsePool("momentum", 1),
    "spend threat": UsePool("threat", -1),
    "add threat": UsePool("threat", 1),
}


def has_pools(view: View) -> bool:
    """Whether there are points to earn and spend, and so everything that they buy."""
    return readouts.has_command(view, UsePool)


def reason(hint: str = "", name: str = "for") -> Text:
    return Text(name, "", NAME_CHARACTERS, hint=hint)


async def use_pool(app: ConsoleApp, usual: str) -> None:
    def make(values: Values) -> UsePool:
        use = _USES[values["to"]]
        return UsePool(use.pool, use.change * values["how much"], values["for"])

    play.require(app.session, _USES["add threat"])
    uses = Dropdown("to", [name for name in _USES if app.session.seat == GM or name != "spend threat"], usual)
    fields = [Number("how much", 1, range(1, 100)), reason("It goes in the log, with your name."), uses]
    await ask(app, "The pools", "Done", fields, make)


def _holder(app: ConsoleApp, label: str, name: str) -> Dropdown:
    play.require(app.session, _USES["add threat"])
    if not (own := play.own_officers(app.session)):
        raise Refusal("There is no officer to do that for.")
    officers = app.session.board.view.officers
    return Dropdown(label, {each: f"{each} has {officers[each].gauge('determination')}." for each in own}, name)


async def award(app: ConsoleApp, name: str = "") -> None:
    fields = [_holder(app, "to", name), reason("Such as a Value that they held to, at a cost.")]
    await ask(app, "Award Determination", "Award", fields, lambda got: UseDetermination(got["to"], 1, got["for"]))


async def spend_determination(app: ConsoleApp) -> None:
    key = app.session.board.view.rules
    rules = readouts.rule_set(key)
    name, buys = (
        ("talent", "It lends this Talent for")
        if "TALENT" in rules.wording.get("spend", ("",))[0]
        else ("advantage", "It makes this trait true of")
    )

    def make(values: Values) -> UseDetermination:
        known = (each for each in library.talents(key) if not each.ship)
        return UseDetermination(values["by"], -1, values[name], find(known, values[name], rules.sheets))

    hint = f"{buys} the scene. For a sure die or a re-roll, spend it during a roll."
    fields = [reason(hint, name), _holder(app, "by", app.session.seat)]
    await ask(app, "Spend Determination", "Spend", fields, make)


async def roll_challenge_dice(app: ConsoleApp) -> None:
    private = Switch("private", hint="Only you and the GM see it.")
    fields = [Number("dice", 3, range(1, POOL_DICE + 1)), reason(), private]
    await ask(app, "Challenge dice", "Roll", fields, lambda got: ChallengeRoll(got["dice"], got["for"], got["private"]))


async def set_alert(app: ConsoleApp) -> None:
    await offer(app, "Alert", lambda _: [order(app, label, SetAlert(level)) for level, label in _ALERTS.items()])
