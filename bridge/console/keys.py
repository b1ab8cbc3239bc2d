"""The key map as Textual's bindings. A binding's id is the action's name in `settings.toml`."""

from collections.abc import Iterable, Mapping, Sequence

from textual.binding import Binding, BindingType

from bridge.ui.keymap import DEFAULT_KEYS, Keymap

_ADDED_KEYS: Mapping[str, Sequence[str]] = {"palette": ["ctrl+p"], "explain": ["f2"], "search": ["ctrl+f"]}
_ALL_KEYS = {**DEFAULT_KEYS, **_ADDED_KEYS}
ORDER_KEYS = [name for name in _ALL_KEYS if name.startswith("order.")]


def bind(*names: str, priority: bool = False, **actions: str) -> list[BindingType]:
    """`undo` runs `action_undo()`, and `order.fire` runs `action_order("fire")`. A keyword spells its action out."""
    spelt = {name: _action(name) for name in names} | actions
    return [Binding(_listed(_ALL_KEYS[name]), spelt[name], show=False, priority=priority, id=name) for name in spelt]


def keymap_of(rebound: Mapping[str, Sequence[str]]) -> Keymap:
    taken = {key for keys in rebound.values() for key in keys}
    added = {name: [key for key in keys if key not in taken] for name, keys in _ADDED_KEYS.items()}
    return Keymap({**added, **rebound})


def textual_keymap(rebound: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """It names every action or none, since Textual drops all the bindings of a key when one of them moves."""
    if not rebound:
        return {}
    taken = {key for keys in rebound.values() for key in keys}
    kept = {name: [key for key in keys if key not in taken] for name, keys in _ALL_KEYS.items()}
    return {name: _listed(keys) for name, keys in {**kept, **rebound}.items()}


def _action(name: str) -> str:
    verb, _, subject = name.partition(".")
    return f"{verb}({subject!r})" if subject else verb


def _listed(keys: Iterable[str]) -> str:
    return ",".join(key.replace(",", "comma") for key in keys) or "unbound"
