"""Commands that bring sheets in, and take sheets and posts out."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bridge.cli import options
from bridge.cli.campaigns import MARKUPS, connected
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.seats import GM, VIEWER
from bridge.system.disk import write_whole
from bridge.system.folders import campaign_path

if TYPE_CHECKING:
    from bridge.bus import Port
    from bridge.model.events import Posted
    from bridge.model.log import Entry
    from bridge.model.sheets import Crew, Officer, Ship, Tier
    from bridge.model.state import View


@click.command("import")
@options.campaign
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite officers and ships of the same names.")
@click.option("--own", is_flag=True, help="Make the first ship in the files the campaign's own.")
@click.option("--npc", type=click.Choice(["minor", "notable", "major"]), help="Take the people as NPCs of this tier.")
@click.option("--preview", is_flag=True, help="Print the report, and change nothing.")
@click.option("--encoding", metavar="NAME", default="utf-8-sig", help="Such as cp1252 or utf-16. Default: UTF-8.")
def import_(
    campaign: str, files: tuple[Path, ...], replace: bool, own: bool, npc: "Tier | None", preview: bool, encoding: str
) -> None:
    """Add officers, NPCs, a crew and ships from files.

    Reads Foundry VTT actors, a crew as CSV, forum stat blocks and TOML sheets. All of a call lands, or none.
    """
    from bridge import importers
    from bridge.bus import Bus

    with Bus.open(campaign_path(campaign), lock=not preview) as bus:
        port = bus.connect(GM)
        plan = importers.plan(files, port.view, replace, own, encoding, npc or "")
        if not preview:
            port.send(plan.command)
    click.echo("\n".join([*plan.report, "Nothing was changed." if preview else "Imported. `undo` takes it back."]))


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


def _stat_blocks(view: "View", format: str, ship: "Ship | None", crew: "Crew | None", officers: list["Officer"]) -> str:
    from bridge.publishing import stat_blocks
    from bridge.publishing.markup import FORMATS

    blocks = [stat_blocks.ship_block(view, ship)] if ship else []
    blocks += [stat_blocks.crew_block(view, crew)] if crew else []
    blocks += [stat_blocks.officer_block(view, officer) for officer in officers]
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

    WHO is an officer, a ship, captain, crew or ship. With none: the ship, the crew and every officer. The formats
    other than TOML give stat blocks.
    """
    with connected(campaign, GM) as port:
        view = port.view
    if format == "toml":
        from bridge.importers.toml_sheets import write

        text = write(view.rules, *_chosen(view, names))
    else:
        text = _stat_blocks(view, format, *_chosen(view, names))
    if output:
        write_whole(output, [text.encode()])
    else:
        click.echo(text, nl=False)


def _since_last_post(port: "Port") -> tuple["Posted | None", list["Entry"]]:
    """Reads back from the end, so a long campaign costs no more than a short one."""
    from bridge.model import events as ev
    from bridge.views import may_see

    public: list[Entry] = []
    before, size = None, 50
    while True:
        page = port.history(before, size)
        for entry in reversed(page):
            if isinstance(entry.event, ev.Posted | ev.CampaignBegan):
                return entry.event if isinstance(entry.event, ev.Posted) else None, public[::-1]
            if may_see(entry.event, VIEWER):
                public.append(entry)
        before, size = page[0].seq, size * 8


@click.command()
@options.campaign
@click.option("--option", "choices", multiple=True, metavar="TEXT", help="A line of the ballot. Give it once for each.")
@click.option("--preview", is_flag=True, help="Print the post without marking it as made.")
@click.option("--again", is_flag=True, help="Print the last post again, word for word.")
@click.option("--format", type=click.Choice(MARKUPS, case_sensitive=False), help="Default: bbcode.")
def post(campaign: str, choices: tuple[str, ...], preview: bool, again: bool, format: str | None) -> None:
    """Print a forum post of all that has happened since the last one.

    It holds only what is public. With no --option, the ballot is drawn from the legal orders.
    """
    from bridge.bus import Bus
    from bridge.model.commands import MarkPost
    from bridge.publishing.markup import FORMATS
    from bridge.publishing.post import post as written

    if again and (choices or preview or format):
        raise click.UsageError("The last post is printed as it was, so --again takes no other option.")
    if not all(choice.strip() and len(choice) <= limits.ORDER_CHARACTERS for choice in choices):
        raise click.UsageError(f"An --option is from 1 to {limits.ORDER_CHARACTERS:,} characters long.")
    with Bus.open(campaign_path(campaign), lock=not (preview or again)) as bus:
        port = bus.connect(GM)
        last, entries = _since_last_post(port)
        if again:
            if not last:
                raise Refusal("No post has been made yet: leave --again out.")
            click.echo(last.text)
            return
        options_given = [choice.encode(errors="replace").decode() for choice in choices]
        text = written(FORMATS[format or "bbcode"], bus.connect(VIEWER).view, entries, last, options_given)
        if not preview:
            port.send(MarkPost(text))
    click.echo(text)


COMMANDS = (import_, sheet, post)
