"""An event or an away mission: the situation, and each option with who would roll it and at what odds."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Boost, Choose
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.model.voyage import Option
from bridge.pilots.voyage import Counsel
from bridge.readouts import voyage
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.ink import LABEL, TEXT, plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.sheets import short_name
from bridge.ui.screens.deck import Deck

_WIDTH = 86
_DETAIL_ROWS = 4


class IncidentDialog(Dialog):
    def __init__(self, deck: Deck, counsel: Counsel) -> None:
        super().__init__(deck.shell)
        assert deck.view.incident
        self._deck, self._incident = deck, deck.view.incident
        self._advised = counsel.command.number - 1 if isinstance(counsel.command, Choose) else 0
        self._select(self._advised)

    def _select(self, place: int) -> None:
        self._selected, self._officer, self._boost = place, "", Boost()

    def _choice(self, place: int) -> tuple[Choose, voyage.Chance | None]:
        """The selected option has the officer and the dice that were picked, and the others their best officer."""
        view, option = self._deck.view, self._incident.options[place]
        officer, boost = (self._officer, self._boost) if place == self._selected else ("", Boost())
        if chance := voyage.option_chance(view, option, officer, replace(boost, threat=0)):
            boost = readouts.funded(view, boost, chance.cost)
        return Choose(place + 1, officer, boost), voyage.option_chance(view, option, officer, boost)

    def _items(self) -> list[Item]:
        items = []
        for place, option in enumerate(self._incident.options):
            choice, chance = self._choice(place)
            label = "★ " * (place == self._advised) + option.text.rstrip(".")
            key = self.shell.keymap.caption(f"choice.{place + 1}")
            note = ", ".join([*self._supplies(option), *([short_name(chance.who)] if chance else [])])
            odds, barred = chance.odds.success if chance else None, self._deck.barred(choice)
            detail = self._detail(option, chance)
            items.append(Item(label, action("option", place), key, note, odds, barred=barred, detail=detail))
        return items

    def _supplies(self, option: Option) -> list[str]:
        supplies = voyage.supply_price(self._deck.view, option.supplies)
        return [counted(supplies, "supply", "supplies")] * bool(supplies)

    def _detail(self, option: Option, chance: voyage.Chance | None) -> str:
        costs = self._supplies(option)
        costs += filter(None, [readouts.cost_text(chance.cost)] if chance else [])
        roll = f"{chance.who} rolls {chance.formula}." if chance else "No roll is needed."
        needs = [f"{word.title()} {least}" for word, least in option.needs.items()]
        return roll + f" It calls on {' and '.join(needs)}." * bool(needs) + f" Costs {', '.join(costs)}." * bool(costs)

    def _buttons(self) -> list[Button]:
        buttons = [self.button("confirm", "Choose", "active"), self.button("right", "Who")]
        if readouts.rule_set(self._deck.view.rules).uses_momentum:
            buttons += [self.button("more", "Die"), self.button("determination", "Determination")]
        return [*buttons, self.button("back", "Later", "button_alt")]

    def draw(self, canvas: Canvas) -> None:
        if self.shell.is_moving:
            # Let the ship get there first.
            return
        incident, view, width = self._incident, self._deck.view, dialog_width(canvas, _WIDTH)
        items = self._deck.board.remember((self._selected, self._officer, self._boost), self._items)
        rows = len(wrap(incident.text, width)) + len(items) + _DETAIL_ROWS + 2
        title = f"{'Away mission: ' * (incident.kind == 'away')}{incident.title}"
        area, detail = draw_dialog(canvas, title, _WIDTH, rows, self._buttons()).split_bottom(_DETAIL_ROWS, gap=1)
        words, menu = area.split_bottom(len(items), gap=1)
        canvas.paragraph(words, incident.text, plain("bright"))
        draw_menu(canvas, menu, items, self._selected)
        item, text = items[self._selected], incident.options[self._selected].text
        detail = canvas.paragraph(detail, text * (len(text) > width - 26), TEXT)
        detail = canvas.paragraph(detail, item.barred or item.detail, plain("bad") if item.barred else TEXT)
        if detail.height and readouts.rule_set(view.rules).uses_momentum:
            canvas.right(
                detail.row(detail.height - 1), f"MOMENTUM {view.pool('momentum')}  THREAT {view.pool('threat')}", LABEL
            )

    async def refresh(self) -> None:
        """Someone else may have settled it."""
        if self._deck.view.incident != self._incident:
            self.shell.dialogs.remove(self)
        else:
            self._select(self._selected)

    async def do_choice(self, number: str) -> None:
        if int(number) <= len(self._incident.options):
            await self.do_option(int(number) - 1)

    async def do_option(self, place: int) -> None:
        """The first press selects, and a second takes it."""
        if place == self._selected:
            await self.do_confirm()
        else:
            self._select(place)

    def do_up(self) -> None:
        self._select(stepped(self._selected, -1, len(self._incident.options)))

    def do_down(self) -> None:
        self._select(stepped(self._selected, 1, len(self._incident.options)))

    def do_left(self) -> None:
        self._hand_on(-1)

    def do_right(self) -> None:
        self._hand_on(1)

    def do_more(self) -> None:
        self._buy(replace(self._boost, dice=self._boost.dice + 1))

    def do_less(self) -> None:
        self._buy(replace(self._boost, dice=max(0, self._boost.dice - 1)))

    def do_determination(self) -> None:
        self._buy(replace(self._boost, determination=not self._boost.determination))

    async def do_confirm(self) -> None:
        await self._deck.send(self._choice(self._selected)[0])

    def do_quit(self) -> None:
        self.shell.quit()

    def _rolled(self, boost: Boost) -> voyage.Chance:
        chance = voyage.option_chance(self._deck.view, self._incident.options[self._selected], self._officer, boost)
        if not chance:
            raise Refusal("That option takes no roll.")
        return chance

    def _buy(self, boost: Boost) -> None:
        self._officer, self._boost = self._rolled(boost).who, boost

    def _hand_on(self, step: int) -> None:
        fit = [name for name, officer in self._deck.view.officers.items() if officer.status == "fit"]
        self._officer = fit[stepped(fit.index(self._rolled(self._boost).who), step, len(fit))]
