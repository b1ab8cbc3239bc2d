"""Commands that bring sheets in, and take sheets and posts out."""

import click

COMMANDS: tuple[click.Command, ...] = ()
