"""The campaigns that are measured. Their history is really played, by the autopilot."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path

from bridge import content, language, readouts
from bridge.bus import Bus
from bridge.campaign import library, replies
from bridge.campaign.store import Store
from bridge.model.commands import Auto, Command
from bridge.model.log import Record
from bridge.model.seats import GM
from bridge.model.state import State
from bridge.model.zones import named_zones
from bridge.resolver import decide

SEED = "bench"
SCENARIO, ENEMY = "matter-of-honour", '"Last Word"'
EVENTS, OFFICERS, SHIPS = 100_000, 60, 30
_CLASSES = ("dart", "corsair", "picket", "scrap-raider")


def give(path: Path, lines: Iterable[str]) -> None:
    with Bus.open(path) as bus:
        port = bus.connect(GM)
        for line in lines:
            port.run(line)


def _history(rules: str, events: int) -> Iterator[Record]:
    """Encounter after encounter, a record to each order with its replies. The ship is made whole between them."""
    state, count = State(), 0
    scenarios = cycle([scenario.name for scenario in content.scenarios() if scenario.kind == "standard"])

    def take(command: Command) -> Record:
        nonlocal state, count
        is_auto = isinstance(command, Auto)
        decision = replies.auto(state, command, GM) if is_auto else decide(state, command, GM, library.almanac)
        reply = replies.play_on(decision.state)
        state, count = reply.state, count + len(decision.events) + len(reply.events)
        return Record(0, "order", GM, (*decision.events, *reply.events))

    yield take(content.opening(rules, SEED))
    while count < events:
        yield take(library.engagement(next(scenarios), rules))
        while state.fighting:
            yield take(Auto("turn"))
        for line in _mending(state):
            yield take(language.parse(line, state, GM, library))


def _mending(state: State) -> Iterator[str]:
    yield from (f'set "{name}" status fit' for name, officer in state.officers.items() if officer.status != "fit")
    yield from (f"set ship {system}-breaches 0" for system in state.own.breaches)
    for gauge, full in readouts.rule_set(state.rules).sheets.full(state.own.sheet).items():
        yield f"set ship {gauge}-now {full}"


def make(path: Path, rules: str, events: int = 0) -> None:
    """It has a second ship on file."""
    Store.create(path, _history(rules, events))
    give(path, [f'import "{Path(content.__file__).with_name("vessels") / "halcyon.toml"}"'])


def recruit(path: Path) -> None:
    with Bus.open(path) as bus:
        aboard = len(bus.campaign.state.officers)
    give(path, (f'recruit "Cadet {number}"' for number in range(aboard, OFFICERS)))


def reinforce(path: Path) -> None:
    """Brings the fight up to size, with a friend for each two enemies."""
    with Bus.open(path) as bus:
        state = bus.campaign.state
    sides = cycle(("", "", "friend"))
    arrivals = zip(range(len(state.vessels), SHIPS), cycle(_CLASSES), cycle(named_zones(state.battle.radius)), sides)
    give(path, (f'place "Consort {number}" as {design} at {zone} {side}' for number, design, zone, side in arrivals))
