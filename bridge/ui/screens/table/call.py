"""A called roll, step by step: its odds or its dice, and what can be done about them."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model import events as ev
from bridge.model.commands import Respond
from bridge.model.errors import Refusal
from bridge.model.offers import Prompt
from bridge.model.scene import Call
from bridge.model.seats import GM
from bridge.readouts import table
from bridge.ui.beats import Beat
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.choices import choice_items
from bridge.ui.panels.odds import draw_chance
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.panels.status import draw_pools
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.report import Report
from bridge.ui.screens.table.adjusting import adjust_roll
from bridge.ui.screens.table.hail import is_for, is_request, waiting_for
from bridge.ui.screens.table.helping import HelpForm, helpers_at_hand
from bridge.ui.screens.table.options import Options, ask_text, step

_WIDTH = 94
_LEAST_ROWS = 10
_TEXT_ROWS = 2
_OTHER_HELP = "help"
_TYPED = {
    "advantage": ("Advantage", "A helpful trait for the scene, such as: Clear line of sight"),
    "trait": ("Trait", "A harmful trait for the scene, such as: Smoke fills the corridor"),
    "question": ("Question", "The GM answers it truthfully."),
}


def answerable(deck: Deck) -> list[Prompt]:
    """The calls' prompts that this seat may answer, its own first."""
    view, seat = deck.view, deck.session.seat
    asked = [each for each in deck.board.prompts(seat) if each.call]
    return [each for each in asked if each.owner == seat or table.controls(view, seat, each.owner)]


def open_calls(deck: Deck) -> None:
    def listing() -> list[Item]:
        return [
            step(each.title, CallDialog(deck, each).open, each.text, "GM" if each.owner == GM else each.owner)
            for each in answerable(deck)
        ]

    asked = waiting_for(deck) or answerable(deck)
    if not asked:
        raise Refusal("No roll is waiting for you.")
    if asked[1:]:
        Options(deck, "Rolls that are waiting", listing).open()
    else:
        CallDialog(deck, asked[0]).open()


def follow_roll(deck: Deck) -> None:
    """After a seat has started a roll: its next step if that is the seat's own, or else what came of it."""
    number = deck.view.calls_made
    asked = [each for each in waiting_for(deck) if each.call == number]
    if asked and deck.board.saw(ev.CallChanged):
        CallDialog(deck, asked[0]).open()
    else:
        _report(deck)


def _report(deck: Deck) -> None:
    board = deck.board
    if not deck.shows_talk and (board.saw(ev.Rolled) or board.saw(ev.Wounded) or board.saw(ev.SceneChanged)):
        lines = board.told([entry for entry in board.fresh if not isinstance(entry.event, ev.Rolled)])
        deck.shell.open_dialog(
            Report(
                deck.shell,
                board,
                f"Roll: {board.beats[0].roll.who}" if board.beats else "The roll",
                lines,
                has_dice=True,
            )
        )


