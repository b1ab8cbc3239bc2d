"""The command that plays a campaign back."""

import click

COMMANDS: tuple[click.Command, ...] = ()
