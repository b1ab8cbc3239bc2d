"""The table's fields: its pools, its clock and its house rules."""

from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from bridge.model.errors import Refusal
from bridge.model.house import HouseRules
from bridge.model.state import State
from bridge.rules.fields.slot import MOST_COUNTED, Parse, Slot, number, one_of
from bridge.rules.purse import MOST_MOMENTUM


def _row(annotation: Any, length: int) -> Parse:
    each = get_args(get_args(get_args(annotation)[0])[0])[1]

    def parse(text: str) -> Any:
        try:
            return msgspec.convert(text.replace(",", " ").split(), annotation, strict=False)
        except msgspec.ValidationError:
            raise Refusal(f"{length} numbers, each from {each.ge} to {each.le}") from None

    return parse


def _house_slot(house: HouseRules, field: str, annotation: Any) -> Slot:
    kind, meta = get_args(annotation)
    value = getattr(house, field)
    choices: tuple[str, ...] = ()
    if get_origin(kind) is Literal:
        parse, choices = one_of(get_args(kind)), get_args(kind)
    elif kind is int:
        parse = number(meta.ge, meta.le)
    elif get_origin(kind) is tuple:
        parse = _row(annotation, meta.min_length)
    elif NoneType in get_args(kind):
        value, parse, choices = house.is_on(value), one_of((), on=True, off=False, auto=None), ("on", "off", "auto")
    else:
        parse, choices = one_of((), on=True, off=False), ("on", "off")
    return Slot(value, parse, lambda new: {"house": replace(house, **{field: new})}, choices, meta.description)


def house_slots(house: HouseRules) -> dict[str, Slot]:
    annotations = HouseRules.__annotations__
    return {field.replace("_", "-"): _house_slot(house, field, kind) for field, kind in annotations.items()}


def table_slots(state: State) -> dict[str, Slot]:
    def counter(field: str, high: int = MOST_COUNTED) -> Slot:
        return Slot(getattr(state, field), number(0, high), lambda value: {"counters": {field: value}})

    ending = state.encounter.ending if state.encounter else None
    return {
        "momentum": counter("momentum", MOST_MOMENTUM),
        "threat": counter("threat"),
        "pool": counter("training_pool"),
        "turn": counter("turn"),
        "mission": counter("mission"),
        "supplies": counter("supplies"),
        "rules": Slot(state.rules),
        "round": Slot(state.scene.round if state.fighting else 0),
        "result": Slot(ending.result if ending else None),
        **house_slots(state.house),
    }
