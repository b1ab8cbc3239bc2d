"""Writes docs/reference.md from the command line, the order language and the keymap. Run it with `make docs`."""

from collections.abc import Iterable
from pathlib import Path

import click

from bridge.cli import cli
from bridge.language.manual import on_any_roll, usage
from bridge.language.verbs import GROUPS
from bridge.model import limits
from bridge.model.house import HouseRules
from bridge.readouts import every_order
from bridge.readouts.voyage import house_fields, shown
from bridge.ui.config.keymap import default_keys

PAGE = Path(__file__).parents[1] / "reference.md"

TEXT = """\
# Reference

This page lists every command, order, house rule, key and limit. `make docs` writes it from the program itself.

## Commands

`CAMPAIGN` is a path that ends in `.bridge`, or a name in the saves folder: `$BRIDGE_SAVES`, or else your user data
folder. Your settings, themes and content are in `$BRIDGE_CONFIG`, or else your user config folder. The exit status is 0
when done, 1 when refused and 2 for bad usage, with one sentence on stderr. `--help` explains each option.
Against the computer, `do` prints only what the crew sees, unless you add `--as gm`.

{commands}

`--json` prints a single JSON value, with these keys:

| Command | JSON |
|---|---|
| `roll 2d20` | `successes`, `success`, `momentum`, `complications` |
| `roll d10` | `successes`, `success`, `bonus_effects`, `negative_effects` |
| `odds` | `success` (0 to 1), and `successes`: the chance of 0, 1, 2 ... |
| `show` | The state as the seat sees it, with every field present |
| `scenarios` | A list of objects with `name` and `kind` |
| `simulate` | `runs`, `wins`, `rounds_median`, and `endings`: a count for each kind |
| `invite` | `id`, `seat`, `token`, `line`, `note` and `fingerprint` |

## Orders

The same orders work on the console's `:` line, with `do` and with `ssh TOKEN@HOST 'ORDER'`. Case does not matter, a
unique prefix of an order or a name is enough, and a name with spaces goes in double quotes. A station's name stands for
its officer. `surrender` and `retire` must be spelled out.

```console
$ bridge-console new tour --seed 7
$ bridge-console do tour "engage first-contact" orders "fire buy 1 threat" undo "auto all"
$ bridge-console do tour "get table result" "get captain presence" "roll captain presence command difficulty 2"
```

### Keywords and text

An order's clauses, such as `difficulty 4`, `private` and `for LABEL`, may come in any order after its first words. A
clause that is given twice with different values is refused. After a helper or an opponent, `focus` could also be the
leader's, and so could `difficulty` after an opponent. Put the leader's first, and write the other's straight after them
with `with`: `roll captain presence command difficulty 2 vs 9+3 with difficulty 1 with focus`.

A label, or a Talent's text, runs until a whole clause begins. Where a word could be either text or a keyword, the order
is refused and says how to quote it. The text of `say`, `chat`, `narrate`, `secret` and `whisper`, and a scene's text
after its colon, is never searched for keywords.

| Typed | Read as |
|---|---|
| `for Spot the traitor difficulty 4 private` | The label "Spot the traitor", Difficulty 4, and private |
| `for Listen secret`, `hidden`, `secretly` or `privately` | The same as `private` |
| `for Listen private please` | Refused, since it may have been meant as private. `for Find the hidden door` is text |
| `for Buy time`, `for Hit the target` | A label, since no clause could be meant |
| `for Break free` | Refused, since `free` alone adds a die |
| `for "Break free" difficulty 2` | The label "Break free", and Difficulty 2 |
| `talent Vashti "Bold: Security" rerolls 1` | One name. Within double quotes, no keyword, colon or bar counts |
| `for "Say ""when""\"` | A label with quotation marks: within double quotes, write each one twice |

{orders}

### In an encounter

{encounter}

{on_any_roll}

Other words for these: {aliases}.

### Fields

`get` and `set` take a sheet's own words in lower case, and Tab lists them. A ship's field gives its rating or maximum.
Add `-now` for its present level, as in `shields-now`. `table` has `momentum`, `threat`, `pool`, `supplies`, `turn`,
`mission` and these house rules.

{house}

## Keys

In the console, `?` says what the keys do on each screen. These are the names to bind in
[`settings.toml`](playing.md#settings).

{keys}

## Limits

Past a limit, input is refused at once and nothing changes.

| What | Limit |
|---|---|
| A file | {limits.FILE_BYTES:,} bytes |
| A TOML file | 2 MB, 100 parts in a key, and 100,000 dots in all |
| A campaign, or its export | {limits.CAMPAIGN_BYTES:,} bytes |
| A story or rewards file | {limits.STORY_ENTRIES:,} entries of each kind |
| A paste of votes | 100,000 characters, and 500 votes |
| An order | {limits.ORDER_CHARACTERS:,} characters |
| A name | {limits.NAME_CHARACTERS} characters |
| A pool | {limits.POOL_DICE} dice |
| Officers; NPCs | {limits.OFFICERS} of each |
| Ships in an encounter | {limits.SHIPS} |
| Turns in one order | {limits.TURNS_AT_ONCE:,} |
| Seats; viewers | 32; 2,000 |
| A terminal | 80x24 at least. Past 500x200, the rest is left blank |
"""


def _table(headings: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [headings.split(", "), ["---"] * len(headings.split(", ")), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in lines)


def _commands(group: click.Group, prefix: str = "") -> Iterable[tuple[str, str]]:
    for name in group.list_commands(click.Context(group)):
        command = group.commands[name]
        if isinstance(command, click.Group):
            yield from _commands(command, f"{name} ")
            continue
        context = click.Context(command)
        arguments = [piece for piece in command.collect_usage_pieces(context) if piece not in ("[OPTIONS]", "")]
        records = ((each, each.get_help_record(context)) for each in command.params if isinstance(each, click.Option))
        options = [record[0] if each.required else f"[{record[0]}]" for each, record in records if record]
        yield f"`{' '.join([prefix + name, *arguments, *options])}`", command.get_short_help_str(200)


def page() -> str:
    orders = (
        f"### {heading}\n\n" + _table("Order, Does", ((f"`{verb.usage}`", verb.sentence) for verb in group.values()))
        for heading, group in GROUPS.items()
    )
    keys = (
        f"`{name}` {' '.join(f'<kbd>{key}</kbd>' for key in bound)}"
        for name, bound in default_keys(every_order().values()).items()
        if not name.startswith("choice.")
    )
    return TEXT.format(
        commands=_table("Command, Does", _commands(cli)),
        orders="\n\n".join(orders),
        encounter=_table(
            "Station, Order, Does",
            (((kind.station or "anyone").title(), f"`{usage(kind)}`", kind.help) for kind in every_order().values()),
        ),
        on_any_roll=on_any_roll(),
        aliases=", ".join(f"`{word}` for `{verb}`" for verb, kind in every_order().items() for word in kind.aliases),
        house=_table(
            "House rule, Default, Meaning",
            ((f"`{word}`", shown(slot.value), slot.help) for word, slot in house_fields(HouseRules()).items()),
        ),
        keys=",\n".join(keys) + ", and `choice.1` to `choice.16` for the lettered choices.",
        limits=limits,
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
