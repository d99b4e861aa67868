"""A draft is an entry's data as far as it is typed: the shape is right, but a number may still be any text."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from compendium.editor.language import EditorLanguage

ROOT = "f"
PRESENT = "_"  # a hidden field, so that a part with nothing typed in it is still there
MORE = "_more"
MAX_DEPTH = 40

Tree = dict[str, Any]


_type_info: Callable[[type], types.Type] = cache(types.type_info)  # it takes longer than drawing the editor


def type_of(shape: type) -> types.StructType:
    found = _type_info(shape)
    assert isinstance(found, types.StructType)
    return found


def members(kind: types.Type) -> list[types.Type]:
    """Returns the types that a field's type allows, except None: a missing field says that."""
    kinds = kind.types if isinstance(kind, types.UnionType) else (kind,)
    return [each for each in kinds if not isinstance(each, types.NoneType)]


def structs_in(kind: types.Type) -> list[types.StructType]:
    return [each for each in members(kind) if isinstance(each, types.StructType)]


def struct_for(kind: types.Type, draft: Mapping[str, Any]) -> types.StructType:
    options = structs_in(kind)
    return next((each for each in options if each.tag_field and each.tag == draft.get(each.tag_field)), options[0])


def is_amount(kind: types.Type) -> bool:
    """Says whether the type is an amount, which is a plain number or one read from the battle."""
    return isinstance(members(kind)[0], types.IntType) and bool(structs_in(kind))


def blank(kind: types.Type, language: EditorLanguage) -> Any:
    """Returns what a part holds when it is first added."""
    match members(kind)[0]:
        case types.StructType() as struct:
            tag = {struct.tag_field: struct.tag} if struct.tag_field else {}
            return tag | {field.name: blank(field.type, language) for field in struct.fields if field.required}
        case types.VarTupleType(item_type=item, min_length=least):
            return [blank(item, language) for _ in range(least or 1)]
        case types.DictType(key_type=keys, value_type=values):
            return {free_key(keys, {}): blank(values, language)}
        case types.LiteralType(values=choices):
            return choices[0]
        case types.IntType(ge=least):
            return max(1, least or 1)
        case types.FloatType():
            return 1
        case types.BoolType():
            return True
        case types.StrType() as text:
            return language.blank_text(text)
        case _:
            return ""


def free_key(keys: types.Type, taken: Mapping[str, Any]) -> str:
    choices = (
        keys.values if isinstance(keys, types.LiteralType) else [f"own-{n}" for n in range(1, len(taken) + 2)]
    )
    return str(next((key for key in choices if key not in taken), choices[0]))


def tree_of(data: Mapping[str, str]) -> Tree:
    """Returns the posted fields, nested by the dots in their names. A value is under the key ""."""
    tree: Tree = {}
    for name, value in data.items():
        root, *path = name.split(".")
        if root == ROOT and len(path) <= MAX_DEPTH and all(path):
            node = tree
            for step in path:
                node = node.setdefault(step, {})
            node[""] = value.replace("\r\n", "\n").replace("\0", "")
    return tree


def _leaf(kind: types.Type, typed: str, language: EditorLanguage) -> Any:
    typed = typed.strip()
    for each in members(kind):
        with suppress(ValueError):
            match each:
                case types.LiteralType(values=choices):
                    return choices[[str(choice) for choice in choices].index(typed)]
                case types.BoolType():
                    return typed == "True"
                case types.IntType():
                    return int(typed.replace("−", "-"))
                case types.FloatType():
                    return float(typed.replace(",", "."))
                case types.StrType():
                    return language.read_text(each, typed)
    return typed


def read(kind: types.Type, tree: Tree, path: str, steps: Collection[str], language: EditorLanguage) -> Any:
    """Reads a draft from the posted fields, and applies its `steps`.

    Each step is "add", "remove" or "swap", a space, and a path.
    """
    first = members(kind)[0]
    tree = {key: node for key, node in tree.items() if f"remove {path}.{key}" not in steps}
    rows = sorted((key for key in tree if key.isdecimal() and len(key) < 5), key=int)
    adds = f"add {path}" in steps
    if f"swap {path}" in steps and is_amount(kind):
        return 1 if PRESENT in tree else blank(structs_in(kind)[0], language)
    if isinstance(first, types.VarTupleType):
        items = [read(first.item_type, tree[key], f"{path}.{key}", steps, language) for key in rows]
        return [*items, blank(first.item_type, language)] if adds else items
    if isinstance(first, types.DictType):
        keys = [key for key in tree if key not in ("", PRESENT, MORE)]
        pairs = {key: read(first.value_type, tree[key], f"{path}.{key}", steps, language) for key in keys}
        new = free_key(first.key_type, pairs) if adds else tree.get(MORE, {}).get("")
        return pairs | ({new: blank(first.value_type, language)} if new and new not in pairs else {})
    if not structs_in(kind) or (PRESENT not in tree and not isinstance(first, types.StructType)):
        return _leaf(kind, tree.get("", ""), language)
    struct = struct_for(kind, {key: node.get("") for key, node in tree.items() if key})
    draft = blank(struct, language)
    for field in struct.fields:
        if field.name in tree:
            value = read(field.type, tree[field.name], f"{path}.{field.name}", steps, language)
            # A blank means none where none is the usual, as of a price or a modifier. Elsewhere it is asked for.
            is_none = value == "" and (field.default is None or (field.default == 0 and not field.required))
            draft[field.name] = field.default if is_none else value
        elif tree.get(MORE, {}).get("") == field.name:
            has_default = field.default not in (msgspec.NODEFAULT, None, (), "") and not isinstance(
                field.default, bool
            )
            draft[field.name] = msgspec.to_builtins(field.default) if has_default else blank(field.type, language)
    return draft
