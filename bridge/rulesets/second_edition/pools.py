"""Second edition's pools: an NPC spends their personal Threat before the GM's."""

from bridge.model import events as ev
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.rules.interface.dice import Spender
from bridge.rules.play import Play
from bridge.rulesets.d20.pools import MomentumPools

PERSONAL_SPENT = "personal-spent"


def personal_threat(person: Officer) -> int:
    return {"notable": 3, "major": 6 + len(person.values)}.get(person.tier, 0)


def _personal_left(state: State, spender: Spender) -> int:
    person = spender.person and state.people.get(spender.person.name) if spender.side == "enemy" else None
    return max(0, personal_threat(person) - person.gauge(PERSONAL_SPENT)) if person else 0


class SecondPools(MomentumPools):
    def funds(self, state: State, spender: Spender) -> int:
        return super().funds(state, spender) + _personal_left(state, spender)

    def bank(self, play: Play, spender: Spender, change: int) -> None:
        if spender.person and (own := min(max(0, -change), _personal_left(play.state, spender))):
            person = play.state.people[spender.person.name]
            after = person.with_gauge(PERSONAL_SPENT, person.gauge(PERSONAL_SPENT) + own)
            play.emit(ev.OfficerRevised(after, f"{person.name} spends {own} personal Threat.", is_bookkeeping=True))
            change += own
        super().bank(play, spender, change)


POOLS = SecondPools()


def momentum_or_threat(state: State, spender: Spender, amount: int, kept: int = 0) -> dict[str, int]:
    """A price that Threat may pay. The crew uses what Momentum it has beyond `kept`."""
    momentum = max(0, min(amount, state.pool("momentum") - kept)) if spender.side == "crew" else 0
    return {pool: part for pool, part in (("momentum", momentum), ("threat", amount - momentum)) if part}


def added(cost: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return {key: cost.get(key, 0) + more.get(key, 0) for key in (*cost, *more)}
