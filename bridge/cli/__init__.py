"""The command line: arguments and wiring only.

Each command imports the game when it runs: loading it here would make `--help` and `roll` several times slower.
"""

import gc
import io
import sys
from contextlib import suppress
from importlib import import_module

import click

from bridge.cli import console
from bridge.model.errors import Refusal
from bridge.model.text import harmless

# Those whose commands must start soonest come first.
_MODULES = ("console", "campaigns", "dice", "content", "exchange", "forum", "hosting", "replaying")


class _Commands(click.Group):
    """Imports its modules only as far as the command that is wanted."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._load(until=cmd_name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._load()
        return super().list_commands(ctx)

    def _load(self, until: str = "") -> None:
        for module in _MODULES:
            if until not in self.commands:
                for command in import_module(f"{__name__}.{module}").COMMANDS:
                    self.add_command(command)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bridge-console")
@click.option("--theme", metavar="T", help="A theme's name or file, for the home screen.")
@click.pass_context
def cli(context: click.Context, theme: str | None) -> None:
    """Play a starship's bridge at a terminal. With no command, opens the home screen.

    CAMPAIGN is a path that ends in .bridge, or a name in the saves folder.
    """
    if not context.invoked_subcommand:
        console.open_console(None, None, theme)


def run(arguments: list[str] | None = None) -> int:
    """The exit status: 0 done, 1 refused, 2 bad usage."""
    try:
        # On Windows, click would expand `*` and `%NAME%` inside an order's text.
        status = int(cli.main(arguments, "bridge-console", standalone_mode=False, windows_expand_args=False) or 0)
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        message, status = str(refusal), 1
    except click.UsageError as error:
        name = error.ctx.command_path if error.ctx else "bridge-console"
        problem = (
            "Name a subcommand." if isinstance(error, click.exceptions.NoArgsIsHelpError) else error.format_message()
        )
        message, status = f"{problem} See `{name} --help`.", 2
    except click.Abort:
        return 130
    except OSError as error:
        # What is left in the buffer would fail again on the way out.
        with suppress(OSError):
            sys.stdout.close()
        if isinstance(error, BrokenPipeError):
            return 1
        what = error.filename or "The output"
        message, status = f"{what} cannot be used ({error.strerror}): check that it has room and can be written.", 1
    click.echo(harmless(message), err=True)
    return status


def main() -> None:
    # Imports and logs make many objects and no garbage, and the default would search them for some every 700.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = run()
    # Nor need they be searched on the way out.
    gc.freeze()
    sys.exit(status)
