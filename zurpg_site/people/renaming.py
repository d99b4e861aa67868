"""This module takes a deleted account's name out of what the site wrote.

Heroes keep their names, and others their words.
"""

import re
from collections.abc import Collection
from functools import cached_property

import msgspec
from django.db.models import Q

from accounts.models import Notice, User
from characters.models import Character, LedgerLine
from combat.models import Battle, Combatant, Practice, Step
from compendium.models import Entry
from quests.models import Quest, Session
from rules.game import PARTY
from rules.games import GAMES, default_game
from tables.models import TYPED, Line
from zurpg_site.people import sentences
from zurpg_site.people.rewriting import Change, as_stored, redraw, rewrite
from zurpg_site.people.sentences import Wordings

_LONGEST_TITLE = 120
_LETTER = r"[^\W_]"
_RECAP = "The story so far"  # the label of the page on which one is read out
# Likely names that the rules' own text may lack.
_EVERYDAY_WORDS = (
    "art ash bill boss chance dawn faith frank grace guy he her hope hunter i joy link mark max may me pat "
    "ray river rob rose she sky summer us we will you"
)


def tables_naming(name: str) -> set[int]:
    """Returns the ids of the tables whose notes may name this user.

    Someone who has left a table may have no row there but the note that they came.
    """
    notes = Line.objects.filter(kind="note", data__contains=as_stored(name))
    notes = notes.filter(Wordings(sentences.AT_TABLES, name, "").may_be_in("data", is_json=True))
    return set(notes.values_list("table", flat=True))


