"""Plays an encounter many times over, with no store and no screen, to learn how hard it is."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Engage
from bridge.model.errors import Refusal
from bridge.model.seats import COMPUTER
from bridge.model.state import EndingKind, State
from bridge.pilots import next_command
from bridge.resolver import decide

# Small enough to keep every core busy to the end, and a progress bar moving.
_BATCH = 10


class Run(Struct, frozen=True):
    result: str
    ending: EndingKind
    rounds: int
    orders: Counter[tuple[str, str]]


class Summary(Struct, frozen=True):
    """`rounds` counts the runs by their length, and `orders` the crew's orders by station and kind."""

    runs: int
    wins: int
    draws: int
    rounds_median: float
    endings: dict[str, int]
    rounds: dict[int, int]
    orders: dict[str, dict[str, int]]


def play_out(start: State, engage: Engage, pilot: str, seed: str) -> Run:
    """One encounter from first order to last. The computer referees, whoever does in the campaign."""
    state = replace(start, seed=seed, house=replace(start.house, referee="computer"))
    state = decide(state, engage, COMPUTER).state
    orders: Counter[tuple[str, str]] = Counter()
    while command := next_command(state, pilot):
        decision = decide(state, command, COMPUTER)
        state = decision.state
        for event in decision.events:
            if type(event) is ev.OrderGiven and event.ship == start.ship:
                orders[event.station or "any", event.kind] += 1
    ending = state.scene.ending
    assert ending
    return Run(ending.result, ending.kind, state.scene.round, orders)


def simulate(
    start: State,
    engage: Engage,
    runs: int,
    pilot: str = "best",
    seed: int | str = 0,
    progress: Callable[[int], None] | None = None,
    cores: int | None = None,
) -> Summary:
    """Each run's dice follow from the seed and its number alone. `progress` is told how many runs are done."""
    if runs < 1:
        raise Refusal("A simulation needs at least one run.")
    results: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    orders: Counter[tuple[str, str]] = Counter()
    lengths = []
    for run in _runs(partial(play_out, start, engage, pilot), [f"{seed}/{number}" for number in range(runs)], cores):
        results[run.result] += 1
        endings[run.ending] += 1
        orders.update(run.orders)
        lengths.append(run.rounds)
        if progress:
            progress(len(lengths))
    by_station: dict[str, dict[str, int]] = {}
    for (station, kind), count in orders.most_common():
        by_station.setdefault(station, {})[kind] = count
    rounds = dict(sorted(Counter(lengths).items()))
    return Summary(
        runs, results["win"], results["draw"], median(lengths), dict(endings.most_common()), rounds, by_station
    )


def _runs(play: Callable[[str], Run], seeds: list[str], cores: int | None) -> Iterator[Run]:
    workers = min(cores or os.cpu_count() or 1, len(seeds) // _BATCH)
    if workers < 2:
        yield from map(play, seeds)
        return
    # Ctrl+C is for the parent to handle, so that it does not print a traceback from every worker.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(play, seeds, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)
