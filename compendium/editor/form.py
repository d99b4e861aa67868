"""This module turns a draft into a form, with only the parts that it has and a way to add each of the others."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from django import forms
from msgspec import inspect as types

from accounts.models import User
from accounts.requests import whole_number
from compendium.editor import drafts
from compendium.editor.drafts import MORE, ROOT
from compendium.editor.language import Defined
from compendium.editor.nodes import Node, why_not
from compendium.per_game import GAME_COMPENDIUMS
from compendium.pickers import PickOne, Shelf
from rules.games import game_with
from rules.words import label, sentence, with_article

T = TypeVar("T")

# A field with this redraws the editor when it changes.
RESHAPES = {"data-reshapes": True}
BORROW = "borrow"
LONGEST_LINE = 60  # characters; a field that holds more gets a box of several rows


class Editor(Generic[T]):
    """Builds and checks the form for a draft.

    `content` is what the draft makes, or None while there are `errors`.
    """

    def __init__(
        self,
        shape: type[T],
        draft: dict[str, Any],
        *,
        hidden: Collection[str] = (),
        kinds: Collection[str] = (),
        shelves: Mapping[str, Shelf] | None = None,
        author: User | None = None,
    ) -> None:
        """Builds the form. `hidden` fields of the top part are neither shown nor read; `kinds` limits its kind.

        `shelves` are where the top part's lists can borrow from, by the list's name. With an `author`, it also
        checks that they can find whatever it names.
        """
        self.shape, self.hidden, self.kinds, self.author = shape, hidden, kinds, author
        self.game = game_with(shape)
        self.language = GAME_COMPENDIUMS[self.game.key].editor_language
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
        language = GAME_COMPENDIUMS[game_with(shape).key].editor_language
        draft = drafts.read(drafts.type_of(shape), drafts.tree_of(data), ROOT, set(steps), language)
        for name, shelf in (options.get("shelves") or {}).items():
            if entry := shelf.rows.filter(pk=whole_number(data.get(f"{BORROW}.{name}", ""))).first():
                draft[name] = [*draft.get(name, ()), language.borrowed(name, entry.data)]
        return cls(shape, draft, **options)

    @property
    def sketch(self) -> T | None:
        """Returns the content for the preview, even while the name is missing or a part would not play."""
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
        faults = self.game.content.faults_in(content)
        if self.author:
            faults = [*faults, *GAME_COMPENDIUMS[self.game.key].name_faults(content, self.author)]
        for fault in faults:
            self._blame(".".join([ROOT, *map(str, fault.path)]), fault.reason)
        return None if faults else content

    def _blame(self, path: str, reason: str) -> None:
        """Puts an error on the part at this path, or on the nearest one around it that the page shows."""
        while path not in self.nodes:
            path = path.rpartition(".")[0]
        self.nodes[path].error = f"{self.nodes[path].error} {reason}".strip()

    def _offer_shelf(self, name: str, shelf: Shelf) -> None:
        what = with_article(self.language.one_of(name))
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
        help_text = self.language.help.get(name, "")
        made = forms.ChoiceField(
            label=self.language.field_label(name), choices=options, widget=forms.Select(attrs), help_text=help_text
        )
        return self._input(path, made, str(value))

    def _node(self, kind: types.Type, value: Any, path: str, name: str, defined: Defined) -> Node:
        node = self.nodes[path] = Node(path, self.language.field_label(name) if name else "")
        first = drafts.members(kind)[0]
        is_amount = drafts.is_amount(kind)
        if isinstance(first, types.VarTupleType):
            node.add = f"Add {self.language.one_of(name)}"
            node.children = [
                self._node(first.item_type, item, f"{path}.{n}", name, defined) for n, item in enumerate(value)
            ]
            self._as_rows(node, name)
        elif isinstance(first, types.DictType):
            self._table(node, first, value, name, defined)
        elif isinstance(value, dict) and isinstance(first, types.StrType):  # a part that is typed by its name
            self._leaf(node, kind, value["name"], name, defined)
        elif isinstance(value, dict):
            self._struct(node, drafts.struct_for(kind, value), drafts.structs_in(kind), value, defined)
            if is_amount:
                node.swap = "Use a plain number"
        else:
            self._leaf(node, kind, value, name, defined)
            if is_amount:
                node.swap = "Read it from the battle"
        return node

    def _as_rows(self, node: Node, name: str) -> None:
        for number, child in enumerate(node.children, 1):
            child.title = f"{self.language.one_of(name).capitalize()} {number}"
            child.remove = f"remove {child.path}"
            if child.input:
                child.input.label = child.title

    def _table(self, node: Node, kind: types.DictType, value: dict[str, Any], name: str, defined: Defined) -> None:
        """Fills in the node of a dictionary.

        It holds numbers by stat, or parts that an entry defines for itself, whose keys stay out of sight.
        """
        node.children = [
            self._node(kind.value_type, item, f"{node.path}.{key}", key, defined) for key, item in value.items()
        ]
        if not isinstance(kind.key_type, types.LiteralType):
            node.add = f"Add {self.language.one_of(name)}"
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
        defined: Defined,
    ) -> None:
        path = node.path
        defined = self.language.defined_in(draft, defined)
        if struct.tag_field:
            tags = {each.tag: self.language.choice_label(struct.tag_field, each.tag) for each in options}
            chooser = self._choice(f"{path}.{struct.tag_field}", struct.tag_field, tags, struct.tag, **RESHAPES)
            node.children.append(Node(f"{path}.{struct.tag_field}", input=chooser))
        always = self.language.always_shown.get(struct.cls, ())
        missing = {}
        for each in struct.fields:
            if path == ROOT and each.name in self.hidden:
                continue
            if each.name in self.language.carried.get(struct.cls, ()):
                kept = self._input(
                    f"{path}.{each.name}", forms.CharField(widget=forms.HiddenInput), draft.get(each.name)
                )
                node.children.append(Node(kept.name, input=kept))
            elif each.name in draft or (each.name in always and each.default is not None):
                child = self._node(
                    each.type, draft.get(each.name, each.default), f"{path}.{each.name}", each.name, defined
                )
                is_kept = each.required or (each.name in always and each.default is not None)
                child.remove = "" if is_kept else f"remove {child.path}"
                node.children.append(child)
            else:
                missing[each.name] = self.language.field_label(each.name)
        node.children.sort(key=lambda child: (child.input is None, child.is_wide))
        what = (
            self.language.field_label(struct.tag_field).lower()
            if struct.tag_field
            else self.language.part_label(struct.cls)
        )
        self._offer(
            node,
            "it" if path == ROOT else f"this {what}",
            dict(sorted(missing.items(), key=lambda pair: pair[1])),
        )

    def _choices(
        self, kind: types.Type, value: Any, path: str, name: str, defined: Defined
    ) -> dict[Any, str] | None:
        kinds = drafts.members(kind)
        if isinstance(kinds[0], types.StrType):
            return self.language.text_choices(kinds[0], name, defined)
        if isinstance(kinds[0], types.BoolType):
            return {True: "Yes", False: "No"}
        words = [word for each in kinds if isinstance(each, types.LiteralType) for word in each.values]
        if words and isinstance(kinds[0], types.IntType):
            words = [*sorted({1, 2, 3, 4, 5, value if isinstance(value, int) else 1}), *words]
        words = [word for word in words if word in self.kinds] if path == f"{ROOT}.kind" and self.kinds else words
        return {word: self.language.choice_label(name, word) for word in words} or None

    def _leaf(self, node: Node, kind: types.Type, value: Any, name: str, defined: Defined) -> None:
        first = drafts.members(kind)[0]
        if choices := self._choices(kind, value, node.path, name, defined):
            node.input = self._choice(
                node.path, name, choices if value in choices else {value: "Choose…", **choices}, value
            )
            node.is_wide = name in self.language.help  # which says what each choice means
            reason = None if value in choices else "Choose one of these."
        else:
            node.is_wide = isinstance(first, types.StrType) and (first.max_length or 0) > LONGEST_LINE
            widget = forms.Textarea({"rows": 2}) if node.is_wide else forms.TextInput()
            help_text = self.language.help_for(name, first)
            node.input = self._input(
                node.path, forms.CharField(label=node.title, widget=widget, help_text=help_text), value
            )
            reason = why_not(kind, value, self.language)
        node.error = reason or ""
