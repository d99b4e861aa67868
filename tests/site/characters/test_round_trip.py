"""Any character, exported, imported and granted in full, is the same character.

ROUND_TRIPS sets how many are tried in each form, and ROUND_TRIP_SEED which.
"""

import os

import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from accounts.reserved_names import refuse_reserved
from characters import ledger
from characters.approvals import proposals
from characters.models import Character, Currency, Possession
from compendium.models import Entry
from games.zurpg.characters import building, designs, gear
from games.zurpg.characters.sheets import build_of, sheet_with
from games.zurpg.compendium import shelves
from games.zurpg.imports import exporting
from rules.refusal import Refusal
from rules.zurpg import language
from rules.zurpg.content import entries
from rules.zurpg.content.compendium import built_in
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, ITEM_KINDS, ROLLED, STATS
from rules.zurpg.sheets.build import BLANK, Build, budget
from tests.abilities.catalogue import ENTRIES
from tests.site.imports import bring, granted
from tests.site.world import entry, fresh
from ui.fields import NameField

BUILT_IN = {key: each for key, each in built_in().items() if isinstance(each, entries.Entry)}
RACES = [key for key, each in built_in().items() if isinstance(each, entries.Race)]
TRICKY = [
    "Tool",
    "Description",
    "Cover",
    "Stone Hide",
    "Bomb",
    "Carried over",
    "(4) Mend",
    "Rod (Equipped)",
    "None",
]
TRICKY += [
    "[b]x[/box]",
    '"Na" power=9',
    "&amp;",
    "Toad (Level: 3)",
    "Personal Item",
    "- 5",
    "Épée: 剣",
    "a\u200db",
]
SHAPES = [("weapon", 1), ("weapon", 2), ("shield", 1), ("tool", 1), ("misc", 0), ("consumable", 0), ("skill", 0)]
SHAPES += [(kind, 0) for kind in ("armor", "robe", "mask", "gloves", "passive")]


def as_a_name(text):
    try:
        refuse_reserved(name := NameField().clean(text))
    except ValidationError:
        return "Link"
    return name


marks = st.sampled_from(" []=&;:()\"'“*-/#•,.") | st.characters(max_codepoint=126, min_codepoint=32)
letters = marks | st.characters(categories=["L", "M", "N", "P", "S", "Zs"])
names = st.sampled_from(TRICKY) | st.text(letters, min_size=1, max_size=12).map(as_a_name)
# The editor takes more than a character's name may hold.
anything = marks | st.characters(codec="utf-8", exclude_characters="\0")
entry_names = names | st.text(anything, min_size=1, max_size=60).map(lambda text: text.strip() or "Rod")
prose = st.lists(names, max_size=3).map("\n\n  ".join)
balances = st.integers(0, 5) | st.integers(0, 2_000_000)
bonuses = st.dictionaries(st.sampled_from(STATS), st.integers(-6, 6) | st.integers(-99, 99), max_size=3)
attacks = st.builds(
    language.Attack,
    st.sampled_from(ROLLED),
    st.sampled_from(ROLLED),
    st.integers(-9999, 9999),
    st.sampled_from(["+0", "-2", "8", "halved", "none", "3 neutral"]),
    st.sampled_from(["melee", "ranged"]),
    st.integers(-99, 99),
    st.integers(1, 20),
)
actions = st.builds(language.Action, entry_names, attacks, targets=st.sampled_from(["one", "several", "all"]))


@st.composite
def inventions(draw):
    kind, hands = draw(st.sampled_from(SHAPES))
    points = draw(st.integers(0, 9)) if kind == "passive" else 0
    return entries.Entry(
        draw(entry_names),
        kind,
        draw(prose),
        price=None if points else draw(st.none() | st.integers(0, 100_000)),
        points=points,
        hands=hands,
        always_on=kind == "misc" and draw(st.booleans()),
        requires=draw(st.dictionaries(st.sampled_from(BOUGHT), st.integers(1, 35), max_size=1)),
        bonuses=draw(bonuses),
        actions=tuple(draw(st.lists(actions, max_size=2))),
        note=draw(prose),
    )


def built_in_where(test):
    return st.sampled_from([each for each in BUILT_IN.values() if test(each)])


contents = st.one_of(
    built_in_where(lambda each: True),
    built_in_where(lambda each: each.requires and each.is_item),
    built_in_where(lambda each: each.is_counter_skill or each.points),
    st.sampled_from(list(ENTRIES.values())),
    inventions(),
    inventions(),
)
things = st.fixed_dictionaries(
    {
        "content": contents,
        "shelf": st.sampled_from(["offered", "offered", "retired", "one sheet"]),
        "state": st.sampled_from(["in use", "in use", "in use", "put away", "stolen", "issued"]),
        "copies": st.sampled_from([1, 1, 1, 2, 3, 120]),
        "is_own": st.sampled_from([False, False, False, True]),
    }
)
own_races = st.builds(entries.Race, names, prose, st.lists(inventions(), max_size=2).map(tuple))
plans = st.fixed_dictionaries(
    {
        "name": names,
        "race": st.sampled_from(RACES) | own_races | st.none(),
        "race_is_retired": st.booleans(),
        "stats": st.fixed_dictionaries({stat: st.integers(BLANK[stat], 35) for stat in BOUGHT}),
        "affinities": st.lists(st.sampled_from(AFFINITIES), unique=True),
        "blessing": st.just("") | names,
        "description": prose,
        "other_bonuses": prose,
        "balances": st.fixed_dictionaries({each: balances for each in Currency if each != "advancement_points"}),
        "things": st.lists(things, min_size=2, max_size=10),
    }
)


