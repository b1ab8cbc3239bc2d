"""Commands about scenarios and other files: `scenarios`, `simulate` and `check`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bridge.cli import options
from bridge.cli.campaigns import connected
from bridge.model.errors import Refusal
from bridge.model.rule_sets import DEFAULT_RULES
from bridge.model.seats import STATIONS, Station
from bridge.model.text import counted, harmless, percent, table
from bridge.system.folders import SUFFIX, campaign_path

if TYPE_CHECKING:
    from bridge.model.state import State
    from bridge.model.tour import Difficulty
    from bridge.pilots.simulation import Statistics

MOST_RUNS = 100_000
_STYLES = ("best", "untrained", "dawdling", "abandoning", "idling")
_RESULTS = {"win": "Won", "draw": "Drew", "loss": "Lost"}
_ENDINGS = {
    "destruction": "enemy destroyed",
    "disabling": "enemy disabled",
    "parley": "terms agreed",
    "rout": "enemy fled",
    "escape": "ship escaped",
    "goal-met": "goal met",
    "goal-lost": "goal lost",
    "defeat": "ship beaten",
    "timeout": "out of time",
}


@click.command()
@options.as_json
def scenarios(as_json: bool) -> None:
    """List the scenarios, your own among them."""
    from bridge import content

    found = content.scenarios(lambda refusal: click.echo(harmless(f"Left out: {refusal}"), err=True))
    if as_json:
        options.print_json([{"name": s.name, "kind": s.kind, "title": s.title, "summary": s.summary} for s in found])
        return
    click.echo(table([(scenario.name, scenario.kind, scenario.summary or scenario.title) for scenario in found]))
    click.echo(f"\nFor a generated one, name random-LEVEL-SEED, where LEVEL is {' or '.join(content.DIFFICULTIES)}.")


def _starting_state(campaign: str | None, rules: str | None, ship: str | None) -> "State":
    from bridge import content
    from bridge.model.state import State
    from bridge.resolver import decide

    if campaign is None:
        return decide(State(), content.opening(rules or DEFAULT_RULES, "", ship), "gm").state
    if ship:
        raise click.UsageError("A campaign brings its own ship, so --campaign takes no --ship.")
    with connected(campaign, "gm") as port:
        if rules not in (None, port.view.rules):
            raise Refusal(f"That campaign plays {port.view.rules}, not {rules}: leave --rules out.")
        return port.view


def _chart(title: str, summary: "Statistics") -> str:
    def row(heading: str, label: str, count: int) -> str:
        share = count / summary.runs
        return f"{heading:<7}{label:<16}{percent(share):>4}  {options.bar(share)}"

    won = f"Won {summary.wins} of {summary.runs} ({percent(summary.wins / summary.runs)})"
    lines = [harmless(title), f"{won}, with a median length of {summary.rounds_median:g} rounds.", ""]
    for result, heading in _RESULTS.items():
        for place, (kind, count) in enumerate(summary.results.get(result, {}).items()):
            lines.append(row("" if place else heading, _ENDINGS.get(kind, kind), count))
    lines.append("")
    for place, (length, count) in enumerate(summary.rounds.items()):
        lines.append(row("" if place else "Lasted", counted(length, "round"), count))
    return "\n".join(lines)


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[int], None]]:
    with click.progressbar(
        length=runs, show_pos=True, show_eta=False, fill_char="█", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done: bar.update(done - bar.pos)


def _simulate_tours(
    rules: str, ship: str | None, difficulty: "Difficulty", style: str, runs: int, seed: int, as_json: bool
) -> None:
    from msgspec.structs import replace

    from bridge import content
    from bridge.campaign import tours
    from bridge.model.tour import VERDICT_NAMES

    begin = replace(content.opening(rules, "", ship), committed=True, difficulty=difficulty)
    with _progress(runs) as progress:
        found = tours.simulate(begin, runs, style, seed, progress)
    if as_json:
        options.print_json(found)
        return
    click.echo(harmless(f"A committed tour on {difficulty}: {begin.ship.name}, {rules}, {style} style"))
    click.echo(f"Won {found.wins} of {runs} ({percent(found.wins / runs)}), with a mean score of {found.score:,.0f}.")
    click.echo(f"A tour wins {found.missions_won:.1f} missions, and loses {found.officers_lost:.1f} officers.\n")
    for verdict, count in found.endings.items():
        click.echo(f"{VERDICT_NAMES[verdict]:<16}{percent(count / runs):>4}  {options.bar(count / runs)}")


@click.command()
@click.argument("scenario", required=False)
@click.option("--tour", is_flag=True, help="Play whole committed tours, in place of a scenario.")
@options.difficulty
@click.option("--style", type=click.Choice(_STYLES), help="How a tour is played. Default: best.")
@click.option("--rules", type=options.RULES, help="The rule set. Default: 2d20.")
@click.option(
    "--runs", type=click.IntRange(1, MOST_RUNS), default=200, metavar="N", help="How many to play. Default: 200."
)
@click.option(
    "--pilot", type=click.Choice(["best", "guns", "alpha", "random"]), default="best", help="Who plays the crew."
)
@click.option("--without", type=click.Choice(STATIONS), help="Nobody gives this station's orders.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same result.")
@click.option("--campaign", metavar="CAMPAIGN", help="Use this campaign's ship and officers, as they are now.")
@click.option("--ship", metavar="NAME", help="Use this ready ship.")
@options.as_json
def simulate(
    scenario: str | None,
    tour: bool,
    difficulty: "Difficulty | None",
    style: str | None,
    rules: str | None,
    runs: int,
    pilot: str,
    without: Station | None,
    seed: int,
    campaign: str | None,
    ship: str | None,
    as_json: bool,
) -> None:
    """Play a scenario or a tour many times, to learn how hard it is."""
    from bridge import content
    from bridge.pilots import simulation

    if tour:
        if scenario or campaign or without or pilot != "best":
            raise click.UsageError("--tour takes no scenario, --campaign, --without or --pilot.")
        _simulate_tours(rules or DEFAULT_RULES, ship, difficulty or "fair", style or "best", runs, seed, as_json)
        return
    if not scenario:
        raise click.UsageError("Name a scenario, or give --tour.")
    if difficulty or style:
        raise click.UsageError("--difficulty and --style go with --tour.")
    start = _starting_state(campaign, rules, ship)
    engage = content.engagement(scenario, start.rules)
    with _progress(runs) as progress:
        summary = simulation.simulate(start, engage, runs, pilot, seed, progress, without=without)
    lacking = f", without {without.title()}" if without else ""
    if as_json:
        options.print_json(summary)
    else:
        click.echo(_chart(f"{engage.scenario.title}: {start.ship}, {start.rules}, {pilot} pilot{lacking}", summary))


def _check_one(name: str) -> str:
    """What the file is, or a Refusal that names its fault."""
    from tempfile import TemporaryDirectory

    from bridge import content, importers
    from bridge.campaign.store import Store
    from bridge.campaign.store.export import restore
    from bridge.system.reading import read_toml
    from bridge.ui.style.themes import load_theme

    path = Path(name)
    if path.suffix.lower() == SUFFIX or not (path.suffix or path.exists()):
        with closing(Store.open(campaign_path(name))) as store:
            store.verify()
        return "campaign"
    if importers.is_export(path):
        with TemporaryDirectory() as folder:
            restore(path, Path(folder, f"trial{SUFFIX}"))
        return "export of a campaign"
    if path.suffix.lower() != ".toml":
        return importers.check_file(path)
    data = read_toml(path)
    if {"colours", "colors", "alerts"} & data.keys():
        load_theme(path)
        return "theme"
    return importers.check_file(path) if importers.is_own_sheet(data) else content.check_file(path)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def check(files: tuple[str, ...]) -> int:
    """Check files for faults.

    It takes campaigns, scenarios, stories, sheets, Talents, rewards, themes and more.
    """
    from bridge.system.reading import FaultyFile

    faults = 0
    for name in files:
        try:
            click.echo(harmless(f"{name}: a sound {_check_one(name)}."))
        except Refusal as refusal:
            faults += 1
            for sentence in (str(refusal), *(refusal.others if isinstance(refusal, FaultyFile) else ())):
                click.echo(harmless(sentence), err=True)
    return min(1, faults)


COMMANDS = (scenarios, simulate, check)
