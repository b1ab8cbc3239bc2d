"""The autopilot plays whole campaigns in several styles. Prints the results as Markdown, and fails if they are poor."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import mean

from bench.invariants import check
from bridge import content
from bridge.campaign import library
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.folds import evolve
from bridge.model.scene_commands import EndEncounter
from bridge.model.seats import COMPUTER, GM, SOLO
from bridge.model.state import State, View
from bridge.pilots import next_command
from bridge.pilots.voyage import advise, outfit
from bridge.resolver import decide
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.views import view_for

LATE = 7
# A tour takes about 200 commands between fights, so one that takes this many is going nowhere.
MOST_STEPS = 3000
# Improving must win this many points more of the late encounters, and no way of shirking may beat it by more.
LEAST_LEAD = 20
MOST_GAIN = 5


def honest(view: View, improve: bool = True) -> cmd.Command:
    counsel = advise(view, library.almanac(view.rules), improve)
    return counsel.command or library.engagement(counsel.scenario, view.rules)


def untrained(view: View) -> cmd.Command:
    return honest(view, improve=False)


def idler(view: View) -> cmd.Command:
    """Trains and drafts in port until the late chapters, and then plays them properly."""
    command = honest(view)
    if not isinstance(command, cmd.AcceptMission) or view.career.chapter >= LATE:
        return command
    project = outfit.new_project(view)
    return project.command if project and project.command else cmd.PassTime()


def quitter(view: View) -> cmd.Command:
    """Until the late chapters, makes each journey for its turns and events, and abandons it rather than fight."""
    command = honest(view)
    return cmd.EndMission() if isinstance(command, cmd.Engage) and view.career.chapter < LATE else command


def dawdler(view: View) -> cmd.Command:
    """Hurries nowhere, and drills outside each fight until its deadline."""
    command, assignment = honest(view), view.assignment
    early = assignment and view.turn < assignment.mission.deadline
    return cmd.PassTime() if early and isinstance(command, cmd.Engage) else command


STYLES: dict[str, Callable[[View], cmd.Command]] = {
    "improves": honest,
    "never improves": untrained,
    "dawdles": dawdler,
    "abandons 1-6": quitter,
    "idles 1-6": idler,
}


@dataclass
class Tour:
    """`fights` holds each encounter's chapter, scenario and whether it was won."""

    start: State
    state: State
    fights: list[tuple[int, str, bool]] = field(default_factory=list)
    commands: int = 0
    dice: int = 0

    def send(self, command: cmd.Command, seat: str) -> None:
        before, decision = self.state, decide(self.state, command, seat, library.almanac)
        replayed = before
        for event in decision.events:
            replayed = evolve(replayed, event)
        assert replayed == decision.state, f"The events of {command} do not replay to its state"
        check(decision.state)
        self.state, self.commands = decision.state, self.commands + 1
        self.dice += sum(isinstance(event, ev.TrainingPaid) and event.counts for event in decision.events)

    def fight(self) -> None:
        """Under a GM, it takes the first ending that is suggested."""
        while command := next_command(self.state):
            self.send(command, COMPUTER)
            if self.state.battle.script.suggested and not self.state.pending:
                break
        if self.state.fighting and (suggested := self.state.battle.script.suggested):
            self.send(EndEncounter(suggested.result), GM)
        battle = self.state.battle
        assert battle.ending, f"{battle.name} has stalled"
        self.fights.append((self.state.career.chapter, battle.name, battle.ending.result == "win"))

    def gain(self, measure: Callable[[State], int]) -> int:
        return measure(self.state) - measure(self.start)


def play(rules: str, seed: str, style: str = "improves", ship: str | None = None) -> Tour:
    """To the arc's end. A refusal of the autopilot's advice, a broken invariant or a dead end raises."""
    start = decide(State(), content.opening(rules, seed, ship), SOLO, library.almanac).state
    tour = Tour(start, start)
    for _ in range(MOST_STEPS):
        if tour.state.career.ending:
            return tour
        tour.send(STYLES[style](view_for(tour.state, SOLO)), SOLO)
        if tour.state.fighting:
            tour.fight()
    raise AssertionError(f"A dead end under {rules} with seed {seed}, on turn {tour.state.turn}")


def ship_points(state: State) -> int:
    rules = rule_set(state.rules)
    return sum(rules.sheets.rating(state.own.sheet, item) for item in rules.voyage.items)


def win_rate(tours: list[Tour], first: int = 1, last: int = 10) -> float | None:
    won = [won for tour in tours for chapter, _, won in tour.fights if first <= chapter <= last]
    return 100 * mean(won) if won else None


def _percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.0f}%"


def report(results: dict[tuple[str, str], list[Tour]]) -> Iterator[str]:
    yield "| Rules | Ship | Wins, 1-3 | 4-6 | 7-10 | Triumph / victory / defeat | Turns | Dice | Ship's points |"
    yield "|---" * 9 + "|"
    for (rules, style), tours in results.items():
        names = {text: name for name, text in library.almanac(rules).endings.items()}
        endings = Counter(names.get(tour.state.career.ending) for tour in tours)
        cells = [
            *(_percent(win_rate(tours, *chapters)) for chapters in ((1, 3), (4, 6), (LATE, 10))),
            " / ".join(str(endings[name]) for name in names.values()),
            f"{mean(tour.state.turn for tour in tours):.0f}",
            f"{mean(tour.dice for tour in tours):.1f}",
            f"{mean(tour.gain(ship_points) for tour in tours):+.1f}",
        ]
        yield f"| {rules} | {style} | {' | '.join(cells)} |"


def shortfalls(results: dict[tuple[str, str], list[Tour]]) -> Iterator[str]:
    for (rules, style), tours in results.items():
        best = results.get((rules, "improves"))
        if not best or style == "improves":
            continue
        lead = (win_rate(best, LATE) or 0) - (win_rate(tours, LATE) or 0)
        if lead < (LEAST_LEAD if style == "never improves" else -MOST_GAIN):
            yield f"{rules}: in the late encounters, a ship that improves leads one that {style} by {lead:.0f} points."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=list(RULE_SETS))
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=list(STYLES))
    parser.add_argument("--ship", help="A stock ship other than the default")
    parser.add_argument("--seed", default="tour")
    asked = parser.parse_args()
    results = {
        (rules, style): [play(rules, f"{asked.seed}/{number}", style, asked.ship) for number in range(asked.campaigns)]
        for rules in asked.rules
        for style in asked.styles
    }
    print(*report(results), sep="\n")
    commands = sum(tour.commands for tours in results.values() for tour in tours)
    print(f"\n{commands:,} commands were checked, with no invariant broken and no dead end.")
    faults = list(shortfalls(results))
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
