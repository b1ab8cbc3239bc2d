"""The table's fields: its pools, its clock and its house rules."""

from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from bridge.model.errors import Refusal
from bridge.model.house import HouseRules
from bridge.model.state import State
from bridge.rules.fields.field import MOST_COUNTED, Field, Parse, number, one_of
from bridge.rules.registry import rule_set


def _row(annotation: Any, length: int) -> Parse:
    each = get_args(get_args(get_args(annotation)[0])[0])[1]

    def parse(text: str) -> Any:
        try:
            return msgspec.convert(text.replace(",", " ").split(), annotation, strict=False)
        except msgspec.ValidationError:
            raise Refusal(f"{length} numbers, each from {each.ge} to {each.le}") from None

    return parse


def _house_field(house: HouseRules, field: str, annotation: Any) -> Field:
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
    return Field(value, parse, lambda new: {"house": replace(house, **{field: new})}, choices, meta.description)


def house_fields(house: HouseRules) -> dict[str, Field]:
    annotations = HouseRules.__annotations__
    return {field.replace("_", "-"): _house_field(house, field, kind) for field, kind in annotations.items()}


def table_fields(state: State) -> dict[str, Field]:
    pools = rule_set(state.rules).pools.gauges

    def counter(field: str, high: int | None = None) -> Field:
        now = state.pool(field) if field in pools else getattr(state, field)
        return Field(now, number(0, high or MOST_COUNTED), lambda value: {"counters": {field: value}})

    ending = state.encounter.ending if state.encounter else None
    return {
        **{key: counter(key, gauge.most) for key, gauge in pools.items()},
        "pool": counter("training_pool"),
        "turn": counter("turn"),
        "mission": counter("mission"),
        "supplies": counter("supplies"),
        "rules": Field(state.rules),
        "round": Field(state.battle.round if state.fighting else 0),
        "result": Field(ending.result if ending else None),
        **house_fields(state.house),
    }
