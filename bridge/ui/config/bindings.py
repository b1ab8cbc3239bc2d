"""The key map as Textual's bindings. A binding's id is the action's name in `settings.toml`."""

from collections.abc import Iterable, Mapping, Sequence

from textual.binding import Binding, BindingType

from bridge.ui.config.keymap import DEFAULT_KEYS, Keymap


def bind(*names: str, priority: bool = False, **actions: str) -> list[BindingType]:
    """`undo` runs `action_undo()`, and `screen.log` runs `action_screen("log")`. A keyword spells its action out."""
    spelt = {name: _action(name) for name in names} | actions
    return [Binding(_listed(DEFAULT_KEYS[name]), spelt[name], show=False, priority=priority, id=name) for name in spelt]


def textual_keymap(rebound: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """It names every action or none, since Textual drops all the bindings of a key when one of them moves."""
    return {name: _listed(keys) for name, keys in Keymap(rebound).keys.items()} if rebound else {}


def _action(name: str) -> str:
    verb, _, subject = name.partition(".")
    return f"{verb}({subject!r})" if subject else verb


def _listed(keys: Iterable[str]) -> str:
    return ",".join(key.replace(",", "comma") for key in keys) or "unbound"