class Renaming:
    """Replaces a user's old name wherever the site wrote it.

    `user` has the new name already. `tables` are all where they have been, and are locked.
    """

    def __init__(self, user: User, old: str, tables: Collection[int]) -> None:
        self.user, self.old, self.new, self.tables = user, old, user.username, tables
        self.lines = Line.objects.filter(table__in=tables, data__contains=as_stored(old))
        self.steps = Step.objects.filter(battle__table__in=tables)
        self.changed_lines: list[int] = []
        self.changed_steps: list[int] = []

    def everywhere(self) -> None:
        self._in_notes()
        self._as_a_voice()
        self._beside_a_hero()
        self._in_practice_titles()
        self._in_recaps()
        self._in_notices_and_blessings()
        redraw(self.changed_lines, self.changed_steps)

    def _wordings(self, *wordings: str) -> Wordings:
        return Wordings(wordings, self.old, self.new)

    def _in_notes(self) -> None:
        anyones, own = self._wordings(*sentences.AT_TABLES), self._wordings(*sentences.IN_OWN_STEPS)
        told = self.lines.filter(kind__in=["note", "told"])
        self.changed_lines += rewrite(told, ["data"], lambda _, text: anyones.renamed(text))
        asides = self.steps.filter(aside__contains=self.old)
        self.changed_steps += rewrite(asides, ["aside"], lambda _, text: anyones.renamed(text))
        self.changed_steps += rewrite(
            asides.filter(line__author=self.user), ["aside"], lambda _, text: own.renamed(text)
        )

    def _as_a_voice(self) -> None:
        voice, lines, steps = self._wordings(*sentences.AS_A_VOICE), self.lines, self.steps

        def in_keys(*keys: str) -> Change:
            return lambda key, text: voice.renamed(text) if key in keys else text

        own = lines.filter(author=self.user).exclude(kind="voice")  # that is an NPC's name
        if self.user.characters.filter(name=self.old).exists():
            out_of_character = Q(kind="aside") | Q(data__contains='"dm":true')
            self.changed_lines += rewrite(own.filter(out_of_character), ["data"], in_keys("voice"))
            # Only at a practice does their seat have no hero.
            lines, own = (each.filter(table__practice__isnull=False) for each in (lines, own))
            steps = steps.filter(battle__table__practice__isnull=False)
        self.changed_lines += rewrite(own, ["data"], in_keys("voice", "by"))
        whispers = lines.filter(kind__in=[*TYPED, "deleted"], audience__isnull=False)
        heard = [
            pk for pk, audience in whispers.values_list("pk", "audience") if self.user.pk in (audience or [])[1:]
        ]
        self.changed_lines += rewrite(Line.objects.filter(pk__in=heard), ["data"], in_keys("privacy"))
        taken_back = steps.filter(line__author=self.user, aside__contains=self.old)
        self.changed_steps += rewrite(taken_back, ["aside"], in_keys("aside"))
        back = Wordings([f"{self.new} is back, and plays @ again."], self.old, self.new)
        self.changed_lines += rewrite(lines.filter(kind="note"), ["data"], lambda _, text: back.renamed(text))

    def _beside_a_hero(self) -> None:
        """Renames the user where their name follows a hero's.

        Two heroes of one name are told apart as "Tamsin (ana)", in the battle and in all that tells of it.
        """
        suffix = f" ({self.old})"
        battles = Battle.objects.filter(table__in=self.tables, cast__contains=as_stored(suffix))
        labels = {name + suffix for name in self.user.characters.values_list("name", flat=True)}
        fought = Combatant.objects.filter(battle__in=battles, character__owner=self.user)
        for fighter, cast in fought.values_list("fighter", "battle__cast"):  # a hero may since have been renamed
            if fighter in cast and (name := msgspec.json.decode(cast[fighter])["name"]).endswith(suffix):
                labels.add(name)

        def relabelled(_: str, text: str) -> str:
            for label in labels:
                text = text.replace(label, f"{label.removesuffix(suffix)} ({self.new})")
            return text

        steps = self.steps.filter(battle__in=battles)
        rewrite(steps, ["aside", "commands", "dice", "events", "state"], relabelled)
        self.changed_steps += steps.values_list("pk", flat=True)
        rewrite(battles, ["cast", "state"], relabelled)
        self.changed_lines += rewrite(self.lines.exclude(kind__in=TYPED), ["data"], relabelled)
        rewrite(Session.objects.filter(quest__table__in=self.tables), ["recap"], relabelled)
        rewrite(LedgerLine.objects.filter(why__contains=suffix), ["why"], relabelled)
        rewrite(Notice.objects.filter(text__contains=suffix), ["text"], relabelled)

    def _retitled(self, title: str) -> str:
        """Returns a practice's title with the new name.

        Rivals are listed before foes, one of which may have the same name.
        """
        if title.startswith(f"{self.old} against "):
            return self.new + title.removeprefix(self.old)
        name = re.escape(self.old)
        if len(title) == _LONGEST_TITLE:  # it may have been cut in the middle of the name
            name += "".join(f"|{re.escape(self.old[:n])}$" for n in range(1, len(self.old)))
        return re.sub(f"( against |, | and )(?:{name})(?=, | and |$)", rf"\g<1>{self.new}", title, count=1)

    def _in_practice_titles(self) -> None:
        for practice in Practice.objects.filter(table__in=self.tables):
            is_ally = practice.sparrers.filter(user=self.user, side=PARTY).exclude(user=practice.host_id).exists()
            if is_ally and any(foe["name"] == self.old for foe in practice.foes):
                continue  # a title does not list allies
            rewrite(Practice.objects.filter(pk=practice.pk), ["title"], lambda _, text: self._retitled(text))
            rewrite(practice.table.battles.all(), ["title"], lambda _, text: self._retitled(text))
            self.changed_lines += rewrite(practice.table.lines.filter(kind="note"), ["data"], self._in_heading)

    def _in_heading(self, _: str, text: str) -> str:
        return "Battle: " + self._retitled(text.removeprefix("Battle: ")) if text.startswith("Battle: ") else text

    @cached_property
    def _in_prose(self) -> re.Pattern[str] | None:
        """Returns a pattern that finds the name in prose.

        It is None if the name may mean something else: a hero, a creature, or a word of English.
        """
        # An underscore joins two words, as in "Ana_B", but at a word's edge it makes italics.
        word = re.compile(rf"(?<!{_LETTER}|-)(?<!{_LETTER}_){re.escape(self.old)}(?!_*{_LETTER}|-)")
        sources = [
            (User.objects.all(), "username"),
            (Character.objects.all(), "name"),
            (Entry.objects.all(), "name"),
            (Quest.objects.all(), "title"),
        ]
        others = {
            name
            for rows, column in sources
            for name in rows.filter(**{f"{column}__contains": self.old}).values_list(column, flat=True)
            if word.search(name)
        }
        built_in = Entry.objects.exclude(key="").filter(data__icontains=as_stored(self.old))
        guide = GAMES[default_game()].content.guide()
        english = repr([_EVERYDAY_WORDS, guide, list(built_in.values_list("data", flat=True))])
        if self.old in others or re.search(word.pattern, english, re.IGNORECASE):
            return None
        return re.compile("|".join([*map(re.escape, sorted(others, key=len, reverse=True)), word.pattern]))

    def _in_recaps(self) -> None:
        """Renames the user in recaps and in quests' outcomes.

        A DM may have reworded them, so here alone the name is looked for as a word.
        """
        if not (pattern := self._in_prose):
            return

        def renamed(key: str, text: str) -> str:
            if key not in ("recap", "outcome", "text"):
                return text
            return pattern.sub(lambda found: self.new if found[0] == self.old else found[0], text)

        rewrite(Session.objects.filter(quest__table__in=self.tables), ["recap"], renamed)
        rewrite(Quest.objects.filter(table__in=self.tables), ["outcome"], renamed)
        read_out = [line.pk for line in self.lines.filter(kind="page") if line.data["label"] == _RECAP]
        self.changed_lines += rewrite(Line.objects.filter(pk__in=read_out), ["data"], renamed)

    def _in_notices_and_blessings(self) -> None:
        wordings = list(sentences.IN_NOTICES)
        if not Character.objects.filter(name=self.old).exists():
            wordings += sentences.UNLESS_A_HEROS_NAME
        news, blessings = self._wordings(*wordings), self._wordings(*sentences.IN_BLESSINGS)
        notices = Notice.objects.filter(text__contains=self.old).filter(news.may_be_in("text"))
        rewrite(notices, ["text"], lambda _, text: news.renamed(text))
        blessed = Character.objects.filter(blessings.may_be_in("blessing"))
        rewrite(blessed, ["blessing"], lambda _, text: blessings.renamed(text))
