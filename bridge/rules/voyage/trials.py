"""Rolls between fights."""

from bridge.model.commands import Boost, Routine
from bridge.model.dice import Outcome
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.voyage import Trial
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.roll import routine

PLAIN = Boost()


def fit_officer(state: State, name: str) -> Officer:
    officer = state.officers.get(name)
    if not officer:
        raise Refusal(f'No officer is called "{name}".')
    if officer.status != "fit":
        raise Refusal(f"{name} is {officer.status}, and not on duty.")
    return officer


def best_for(state: State, trial: Trial, busy: tuple[str, ...] = ()) -> Officer | None:
    """The officer on duty with the best odds or, among equals, the most successes to expect."""
    rules = rule_set(state.rules)

    def promise(officer: Officer) -> tuple[float, float]:
        odds = rules.dice.odds(rules.voyage.trial(state, officer, trial, PLAIN)[0].check)
        return odds.success, odds.surplus

    free = [officer for officer in state.officers.values() if officer.status == "fit" and officer.name not in busy]
    return max(free, key=promise, default=None)


def attempt(play: Play, officer: Officer, trial: Trial, title: str, is_risky: bool = False) -> Outcome:
    """One that the rules make along the way, and that asks nobody."""
    setup, _ = play.rules.voyage.trial(play.state, officer, trial, PLAIN)
    return routine.roll(play, officer.name, Routine(trial.topic, title, is_risky), setup)
