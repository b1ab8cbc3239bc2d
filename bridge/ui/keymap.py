"""Keys by action name. A printable key is its own character; the others are named as `enter` or `ctrl+r`."""

from collections.abc import Mapping, Sequence

DEFAULT_KEYS: Mapping[str, Sequence[str]] = {
    "confirm": ["enter"],
    "back": ["escape"],
    "up": ["up"],
    "down": ["down"],
    "left": ["left"],
    "right": ["right"],
    "page_up": ["pageup"],
    "page_down": ["pagedown"],
    "first": ["home"],
    "last": ["end"],
    "help": ["?", "f1"],
    "quit": ["q"],
}

_CAPTIONS = {"escape": "ESC", "pageup": "PGUP", "pagedown": "PGDN", "up": "↑", "down": "↓", "left": "←", "right": "→"}


class Keymap:
    def __init__(self, rebound: Mapping[str, Sequence[str]]) -> None:
        """A key in `rebound` loses its default meanings."""
        taken = {key for keys in rebound.values() for key in keys}
        kept = {name: [key for key in keys if key not in taken] for name, keys in DEFAULT_KEYS.items()}
        self._keys = {**kept, **rebound}
        self._actions: dict[str, list[str]] = {}
        for name, keys in self._keys.items():
            for key in keys:
                self._actions.setdefault(key, []).append(name)

    def actions(self, key: str) -> Sequence[str]:
        """One key may mean different things on different screens."""
        return self._actions.get(key, ())

    def caption(self, name: str) -> str:
        """An action's first key, as it is shown on screen."""
        key = next(iter(self._keys.get(name, ())), "")
        return key if len(key) == 1 else _CAPTIONS.get(key, key.upper().replace("CTRL+", "^"))
