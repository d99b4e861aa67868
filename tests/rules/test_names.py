"""A name that can match nothing is refused, and one that is accepted is matched in battle."""

import msgspec
import pytest

from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.analysis.faults.names import name_faults
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Enemy, Entry
from rules.zurpg.content.patterns import PATTERNS
from rules.zurpg.language.validation import within
from tests.rules.duel import Duel, action, fighter, skill, trigger

MARK = {"do": "bonus", "to": "self", "stat": "wisdom", "amount": 1}


def using(name, on="receiving_effect"):
    return trigger(on, MARK, when=[{"is": "using", "name": name}])


def asking_for(name):
    asks = {"on": "hit", "when": [{"is": "has", "status": "theirs", "who": "other"}], "effects": [MARK]}
    return skill("Asker", triggers=[asks], statuses={"theirs": {"name": name}})


def faults(content, *others):
    return list(name_faults(content, lambda _: (*built_in().values(), *others)))


@pytest.mark.parametrize(
    ("entry", "path", "words"),
    [
        (using("Covr"), "triggers.0.when.0.name", "is called “Covr”. Did you mean “Cover”"),
        (using("Qqq"), "triggers.0.when.0.name", "save the entry that has it first"),
        (using("Cover", "was_hit"), "triggers.0.when.0.name", "“Cover” makes no attack"),
        (using("Hylian"), "triggers.0.when.0.name", "No entry, action or status"),
        (using("Leather Jerkin"), "triggers.0.when.0.name", "nothing ever comes from it"),
        (asking_for("Burnd"), "statuses.theirs.name", "Did you mean “Burned”"),
        (
            Enemy("Ogre", {"hearts": 1}, abilities=(using("Bomp"),)),
            "abilities.0.triggers.0.when.0.name",
            "Did you mean “Bomb”",
        ),
        (
            trigger(
                "hit",
                MARK,
                unless=[{"is": "either", "of": [{"is": "using", "name": n} for n in ("Throw", "Trow")]}],
            ),
            "triggers.0.unless.0.of.1.name",
            "Did you mean “Throw”",
        ),
    ],
)
def test_a_name_that_matches_nothing_is_refused_with_the_closest(entry, path, words):
    (fault,) = faults(entry)
    assert ".".join(map(str, fault.path)) == path
    assert words in fault.reason


def test_every_built_in_action_can_be_named_as_people_type_but_not_with_a_letter_astray():
    everything = (*built_in().values(), *BASIC_SKILLS.values())
    for content in everything:
        for name in (each.name for each in within(content) if isinstance(each, language.Action)):
            typed = name.upper().replace("'", "")
            assert not any(name_faults(using(typed), lambda _, content=content: [content]))
            (fault,) = name_faults(using(f"{typed}q"), lambda _, content=content: [content])
            assert f"“{name}”" in fault.reason


def test_an_entry_may_name_its_own_action_and_what_a_round_starts_with():
    own = msgspec.structs.replace(using("flick", "hit"), actions=action("Flick", attack={}).actions)
    assert faults(own) == faults(using("Bleeding", "damaged")) == faults(using("burned", "damaged")) == []


def test_bleeding_is_met_by_its_name():
    duel = Duel(fighter("Ana", using("bleeding", "damaged"), regen=-1), fighter("Bok"))
    assert [gained.stat for gained in duel["Ana"].bonuses] == ["wisdom"]


def test_the_workshops_patterns_name_nothing_unknown():
    for each in PATTERNS.values():
        assert faults(msgspec.convert({**each.draft, "name": "X"}, Entry)) == []


def test_a_status_that_is_neither_given_nor_asked_about_is_refused():
    (fault,) = faults_in(skill("X", statuses={"s": {"name": "S"}}))
    assert "Nothing in this entry gives" in fault.reason


def test_a_misspelt_key_of_a_status_is_refused_with_the_closest():
    with pytest.raises(msgspec.ValidationError, match="no status called “burnd”, but there is “burned”"):
        action(effects=[{"do": "give", "status": "burnd"}])
