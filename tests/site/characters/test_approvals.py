from importlib import import_module

import pytest

from characters.models import Version
from rules.zurpg.content.patterns import PATTERNS
from tests.site.world import ability, fields_of, fresh, get, hero_of, post, said, start_battle

CHARM = {"name": "Dawn Charm", "kind": "misc", "always_on": True, "bonuses": {"armor": 1}}
SKILL = {"name": "Daybreak", "kind": "skill", "actions": [{"name": "Daybreak", "attack": {}}]}


def submit(character, draft=CHARM, place=("item", 1), **change):
    return post(character.owner, "design", character.pk, *place, save="", **fields_of({**draft, **change}))


def in_workshop(character, **data):
    return post(character.owner, "workshop", character.pk, "item", 1, **data)


def decide(dm, number, verdict="approved", reply=""):
    return post(dm, "review", Version.objects.filter(number=number).latest("id").pk, verdict=verdict, reply=reply)


def armor(character):
    return fresh(character).fighter_sheet.sum("armor").total


def test_an_item_does_nothing_until_it_is_approved_and_both_sides_hear(dm, tamsin):
    submit(tamsin)
    assert "ana asks for Dawn Charm" in get(dm, "home").text
    assert armor(tamsin) == 2
    decide(dm, 1)
    assert (armor(tamsin), "Marin approved Dawn Charm" in get(tamsin.owner, "home").text) == (3, True)


@pytest.mark.parametrize("name", ["Thump!", "Who?", "Mk. II Jr."])
@pytest.mark.once
def test_a_name_that_ends_in_a_mark_takes_no_full_stop(dm, tamsin, name):
    submit(tamsin, name=name)
    decide(dm, 1)
    assert f"Marin approved {name} It is on the sheet." in get(tamsin.owner, "home").text


def test_a_signature_skill_is_used_in_battle_and_play_earns_a_second(dm, tamsin, quest):
    assert submit(tamsin, SKILL, ("signature", 2)).status_code == 404
    assert "Choose one of these" in submit(tamsin, CHARM, ("signature", 1)).text
    post(dm, "award", tamsin.pk, version=1, currency="signature_skills", amount=1, why="A master's lesson")
    submit(tamsin, SKILL, ("signature", 2))
    decide(dm, 1)
    assert ability(start_battle(quest, "keese"), f"c{tamsin.pk}", "Daybreak")


def test_an_approval_is_of_one_version(dm, tamsin):
    submit(tamsin)
    submit(tamsin, bonuses={"armor": 50})
    page = decide(dm, 1, reply="Lovely").text
    assert ("newer version" in page, "Lovely" in page, armor(tamsin)) == (True, True, 2)


def test_the_approved_version_stays_in_play_until_the_next_is(dm, tamsin):
    submit(tamsin)
    decide(dm, 1)
    submit(tamsin, bonuses={"armor": 4})
    desk = get(dm, "review", Version.objects.get(number=2).pk).text
    assert all(
        words in desk for words in ("Was:</b> +1 Armor", "Now:</b> +4 Armor", "above the usual ceiling of +3")
    )
    assert armor(tamsin) == 3
    decide(dm, 2)
    assert (armor(tamsin), tamsin.possessions.filter(personal=True).count()) == (6, 1)


def test_a_version_is_answered_once(dm, owner, tamsin):
    submit(tamsin)
    submit(tamsin)
    assert "Say what should change" in decide(dm, 1, "sent_back").text
    decide(dm, 1, "sent_back", "Too shiny")
    assert "already been answered" in decide(owner, 1).text
    assert (Version.objects.count(), armor(tamsin)) == (1, 2)


def test_a_wish_is_written_up_by_a_dm_and_is_in_play_once_the_player_accepts(dm, tamsin):
    in_workshop(tamsin, doing="wish", name="Dawn Charm", look="A sun", wish="Keep me <b>safe</b>")
    assert "Write it up first" in decide(dm, 1).text
    decide(dm, 1, "waiting", "How safe?")
    in_workshop(tamsin, doing="comment", message="A little.")
    post(dm, "amend", Version.objects.get().pk, save="", message="How is this?", **fields_of(CHARM))
    page = get(tamsin.owner, "workshop", tamsin.pk, "item", 1).text
    assert all(words in page for words in ("&lt;b&gt;safe", "How safe?", "A little.", "How is this?", "+1 Armor"))
    assert armor(tamsin) == 2
    for _ in range(2):
        in_workshop(tamsin, doing="accept", offer=Version.objects.get(number=2).pk)
    assert (armor(tamsin), "ana accepted your Dawn Charm" in get(dm, "home").text) == (3, True)


