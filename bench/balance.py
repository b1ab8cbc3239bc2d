"""Measures the balance of the stock scenarios, prints it as Markdown, and fails if a criterion is not met."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from bridge import content
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.state import State
from bridge.pilots import PILOTS
from bridge.resolver import decide
from bridge.rules.registry import RULE_SETS
from bridge.simulation import Summary, simulate

# A station matters if its own orders, standing by aside, are this share of those that take a turn.
STATION_SHARE = 0.05
RUNS_PER_GENERATED = 4

Table = dict[tuple[str, str], dict[str, Summary]]


def start(rules: str) -> State:
    return decide(State(), content.opening(rules, "balance"), GM).state


def percent(summary: Summary) -> float:
    return 100 * summary.wins / summary.runs


def lead(row: dict[str, Summary], over: str) -> float:
    return percent(row["best"]) - percent(row[over])


def first_round(summary: Summary) -> float:
    return 100 * summary.rounds.get(1, 0) / summary.runs


def orders_by_station(table: Table, rules: str) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {station: Counter() for station in STATIONS}
    for (_, under), row in table.items():
        for station in STATIONS if under == rules else ():
            counts[station].update(row["best"].orders.get(station, {}))
    return counts


def station_shares(table: Table, rules: str) -> dict[str, float]:
    counts = orders_by_station(table, rules)
    turns = {station: kinds.total() - kinds["route"] - kinds["party"] for station, kinds in counts.items()}
    return {station: count / sum(turns.values()) for station, count in turns.items()}


def criteria(table: Table) -> Iterator[tuple[str, bool, str]]:
    """Each criterion, whether it is met, and the figure that says so."""
    rows = list(table.values())
    wins = [percent(row["best"]) for row in rows]
    yield "`best` wins 35-90%", min(wins) >= 35 and max(wins) <= 90, f"{min(wins):.1f}-{max(wins):.1f}%"
    least = min(lead(row, "random") for row in rows)
    yield "`best` leads `random` by 30 points", least >= 30, f"by {least:.1f} or more"
    trailing = sum(lead(row, "guns") >= 15 for row in rows)
    yield "`guns` trails by 15 points in two thirds", 3 * trailing >= 2 * len(rows), f"in {trailing} of {len(rows)}"
    least = min(lead(row, "alpha") for row in rows)
    yield "`alpha` never leads by more than 5 points", least >= -5, f"{-least:+.1f} at most"
    lengths = [row["best"].rounds_median for row in rows]
    yield "The median is 3-8 rounds", min(lengths) >= 3 and max(lengths) <= 8, f"{min(lengths):g}-{max(lengths):g}"
    most = max(first_round(row["best"]) for row in rows)
    yield "Under a tenth end in round 1", most < 10, f"{most:.1f}% at most"
    longest = max(max(summary.rounds) for row in rows for summary in row.values())
    yield "None runs for ever", longest <= 12, f"{longest} rounds at most"
    endings = {kind for row in rows for kind in row["best"].endings}
    yield "Five kinds of ending", len(endings) >= 5, f"{len(endings)} kinds"
    least = min(share for rules in RULE_SETS for share in station_shares(table, rules).values())
    yield f"Each station gives {STATION_SHARE:.0%} of orders", least >= STATION_SHARE, f"{least:.1%} or more"


def show(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings)):
        print("|", " | ".join(row), "|")
    for cells in rows:
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    print()


def measure(table: Table, runs: int, seed: str) -> Iterator[Sequence[object]]:
    """Fills the table, and gives each row as soon as it is known."""
    for name in (scenario.name for scenario in content.scenarios() if scenario.kind == "standard"):
        for rules in RULE_SETS:
            engage = content.engagement(name, rules)
            row = table[name, rules] = {pilot: simulate(start(rules), engage, runs, pilot, seed) for pilot in PILOTS}
            best = row["best"]
            endings = ", ".join(f"{kind} {count}" for kind, count in list(best.endings.items())[:3])
            rates = (f"{percent(summary):.1f}" for summary in row.values())
            yield name, rules, *rates, f"{best.rounds_median:g}", f"{first_round(best):.1f}", endings


def station_rows(table: Table) -> Iterator[Sequence[object]]:
    for rules in RULE_SETS:
        shares = station_shares(table, rules)
        for station, kinds in orders_by_station(table, rules).items():
            listed = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())
            yield rules, station, f"{shares[station]:.0%}", listed


def generated_rows(runs: int, seed: str) -> Iterator[Sequence[object]]:
    numbers = range(max(1, runs // RUNS_PER_GENERATED))
    for difficulty in content.DIFFICULTIES:
        cells = []
        for rules in RULE_SETS:
            engages = (content.engagement(f"random-{difficulty}-{number}", rules) for number in numbers)
            results = [
                simulate(start(rules), engage, RUNS_PER_GENERATED, seed=f"{seed}/{engage.scenario.name}")
                for engage in engages
            ]
            rounds = median(length for result in results for length in Counter(result.rounds).elements())
            cells += [f"{sum(map(percent, results)) / len(results):.1f}", f"{rounds:g}"]
        yield difficulty, *cells


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    table: Table = {}
    began = time.perf_counter()
    headings = ("Scenario", "Rules", *PILOTS, "Rounds", "Round 1 %", "Commonest endings")
    show(headings, measure(table, options.runs, options.seed))
    speed = len(table) * len(PILOTS) * options.runs / (time.perf_counter() - began)
    verdicts = list(criteria(table))
    show(("Criterion", "Met", "Measured"), ((text, "yes" if met else "NO", figure) for text, met, figure in verdicts))
    show(("Rules", "Station", "Share", "Orders given by `best`"), station_rows(table))
    columns = (f"{rules} {column}" for rules in RULE_SETS for column in ("wins %", "rounds"))
    show(("Generated", *columns), generated_rows(options.runs, options.seed))
    print(f"{speed:.0f} encounters a second, over all four pilots.")
    return 0 if all(met for _, met, _ in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
