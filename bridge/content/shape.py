"""Finds the key at which a file departs from its schema, and says what was expected in an author's words.

msgspec stops at the same fault, but speaks of Python's types and leaves a table's keys and an enum's choices out.
"""

from typing import Any

from msgspec import inspect

from bridge.content.reading import Fault, not_among, shown

_PLAIN: dict[type, tuple[type, str]] = {
    inspect.StrType: (str, "text in quotes"),
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.VarTupleType: (list, "a list in square brackets"),
    inspect.DictType: (dict, "a table"),
    inspect.StructType: (dict, "a table"),
}


def explain(data: object, kind: type, key: str) -> Fault | None:
    try:
        _walk(data, inspect.type_info(kind), key)
    except Fault as fault:
        return fault
    return None


def _walk(value: Any, shape: inspect.Type, key: str) -> None:
    if isinstance(shape, inspect.UnionType):
        fitting = (one for one in shape.types if type(one) in _PLAIN and type(value) is _PLAIN[type(one)][0])
        shape = next(fitting, shape.types[0])
    if type(shape) in _PLAIN and type(value) is not _PLAIN[type(shape)][0]:
        raise Fault(key, f"expected {_PLAIN[type(shape)][1]}, but found {shown(value)}.")
    match shape:
        case inspect.LiteralType(values=choices) if value not in choices:
            raise not_among(key, value, [str(choice) for choice in choices if choice], "one of these words")
        case inspect.IntType(ge=int(low), le=int(high)) if not low <= value <= high:
            raise Fault(key, f"expected a number from {low} to {high}, but found {shown(value)}.")
        case inspect.VarTupleType():
            low, high = shape.min_length or 0, shape.max_length or len(value)
            if not low <= len(value) <= high:
                raise Fault(key, f"expected {low} to {high} entries, but found {len(value)}.")
            for place, item in enumerate(value, 1):
                _walk(item, shape.item_type, f"{key}[{place}]")
        case inspect.DictType():
            for name, item in value.items():
                _walk(name, shape.key_type, key)
                _walk(item, shape.value_type, f"{key}.{shown(name)[1:-1]}")
        case inspect.StructType():
            _walk_struct(value, shape, key)


def _walk_struct(table: dict[str, Any], shape: inspect.StructType, key: str) -> None:
    fields = {field.encode_name: field for field in shape.fields}
    for name, item in table.items():
        if name not in fields:
            raise not_among(key, name, fields, "a known key")
        _walk(item, fields[name].type, f"{key}.{name}")
    for name, field in fields.items():
        if field.required and name not in table:
            raise Fault(f"{key}.{name}", "expected a value, but the key is missing.")