def test_a_player_cannot_accept_their_own_version_or_one_that_they_have_since_changed(dm, tamsin):
    submit(tamsin)
    post(dm, "amend", Version.objects.get().pk, save="", **fields_of({**CHARM, "bonuses": {"armor": 2}}))
    submit(tamsin, bonuses={"armor": 9})
    for version in Version.objects.all():
        in_workshop(tamsin, doing="accept", offer=version.pk)
    assert armor(tamsin) == 2


def test_a_new_version_that_no_longer_fits_goes_to_the_bag(dm, tamsin):
    submit(tamsin, kind="mask", always_on=False)
    decide(dm, 1)
    post(tamsin.owner, "change_gear", tamsin.pk, version=1, equip=tamsin.possessions.get(personal=True).pk)
    assert armor(tamsin) == 3
    submit(tamsin, kind="weapon", hands=2, always_on=False)
    decide(dm, 2)
    assert (armor(tamsin), tamsin.possessions.filter(equipped=True).count()) == (2, 4)


def test_a_personal_item_is_never_sold_given_or_listed(dm, tamsin, dorrum, quest):
    submit(tamsin, price=5000)
    decide(dm, 1)
    item = tamsin.possessions.get(personal=True)
    assert "cannot be sold" in said(post(tamsin.owner, "change_gear", tamsin.pk, version=1, sell=item.pk))
    assert "valid choice" in post(tamsin.owner, "give", tamsin.pk, version=1, to=dorrum.pk, item=item.pk).text
    assert "no longer for sale" in said(post(dorrum.owner, "buy", dorrum.pk, version=1, entry=item.entry_id))
    assert get(None, "entry", item.entry_id).status_code == 404


def test_a_dm_approves_their_own_only_as_the_only_dm(owner, request):
    pim = hero_of(owner, "pim")
    submit(pim)
    decide(owner, 1)
    assert "their own character, as the site's only DM" in get(owner, "workshop", pim.pk, "item", 1).text
    request.getfixturevalue("dm")
    submit(pim, bonuses={"armor": 9})
    assert "another DM must approve" in decide(owner, 2).text
    assert (
        "another DM must approve"
        in post(owner, "amend", Version.objects.first().pk, save="", **fields_of(CHARM)).text
    )
    assert armor(pim) == 2 + 1  # the jerkin, and the first version


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"actions": [{"name": "Bite", "attack": {"damage": "2d6"}}]}, "is not a damage line"),
        ({"bonuses": {}}, "so that it does something"),
        ({"bonuses": {"armor": "lots"}}, "whole number from -99 to 99"),
        ({"name": ""}, "Name: This is needed"),
        ({"kind": "weapon"}, "A weapon takes one hand or two"),
        ({"triggers": [{"on": "hit", "effects": [{"do": "cancel"}]}]}, "works only in a trigger that fires"),
    ],
)
def test_a_bad_design_says_why_and_keeps_what_was_typed(tamsin, change, reason):
    page = submit(tamsin, text="Still <here>", **change).text
    assert (reason in page, "Still &lt;here&gt;" in page, Version.objects.exists()) == (True, True, False)


@pytest.mark.parametrize("key", PATTERNS)
@pytest.mark.once
def test_every_pattern_needs_only_a_name(tamsin, key):
    place = ("signature" if PATTERNS[key].draft["kind"] == "skill" else "item", 1)
    assert "Unnamed" in get(tamsin.owner, "design", tamsin.pk, *place, pattern=key).text
    assert submit(tamsin, PATTERNS[key].draft, place, name="Mine").status_code == 302


def offer(dm, draft=CHARM, **change):
    return post(dm, "amend", Version.objects.latest("id").pk, save="", **fields_of({**draft, **change}))


def test_the_desk_says_who_said_no(dm, tamsin):
    submit(tamsin)
    offer(dm, bonuses={"armor": 2})
    assert "Waiting for the player by" not in get(dm, "approvals").text
    in_workshop(tamsin, doing="refuse", offer=Version.objects.latest("id").pk)
    desk = get(dm, "approvals").text
    assert ("Turned down by the player" in desk, "Declined" in desk) == (True, False)
    submit(tamsin, bonuses={"armor": 9})
    decide(dm, 3, "declined")
    assert "Declined by Marin" in get(dm, "approvals").text