def shelved(content, shelf, dm):
    same = next((each for each in Entry.objects.filter(name=content.name) if each.content == content), None)
    if same is None:
        is_published = shelf != "one sheet"
        same = Entry.objects.create(
            **Entry.columns_for(content), published=is_published, author=dm if is_published else None
        )
    same.retired = same.published and shelf == "retired"
    same.save()
    return same


def give_own(hero, content, dm):
    """Through the workshop, as the personal item or a Signature Skill. None if it has no place there."""
    kind = "item" if content.kind in ITEM_KINDS else "signature"
    place = next((each for each in designs.slots_of(hero) if each.kind == kind and not each.entry_id), None)
    if place is None or content.points:
        return None
    place.save()
    version = proposals.add_version(place, msgspec.structs.replace(content, price=None), status="approved")
    designs.put_in_play(hero, version)
    return hero.possessions.latest("id")


def give(hero, thing, dm):
    content, state = thing["content"], thing["state"]
    if not content.is_item and any(
        each.entry.content.name == content.name for each in fresh(hero).possessions.all()
    ):
        return
    first = give_own(hero, content, dm) if thing["is_own"] else None
    if first is None:
        held = shelved(content, thing["shelf"], dm)
        if content.points and not held.key:
            hero.own_passives.add(held)
            if state == "put away":
                return
        copies = min(thing["copies"], 490 - hero.possessions.count()) if content.is_item else 1
        gear.take_up_all(hero, [Possession(entry=held) for _ in range(max(1, copies))])
        first = hero.possessions.latest("id")
    if state == "stolen" and content.is_item:
        hero.possessions.filter(pk=first.pk).update(stolen_by="Mags (the Mud)")
    elif state != "put away":
        is_lent = state == "issued" and content.is_item and not first.personal
        hero.possessions.filter(pk=first.pk).update(issued=is_lent)
        try:
            gear.set_equipped(hero, first.pk, True, version=fresh(hero).version)
        except Refusal:
            return  # it needs no slot, or does not fit in one


def made(plan, owner, dm):
    race, shelf = plan["race"], "retired" if plan["race_is_retired"] else "offered"
    race = race and shelved(entry(race).content if isinstance(race, str) else race, shelf, dm)
    hero = building.create(owner, building.Plan("Hero", race, BLANK), rupees=0)
    for currency, amount in plan["balances"].items():
        ledger.record(hero, currency, amount, by=dm, why="Earned")
    affinities = tuple(each for each in AFFINITIES if each in plan["affinities"])
    hero.name, hero.description, hero.other_bonuses = plan["name"], plan["description"], plan["other_bonuses"]
    hero.blessing = plan["blessing"] or ("Old Owl" if "spirit" in affinities else "")
    hero.build_data = msgspec.to_builtins(Build(plan["stats"], affinities))
    hero.save()
    for thing in plan["things"]:
        give(hero, thing, dm)
    build = Build(plan["stats"], affinities, building.points_in(building.passives_of(fresh(hero))))
    Character.objects.filter(pk=hero.pk).update(build_data=msgspec.to_builtins(build))
    ledger.record(hero, Currency.STAT_POINTS, max(0, -budget(build, hero.stat_points).left), by=dm, why="Earned")
    return fresh(hero)


def facts(hero):
    """Issued items go back to the quest, so they are no part of the character."""
    owned = [each for each in hero.possessions.all() if not each.issued]
    sheet, encoded = sheet_with(hero, owned), msgspec.json.Encoder(order="sorted").encode
    in_use = {each.entry_id for each in owned}
    return {
        **{name: getattr(hero, name) for name in ("name", "description", "other_bonuses", "blessing")},
        "build": build_of(hero),
        **{currency: getattr(hero, currency) for currency in Currency.values},
        **{f"total {stat}": sheet.sum(stat).total for stat in STATS},
        "initiative": sheet.initiative,
        "race": hero.race and hero.race.content,
        "things": sorted(
            (encoded(each.entry.content), each.equipped, each.personal, each.stolen_by) for each in owned
        ),
        "workshop": sorted(
            (each.kind, each.entry.name) for each in hero.proposals.all() if each.entry_id in in_use
        ),
        "passives to take": {
            encoded(each.content)
            for each in {*hero.own_passives.all(), *shelves.passives().filter(key="")}
            if each.pk not in in_use
        },
    }


@pytest.mark.parametrize("export", [exporting.as_json, exporting.as_bbcode])
@seed(int(os.environ.get("ROUND_TRIP_SEED", "1")))
@settings(
    max_examples=int(os.environ.get("ROUND_TRIPS", "20")),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(plan=plans)
def test_any_character_exported_imported_and_granted_is_the_same(export, ana, cai, dm, plan):
    with transaction.atomic():
        original = made(plan, ana, dm)
        copy = granted(dm, bring(cai, export(original)))
        assert facts(copy) == facts(original)
        for currency in Currency.values:
            assert sum(line.amount for line in copy.ledger.filter(currency=currency)) == getattr(copy, currency)
        transaction.set_rollback(True)
