"""Says where data does not fit its type, and why, in plain words. msgspec names one fault, and no key."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct, structs
from msgspec import inspect as types

from rules.adventures.names import Path
from rules.cards import Fault
from rules.words import counted, listed, sentence


def quoted(value: object) -> str:
    """Returns the beginning of a stranger's text, safe to print on a terminal."""
    text = str(value)
    return f"“{''.join(each if each.isprintable() else ' ' for each in text[:80])}{'…' if text[80:] else ''}”"


def advice(word: object, known: Collection[str], noun: str) -> str:
    for close in get_close_matches(str(word)[:80].lower(), known, n=1):
        return f"Did you mean “{close}”?"
    return f"The {noun} are {listed(known)}."


def _between(least: float | None, most: float | None, lead: str) -> str:
    if least is not None and most is not None:
        return f" {lead} {least:,} to {most:,}" if least != most else f" of {most:,}"
    return f" of at most {most:,}" if most is not None else f" of at least {least:,}" if least is not None else ""


def _wanted(kind: types.Type) -> str:
    match kind:
        case types.UnionType():
            return listed(dict.fromkeys(_wanted(each) for each in kind.types if each != types.NoneType()), "or")
        case types.LiteralType():
            return listed((quoted(each) if isinstance(each, str) else str(each) for each in kind.values), "or")
        case types.BoolType():
            return "true or false"
        case types.IntType():
            return f"a whole number{_between(kind.ge, kind.le, 'from')}"
        case types.FloatType(gt=float() | int() as above):
            return f"a number above {above:,}" + (f" and at most {kind.le:,}" if kind.le is not None else "")
        case types.FloatType():
            return f"a number{_between(kind.ge, kind.le, 'from')}"
        case types.StrType():
            size = _between(kind.min_length, kind.max_length, "of")
            return f"text in quotes{size} characters" if size else "text in quotes"
        case types.TupleType():
            return f"a list of {len(kind.item_types)}, in square brackets"
        case types.VarTupleType() | types.ListType():
            return f"a list{_between(kind.min_length, kind.max_length, 'of')}, in square brackets"
        case types.DictType(min_length=int()):
            return "a table with something in it"
        case _:
            return "a table"


def _given(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value) if abs(value) < 10**20 else "out of all bounds"
        case str() if len(value) > 40:
            return f"text of {len(value):,} characters"
        case str():
            return f"the text {quoted(value)}" if value else "blank"
        case list():
            return f"a list of {len(value):,}"
        case dict():
            return f"a table of {counted(len(value), 'field')}"
        case _:
            return "nothing" if value is None else "a date or a time"


def _bare(shape: Any) -> Any:
    return get_args(shape)[0] if get_origin(shape) is Annotated else shape


def _members(shape: Any) -> list[Any]:
    if get_origin(_bare(shape)) in (Union, UnionType):
        return [member for each in get_args(_bare(shape)) for member in _members(each)]
    return [] if shape is NoneType else [_bare(shape)]


@cache
def fields_of(shape: type[Struct]) -> dict[str, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(shape)}


def _in_struct(value: dict[str, Any], shapes: list[type[Struct]], path: Path) -> Iterator[Fault]:
    shape = shapes[0]
    if tag_field := shape.__struct_config__.tag_field:
        by_tag = {str(each.__struct_config__.tag): each for each in shapes}
        if (tag := str(value.get(tag_field, "" if shapes[1:] else next(iter(by_tag))))) not in by_tag:
            said = f"There is no {quoted(tag)}." if tag else f"This needs “{tag_field}”."
            yield Fault((*path, tag_field), f"{said} {advice(tag, by_tag, 'choices')}")
            return
        shape = by_tag[tag]
    fields = fields_of(shape)
    for name, inner in value.items():
        if name in fields:
            yield from misfits(inner, fields[name].type, (*path, name))
        elif name != tag_field and shape.__struct_config__.forbid_unknown_fields:
            offered = [each for each in fields if each != "id"]
            yield Fault((*path, name), f"There is no field {quoted(name)} here. {advice(name, offered, 'fields')}")
    for name, field in fields.items():
        if field.required and name not in value:
            yield Fault(path, f"{'This' if path else 'The file'} needs “{name}”.")


def _inside(value: object, members: list[Any], path: Path) -> Iterator[Fault]:
    for member in members:
        origin, arguments = get_origin(member), get_args(member)
        if origin is dict and isinstance(value, dict):
            for key, inner in value.items():
                for fault in misfits(key, arguments[0], (*path, key)):
                    yield Fault(fault.path, fault.reason.replace("This takes", "A key here is", 1))
                yield from misfits(inner, arguments[1], (*path, key))
        elif origin in (tuple, list) and isinstance(value, list):
            is_open = origin is list or arguments[-1] is ...
            for number, inner in enumerate(value if is_open else value[: len(arguments)]):
                yield from misfits(inner, arguments[0 if is_open else number], (*path, number))


def misfits(value: object, shape: Any, path: Path = ()) -> Iterator[Fault]:
    """Yields nothing if `msgspec.convert` takes the value, and else its innermost parts that are at fault."""
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        members = _members(shape)
        records = [each for each in members if isinstance(each, type) and issubclass(each, Struct)]
        if records and isinstance(value, dict):
            faults, otherwise = _in_struct(value, records, path), sentence(str(error))  # its `__post_init__`
        else:
            faults = _inside(value, members, path)
            otherwise = f"This takes {_wanted(types.type_info(shape))}, and it is {_given(value)}."
        yield next(faults, Fault(path, otherwise))
        yield from faults
