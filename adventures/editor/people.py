"""These slips edit a person and a token, which several things may name."""

from typing import Any

from msgspec.structs import replace

from adventures import library
from adventures.editor import slips
from adventures.editor.slips import Slip, id_of
from adventures.editor.work import Work
from adventures.writing import new_key
from rules.adventures.authoring import editing, locks
from rules.adventures.looks import PLAIN_PERSON, person_look, token_look
from rules.adventures.model import Person, Token
from rules.looks import Look
from rules.refusal import Refusal
from rules.words import folded, listed, sentence, with_the
from ui import look_form
from ui.art.catalogue import drawings
from ui.art.fields import DrawingField
from ui.pictures import SquarePictureField

NEWCOMER = "Someone new"


def people_from_elsewhere(work: Work) -> dict[str, Person]:
    """Returns by name the people of the DM's other adventures, unless this one has someone of that name."""
    here = {folded(person.name) for person in work.content.people.values()} | {folded(NEWCOMER)}
    people = (each.person for each in library.people_of(work.dm))
    return {person.name: person for person in people if folded(person.name) not in here}


def add_person(work: Work, name: str = "") -> str:
    """Adds someone from another adventure, or with no name someone new, and returns their key."""
    key = new_key("person")
    if not name:
        faces = [PLAIN_PERSON, *(face for face, each in drawings("figures").items() if each.group == "person")]
        worn = [person_look(each).figure for each in work.content.people.values()]
        person, work.focus = Person(NEWCOMER, figure=min(faces, key=worn.count)), id_of("person", key, "name")
    elif name in (others := people_from_elsewhere(work)):
        person = others[name]
    else:
        raise Refusal(f"{name} is already here, or no longer in your other adventures.")
    work.content, work.label = editing.put_person(work.content, key, person), f"adding {name or 'a person'}"
    return key


class CastSlip(Slip[dict[str, Person]]):
    kind = "cast"

    def find(self) -> dict[str, Person]:
        return self.work.content.people

    @property
    def title(self) -> str:
        return "the people"

    def set_up(self) -> None:
        self.elsewhere = [(name, person_look(each)) for name, each in people_from_elsewhere(self.work).items()]

    def do_add(self, name: str) -> None:
        self.work.go(pane="people", person=add_person(self.work, name))


class PersonSlip(Slip[Person]):
    kind = "person"

    def find(self) -> Person | None:
        return self.work.content.people.get(self.key)

    def put(self, part: Person) -> None:
        self.work.content = editing.put_person(self.work.content, self.key, part)

    @property
    def title(self) -> str:
        return self.part.name

    @property
    def look(self) -> Look:
        return person_look(self.part)

    def set_up(self) -> None:
        self.plain(slips.name_field("Their name"), "name")
        self.plain(slips.prose("Your notes on them", "How they talk, and what they want.", most=32_000), "notes")
        face = DrawingField("figures", label="Face")
        order = {"person": 0, "race": 1}
        figures = sorted(drawings("figures").values(), key=lambda each: order.get(each.group, 2))
        face.choices = [(each.key, each.name) for each in figures]
        self.offer("figure", face, self._draw, "" if self.part.picture else self.look.figure)
        self.offer("picture", SquarePictureField(label="Or upload a face"), self._upload)

    def _draw(self, figure: str) -> None:
        self.put(replace(self.part, figure=figure, picture=""))

    def _upload(self, picture: Any) -> None:
        self.put(replace(self.part, **look_form.stored(look_form.Pick(self.part.figure, picture))))

    def do_delete(self, _: str) -> None:
        self.work.label, self.work.news = f"deleting {self.title}", f"Deleted {self.title}. Their lines are kept."
        self.work.content = editing.delete_person(self.work.content, self.key)


class TokenSlip(Slip[Token]):
    kind = "token"

    def find(self) -> Token | None:
        return self.work.content.tokens.get(self.key)

    def put(self, part: Token) -> None:
        self.work.content = locks.put_token(self.work.content, self.key, part)

    @property
    def title(self) -> str:
        return with_the(self.part.name) if self.part.name else self.work.content.token_name(self.key)

    @property
    def look(self) -> Look:
        return token_look(self.part) if self.part.name else Look("lever")

    @property
    def is_a_key(self) -> bool:
        return self.key in self.work.wording.keys

    @property
    def story(self) -> str:
        """Says where the token comes from, and what it is for."""
        wording = self.work.wording
        givers = listed(wording.deed(*giver) for giver in wording.givers[self.key])
        wanters = listed(wording.wanters(self.key))
        given = sentence(f"it comes from {givers}") if givers else "Nothing gives it yet."
        return f"{given} {sentence(f'it matters to {wanters}') if wanters else 'No lock asks for it yet.'}"

    def set_up(self) -> None:
        is_named = bool(self.part.name)
        self.plain(
            slips.name_field("It is called" if is_named else "Name it for players", required=is_named), "name"
        )
        if not self.is_a_key:
            self.entry(self.work.picker("grants", "It also works as", "No tool"), "serves_as")
        self.plain(DrawingField("things", label="Drawing", blank="Whatever suits its name"), "figure")

    def do_unname(self, _: str) -> None:
        self.change(["name"], "")

    def do_delete(self, _: str) -> None:
        work = self.work
        work.label, work.news = f"deleting {self.title}", f"Took {self.title} out of every lock and chest."
        work.content = locks.forget(work.content, [self.key])
