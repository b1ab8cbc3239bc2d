"""Modules, the space they take, and what they and the ship's marks add up to."""

from collections import Counter

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Fit
from bridge.model.errors import Refusal
from bridge.model.folds.edits import with_vessel
from bridge.model.names import checked_label
from bridge.model.seats import GM
from bridge.model.sheets import Module, Ship
from bridge.model.state import State
from bridge.model.text import listed
from bridge.model.voyage import Almanac
from bridge.rules.interface.voyage import Upgradable
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.sheets import weapon_item
from bridge.rules.vessels import with_sheet
from bridge.rules.voyage import gains, supplies, tuning

PORT_STOCK = 6


def new_stock(play: Play) -> tuple[str, ...]:
    """What the next port sells: a few of the modules that the ship does not own."""
    state, sheet = play.state, play.state.own.sheet
    wanted = [each.name for each in play.almanac.modules if not _named(sheet.modules + sheet.stores, each.name)]
    lots = play.draw("stock", state.turn, state.mission)(len(wanted), 1_000_000)
    return tuple(name for _, name in sorted(zip(lots, wanted, strict=True))[:PORT_STOCK])


def _is_in_stock(state: State, module: Module) -> bool:
    return state.house.referee == GM or not state.stock or module.name in state.stock


def catalogue(state: State, almanac: Almanac) -> tuple[Module, ...]:
    """The stock modules that are on offer. A GM can still fit any of them by name."""
    return tuple(each for each in almanac.modules if _is_in_stock(state, each)) if state.offers_modules else ()


def free_space(state: State, sheet: Ship) -> int:
    return rule_set(state.rules).sheets.rating(sheet, "space") - sum(module.space for module in sheet.modules)


def items_of(rules: str, sheet: Ship) -> dict[str, Upgradable]:
    """All that has a mark: the rule set's items, and each of her weapons, which is drafted as Weapons is."""
    items = rule_set(rules).voyage.items
    weapons = sheet.weapons if "weapons" in items else ()
    return {**items, **{weapon_item(sheet, weapon): items["weapons"] for weapon in weapons}}


def totalled(state: State, sheet: Ship) -> Ship:
    items = items_of(state.rules, sheet)
    marks = {item: mark for item, mark in sheet.marks.items() if item in items}
    bonuses = Counter({item: mark.plus + mark.built_in for item, mark in marks.items()})
    for module in sheet.modules:
        bonuses.update(module.bonuses)
    abilities = [module.ability for module in sheet.modules if module.ability]
    abilities += [items[item].shuttle for item, mark in marks.items() if mark.prototype]
    return replace(
        sheet,
        marks=marks,
        bonuses={word: n for word, n in bonuses.items() if n},
        abilities=tuple(dict.fromkeys(abilities)),
    )


def capped(state: State, sheet: Ship, module: Module) -> list[str]:
    """The ratings that the module would raise, were they not at their cap."""
    rules, fitted = rule_set(state.rules), totalled(state, replace(sheet, modules=(*sheet.modules, module)))
    raised = (word for word, bonus in module.bonuses.items() if bonus > 0 and word in rules.sheets.ship_ratings)
    return [
        word
        for word in raised
        if rules.sheets.rating(fitted, word)
        == rules.sheets.rating(totalled(state, sheet), word)
        >= rules.sheets.ship_ratings[word].high
    ]


def gain_from(state: State, before: Ship, after: Ship) -> str:
    """What a change of her sheet does in play."""
    was, now = (with_vessel(state, state.ship, sheet=totalled(state, sheet)) for sheet in (before, after))
    return gains.between(was, now)


def gain(state: State, module: Module) -> str:
    """What a module does in play, or would do if it were fitted."""
    sheet = state.own.sheet
    others = tuple(each for each in sheet.modules if each.name != module.name)
    found = gain_from(state, replace(sheet, modules=others), replace(sheet, modules=(*others, module)))
    return found or "nothing that she does not have already"


def revise(play: Play, sheet: Ship, note: str) -> None:
    """Changes the ship's sheet. New torpedo racks come empty, or swapping racks would make free torpedoes."""
    was = play.state.own
    vessel = with_sheet(play.rules, was, totalled(play.state, sheet))
    if found := gains.between(play.state, with_vessel(play.state, play.state.ship, sheet=vessel.sheet)):
        note += f" In play: {found}."
    is_fuller = vessel.torpedoes > was.torpedoes
    play.emit(ev.ShipRevised(vessel.with_gauges({"torpedoes": was.torpedoes}) if is_fuller else vessel, note))


