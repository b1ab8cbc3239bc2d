"""The `best` pilot: who on the bridge should act next, what they should do, and why."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Answer, Boost, Command, Order
from bridge.model.offers import Offer
from bridge.model.roll import Roll
from bridge.model.sheets import Station
from bridge.model.state import View
from bridge.model.text import percent
from bridge.pilots import minor_actions
from bridge.pilots.appraisal import Appraisal, Proposal
from bridge.pilots.finishing import winning_order
from bridge.pilots.situation import Situation
from bridge.pilots.stations import PROPOSALS
from bridge.pilots.stations.tasks import work, workable
from bridge.resolver import prompt
from bridge.rules.encounter.turns import acting

# The orders that a tutorial teaches. Where several have yet to be tried, the newest station's comes first.
_LESSONS = ("triage", "parley", "shields", "jam", "evade", "fire", "move")
# What an officer with a free turn may do at a station that has already acted.
_COVER = frozenset({"fire", "repel", "tractor", "transport", "stabilise", "eject", "shields", "repair", "power"})
_IDLEST_LAST = ("tactical", "helm", "command", "engineering", "science", "medical")
_USUAL_WORTH = 6
_WHY_BUY = {
    "momentum": "Another die is worth its Momentum here.",
    "mix": "Another die is worth its price here.",
    "threat": "Another die is worth the Threat that it gives the enemy.",
    "determination": "This roll matters enough to spend Determination on.",
    "talent": "This is a good moment for that Talent.",
    "power": "There is Power to spare for more damage.",
}
_WHY_DEFAULT = {
    "dice": "Nothing more is worth adding to this roll.",
    "reroll": "Keep the roll.",
    "spend": "Nothing more is worth buying.",
    "best": "These spends do the most good for their price.",
    "mishap": "The dice on the table pick this one.",
    "pursue": "The mission is lost if it gets away.",
    "let-go": "Driving it off is enough.",
}


class Advice(Struct, frozen=True):
    command: Command
    reason: str


def recommend(view: View, among: frozenset[str] | None = None, without: Station | None = None) -> Advice | None:
    """None when it is not the crew's move, or none of `among` can make it. No order is of the station `without`."""
    if not view.fighting:
        return None
    if pending := view.pending:
        ours = pending.ship == view.ship or pending.step == "pursuit"
        return _answer(view, pending, among) if ours and (among is None or pending.owner in among) else None
    vessel = acting(view)
    if not vessel or vessel.name != view.ship:
        return None
    now = Situation(view, without)
    ready = _in_turn_order(now, among)
    if not ready:
        return None
    if "shaken" in now.own.effects:
        idlest = max(ready, key=lambda name: _IDLEST_LAST.index(ready[name]))
        return Advice(Order("pass", idlest), "The ship is shaken, and this is the turn that is least missed.")
    if view.battle.kind == "tutorial" and (lesson := _lesson(now, ready)):
        return lesson
    if winning := winning_order(now, ready):
        return Advice(winning[1].order, f"This has the best chance to end the fight now: {percent(winning[0])}.")
    # Whoever has nothing to do waits, in case they can assist, and then all such stand by at once.
    for actor in ready:
        if routing := _routing(now, ready, actor):
            return routing
        for proposal in minor_actions.preparations(now, actor, ready[actor]):
            if preparation := _legal(now, proposal):
                return preparation
        if appraisal := _best_order(now, actor, ready):
            return _with_minor_actions(now, appraisal.offer, appraisal.proposal.reason)
    actor, *others = ready
    idlers = Boost(helpers=tuple(name for name in others if name in view.officers))
    offer = now.planner.offer(Order("pass", actor, boost=idlers))
    return _with_minor_actions(now, offer, "There is nothing useful left to do this round.")


def _with_minor_actions(now: Situation, offer: Offer, reason: str) -> Advice:
    order, note = minor_actions.with_jobs(now, offer.order)
    return _legal(now, minor_actions.before(now, offer)) or Advice(order, reason + note)


def _legal(now: Situation, proposal: Proposal | None) -> Advice | None:
    appraisal = now.appraiser.appraise(proposal) if proposal else None
    return Advice(appraisal.offer.order, appraisal.proposal.reason) if appraisal else None


def _in_turn_order(now: Situation, among: frozenset[str] | None) -> dict[str, Station]:
    """Emergencies come first, then those who set a shot up, then the shot."""
    own = now.own
    order: list[Station] = ["helm", "science", "tactical", "engineering", "medical"]
    if not now.foes and now.battle.ghosts:
        order.insert(0, order.pop(order.index("science")))
    if "core-breach" in own.effects or own.gauge("power") < now.rules.valuation.reserve:
        order.insert(0, order.pop(order.index("engineering")))
    # Direct is best kept until Tactical has fired; a rally or a parley is best given early.
    directing = now.can_direct and now.target and not any("offering" in f.effects for f in now.foes)
    order.insert(order.index("tactical") + 1 if directing else int("core-breach" in own.effects), "command")
    ready = [pair for pair in now.planner.ready.items() if among is None or pair[0] in among]
    return dict(sorted(ready, key=lambda pair: order.index(pair[1])))


def _lesson(now: Situation, ready: dict[str, Station]) -> Advice | None:
    for kind in (now.kinds[key] for key in _LESSONS if key in now.kinds and key not in now.battle.given):
        actor = next((name for name in ready if ready[name] == kind.station), None)
        if actor and kind.station:
            orders = (proposal.order for proposal in PROPOSALS[kind.station](now) if proposal.order.kind == kind.key)
            order = next(orders, Order(kind.key)) if kind.key == "move" else Order(kind.key)
            if advice := _legal(now, Proposal(replace(order, actor=actor), 1, kind.help)):
                return advice
    return None


