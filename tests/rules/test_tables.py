"""Nothing is left out of the tables that commands and events are dispatched from."""

from bridge import resolver
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.folds.edits import FOLDS
from bridge.rules.registry import every_rule_set
from bridge.story.telling import TELLERS

# `decide` takes the first two itself, the campaign the next four, and only the rules make the last two.
CARRIED_OUT_ELSEWHERE = {
    cmd.Begin,
    cmd.Grant,
    cmd.Undo,
    cmd.Redo,
    cmd.Strike,
    cmd.Auto,
    cmd.Defence,
    cmd.Routine,
    cmd.LetChatFly,
}


def kinds_of(base):
    below = {kind for child in base.__subclasses__() for kind in kinds_of(child)}
    return below or {base}


def test_every_event_has_a_fold():
    assert kinds_of(ev.Event) - FOLDS.keys() == set()


def test_every_event_has_a_teller():
    assert kinds_of(ev.Event) - TELLERS.keys() == set()


def test_every_command_has_a_rule():
    handled = {*resolver.HANDLERS, *(kind for rules in every_rule_set() for kind in rules.commands)}
    assert kinds_of(cmd.Command) - handled == CARRIED_OUT_ELSEWHERE
