"""Whether builds are even on fair, and whether any reward is always the best pick.

A build is the autopilot on committed tours, picking one family's rewards whenever it can. To weigh picks, each pick
of some further tours is offered the three rewards that have been weighed least. The ship takes each in turn, flies to
her next fight, and fights it several times over with the same seeds. The best pick has the highest mean margin.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import mean

from msgspec.structs import replace

from bridge import content
from bridge.campaign import library
from bridge.campaign.tours import Playthrough, best_play, opened
from bridge.model import commands as cmd
from bridge.model.seats import SOLO
from bridge.model.state import State, View
from bridge.model.voyage import Reward
from bridge.pilots.simulation import in_parallel
from bridge.pilots.voyage import advise
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.rules.voyage.rewards import OFFERED, available
from bridge.views import view_for

DOCS = Path(__file__).parent.parent / "docs" / "rewards.md"
BUILDS, WITHIN = 4, 0.15
# A reward must be weighed this many times to be judged.
LEAST_OFFERS = 10
# For each reward, its share in being the best pick of each offer that it was in. A tie is shared.
Shares = dict[str, list[float]]


def _start(rules: str, seed: str) -> Playthrough:
    return Playthrough(opened(replace(content.opening(rules, seed), committed=True, difficulty="fair"), seed))


def wins(rules: str, family: str, seed: str) -> bool:
    def style(view: View) -> cmd.Command:
        advice = advise(view, library.almanac(rules), family=family)
        return advice.command or library.engagement(advice.scenario, rules)

    tour = _start(rules, seed)
    tour.finish(style)
    return bool(tour.state.tour.closing and tour.state.tour.closing.is_won)


def margin(state: State, engage: cmd.Command, seed: str) -> float:
    """1 for a win, and up to 1 more for the share of the ship that is left."""
    tour = Playthrough(replace(state, seed=seed))
    tour.send(engage, SOLO)
    tour.fight()
    return tour.fights[0][2] + rule_set(state.rules).damage.integrity(tour.state.own)


def _worth(state: State, number: int, replays: int) -> float:
    tour = Playthrough(state)
    command: cmd.Command = cmd.PickReward(number)
    while not isinstance(command, cmd.Engage):
        tour.send(command, SOLO)
        if tour.state.tour.closing:
            return 0
        command = best_play(view_for(tour.state, SOLO))
    return mean(margin(tour.state, command, f"{state.seed}/{replay}") for replay in range(replays))


def _picks(rules: str, seed: str) -> Iterator[State]:
    """Each moment at which a reward is picked, in one tour after another."""
    for number in count():
        tour = _start(rules, f"{seed}/{number}")
        while not tour.state.tour.closing:
            command = best_play(view_for(tour.state, SOLO))
            if isinstance(command, cmd.PickReward):
                yield tour.state
            tour.send(command, SOLO)
            if tour.state.fighting:
                tour.fight()


def _least_weighed(state: State, shares: Shares) -> tuple[Reward, ...]:
    """An offer that the ship could have had, of the rewards that have been weighed least."""
    left = available(state, library.almanac(state.rules))
    Random(f"{state.seed}/{state.mission}").shuffle(left)
    by_family: dict[str, Reward] = {}
    for reward in sorted(left, key=lambda each: len(shares[each.name])):
        by_family.setdefault(reward.family, reward)
    return tuple(by_family.values())[:OFFERED]


def weighed(rules: str, offers: int, replays: int, seed: str) -> Shares:
    """It goes on until every reward has been in that many offers, or gives up at twice the picks that should take."""
    shares: Shares = {reward.name: [] for reward in library.almanac(rules).rewards}
    for state in islice(_picks(rules, seed), 2 * offers * len(shares) // OFFERED):
        offer = _least_weighed(state, shares)
        worths = [_worth(replace(state, offer=offer), number, replays) for number in range(1, len(offer) + 1)]
        for reward, worth in zip(offer, worths, strict=True):
            shares[reward.name].append((worth == max(worths)) / worths.count(max(worths)))
        if min(map(len, shares.values())) >= offers:
            break
    return shares


def shortfalls(rates: dict[str, float], shares: Shares) -> Iterator[str]:
    if sum(round(max(rates.values()) - rate, 6) <= WITHIN for rate in rates.values()) < BUILDS:
        yield f"Fewer than {BUILDS} builds win within {WITHIN:.0%} of the best."
    for name, each in shares.items():
        if len(each) < LEAST_OFFERS:
            yield f"{name} was in {len(each)} offers, which is too few to judge it."
        elif min(each) == 1:
            yield f"{name} was the best pick in all of its {len(each)} offers."


def _row(rules: str, rates: dict[str, float], shares: Shares) -> str:
    favourite = max(shares, key=lambda name: mean(shares[name] or [0]))
    best = f"{favourite}, {mean(shares[favourite]):.0%}"
    return f"| {' | '.join((rules, *(f'{rate:.0%}' for rate in rates.values()), best))} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=150, help="For each build")
    parser.add_argument("--offers", type=int, default=LEAST_OFFERS, help="Offers in which to weigh each reward")
    parser.add_argument("--replays", type=int, default=4, help="Fights for each reward in an offer")
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=list(RULE_SETS))
    parser.add_argument("--seed", default="0")
    parser.add_argument("--jobs", type=int, help="Processes for the builds. Default: one for each core")
    parser.add_argument("--write", action="store_true", help=f"Put each rule set's row in docs/{DOCS.name}")
    asked, has_failed = parser.parse_args(), False
    seeds = [f"{asked.seed}/{number}" for number in range(asked.tours)]
    for rules in asked.rules:
        families = dict.fromkeys(reward.family for reward in library.almanac(rules).rewards)
        rates = {family: mean(in_parallel(partial(wins, rules, family), seeds, asked.jobs)) for family in families}
        shares = weighed(rules, asked.offers, asked.replays, asked.seed)
        print(f"{rules}, tours won:", ", ".join(f"{family} {rate:.0%}" for family, rate in rates.items()))
        for name, each in sorted(shares.items(), key=lambda pair: -mean(pair[1] or [0])):
            print(f"  {name}: the best in {mean(each or [0]):.0%} of {len(each)} offers")
        if asked.write:
            page = DOCS.read_text(encoding="utf-8")
            DOCS.write_text(re.sub(rf"\| {rules} \|.*", _row(rules, rates, shares), page), encoding="utf-8")
        for fault in shortfalls(rates, shares):
            print(f"{rules}: {fault}")
            has_failed = True
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
