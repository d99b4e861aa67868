"""Defines the shape of a player's guide: the rules in short, with where each comes from, and the house rulings."""

from typing import Literal

from rules.record import Record


class Point(Record):
    text: str
    source: Literal["rulebook", "forum", "house"] = "rulebook"


class Section(Record):
    key: str
    title: str
    points: tuple[Point, ...]


class Topic(Record):
    title: str
    rulings: tuple[str, ...]


class Guide(Record):
    sections: tuple[Section, ...] = ()
    topics: tuple[Topic, ...] = ()  # the finer house rulings: what the site does where the rulebook is silent
