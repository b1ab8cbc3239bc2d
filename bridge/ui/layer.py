"""A screen, or a dialog over one: it draws on a canvas, and has a `do_<name>` method for each action it takes."""

from abc import ABC, abstractmethod
from inspect import isawaitable
from typing import TYPE_CHECKING

from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import Role

if TYPE_CHECKING:
    from bridge.ui.shell import Shell


class Layer(ABC):
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    def alert(self) -> str:
        """Which of the theme's alerts colours the frame, if any."""
        return ""

    async def refresh(self) -> None:  # noqa: B027
        """Called when another seat has changed the board. What is typed, selected or open must stay."""

    def edit(self, key: str) -> bool:
        """Take a key as typing, ahead of the keymap, and say whether it was taken."""
        return False

    def paste(self, text: str) -> None:  # noqa: B027
        """Only layers with somewhere to type take a paste."""

    def action_for(self, key: str) -> Action | None:
        """A binding such as `order.fire` is the action `order` with the argument `fire`."""
        for binding in self.shell.keymap.actions(key):
            name, *args = binding.split(".")
            if hasattr(self, f"do_{name}"):
                return Action(name, tuple(args))
        return None

    async def perform(self, action: Action) -> None:
        if handler := getattr(self, f"do_{action.name}", None):
            result = handler(*action.args)
            if isawaitable(result):
                await result

    def button(self, name: str, label: str, role: Role = "button") -> Button:
        """A button that shows an action's key, and does what that key does."""
        return Button(self.shell.keymap.caption(name), label, Action(name), role)


class Dialog(Layer):
    def open(self) -> None:
        self.shell.open_dialog(self)

    def do_back(self) -> None:
        self.shell.close_dialog()