def _routing(now: Situation, ready: dict[str, Station], actor: str) -> Advice | None:
    """Power is routed just before the shot that it may help. A tutorial does not stop for it."""
    engineer = next((name for name in ready if ready[name] == "engineering"), None)
    is_the_moment = ready[actor] in ("tactical", "engineering") and not now.battle.extra
    if not engineer or not is_the_moment or now.battle.kind == "tutorial":
        return None
    return _legal(now, minor_actions.routing(now, engineer))


def proposals_at(now: Situation, station: Station) -> list[Proposal]:
    if station not in now.proposals:
        tasks = [work(now, track) for track in workable(now) if track.task.station == station]
        now.proposals[station] = [*PROPOSALS[station](now), *tasks]
    return now.proposals[station]


def _proposals_for(now: Situation, actor: str) -> Iterator[Proposal]:
    posted = now.planner.ready[actor]
    yield from proposals_at(now, posted)
    if actor not in now.view.officers:
        return
    covered = {posted, "command"} if now.battle.extra else {*now.planner.ready.values(), "command"}
    for station in ("tactical", "engineering"):
        if station not in covered:
            yield from (proposal for proposal in proposals_at(now, station) if proposal.order.kind in _COVER)
    yield from (work(now, track) for track in workable(now) if track.task.station not in covered)


def _spare(now: Situation, actor: str, ready: dict[str, Station]) -> dict[str, float]:
    """Who could assist, with the worth of the turn that they would give up, the idlest first."""
    if actor in now.helpers:
        return now.helpers[actor]
    busy = ("helm", "tactical", "science") if now.foes else ()
    turns = {
        name: 0.7 * max((proposal.worth + proposal.more for proposal in proposals_at(now, station)), default=0)
        for name, station in ready.items()
        if name != actor and name in now.view.officers and station not in busy
    }
    now.helpers[actor] = dict(sorted(turns.items(), key=lambda pair: pair[1])[:2])
    return now.helpers[actor]


def _best_minor(now: Situation, actor: str, minors: list[Proposal], others: list[Proposal]) -> Appraisal | None:
    """A minor action leaves the turn free, so it comes first, unless a better order needs it in order to prepare."""
    if actor in now.battle.minors:
        return None
    rivals = (*minors, *(proposal for proposal in others if now.kinds[proposal.order.kind].prepared))
    appraisals = (now.appraiser.appraise(proposal, replace(proposal.order, actor=actor)) for proposal in rivals)
    best = max(filter(None, appraisals), key=lambda appraisal: appraisal.value, default=None)
    return best if best and best.value > 0 and best.proposal in minors else None


def _best_order(now: Situation, actor: str, ready: dict[str, Station]) -> Appraisal | None:
    appraiser, spare = now.appraiser, partial(_spare, now, actor, ready)
    attacks, others, minors = [], [], []
    for proposal in _proposals_for(now, actor):
        if proposal.order.kind not in now.kinds:
            continue
        if now.kinds[proposal.order.kind].takes == "minor":
            minors.append(proposal)
        elif not now.kinds[proposal.order.kind].attack:
            others.append(proposal)
        elif appraisal := appraiser.appraise(proposal, replace(proposal.order, actor=actor)):
            attacks.append(appraisal)
    if minors and (minor := _best_minor(now, actor, minors, others)):
        return minor
    best = max(attacks, key=lambda appraisal: appraisal.value + 0.2 * appraisal.stake, default=None)
    best = appraiser.improved(best, spare) if best and best.chance > 0.05 else None
    for proposal in sorted(others, key=lambda proposal: -proposal.ceiling):
        if proposal.worth <= 0 or (best and proposal.ceiling <= best.value):
            continue
        appraisal = appraiser.appraise(proposal, replace(proposal.order, actor=actor))
        if appraisal and (not best or appraisal.value + appraiser.headroom(appraisal) > best.value):
            appraisal = appraiser.improved(appraisal, spare)
            best = appraisal if not best or appraisal.value > best.value else best
    return best if best and best.value > 0 else None


def ranked_orders(view: View, actor: str) -> list[Appraisal]:
    """Every order that is worth that officer's turn, the best first."""
    now = Situation(view)
    proposals = [each for each in _proposals_for(now, actor) if each.order.kind in now.kinds and each.worth > 0]
    appraisals = filter(None, (now.appraiser.appraise(each, replace(each.order, actor=actor)) for each in proposals))
    improved = (now.appraiser.improved(appraisal) for appraisal in appraisals if appraisal.attempt.kind.takes == "turn")
    return sorted((appraisal for appraisal in improved if appraisal.value > 0), key=lambda appraisal: -appraisal.value)


def _answer(view: View, pending: Roll, among: frozenset[str] | None) -> Advice | None:
    asked = prompt(view)
    if not asked:
        return None
    if asked.default == "roll" and isinstance(order := pending.command, Order):
        now = Situation(view)
        proposals = (proposal for proposal in _proposals_for(now, order.actor) if proposal.order.kind == order.kind)
        proposal = next(proposals, Proposal(order, 1 if now.kinds[order.kind].attack else _USUAL_WORTH, ""))
        appraisal = now.appraiser.appraise(replace(proposal, aim=None), order)
        spare = partial(_spare, now, order.actor, _in_turn_order(now, among))
        for key, _ in now.appraiser.improvements(appraisal, spare) if appraisal else ():
            why = _WHY_BUY.get(key.partition(":")[0], "Their help here is worth more than their own turn.")
            return Advice(Answer(key), why)
    if asked.default == "reroll":
        return Advice(Answer(asked.default), "A free re-roll of a miss can only help.")
    return Advice(Answer(asked.default), _WHY_DEFAULT.get(asked.default, _WHY_DEFAULT.get(asked.step, "")))
