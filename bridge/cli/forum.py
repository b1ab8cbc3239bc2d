"""Commands for a forum quest: the post, and the votes that answer it."""

import re
import sys

import click

from bridge.cli import options
from bridge.cli.campaigns import MARKUPS, connected
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.seats import GM, VIEWER
from bridge.system.folders import campaign_path


def _ballot_lines(context: click.Context, option: click.Parameter, lines: tuple[str, ...]) -> list[str]:
    if not all(line.strip() and len(line) <= limits.ORDER_CHARACTERS for line in lines):
        raise click.BadParameter(f"A line is from 1 to {limits.ORDER_CHARACTERS:,} characters long.")
    return [line.encode(errors="replace").decode() for line in lines]


@click.command()
@options.campaign
@click.option("--add", "added", multiple=True, metavar="TEXT", callback=_ballot_lines, help="Add a line to the ballot.")
@click.option(
    "--option",
    "choices",
    multiple=True,
    metavar="TEXT",
    callback=_ballot_lines,
    help="A line in place of the usual ballot.",
)
@click.option(
    "--limit",
    type=click.IntRange(1000),
    metavar="N",
    help="The most characters in a part. Default: the house rule post-limit.",
)
@click.option("--full", is_flag=True, help="Show every officer's sheet, and the sums of a fight's pools.")
@click.option("--preview", is_flag=True, help="Print the post without marking its events as posted.")
@click.option("--again", is_flag=True, help="Print the last post again, word for word.")
@click.option("--format", type=click.Choice(MARKUPS, case_sensitive=False), help="Default: bbcode.")
def post(
    campaign: str,
    added: list[str],
    choices: list[str],
    limit: int | None,
    full: bool,
    preview: bool,
    again: bool,
    format: str | None,
) -> None:
    """Print a forum post of all that has happened since the last one.

    It holds only what is public, and ends in a ballot of the legal orders. Give --add or --option once for each line.
    An added line may name its task, as in: --add "[Course] Follow the wake"
    """
    from bridge.bus import Bus
    from bridge.model.commands import MarkPost
    from bridge.model.events import Posted
    from bridge.publishing import chapters
    from bridge.publishing.markup import FORMATS
    from bridge.publishing.post import PostOptions
    from bridge.publishing.post import post as written
    from bridge.views import may_see

    if again and (added or choices or limit or full or preview or format):
        raise click.UsageError("The last post is printed as it was, so --again takes no other option.")
    with Bus.open(campaign_path(campaign), lock=not (preview or again)) as bus:
        port, view, markup = bus.connect(GM), bus.connect(VIEWER).view, FORMATS[format or "bbcode"]
        entry = port.last_post()
        last = entry.event if entry and isinstance(entry.event, Posted) else None
        if again:
            if not last:
                raise Refusal("No post has been made yet: leave --again out.")
            click.echo(last.text)
            return
        # The GM's log says what was undone, where a viewer's does not.
        public = (each for each in port.log_backwards() if may_see(each.event, VIEWER))
        entries = chapters.unposted(public, entry.seq if entry else None)
        wanted = PostOptions(choices, added, full, limit or (view.house.post_limit if markup.folds else 0))
        text = written(markup, view, entries, last, wanted)
        if not preview:
            port.send(MarkPost(text))
    click.echo(text)


class _TakesVotes(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A plan's lines start with dashes, so a space is put before them, or they would be read as options."""
        return super().parse_args(ctx, [f" {each}" if re.match(r"-+\s*\[", each) else each for each in args])


@click.command(cls=_TakesVotes)
@options.campaign
@click.argument("lines", nargs=-1, metavar="[LINE]...")
@click.option("--preview", is_flag=True, help="Name the winners, and give no order.")
def votes(campaign: str, lines: tuple[str, ...], preview: bool) -> None:
    """Give the orders that a forum voted for.

    Paste the winning [X] lines or a whole tally on stdin, or give each line as an argument.
    """
    from bridge.net.plain_text import result_text
    from bridge.publishing.tally import MOST_CHARACTERS
    from bridge.voting import give_votes

    pasted = "\n".join(lines)
    if not lines:
        if sys.stdin.isatty():
            click.echo("Paste the votes, then press Ctrl+D on a new line (on Windows, Ctrl+Z and Enter).", err=True)
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stdin:
            pasted = stdin.read(MOST_CHARACTERS + 1)
    with connected(campaign, None) as port:
        for told in give_votes(port, pasted.encode(errors="replace").decode(), preview):
            click.echo(told if isinstance(told, str) else result_text(told, port.shown_as))


COMMANDS = (post, votes)