def test_an_offer_that_was_stored_as_declined_becomes_turned_down(dm, tamsin):
    submit(tamsin)
    decide(dm, 1, "declined")
    offer(dm, bonuses={"armor": 2})
    Version.objects.update(status="declined")
    import_module("characters.migrations.0004_trait_keys").mark_turned_down(Version.objects.all())
    assert list(Version.objects.order_by("number").values_list("status", flat=True)) == ["declined", "turned_down"]


def test_what_changed_is_measured_from_the_version_in_play(dm, tamsin):
    submit(tamsin)
    decide(dm, 1)
    submit(tamsin, bonuses={"armor": 9})
    decide(dm, 2, "declined")
    submit(tamsin, bonuses={"armor": 3})
    for page in (
        get(dm, "review", Version.objects.latest("id").pk),
        get(tamsin.owner, "workshop", tamsin.pk, "item", 1),
    ):
        assert "since version 1, which is in play" in page.text
        assert [("+1" in line, "+3" in line) for _, line in page.context["changes"]] == [
            (True, False),
            (False, True),
        ]


@pytest.mark.parametrize("more", [{}, {"affinity": "fire"}, {"bonuses": {"armor": 0}}, {"requires": {"power": 5}}])
@pytest.mark.once
def test_neither_side_can_send_something_with_no_rules(dm, tamsin, more):
    empty = {"name": "Dawn Charm", "kind": "misc", **more}
    in_workshop(tamsin, doing="wish", name="Dawn Charm", wish="Keep me warm")
    offer(dm, empty)
    submit(tamsin, empty)
    assert [each.wish for each in Version.objects.all()] == ["Keep me warm"]
    assert "so that it does something" in offer(dm, {"name": "Dawn Charm", "kind": "misc"}).text


def test_a_wish_that_is_sent_back_or_written_up_badly_is_still_in_its_form(dm, tamsin):
    def in_form():
        form = get(tamsin.owner, "workshop", tamsin.pk, "item", 1).context["wish_form"]
        return {field.name: field.value() for field in form}

    wish = {"name": "Dawn Charm", "look": "Amber", "wish": "Keep me warm"}
    in_workshop(tamsin, doing="wish", **wish)
    decide(dm, 1, "sent_back", "How warm?")
    assert in_form() == wish
    offer(dm)
    in_workshop(tamsin, doing="refuse", offer=Version.objects.latest("id").pk)
    assert in_form() == wish


def test_a_players_own_design_comes_back_when_they_turn_down_an_amendment(dm, tamsin):
    submit(tamsin, bonuses={"armor": 4})
    offer(dm)
    in_workshop(tamsin, doing="refuse", offer=Version.objects.latest("id").pk)
    assert get(tamsin.owner, "design", tamsin.pk, "item", 1).context["editor"].content.bonuses == {"armor": 4}


def test_a_long_desk_is_paged_oldest_first(dm, tamsin):
    for slot in range(1, 31):
        proposal = tamsin.proposals.create(kind="signature", slot=slot)
        proposal.versions.create(number=1, data={**SKILL, "name": f"Skill {slot}"})
    pages = [[each.proposal.slot for each in get(dm, "approvals", page=n).context["waiting"]] for n in (1, 2)]
    assert pages == [list(range(1, 25)), list(range(25, 31))]


def award_skills(dm, character, amount):
    award = {"version": fresh(character).version, "currency": "signature_skills", "amount": amount, "why": "Play"}
    return post(dm, "award", character.pk, **award)


def test_a_signature_skill_that_is_unearned_leaves_no_place_behind(dm, tamsin):
    award_skills(dm, tamsin, 1)
    for place in (1, 2):
        submit(tamsin, SKILL, ("signature", place))
    assert "or answer the request" in award_skills(dm, tamsin, -1).text
    decide(dm, 1)
    post(dm, "review", Version.objects.open().get().pk, verdict="declined")
    assert award_skills(dm, tamsin, -1).status_code == 302
    places = [get(tamsin.owner, "workshop", tamsin.pk, "signature", place).status_code for place in (1, 2)]
    assert places == [404, 200]
