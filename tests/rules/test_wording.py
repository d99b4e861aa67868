"""No card, refusal or line of the log has doubled punctuation, a wrong article or a raw identifier."""

import re

import msgspec
import pytest
from hypothesis import given, settings

from rules.game import Viewer
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import KINDS, Tag
from rules.zurpg.text.describe import describe_status, lines_of
from tests.abilities.catalogue import ENTRIES as FORUM
from tests.rules import random_battles as battles
from tests.rules.duel import DM, GAME, Duel, fighter, skill
from tests.rules.parts.drawing import SEEDED, parts
from tests.rules.parts.samples import choices

SLIPS = re.compile(
    r"""
    [.,;:!?][,;:] | [,;:!?]\. | (?<!\.)\.\.(?!\.) | \ [.,;:] | \ \  | \(\) | \(,  # punctuation
    | \b[Aa]\ (?!one)[aeiouAEIOU] | \b[Aa]n\ [b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z]  # articles
    | \w_\w | [{}] | \bNone\b  # the code's own words
    | \byou's | \byou\ (is|has|gets|takes)\b | \b1\ (Hearts|dice|rounds|successes|times)\b
    """,
    re.VERBOSE,
)


def slips(*texts):
    return [text for text in texts if SLIPS.search(text)]


@pytest.mark.parametrize(
    "text", ["A armor", "Thump!.", "choice,, until", "on being_hit", "you's Power", "1 Hearts"]
)
def test_the_pattern_finds_slips(text):
    assert slips(text)


def test_the_cards_of_all_built_in_content_read_cleanly():
    entries = [*battles.ENTRIES, *(each for foe in battles.ENEMIES for each in foe.abilities)]
    lines = [line for entry in (*entries, *FORUM.values(), *BASIC_SKILLS.values()) for line in lines_of(entry)]
    assert slips(*lines, *map(describe_status, COMMON.values())) == []


@settings(SEEDED, max_examples=1000)
@given(parts())
def test_the_card_or_the_refusal_of_any_part_reads_cleanly(part):
    try:
        entry = part.entry()
    except ValueError as error:
        texts = [str(error).partition(" - at `$")[0]]
    else:
        texts = [*lines_of(entry), *(fault.reason for fault in faults_in(entry))]
    assert slips(*texts) == []


def test_whatever_is_forbidden_or_asked_of_a_follow_up_reads_cleanly():
    for tag in choices(Tag):
        follows = [{"on": "hit", "effects": [{"do": "follow_up", "tags": [tag]}]}]
        assert slips(*lines_of(skill("X", forbids=[tag], triggers=follows))) == []


@pytest.mark.parametrize(
    "shape",
    [
        *({"kind": kind, "hands": 1} for kind in KINDS if kind not in ("weapon", "shield", "tool", "misc")),
        {"modifiers": [{"change": "dice", "when": [{"is": "compare", "value": {"of": "round"}}]}]},
        {"triggers": [{"on": "died", "chance": {"die": 8, "faces": [9]}, "effects": [{"do": "end"}]}]},
        {"statuses": {"effect-block": {"name": "Mine"}}},
    ],
)
def test_a_refusal_at_load_reads_cleanly(shape):
    with pytest.raises(msgspec.ValidationError) as refused:
        msgspec.convert({"name": "X", "kind": "skill", **shape}, Entry)
    assert slips(str(refused.value).partition(" - at `$")[0]) == []


def test_a_mask_takes_the_article_of_its_race():
    assert lines_of(skill("X", kind="mask", passes_as="Octorok"))[-1] == "Its wearer passes for an Octorok."


def test_a_name_that_ends_a_sentence_by_itself_gets_no_full_stop():
    effects = [{"do": "bonus", "stat": "armor", "amount": 1}, {"do": "give", "status": "loud"}]
    thump = {"actions": [{"name": "Thump!", "targets": "self", "effects": effects, "charge": 1}]}
    entry = skill("Thump!", **thump, statuses={"loud": {"name": "Loud?"}})
    duel, texts = Duel(fighter("Ana", entry), fighter("Bok")), lines_of(entry)
    for _ in range(2):
        duel.use("Ana", "Thump!")
        texts += [duel.log(), *(chip.rule for chip in GAME.view(duel.battle, DM).order[0].chips)]
    assert slips(*texts) == []


@pytest.mark.parametrize("seed", range(4))
def test_all_that_a_random_battle_says_reads_cleanly(seed):
    chance, dice, battle, events = battles.start(seed, None)
    texts = []
    for _ in range(60):
        texts += [passage.text for passage in GAME.tell(battle, events, Viewer())]
        if battle.winner:
            break
        for option in GAME.options(battle, GAME.waiting_for(battle).fighter, DM):
            texts += [option.text, option.why_not or "", *(aim.hint for aim in option.aims)]
        texts += [
            f"{chip.rule} {chip.ends}".strip() for each in GAME.view(battle, DM).order for chip in each.chips
        ]
        events = GAME.apply(battle, battles.random_move(chance, battle), DM, dice)
    assert slips(*texts) == []
