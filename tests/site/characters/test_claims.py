"""Granting an import, after whatever has happened to the sheet while it waited."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import belongings
from characters.approvals import proposals
from compendium.models import Entry
from games.zurpg.characters import blessing, building, designs
from games.zurpg.characters.sheets import build_of
from games.zurpg.compendium import shelves
from games.zurpg.imports import claims
from rules.refusal import Refusal
from rules.zurpg.content import entries
from tests.site.imports import block, bring, grant, granted, totals
from tests.site.world import bag, entry, fresh, get, news, post
from tests.sites import needs_sqlite

TOUGH = "[box=(4) Tough]Armor: +1[/box]"


def rebuild(character, passives=(), race=None, **stats):
    character = fresh(character)
    plan = building.Plan(character.name, race or character.race, build_of(character).stats | stats, (), passives)
    building.rebuild(character, character.version, plan)


def test_gear_that_only_the_full_build_can_wear_is_worn_once_that_is_granted(ana, dm):
    text = "[stats name=Ana power=30 courage=30 wisdom=30 hearts=30/30 magic=30/30 armor=4 rupees=50][/stats]"
    made = granted(dm, bring(ana, text + "Race: Zora\n[box=Plate Harness (Equipped)][/box]"))
    harness = made.possessions.get()
    assert (harness.entry, harness.equipped) == (entry("plate-harness"), True)
    assert (totals(made, "armor"), made.rupees) == ([4], 50)


def test_a_grant_keeps_a_rebuild_and_gives_the_points_unspent(ana, dm):
    made = bring(ana, block(power=60))
    drawn_before = list(claims.lines_of(made.claim))
    rebuild(made, power=10, courage=30)
    assert "Look again" in post(dm, "review_claim", made.claim.pk, lines=drawn_before).text
    assert "has been rebuilt since the import" in get(dm, "review_claim", made.claim.pk).text
    made = granted(dm, made)
    assert (build_of(made).stats["power"], build_of(made).stats["courage"], made.stat_points) == (10, 30, 17)
    assert "The profile had Power 60" in news(ana)


def test_a_new_name_is_no_rebuild(ana, dm):
    made = bring(ana, block(power=60))
    building.rebuild(made, made.version, building.Plan("Bo", made.race, build_of(made).stats))
    assert build_of(granted(dm, made)).stats["power"] == 60


def test_a_grant_keeps_a_race_and_a_blessing_that_came_meanwhile(ana, dm):
    Entry.objects.filter(key="goron").update(retired=True)
    made = bring(ana, block(race="Goron", more="rupees=2000") + "Blessing: Old Owl")
    rebuild(made, race=entry("zora"))
    blessing.bless(dm, made, version=fresh(made).version, spirit="Young Owl")
    made = granted(dm, made)
    assert (made.race, made.blessing.startswith("Young Owl"), made.rupees) == (entry("zora"), True, 2000)


def test_a_grant_gives_no_second_personal_item(ana, dm):
    made = bring(ana, block() + "Personal Item\n[box=Fang]Power: +1[/box]")
    ring = entries.Entry("Ring", "mask", bonuses={"armor": 1})
    proposals.decide(dm, designs.submit(designs.slots_of(made)[0], ring), "approved", "")
    assert "Fang, not as a personal item" in get(dm, "review_claim", made.claim.pk).text
    held = {str(each): each.personal for each in granted(dm, made).possessions.all()}
    assert (held, "Fang does not come as a personal item" in news(ana)) == ({"Ring": True, "Fang": False}, True)


def test_the_points_that_a_waiting_passive_needs_are_held_until_it_is_answered(ana, dm):
    made = bring(ana, block(power=37) + TOUGH)  # 68 in stats
    assert "2 left, 68 used, 4 held for the import" in get(ana, "sheet", made.pk).text
    with pytest.raises(Refusal, match="1 Stat Point too many: points are held for Tough"):
        rebuild(made, power=40)
    rebuild(made, power=39)
    assert (granted(dm, made).budget.left, bag(made)) == (0, ["Tough"])


def test_declining_a_passive_frees_its_points(ana, dm):
    made = bring(ana, block(power=37) + TOUGH)
    post(dm, "review_claim", made.claim.pk, decline="")
    rebuild(made, power=43)
    assert fresh(made).budget.left == 0


def test_a_skill_that_was_bought_meanwhile_is_not_granted_twice(ana, dm):
    skill = shelves.for_sale().filter(kind="skill").first()
    made = bring(ana, block(more="rupees=0") + f"[box=Bomb]Amount: 20[/box][box={skill}][/box]")
    belongings.grant(dm, made, version=made.version, entry=skill)
    assert bag(granted(dm, made)).count(skill.name) == 1


def test_a_signature_skill_that_is_in_play_cannot_be_unearned(ana, dm):
    boxes = "".join(f"[box=Knack {n}]Armor: +1[/box]" for n in range(2))
    made = granted(dm, bring(ana, f"{block()}Signature Skills\n{boxes}"))
    taking = {"version": made.version, "currency": "signature_skills", "amount": -1, "why": "Oops"}
    assert "Take the skill back first" in post(dm, "award", made.pk, **taking).text


@needs_sqlite
def test_a_grant_works_where_the_database_returns_no_ids_from_a_long_insert(ana, dm, monkeypatch):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    made = granted(dm, bring(ana, f"{block()}{TOUGH}[box=Odd]Power: +1[/box]"))
    assert (bag(made), str(made.own_passives.get())) == (["Tough", "Odd"], "Tough")


def queries(work):
    """Django sends SQLite a long INSERT in pieces of 999 values, which count as one here."""
    with CaptureQueriesContext(connection) as caught:
        work()
    sent = [query["sql"].split("(")[0] for query in caught]
    pieces = sum(1 for this, last in zip(sent[1:], sent, strict=False) if this == last and "INSERT" in this)
    assert pieces <= 12
    return len(sent) - pieces


def test_importing_and_granting_400_things_takes_no_more_queries_than_8(ana, cai, dm):
    Entry.objects.filter(key="bomb").update(data={**entry("bomb").data, "price": 0}, price=0)
    counts = []
    for user, kinds in ((ana, 4), (cai, 301)):
        boxes = "".join(f"[box=Mask {n} (Equipped)]SELL VALUE: {n}[/box]" for n in range(kinds))
        text = block() + f"[box=Bomb]Amount: {min(kinds, 99)}[/box]" + boxes
        importing = queries(lambda user=user, text=text: bring(user, text))
        made = user.characters.get()
        get(dm, "home")
        counts.append((importing, queries(lambda made=made: grant(dm, made))))
    assert len(bag(made)) == 400
    assert all(many <= few for few, many in zip(*counts, strict=True))


def test_receiving_many_things_takes_no_more_queries_than_two(tamsin, dm):
    bomb = entry("bomb")
    few, many = (queries(lambda n=n: belongings.receive_all(tamsin, [(bomb, "Got")] * n, by=dm)) for n in (2, 200))
    assert (many, tamsin.ledger.filter(why="Got").count()) == (few, 202)
