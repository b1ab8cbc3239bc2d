"""Commands that bring sheets in, and take them out."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bridge.cli import options
from bridge.cli.campaigns import MARKUPS, connected
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.system.disk import write_whole
from bridge.system.folders import campaign_path

if TYPE_CHECKING:
    from bridge.model.sheets import Crew, Officer, Ship, Tier
    from bridge.model.state import View


@click.command("import")
@options.campaign
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--replace", is_flag=True, help="Overwrite officers and ships of the same names.")
@click.option("--own", is_flag=True, help="Make the first ship in the files the campaign's own.")
@click.option("--npc", type=click.Choice(["minor", "notable", "major"]), help="Take the people as NPCs of this tier.")
@click.option("--preview", is_flag=True, help="Print the report, and change nothing.")
@click.option("--encoding", metavar="NAME", default="", help="For text that is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--name", "names", metavar="NAME", multiple=True, help="Answer the report's next question about a name.")
def import_(
    campaign: str,
    files: tuple[Path, ...],
    replace: bool,
    own: bool,
    npc: "Tier | None",
    preview: bool,
    encoding: str,
    names: tuple[str, ...],
) -> None:
    """Add officers, NPCs, a crew and ships from files.

    Reads Foundry VTT actors and packs, spreadsheets, pages with stats on them and TOML sheets. A FILE of - is
    standard input. If anything is refused, nothing is imported.
    """
    from bridge import importers
    from bridge.bus import Bus

    sources = [importers.Source(Path("Standard input"), _piped()) if str(each) == "-" else each for each in files]
    with Bus.open(campaign_path(campaign), lock=not preview) as bus:
        port = bus.connect(GM)
        plan = importers.plan(sources, port.view, replace, own, encoding, npc or "", names)
        if not preview:
            port.send(plan.command)
    asked = ["To answer a question, import with --name NAME."] if plan.questions else []
    imported = "Imported." if port.view.tour.committed else "Imported. `undo` takes it back."
    outcome = "Nothing was changed." if preview else imported
    click.echo("\n".join([*plan.report, *asked, outcome]))


def _piped() -> bytes:
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"Standard input is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
    return data


def _chosen(view: "View", names: tuple[str, ...]) -> tuple["Ship | None", "Crew | None", list["Officer"]]:
    from bridge.language.words import choose

    if not names:
        return view.own.sheet, view.own.crew, list(view.officers.values())
    ships = {view.ship: view.own.sheet, **view.registry}
    words = {"ship": view.ship, "crew": "crew"} | ({"captain": view.captain.name} if view.captain else {})
    known = [*view.officers, *ships]
    meant = dict.fromkeys(words.get(name.casefold()) or choose(name, known, "officer or ship") for name in names)
    chosen = [ships[name] for name in meant if name in ships]
    if len(chosen) > 1:
        raise Refusal("A sheet holds one ship: write each to a file of its own.")
    officers = [view.officers[name] for name in meant if name in view.officers]
    return next(iter(chosen), None), view.own.crew if "crew" in meant else None, officers


def stat_blocks_of(
    view: "View", format: str, ship: "Ship | None", crew: "Crew | None", officers: list["Officer"]
) -> str:
    from bridge.importers.block_talents import rules_facts
    from bridge.importers.labels import split_rank
    from bridge.importers.naming import is_plain_title
    from bridge.publishing import stat_blocks
    from bridge.publishing.markup import FORMATS

    def named(block: stat_blocks.StatBlock, rank: str, sheet: "Officer | Ship") -> stat_blocks.StatBlock:
        name = sheet.name
        said = (
            {}
            if is_plain_title(rank, name)
            else {"Name": name, "Rank": rank or ("none" if split_rank(name)[0] else "")}
        )
        return block._replace(facts=said | block.facts | rules_facts(view, sheet))

    blocks = [named(stat_blocks.ship_block(view, ship), "", ship)] if ship else []
    blocks += [stat_blocks.crew_block(view, crew)] if crew else []
    blocks += [named(stat_blocks.officer_block(view, each), each.rank, each) for each in officers]
    return "\n".join(line for block in blocks for line in stat_blocks.written(FORMATS[format], block))


@click.command()
@options.campaign
@click.argument("names", nargs=-1, metavar="[WHO]...")
@click.option(
    "--format", type=click.Choice(["toml", *MARKUPS], case_sensitive=False), default="toml", help="Default: toml."
)
@click.option("--output", metavar="FILE", type=click.Path(path_type=Path), help="Write to this new file.")
def sheet(campaign: str, names: tuple[str, ...], format: str, output: Path | None) -> None:
    """Print sheets, to edit and import again.

    WHO is the name of an officer or a ship, or one of the words captain, crew and ship. With no WHO, it prints the
    ship, the crew and every officer. The formats other than TOML give stat blocks.
    """
    with connected(campaign, GM) as port:
        view = port.view
    if format == "toml":
        from bridge.importers.toml_sheets import write

        text = write(view.rules, *_chosen(view, names))
    else:
        text = stat_blocks_of(view, format, *_chosen(view, names))
    if output:
        write_whole(output, [text.encode()])
    else:
        click.echo(text, nl=False)


COMMANDS = (import_, sheet)
