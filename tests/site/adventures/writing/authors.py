"""A DM at the editor, who does what its page's script does."""

from secrets import token_hex

from django.http import QueryDict
from django.urls import reverse

from adventures.editor.slips import id_of
from adventures.editor.work import Spot
from adventures.models import Adventure
from tests.release.pages import parse
from tests.site.world import client_of


class Author:
    def __init__(self, dm, adventure):
        self.client, self.pk, self.spot = client_of(dm), adventure.pk, ""
        self.go()

    @property
    def adventure(self):
        return Adventure.objects.get(pk=self.pk)

    @property
    def content(self):
        return self.adventure.content

    def _address(self):
        return f"{reverse('change_adventure', args=[self.pk])}?{self.spot}"

    def _read(self, response):
        self.answer = response.json()
        self.spot, self.at = self.answer["spot"], Spot.read(QueryDict(self.answer["spot"]))
        self.page = parse("".join(self.answer["parts"].values()))
        return self.answer.get("refusal")

    def go(self, **spot):
        self.spot = str(Spot(**spot))
        self._read(self.client.get(self._address()))

    def post(self, **sent):
        return self.client.post(self._address(), {"key": token_hex(4), **sent})

    def _subject(self, kind):
        return f"{kind} {getattr(self.at, kind, '')}" if " " not in kind else kind

    def press(self, kind, button, value=""):
        """Presses a button of the room, thing or door that is open, and returns the refusal if there is one."""
        return self._read(self.post(subject=self._subject(kind), do=button, value=value))

    def field(self, kind, name):
        id = id_of(*self._subject(kind).split(" ", 1), name)
        fields = (each for tag in ("input", "select", "textarea") for each in self.page.all(tag))
        return next((each for each in fields if each.attributes.get("name") == id.removeprefix("id_")), None)

    def options(self, kind, name):
        return {each.text: each.attributes["value"] for each in self.field(kind, name).all("option")}

    def set(self, kind, name, value, **more):
        """Changes a field from what the page shows, and returns the refusal if there is one."""
        field = self.field(kind, name)
        was = field.attributes.get("value", "")
        if field.tag == "textarea":
            was = field.text
        elif field.tag == "select":
            was = next((o.attributes["value"] for o in field.all("option") if "selected" in o.attributes), "")
            value = self.options(kind, name).get(value, value)
        elif field.attributes["type"] in ("checkbox", "radio"):
            twins = (
                each for each in self.page.all("input") if each.attributes.get("name") == field.attributes["name"]
            )
            was = next((each.attributes.get("value", "on") for each in twins if "checked" in each.attributes), "")
        sent = {"subject": self._subject(kind), "field": field.attributes["name"], "was": was}
        if field.attributes.get("type") == "file":
            return self._read(self.post(**sent, **{sent["field"]: value}))
        return self._read(self.post(**sent | {"value": value} | more))

    def add(self, pattern):
        assert self.press("room", "add", pattern) is None
        return self.at.thing

    def add_room(self, square):
        assert self.press("adventure", "square", square) is None
        return self.at.room

    @property
    def thing(self):
        return next(thing for _, thing in self.content.things() if thing.id == self.at.thing)

    def undo(self):
        button = next(each for each in self.page.all("button") if each.attributes.get("data-do") == "undo")
        return self.press("adventure", "undo", button.attributes.get("value", ""))

    def verdict(self):
        verdict = self.client.get(reverse("judge_adventure", args=[self.pk])).json()
        return verdict | {"words": parse(verdict["html"]).text}
