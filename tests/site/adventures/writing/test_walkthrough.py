from django.urls import reverse
from msgspec import structs

from adventures import writing
from tests.release.pages import parse
from tests.site.adventures.parties import millers_cellar
from tests.site.world import client_of


class Author:
    def __init__(self, dm, room=""):
        self.adventure, self.client = writing.create(dm, millers_cellar()), client_of(dm)
        self.address = reverse("play_from", args=[self.adventure.pk])
        self.page = parse(self.client.post(self.address, {"room": room}, follow=True).content.decode())

    def press(self, *labels, **typed):
        for label in labels:
            buttons = (each for each in self.page.all("button") if each.attributes.get("name") == "step")
            button = next(each for each in buttons if label in each.text + each.attributes.get("aria-label", ""))
            self.sent = {**dict(self.page.by_id("steps").fields()), "step": button.attributes["value"], **typed}
            self.reload()
        return self.page.text

    def reload(self):
        self.page = parse(self.client.get(self.address, self.sent).content.decode())

    @property
    def room(self):
        return self.page.all("h1")[0].text


def test_an_author_walks_to_the_ending_and_says_how_each_trial_goes(dm):
    author = Author(dm)
    assert "It takes a Small Key." in author.press("South") and author.room == "The Mill Yard"
    assert "Battle: Keese ×2" in author.press("Ask Hob", "South")
    assert "does 1 harm" in author.press("They win", "Shift", "They fail")
    assert "uses a Bomb of their own" in author.press("Look closer", "West")
    author.press("East", "East", "Speak")
    assert "I have a mouth, too." in author.press("Answer", words="a bed")
    author.press("Answer", words="The Stream")
    assert "can end: The mill turns again." in author.press("South", "They win", "The Mill Yard", "Tell Hob")


def test_it_starts_in_any_room_with_whatever_the_author_gives_and_follows_their_edits(dm):
    author = Author(dm, room="sluice")
    assert author.room == "The Sluice"
    held = author.page.by_id("held").all("button")
    shut = next(each for each in held if each.attributes["value"] == "give:sluice-shut")
    author.press(shut.attributes["aria-label"], "South")
    assert author.room == "The Wheel Pit"
    content = author.adventure.content
    rooms = {key: room for key, room in content.rooms.items() if key not in ("sluice", "pit")}
    writing.revise(author.adventure, 1, structs.replace(content, rooms=rooms, doors=content.doors[:2]))
    author.reload()
    assert author.room == "The Mill Yard" and "no longer here" in author.page.text
