"""Modules: those fitted, those in the stores and those that a port sells."""

from bridge.campaign import library
from bridge.model.commands import Fit, Unfit
from bridge.model.sheets import Module
from bridge.model.text import counted
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.ink import bold, plain
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.text import capitalised
from bridge.ui.panels.sheets import draw_flow, flowed
from bridge.ui.panels.vessel import draw_bays
from bridge.ui.screens.yard.page import Page

_NAME_WIDTH = 25


class ModulesPage(Page):
    page = "modules"

    @property
    def _modules(self) -> list[Module]:
        """The catalogue keeps its order whatever is fitted, after any that it does not sell."""
        sheet, sold = self.view.own.sheet, library.almanac(self.view.rules).modules
        owned = {module.name: module for module in (*sheet.modules, *sheet.stores)}
        listed = [owned.pop(module.name, module) for module in sold]
        return [*sorted(owned.values(), key=lambda module: module.name), *listed]

    def menu(self) -> list[Item]:
        return [self._item(module)._replace(key="■" * min(3, module.space)) for module in self._modules]

    def _item(self, module: Module) -> Item:
        view, sheet = self.view, self.view.own.sheet
        if module in sheet.modules:
            return self.item(
                f"✓ {module.name}", Unfit(module.name), note="fitted", detail="Take it out, into the stores."
            )
        price = counted(voyage.supply_price(view, module.price), "supply", "supplies")
        everything = tuple(each.name for each in sheet.modules)
        item = self.item(
            module.name, Fit(module.name, everything), note="in store" if module in sheet.stores else price
        )
        is_swap = module.space > voyage.free_space(view, sheet)
        return item._replace(
            press=action("fit", module), detail="Fit it in place of another." if is_swap else "Fit it."
        )

    def draw(self, canvas: Canvas) -> None:
        view, gap, modules = self.view, int(not is_compact(canvas)), self._modules
        is_fitted = bool(modules) and modules[self.selected] in view.own.sheet.modules
        area = self.draw_page(canvas, "Take out" if is_fitted else "Fit")
        rack, area = area.split_top(3 + gap, gap=1)
        draw_bays(canvas, rack, view)
        menu, detail = area.split_left(area.width * 7 // 10, gap=2) if gap else area.split_bottom(3)
        compared = [
            item._replace(label=f"{item.label:<{_NAME_WIDTH}}{voyage.module_effect(module)}")
            for item, module in zip(self.items, modules, strict=True)
        ]
        self.draw_items(canvas, header(canvas, menu, "Modules", "button", "■ SPACE"), compared)
        if not modules:
            return
        module = modules[self.selected]
        effect = capitalised(voyage.module_effect(module))
        if not gap:
            canvas.paragraph(
                header(canvas, detail, module.name, "active"),
                f"{effect}. {module.text}",
                plain("bright"),
            )
            return
        detail = header(canvas, detail, module.name, "active")
        detail = canvas.paragraph(detail, effect, bold("good")).below(1)
        detail = canvas.paragraph(detail, module.text, plain("bright")).below(1)
        facts = [
            ("Space", str(module.space or "none")),
            ("State" if is_fitted else "Price", self.items[self.selected].note),
        ]
        draw_flow(canvas, detail, flowed(facts, detail.width))

    async def do_fit(self, module: Module, out: tuple[Module, ...] = ()) -> None:
        """With too little space, asks what comes out until there is enough."""
        sheet = self.view.own.sheet
        short = module.space - voyage.free_space(self.view, sheet) - sum(each.space for each in out)
        choices = [each for each in sheet.modules if each.space and each not in out]
        if short <= 0 or not module.space or not choices:
            await self.send(Fit(module.name, tuple(each.name for each in out)))
            return
        items = [
            Item(
                each.name,
                action("fit", module, (*out, each)),
                note=f"frees {each.space}",
                detail=f"She would lose: {voyage.module_effect(each)}. It goes into the stores.",
            )
            for each in choices
        ]
        self.ask(f"Take out {short} more for {module.name}", items)