def holds_supplies(state: State, module: Module) -> bool:
    """Whether some of the supplies aboard would have nowhere to go without it."""
    room = tuning.SUPPLIES_PER_CARGO * module.bonuses.get("cargo", 0)
    return room > 0 and supplies.price(state, state.supplies) > supplies.capacity(state) - room


def _named(modules: tuple[Module, ...], name: str) -> Module | None:
    return next((module for module in modules if module.name == name), None)


def _taken_out(state: State, sheet: Ship, name: str) -> Ship:
    module = _named(sheet.modules, name)
    if not module:
        raise Refusal(f'No module called "{name}" is fitted.')
    if holds_supplies(state, module):
        raise Refusal(f"{name} holds supplies that would not fit anywhere else: use some first.")
    return replace(
        sheet, modules=tuple(each for each in sheet.modules if each != module), stores=(*sheet.stores, module)
    )


def raisable(state: State) -> list[str]:
    """What a module of the table's own making can add to."""
    sheets, sheet = rule_set(state.rules).sheets, state.own.sheet
    return [*sheets.ship_ratings, *(weapon_item(sheet, weapon) for weapon in sheet.weapons)]


def _with_own(state: State, module: Module) -> Ship:
    """The sheet with that module in its stores, and no other of the name."""
    sheet, name = state.own.sheet, checked_label(module.name, "A module's name")
    if unknown := module.bonuses.keys() - raisable(state):
        raise Refusal(f'A module cannot add to "{min(unknown)}". Choose from: {", ".join(raisable(state))}.')
    if any(abs(amount) > limits.ADJUSTMENT for amount in (module.space, *module.bonuses.values())) or module.space < 0:
        raise Refusal(f"A module takes from 0 to {limits.ADJUSTMENT} space, and adds or takes away no more than that.")
    if _named(sheet.modules, name):
        sheet = _taken_out(state, sheet, name)
    return replace(sheet, stores=(*(each for each in sheet.stores if each.name != name), module))


def fit(play: Play, command: Fit) -> None:
    state = play.state
    sheet = _with_own(state, command.own) if command.own else state.own.sheet
    if _named(sheet.modules, command.module):
        raise Refusal(f"The ship already has {command.module}.")
    module = _named(sheet.stores, command.module)
    if not module:
        module = _named(play.almanac.modules, command.module)
        if not module:
            raise Refusal(f'There is no module called "{command.module}".')
        if state.assignment and supplies.price(state, module.price):
            raise Refusal("New modules come aboard in port: end the mission first.")
        if not _is_in_stock(state, module) and (play.seat != GM or state.tour.committed):
            raise Refusal(f"This port has no {module.name}. It sells {listed(state.stock)}.")
        supplies.spend(play, module.price, module.name)
    for name in command.replacing:
        sheet = _taken_out(play.state, sheet, name)
    if full := capped(state, sheet, module):
        raise Refusal(f"The ship's {full[0].title()} is at its cap, so {module.name} cannot raise it.")
    if module.space > max(0, free_space(state, sheet)):
        fitted = ", ".join(each.name for each in sheet.modules if each.space)
        way_out = f": one must come out first ({fitted})" if fitted else ": `set ship space N` gives her more"
        raise Refusal(
            f"{module.name} takes {module.space} space and {max(0, free_space(state, sheet))} is free{way_out}."
        )
    sheet = replace(
        sheet, modules=(*sheet.modules, module), stores=tuple(each for each in sheet.stores if each != module)
    )
    swapped = f", in place of {' and '.join(command.replacing)}" if command.replacing else ""
    revise(play, sheet, f"The crew fits {module.name}{swapped}.")


def unfit(play: Play, name: str) -> None:
    revise(play, _taken_out(play.state, play.state.own.sheet, name), f"The crew stores {name}.")


def grant(play: Play, module: Module) -> None:
    """A gift is fitted if there is room, and stored if not."""
    sheet = play.state.own.sheet
    if _named(sheet.modules + sheet.stores, module.name):
        return
    if module.space <= max(0, free_space(play.state, sheet)):
        revise(play, replace(sheet, modules=(*sheet.modules, module)), f"The ship gains {module.name}.")
    else:
        revise(play, replace(sheet, stores=(*sheet.stores, module)), f"The crew stores {module.name}.")
