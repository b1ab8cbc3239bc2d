"""Sails and sixes: a small game that shares no dice, gauge or pool with the others, and lives outside the product."""

from itertools import product

from bridge.model.dice import Check, Die, Odds, Outcome, Roller, Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Forecast
from bridge.rules.encounter.orders import command, general, helm, science, tactical
from bridge.rules.encounter.orders.needs import moot_unless
from bridge.rules.interface import RuleSet
from bridge.rules.interface.damage import Damage, Harm, Hit
from bridge.rules.interface.dice import Dice
from bridge.rules.interface.orders import OrderKind, Orders
from bridge.rules.interface.people import People
from bridge.rules.interface.sheets import COMMON_SHIP_RATINGS, Gauge, Rating, Sheets
from bridge.rules.interface.voyage import Voyage

SIDES, HIT, SHOT = 6, 4, 3


class ToySheets(Sheets):
    tables = ("toy",)
    officer_ratings = {"wits": Rating(1, 5, 3)}
    officer_groups = {"Knacks": ("wits",)}
    ship_ratings = COMMON_SHIP_RATINGS
    ship_gauges = {"timbers": Gauge("Timbers", "1 Timber")}

    def full(self, ship):
        return {"timbers": 4 * self.rating(ship, "scale")}


SHEETS = ToySheets()


def sixes(person, needed):
    dice = SHEETS.rating(person, "wits") if person else 2
    return Setup(Check(Roller((HIT,)), max(0, needed), dice), (("Wits", dice),))


class ToyDice(Dice):
    """Each 4 or over is a success, and a roll of nothing but 1s is a blunder."""

    sides = SIDES
    earning = ("flourish", "flourishes")
    mishap = "blunder"

    def judge(self, check, faces):
        dice = tuple(Die(SIDES, face, int(face >= HIT)) for face in faces[: check.dice])
        successes, blunders = sum(die.score for die in dice), int(all(die.face == 1 for die in dice))
        against = check.against and self.judge(check.against, faces[check.dice :])
        needed = against.successes + 1 if against else check.difficulty
        return Outcome(dice, successes, needed, successes >= needed, mishaps=blunders, against=against)

    def odds(self, check):
        count = check.dice + (check.against.dice if check.against else 0)
        # A die succeeds on half of its faces.
        rolls, each = [self.judge(check, faces) for faces in product((2, HIT), repeat=count)], 3**count
        ways = tuple(each * sum(roll.successes == n for roll in rolls) for n in range(check.dice + 1))
        return Odds(SIDES**count, each * sum(roll.passed for roll in rolls), SIDES ** (count - check.dice), ways, 0)

    def scoring(self, check):
        return f"{HIT} or over"

    def formula(self, setup):
        return f"{setup.check.dice} sixes, needing {setup.check.difficulty}"

    def free_roll(self, state, roll):
        self.check_boost(roll.boost)
        if roll.helpers:
            raise Refusal("Everyone rolls alone.")
        return sixes(state.people.get(roll.leader.who), roll.leader.difficulty), {}


def _lost(vessel):
    return SHEETS.full(vessel.sheet)["timbers"] - vessel.gauge("timbers")


CAULK = OrderKind(
    "caulk", "Caulk the seams", "engineering", "Mend two Timbers.", "K", unit=2,
    needs=lambda attempt: moot_unless(_lost(attempt.vessel), "Every seam is tight."),
    effect=lambda play, attempt, amount: play.shift(attempt.vessel.name, "timbers", min(amount, _lost(attempt.vessel))),
)  # fmt: skip


class ToyOrders(Orders):
    def prepare(self, attempt):
        if not attempt.kind.rolls:
            return None, {}
        DICE.check_boost(attempt.order.boost)
        harder = sum(steps for _, steps in attempt.circumstances)
        return sixes(attempt.officer, 0 if attempt.kind.routine else min(2, 1 + harder)), {}


class ToyDamage(Damage):
    def hit(self, attempt, roll):
        return Hit((("shot", SHOT),))

    def harm(self, target, hit):
        lost = min(hit.damage, target.gauge("timbers"))
        return Harm(0, hit.damage, {"timbers": lost}, out="disabled" if lost == target.gauge("timbers") else None)

    def forecast(self, attempt, setup):
        return Forecast(SHOT, 0)

    def integrity(self, vessel):
        return vessel.gauge("timbers") / SHEETS.full(vessel.sheet)["timbers"]

    def soaks(self, vessel):
        return vessel.gauge("timbers")


class ToyVoyage(Voyage):
    trainable = ("wits",)

    def trial(self, state, officer, asked, boost):
        DICE.check_boost(boost)
        return sixes(officer, 1), {}


DICE = ToyDice()
ORDERS = ToyOrders([helm.MOVE, helm.EVADE, tactical.FIRE, science.SWEEP, command.SURRENDER, CAULK, general.PASS])
TERMS = {"Timbers": "What keeps her afloat.", "Blunder": "Nothing but 1s."}
RULES = RuleSet("Sails and sixes", TERMS, SHEETS, DICE, ORDERS, ToyDamage(), People(), ToyVoyage())
