"""Walks an author through their adventure with no heroes and no dice. They say how each trial goes."""

from typing import Literal

from msgspec import Struct

from rules.adventures.describe import Describer
from rules.adventures.model import Door, Thing
from rules.adventures.play import NOT_THERE, Play, Progress, is_right, tokens_in_words
from rules.adventures.ways import way_through
from rules.refusal import Refusal, refuse_if
from rules.words import sentence, with_article

Act = Literal["take", "walk", "look", "do", "pass", "fail", "answer", "give", "remove"]


class Said(Struct, array_like=True):
    text: str
    voice: str = ""  # a person's key
    is_an_aside: bool = False  # the site's words to the author, and not the adventure's own


class Position(Struct, array_like=True):
    """Holds all that a walk-through remembers."""

    room: str
    seen: list[str]
    progress: Progress
    trying: str = ""  # the id of a check or a battle that waits for the author's word


class Walkthrough:
    def __init__(self, describer: Describer, position: Position) -> None:
        self.describer, self.position, self.adventure = describer, position, describer.adventure
        self.play = Play(self.adventure, position.progress)
        self.told: list[Said] = []
        # The author may have edited the adventure meanwhile.
        position.seen = [key for key in position.seen if key in self.adventure.rooms]
        if position.room not in position.seen:
            self._enter(position.room if position.room in self.adventure.rooms else self.adventure.start)
        self._spring()

    @property
    def trying(self) -> Thing | None:
        things = self.adventure.rooms[self.position.room].things
        return next((each for each in things if each.id == self.position.trying and not each.riddle), None)

    def _aside(self, text: str) -> None:
        self.told.append(Said(sentence(text), is_an_aside=True))

    def _enter(self, room: str) -> None:
        self.position.room, self.position.trying = room, ""
        if room not in self.position.seen:
            self.position.seen.append(room)
        self.play.enter(room)

    def _spring(self) -> None:
        while not self.trying and (thing := self.play.due(self.position.room)):
            self._begin(thing)

    def _begin(self, thing: Thing) -> None:
        self.play.begin(thing)
        if thing.check or thing.battle:
            self.position.trying = thing.id
        elif not thing.riddle:
            self._succeed(thing)

    def _tell_tokens(self, verb: str, tokens: list[str]) -> None:
        if tokens:
            self._aside(f"The party {verb} {tokens_in_words(self.adventure, tokens)}")

    def _succeed(self, thing: Thing) -> None:
        paid, gained = self.play.succeed(thing)
        self._tell_tokens("spends", paid)
        if thing.text:
            self.told.append(Said(thing.text, thing.voice))
        self._tell_tokens("gains", gained)
        if thing.loot and thing.has_loot:
            self._aside(f"The party finds {self.describer.loot(thing.loot)}")
        for is_so, words in ((thing.rest, "The party rests"), (thing.shop, "The shop opens")):
            if is_so:
                self._aside(words)

    def _fail(self, thing: Thing) -> None:
        failures = self.play.fail(thing)
        if thing.failure:
            self.told.append(Said(thing.failure))
        self._aside(f"That fails, and does {thing.harm} harm" if thing.harm else "That fails")
        if thing.riddle and failures > len(thing.riddle.hints):
            self._aside(f"The answer is: {thing.riddle.answers[0]}")

    def _take(self, door: Door) -> None:
        refuse_if(self.play.why_not_open(door, for_dm=True))
        if tool := self.play.tool_wanted(door):
            self._aside(f"A hero uses {with_article(self.describer.names[tool])} of their own")
        self._tell_tokens("spends", self.play.open(door))
        self._enter(door.beyond(self.position.room))

    def _look(self, id: str) -> None:
        room = self.position.room
        if not (secret := next((each for each in self.play.secrets(room) if each.id == id), None)):
            raise Refusal(NOT_THERE)
        self.play.find(secret)
        name = way_through(self.adventure, room, secret) if isinstance(secret, Door) else secret.name
        self._aside(f"Found: {name}")

    def _try(self, act: Act, thing: Thing, words: str) -> None:
        refuse_if(self.play.why_not_do(thing, for_dm=True))
        self.position.trying = ""
        if act == "do":
            self._begin(thing)
        elif act == "pass" or (act == "answer" and thing.riddle and is_right(thing.riddle, words)):
            self._succeed(thing)
        else:
            self._fail(thing)

    def step(self, act: Act, id: str, words: str = "") -> None:
        room = self.position.room
        match act:
            case "take":
                self._take(self.play.door(room, id))
            case "walk":
                refuse_if(None if id in self.play.walkable(room, self.position.seen) else NOT_THERE)
                self._enter(id)
            case "look":
                self._look(id)
            case "give" | "remove":
                refuse_if(None if id in self.adventure.tokens else NOT_THERE)
                self.play.give(id, 1 if act == "give" else -1)
            case _:
                self._try(act, self.play.thing(room, id), words)
        self._spring()