class CallDialog(Dialog):
    """It stays up when another seat settles the roll, so that a key meant for it goes nowhere else."""

    def __init__(self, deck: Deck, prompt: Prompt) -> None:
        super().__init__(deck.shell)
        self._deck, self._first, self._key = deck, prompt, ""

    @property
    def _prompt(self) -> Prompt | None:
        first = self._first
        same = (each for each in answerable(self._deck) if each.call == first.call)
        if is_request(first):
            return next((each for each in same if each.owner == first.owner), None)
        return next((each for each in same if not is_request(each)), None)

    def _items(self, prompt: Prompt) -> list[Item]:
        if is_request(prompt):
            # What the roll costs is its leader's affair.
            prompt = replace(prompt, choices=tuple(replace(each, cost="") for each in prompt.choices))
        elif prompt.step == "dice":
            *choices, withdraw = prompt.choices
            other = replace(withdraw, key=_OTHER_HELP, label="Other help: ship or crew", detail="you pick the ratings")
            prompt = replace(prompt, choices=(*choices, other, withdraw))
        return choice_items(
            self.shell.keymap, prompt, [prompt.owner] if is_request(prompt) else list(self._deck.view.officers)
        )

    def _cursor(self, prompt: Prompt) -> int:
        keys = [item.press.args[0] for item in self._items(prompt)]
        return keys.index(self._key if self._key in keys else prompt.default)

    def draw(self, canvas: Canvas) -> None:
        prompt, view = self._prompt, self._deck.view
        if not prompt:
            area = draw_dialog(canvas, self._first.title, _WIDTH // 2, 1, [self.button("confirm", "Go on", "active")])
            canvas.left(area, "This is settled: it needs nothing more from you.")
            return
        call, items, cursor = view.calls[prompt.call], self._items(prompt), self._cursor(prompt)
        buttons = [self.button("confirm", "Choose", "active"), self.button("back", "Later")]
        buttons += self._deck.dice_buttons() + [self.button("adjust", "Adjust")] * (self._deck.session.seat == GM)
        title = "Private: " * call.roll.private + prompt.title
        area = draw_dialog(canvas, title, _WIDTH, max(_LEAST_ROWS, len(items)) + _TEXT_ROWS + 3, buttons)
        words, area = area.split_top(_TEXT_ROWS)
        area, footnote = area.split_bottom(1, gap=area.height > len(items) + 2)
        menu, picture = area.split_left(area.width * 3 // 5, gap=2)
        if call.outcome:
            draw_beat(canvas, picture, view, self._beat(call), self.shell.progress)
        else:
            draw_chance(canvas, picture, view, call.roll)
        if self.shell.is_moving and call.outcome:
            return
        is_proxy = not is_for(view, self._deck.session.seat, prompt)
        canvas.paragraph(words, f"For {prompt.owner}. " * is_proxy + prompt.text, plain("bright"))
        draw_menu(canvas, menu, items, cursor)
        self._draw_footnote(canvas, footnote, items[cursor])

    def _draw_footnote(self, canvas: Canvas, line: Rect, item: Item) -> None:
        if item.barred:
            canvas.left(line, item.barred, plain("bad"))
        else:
            x = draw_pools(canvas, line.x, line.y, self._deck.view)
            canvas.left(line.indent(x + 2 * (x > line.x) - line.x), item.detail, plain("bright"))

    def _beat(self, call: Call) -> Beat:
        """From the call itself, since other seats' rolls may have come after it."""
        assert call.outcome and call.setup
        view = self._deck.view
        formula, who = readouts.rule_set(view.rules).dice.formula(call.setup), call.roll.leader.who
        scoring = readouts.rule_set(view.rules).dice.scoring(call.setup.check)
        roll = ev.Rolled(view.ship, call.rolled, who, who or "The roll", formula, 0, call.outcome, scoring=scoring)
        is_fresh = any(beat.is_fresh and beat.roll.number == call.rolled for beat in self._deck.board.beats)
        effort = ev.EffortRolled(view.ship, "", call.effort) if call.effort else None
        return Beat(roll, call.roll.attack.target if call.roll.attack else "", is_fresh, effort, is_fresh)

    def do_up(self) -> None:
        self._step(-1)

    def do_down(self) -> None:
        self._step(1)

    def do_real_dice(self) -> None:
        self._deck.do_real_dice()

    def action_for(self, key: str) -> Action | None:
        items = self._items(prompt) if (prompt := self._prompt) else []
        return next((item.press for item in items if item.key == key), None) or super().action_for(key)

    def do_adjust(self) -> None:
        adjust_roll(self._deck, self._first.call, self._first.title, self.go_on)

    def do_consider(self, key: str) -> None:
        self._key = key

    async def do_confirm(self) -> None:
        if prompt := self._prompt:
            await self.do_answer(str(self._items(prompt)[self._cursor(prompt)].press.args[0]))
        else:
            self.do_back()

    async def do_answer(self, key: str) -> None:
        deck, number = self._deck, self._first.call
        if not self._prompt:
            raise Refusal("That roll is settled already.")
        if key == _OTHER_HELP or (is_request(self._first) and key.startswith("assist:")):
            names = [self._first.owner] if is_request(self._first) else helpers_at_hand(deck, number)
            HelpForm(deck, number, names, None if is_request(self._first) else self.go_on).open()
        elif key in _TYPED:
            label, hint = _TYPED[key]
            ask_text(deck, self._first.title, label, hint, lambda text: Respond(number, key, text=text), self.go_on)
        else:
            await deck.send(Respond(number, key), self.go_on)

    def go_on(self) -> None:
        self._key = ""
        if self._prompt:
            self.open()
        else:
            _report(self._deck)

    def _step(self, step: int) -> None:
        if prompt := self._prompt:
            items = self._items(prompt)
            self._key = str(items[stepped(self._cursor(prompt), step, len(items))].press.args[0])
