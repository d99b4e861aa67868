"""A draft as a form: only the parts that it has, and a way to add each of the others."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from django import forms
from msgspec import inspect as types

from accounts.requests import whole_number
from compendium.editor import drafts, wording
from compendium.editor.drafts import MORE, ROOT
from compendium.editor.nodes import Node, why_not
from compendium.pickers import PickOne, Shelf
from rules import cards
from rules.cards import Fault
from rules.games import game_of
from rules.skirmish.content import entries as skirmish
from rules.words import label, sentence, with_article
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language import MAX_NAME
from rules.zurpg.language.terms import AFFINITIES

T = TypeVar("T")

# A field with this redraws the editor when it changes.
RESHAPES = {"data-reshapes": True}
BORROW = "borrow"
# What the site writes and no DM should: it goes back as it came.
_CARRIED = {(skirmish.Trait, "key"), (skirmish.Weakness, "trait")}


class Editor(Generic[T]):
    """`content` is what the draft makes, or None while `errors` has something to say."""

    def __init__(
        self,
        shape: type[T],
        draft: dict[str, Any],
        *,
        hidden: Collection[str] = (),
        kinds: Collection[str] = (),
        shelves: Mapping[str, Shelf] | None = None,
        faults_in: Callable[[cards.Content], list[Fault]] = lambda content: game_of(content).content.faults_in(
            content
        ),
    ) -> None:
        """`hidden` fields of the top part are neither shown nor read; `kinds`, if given, limits its kind.

        `shelves` are where the top part's lists can borrow from, by the list's name.
        """
        self.shape, self.hidden, self.kinds, self.faults_in = shape, hidden, kinds, faults_in
        self.draft = {name: value for name, value in draft.items() if name not in hidden}
        self.form = forms.Form()
        self.nodes: dict[str, Node] = {}
        self.root = self._node(drafts.type_of(shape), self.draft, ROOT, "", {})
        for name, shelf in (shelves or {}).items():
            self._offer_shelf(name, shelf)
        self.content = None if self.errors else self._convert()

    @property
    def errors(self) -> list[str]:
        return list(self.root.errors())

    @classmethod
    def posted(
        cls, shape: type[T], data: Mapping[str, str], steps: Collection[str] = (), **options: Any
    ) -> "Editor[T]":
        draft = drafts.read(drafts.type_of(shape), drafts.tree_of(data), ROOT, set(steps))
        for name, shelf in (options.get("shelves") or {}).items():
            if entry := shelf.rows.filter(pk=whole_number(data.get(f"{BORROW}.{name}", ""))).first():
                draft[name] = [*draft.get(name, ()), {"trait": entry.data} if name == "traits" else entry.data]
        return cls(shape, draft, **options)

    @property
    def sketch(self) -> T | None:
        """For the preview, while the name is still missing or a part would not play."""
        try:
            return msgspec.convert({**self.draft, "name": self.draft.get("name") or "Unnamed"}, self.shape)
        except msgspec.ValidationError:
            return None

    def _convert(self) -> T | None:
        try:
            content: Any = msgspec.convert(self.draft, self.shape)
        except msgspec.ValidationError as error:
            said, _, where = str(error).partition(" - at `$")
            path = ROOT + re.sub(r"\[(\d+)\]", r".\1", where.rstrip("`")).split("[")[0]
            said = re.sub(r"Expected `array` of length >= (\d+)", r"this needs at least \1", said)
            self._blame(path, sentence(said))
            return None
        for fault in (faults := self.faults_in(content)):
            self._blame(".".join([ROOT, *map(str, fault.path)]), fault.reason)
        return None if faults else content

    def _blame(self, path: str, reason: str) -> None:
        """The part itself, or the nearest one around it that the page shows."""
        while path not in self.nodes:
            path = path.rpartition(".")[0]
        self.nodes[path].error = f"{self.nodes[path].error} {reason}".strip()

    def _offer_shelf(self, name: str, shelf: Shelf) -> None:
        what = with_article(wording.one_of(name))
        picker = PickOne(shelf, label=f"Add {what} from the compendium", empty_label="Choose…")
        picker.widget.attrs |= RESHAPES
        self.root.children.append(
            Node(f"{BORROW}.{name}", input=self._input(f"{BORROW}.{name}", picker, None), is_wide=True)
        )

    def _input(self, path: str, made: forms.Field, value: Any) -> forms.BoundField:
        made.required, made.initial = False, value
        self.form.fields[path] = made
        return self.form[path]

    def _choice(
        self, path: str, name: str, choices: Mapping[Any, str], value: Any, **attrs: Any
    ) -> forms.BoundField:
        options = [(str(key), text) for key, text in choices.items()]
        return self._input(
            path,
            forms.ChoiceField(label=wording.field_label(name), choices=options, widget=forms.Select(attrs)),
            str(value),
        )

    def _node(self, kind: types.Type, value: Any, path: str, name: str, statuses: Mapping[str, str]) -> Node:
        node = self.nodes[path] = Node(path, wording.field_label(name) if name else "")
        first = drafts.members(kind)[0]
        is_amount = drafts.is_amount(kind)
        if isinstance(first, types.VarTupleType):
            node.add = f"Add {wording.one_of(name)}"
            node.children = [
                self._node(first.item_type, item, f"{path}.{n}", name, statuses) for n, item in enumerate(value)
            ]
            self._as_rows(node, name)
        elif isinstance(first, types.DictType):
            self._table(node, first, value, name, statuses)
        elif isinstance(value, dict) and isinstance(
            first, types.StrType
        ):  # a Weakness to a Trait is typed by name
            self._leaf(node, kind, value["name"], name, statuses)
        elif isinstance(value, dict):
            self._struct(node, drafts.struct_for(kind, value), drafts.structs_in(kind), value, statuses)
            node.swap = "Use a plain number" * is_amount
        else:
            self._leaf(node, kind, value, name, statuses)
            node.swap = "Read it from the battle" * is_amount
        return node

    def _as_rows(self, node: Node, name: str) -> None:
        for number, child in enumerate(node.children, 1):
            child.title = f"{wording.one_of(name).capitalize()} {number}"
            child.remove = f"remove {child.path}"
            if child.input:
                child.input.label = child.title

    def _table(
        self, node: Node, kind: types.DictType, value: dict[str, Any], name: str, statuses: Mapping[str, str]
    ) -> None:
        """Numbers by stat, or an entry's own statuses, whose keys stay out of sight."""
        node.children = [
            self._node(kind.value_type, item, f"{node.path}.{key}", key, statuses) for key, item in value.items()
        ]
        if not isinstance(kind.key_type, types.LiteralType):
            node.add = f"Add {wording.one_of(name)}"
            self._as_rows(node, name)
            return
        for child in node.children:
            child.remove = f"remove {child.path}"
        self._offer(
            node, node.title.lower(), {key: label(str(key)) for key in kind.key_type.values if key not in value}
        )

    def _offer(self, node: Node, what: str, missing: Mapping[Any, str]) -> None:
        if missing:
            choices = {"": f"Add to {what}…", **missing}
            node.more = self._choice(f"{node.path}.{MORE}", "more", choices, "", **RESHAPES)

    def _struct(
        self,
        node: Node,
        struct: types.StructType,
        options: list[types.StructType],
        draft: dict[str, Any],
        statuses: Mapping[str, str],
    ) -> None:
        path = node.path
        if isinstance(own := draft.get("statuses"), dict):
            statuses = {key: str(status.get("name") or "Your own status") for key, status in own.items()}
        if struct.tag_field:
            tags = {each.tag: wording.choice_label(struct.tag_field, each.tag) for each in options}
            chooser = self._choice(f"{path}.{struct.tag_field}", struct.tag_field, tags, struct.tag, **RESHAPES)
            node.children.append(Node(f"{path}.{struct.tag_field}", input=chooser))
        always = wording.ALWAYS.get(struct.cls.__name__, ())
        missing = {}
        for each in struct.fields:
            if path == ROOT and each.name in self.hidden:
                continue
            if (struct.cls, each.name) in _CARRIED:
                kept = self._input(
                    f"{path}.{each.name}", forms.CharField(widget=forms.HiddenInput), draft.get(each.name)
                )
                node.children.append(Node(kept.name, input=kept))
            elif each.name in draft or (each.name in always and each.default is not None):
                child = self._node(
                    each.type, draft.get(each.name, each.default), f"{path}.{each.name}", each.name, statuses
                )
                is_kept = each.required or (each.name in always and each.default is not None)
                child.remove = "" if is_kept else f"remove {child.path}"
                node.children.append(child)
            else:
                missing[each.name] = wording.field_label(each.name)
        node.children.sort(key=lambda child: (child.input is None, child.is_wide))
        what = (
            wording.field_label(struct.tag_field).lower() if struct.tag_field else wording.part_label(struct.cls)
        )
        self._offer(
            node,
            "it" if path == ROOT else f"this {what}",
            dict(sorted(missing.items(), key=lambda pair: pair[1])),
        )

    def _choices(
        self, kind: types.Type, value: Any, path: str, name: str, statuses: Mapping[str, str]
    ) -> dict[Any, str] | None:
        kinds = drafts.members(kind)
        if drafts.is_status_key(kinds[0]):
            categories = {key: f"All {label(key)} effects" for key in AFFINITIES if name == "resists"}
            return {**statuses, **dict(sorted((key, status.name) for key, status in COMMON.items())), **categories}
        if isinstance(kinds[0], types.BoolType):
            return {True: "Yes", False: "No"}
        words = [word for each in kinds if isinstance(each, types.LiteralType) for word in each.values]
        if words and isinstance(kinds[0], types.IntType):
            words = [*sorted({1, 2, 3, 4, 5, value if isinstance(value, int) else 1}), *words]
        words = [word for word in words if word in self.kinds] if path == f"{ROOT}.kind" and self.kinds else words
        return {word: wording.choice_label(name, word) for word in words} or None

    def _leaf(self, node: Node, kind: types.Type, value: Any, name: str, statuses: Mapping[str, str]) -> None:
        first = drafts.members(kind)[0]
        if choices := self._choices(kind, value, node.path, name, statuses):
            node.input = self._choice(
                node.path, name, choices if value in choices else {value: "Choose…", **choices}, value
            )
            reason = None if value in choices else "Choose one of these."
        else:
            node.is_wide = isinstance(first, types.StrType) and (first.max_length or 0) > MAX_NAME
            widget = forms.Textarea({"rows": 2}) if node.is_wide else forms.TextInput()
            help_text = wording.HELP.get(name, "") if name != "damage" or isinstance(first, types.StrType) else ""
            node.input = self._input(
                node.path, forms.CharField(label=node.title, widget=widget, help_text=help_text), value
            )
            reason = why_not(kind, value)
        node.error = reason or ""
