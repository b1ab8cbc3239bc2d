"""Commands that host a table."""

import click

COMMANDS: tuple[click.Command, ...] = ()
