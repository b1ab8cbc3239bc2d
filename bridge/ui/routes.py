"""Every screen and tool by name. Each is imported when it is first used, so none need import another."""

from importlib import import_module
from typing import Any, NamedTuple


class Tab(NamedTuple):
    """`label` is for a wide sidebar and `short_label` for a narrow one."""

    label: str
    short_label: str
    gives_orders: bool = False
    shows_talk: bool = False
    """Whether it has the table's talk and dice, so that nothing else need report them."""
    is_whole_at_once: bool = False
    """Whether its first layout is already its last, so that it can be shown before Textual has settled."""


class Tool(NamedTuple):
    """`target` is a function that takes the app. The tool's name is also its key's."""

    title: str
    target: str
    is_local: bool = False
    needs_company: bool = False
    needs_part: str = ""
    """A part of a sheet that only some games use."""


STATIONS = {
    "tactical": Tab("Tactical", "Tac", gives_orders=True, is_whole_at_once=True),
    "engineering": Tab("Engineering", "Eng", gives_orders=True),
    "crew": Tab("Crew roster", "Crew"),
    "training": Tab("Training", "Train"),
    "voyage": Tab("Voyage", "Voy"),
    "log": Tab("Log", "Log"),
    "scene": Tab("Scene", "Scene", shows_talk=True),
    "gm": Tab("Game master", "GM", shows_talk=True),
}

TOOLS = {
    "line": Tool("Type an order", "dialogs.order_line:open_order_line"),
    "undo": Tool("Undo", "tools:undo"),
    "redo": Tool("Redo", "tools:redo"),
    "briefing": Tool("Briefing and goals", "dialogs.briefing:open_briefing"),
    "specs": Tool("The ship's stat block", "tools:show_specs"),
    "use": Tool("Talents: use one, or change them", "dialogs.talents:open_talents", needs_part="talents"),
    "real_dice": Tool("Real dice, on or off", "tools:switch_real_dice"),
    "house": Tool("House rules", "dialogs.house:open_house"),
    "enlist": Tool("Make a character or a ship", "dialogs.creation:open_creation"),
    "import": Tool("Import officers and ships", "dialogs.importing:open_import"),
    "talk": Tool("Talk to the table", "dialogs.talk:open_talk", needs_company=True),
    "note": Tool("Write a note", "dialogs.talk:write_note"),
    "notes": Tool("Your notes", "dialogs.notes:open_notes"),
    "respond": Tool("Answer a call", "dialogs.calls:respond", needs_company=True),
    "grant": Tool("Grant the request", "tools:grant", needs_company=True),
    "decline": Tool("Decline the request", "tools:decline", needs_company=True),
    "ships": Tool("Ships in the encounter", "dialogs.ships:open_ships", needs_company=True),
    "adjust": Tool("Adjust the open roll", "dialogs.adjusting:open_adjustment", needs_company=True),
    "values": Tool("Values and Directives", "dialogs.values:open_values", needs_part="values"),
    "supporting": Tool("Supporting characters", "dialogs.supporting:open_supporting"),
    "debrief": Tool("The end of the mission", "dialogs.debrief:open_debrief"),
    "poll": Tool("The viewers' poll", "dialogs.poll:open_poll"),
    "chat_flies": Tool("Chat flies the ship, on or off", "dialogs.poll:switch_chat"),
    "votes": Tool("Paste a forum's votes", "dialogs.votes:open_votes"),
    "host": Tool("Host a table", "dialogs.host:open_host", is_local=True),
    "home": Tool("Home screen", "tools:go_home", is_local=True),
}


def load(target: str) -> Any:
    """What `module:name` names, within this package."""
    module, _, name = target.partition(":")
    return getattr(import_module(f"{__package__}.{module}"), name)
