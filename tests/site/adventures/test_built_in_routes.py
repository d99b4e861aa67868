"""Every adventure that ships is sound, and every door and thing in it plays."""

from functools import partial

import msgspec
import pytest

from accounts.models import User
from adventures.models import Adventure
from characters import roster
from compendium.models import Entry
from quests.exploring import deeds, things
from quests.exploring.deeds import Deed
from quests.exploring.expedition import known_rooms
from quests.exploring.steps import take_step
from quests.models import AskedCheck
from rules.adventures.checking.checker import check
from rules.adventures.files import reading
from rules.adventures.model import Door
from rules.adventures.play import Play, Progress
from tests.server import ROOT
from tests.site.adventures.parties import Party
from tests.site.world import load_dice
from ui.art.catalogue import drawings

each_file = pytest.mark.parametrize("file", sorted(ROOT.glob("games/*/adventures/*.toml")), ids=lambda f: f.stem)


def read(file):
    """Refuses a file that has any fault."""
    return reading.read(file.read_bytes()).adventure


@each_file
def test_it_has_no_faults_and_passes_the_checker(file):
    verdict = check(read(file))
    assert (verdict.finishable, verdict.can_get_stuck, verdict.unreachable) == (True, False, []), verdict.how


@each_file
def test_each_room_has_a_square_of_its_own_and_a_button_and_each_drawing_exists(file):
    rooms = (adventure := read(file)).rooms.values()
    assert len({(room.at, room.floor) for room in rooms if room.at}) == len(rooms)
    assert [room.name for room in rooms if all(thing.dm_only for thing in room.things)] == []
    assert {adventure.scenery, *(room.scenery or adventure.scenery for room in rooms)} <= set(drawings("scenery"))
    assert {person.figure for person in adventure.people.values()} <= set(drawings("figures"))
    icons = {each.figure for each in (*adventure.tokens.values(), *(thing for _, thing in adventure.things()))}
    assert icons - {""} <= {*drawings("things"), *drawings("figures")}


class Explorer:
    """Plays as one player who tries everything, while the adventure answers."""

    def __init__(self, dm, stored, name):
        ready_made = Entry.objects.heroes(stored.game).earliest("id")
        hero = roster.adopt(User.objects.create_user(name), ready_made)
        self.party = Party(dm, stored.content, hero, own=stored.own_entries, answers_itself=True)
        self.seat = self.party.quest.table.seats.get(user=hero.owner)
        self.adventure = self.party.quest.adventure.content

    @property
    def play(self):
        return Play(self.adventure, msgspec.convert(self.party.quest.progress, Progress))

    def step(self, work):
        """Takes a step, then rolls each check and wins each battle that comes of it."""
        take_step(self.party.quest, self.seat, work)
        while self.party.battle:
            self.party.end_battle()
        if asked := AskedCheck.objects.filter(member__quest=self.party.pk, rolled=False).first():
            self.step(partial(things.roll_check, asked=asked))

    def attempt(self, *deed):
        self.step(partial(deeds.attempt, deed=Deed(*deed)))

    def offers(self):
        """Yields each secret, shut door and thing that is within reach, with its room."""
        play, quest, (here,) = self.play, self.party.quest, self.party.rooms
        for room in (here, *sorted(play.walkable(here, known_rooms(quest, quest.members.get())))):
            for secret in play.secrets(room):
                yield room, "look", secret
            for door in play.doors_of(room):
                is_shut = door.leads_from(room) and not play.is_open(door) and not play.is_hidden(door)
                if is_shut and not play.why_not_open(door) and not play.tool_wanted(door):
                    yield room, "take", door
            for thing in self.adventure.rooms[room].things:
                if play.is_shown(thing) and not play.why_not_do(thing) and thing.id not in play.progress.done:
                    yield room, "do", thing

    def played(self):
        """The things that are done, by their names, and the doors that are open, by their rooms."""
        play = self.play
        done = {thing.name for _, thing in self.adventure.things() if thing.id in play.progress.done}
        return done | {door.between for door in self.adventure.doors if play.is_open(door)}

    def explore(self, wanted):
        """Plays all that it can of what is wanted. Whatever may shut a way comes last, the wanted first."""
        barring = {mark for _, thing in self.adventure.things() for mark in thing.unless}

        def is_worth_it(what):
            return isinstance(what, Door) or what.gives or what.name in wanted

        def reluctance(offer):
            what = offer[2]
            if isinstance(what, Door) or not barring & set(what.gives):
                return 0, 0
            barred = {thing.name for _, thing in self.adventure.things() if set(thing.unless) & set(what.gives)}
            return 1 if what.name in wanted else 2, len(barred & wanted)

        for _ in range(200):
            offers = [offer for offer in self.offers() if is_worth_it(offer[2])]
            if not offers or wanted <= self.played():
                return
            room, act, what = min(offers, key=reluctance)
            if self.party.rooms != [room]:
                self.attempt("walk", str(self.party.quest.rooms.get(key=room).pk))
            self.attempt(act, what.id)
            if act == "do" and what.riddle:
                self.attempt("answer", what.id, what.riddle.answers[0])
        raise AssertionError(f"It never gets past {what}.")


@pytest.mark.once
@each_file
def test_every_door_and_thing_and_ending_is_played_by_some_party(file, dm, monkeypatch):
    load_dice(monkeypatch, {"c": 10, "f": 1, "o": 1})  # "o" is a check's opponent
    stored = Adventure.objects.get(key=f"{file.parts[-3]}/{file.stem}")
    content = stored.content
    parts = [*(thing.name for _, thing in content.things()), *(door.between for door in content.doors)]
    left = set(parts)
    assert len(left) == len(parts)
    while left:  # a choice takes a party for each of its ways
        explorer = Explorer(dm, stored, f"player{len(left)}")
        explorer.explore(left)
        assert explorer.play.endings() or len(left) < len(parts), "The first party must reach an ending."
        assert explorer.played() & left, f"No party plays {left}."
        left -= explorer.played()
