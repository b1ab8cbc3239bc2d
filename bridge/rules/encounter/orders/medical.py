"""Medical's orders."""

from bridge.model import events as ev
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.effects import EFFECTS
from bridge.rules.encounter.orders.general import DOCTORING
from bridge.rules.encounter.orders.needs import lacks, require
from bridge.rules.interface.orders import Attempt, OrderKind
from bridge.rules.play import Play
from bridge.rules.registry import rule_set


def _patients(state: State, vessel: Vessel) -> list[str]:
    hurt = [
        each for each in state.officers.values() if each.status != "dead" and (each.injuries or each.status != "fit")
    ]
    return [each.name for each in sorted(hurt, key=lambda each: (each.status != "dying", each.status == "fit"))]


def _can_aid(attempt: Attempt) -> None:
    patient = attempt.state.officers[attempt.order.target]
    require(patient.status != "dead", f"{patient.name} is past help.")
    require(rule_set(attempt.state.rules).people.needs_aid(patient), f"{patient.name} needs no first aid.")


def _aid_needed(attempt: Attempt) -> int:
    return 2 if attempt.state.officers[attempt.order.target].status == "dying" else 1


def _aid(play: Play, attempt: Attempt, amount: int) -> None:
    patient = play.state.officers[attempt.order.target]
    if amount < _aid_needed(attempt):
        play.emit(ev.OfficerChanged(patient.name, "injured", patient.injuries, "first aid"))
    elif patient.status != "dead":
        play.emit(ev.OfficerChanged(patient.name, "fit", max(0, patient.injuries - 1), "first aid"))


AID = OrderKind(
    "aid", "First aid", "medical", "Make a dying officer stable, or put an injured one back on duty.", "A",
    given_by="crew", target="officer", skill="medical", topics=DOCTORING,
    targets=_patients, needs=_can_aid, effect=_aid, room=_aid_needed,
)  # fmt: skip

TRIAGE = OrderKind(
    "triage", "Triage", "medical", "Treat casualties, to raise the crew's Health.", "x",
    given_by="crew", system="computers", skill="medical", topics=DOCTORING,
    needs=lambda attempt: require(attempt.vessel.crew.health < 0, "The crew is in good health."),
    effect=lambda play, attempt, amount: play.shift_crew(attempt.vessel.name, "health", 1, "triage"),
)  # fmt: skip

BRACE = OrderKind(
    "brace", "Brace for casualties", "medical", "Post medics, who prevent the next injury or loss of Health.", "b",
    given_by="crew", skill="medical", topics=DOCTORING,
    needs=lacks("braced", "The medics are already posted."), gains=EFFECTS["braced"],
)  # fmt: skip
