"""Hidden counters, secret rolls, whispers and the DM's notes, looked for on every route."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from accounts.models import User
from quests import postings
from quests.models import AskedCheck
from tables.realtime.delivery import Reader, updates_for
from tables.updates import encode
from tests.site.everything import routes
from tests.site.world import add_room, add_thing, at_table, camp_tool, client_of, entry, overrule, post

SECRETS = {
    "against 7351": {"dm"},
    "Stalfos Knight": {"dm"},
    "dmsecretroll": {"dm"},
    "dmnote": {"dm"},
    "unshownhandout": {"dm"},
    "playersecretroll": {"dm", "ana"},
    "privatecheck": {"dm", "ana"},
    "dmwhisper": {"dm", "cai"},
    "playerwhisper": {"ana", "cai"},
}


def text_of(response):
    if response.get("Content-Type") != "application/zip":
        return response.text
    with ZipFile(BytesIO(response.content)) as archive:
        return " ".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


def everything_shown(user, quest, but=()):
    """Every page and download of the quest that answers this user, and what their socket would get."""
    client, shown = client_of(user), []
    known = {"quest_id": quest.pk, "table_id": quest.table_id, "number": 1, "tool": "move", "kind": "note"}
    known |= {"character_id": 1, "token": user.calendar_token, "adventure_id": quest.adventure_id}
    for route in routes():
        # The compendium and the arena name every enemy to everyone, and a poster's form offers every figure.
        if set(route.pattern.converters) <= set(known) and route.name not in (
            "compendium",
            "arena",
            "post_poster",
            *but,
        ):
            url = reverse(route.name, kwargs={name: known[name] for name in route.pattern.converters})
            shown.append(text_of(client.get(url, {"upto": 99, "who": "c1"})))
    refused = client.post(reverse("say", args=[quest.table_id]), headers={"X-Table-After": "0"})
    listener = Reader(quest.table_id, user.pk, client.session.session_key, user.password, 0)
    return " ".join([*shown, refused.text, encode(updates_for(quest.table_id, [listener]))])


@pytest.fixture
def readers(quest, dm, ana, cai, owner, outsider):
    postings.revise(quest, spectators=True)
    post(outsider, "watch", quest.pk)
    return {"dm": dm, "ana": ana, "cai": cai, "spectator": outsider, "owner": owner}


def who_reads(readers, quest):
    seen = {name: everything_shown(user, quest) for name, user in readers.items()}
    return {secret: {name for name, text in seen.items() if secret in text} for secret in SECRETS}


@pytest.mark.once
def test_a_secret_reaches_exactly_those_it_is_meant_for(readers, quest, dm, ana, tamsin, dorrum):
    overrule(quest, walk=add_room(quest, text="A hall.", notes="dmnote"))
    add_thing(quest, dm_only=True, text="unshownhandout")
    camp_tool(quest, "check", who=[tamsin.pk, dorrum.pk], kind="wisdom", number=7351, hidden="on")
    camp_tool(
        quest,
        "check",
        who=dorrum.pk,
        kind="spot",
        opponent=entry("stalfos-knight").pk,
        hidden="on",
        reason="a clank",
    )
    camp_tool(quest, "check", who=tamsin.pk, kind="power", private="on", reason="privatecheck")
    for user, text in [
        (dm, "/secret $5d10 dmsecretroll"),
        (ana, "/secret $5d10 playersecretroll"),
        (dm, "/w Dorrum /narrate dmwhisper"),
        (ana, "/w cai playerwhisper"),
    ]:
        assert at_table(user, "say", quest.table_id, text=text).status_code == 204
    assert who_reads(readers, quest) == SECRETS

    for check in AskedCheck.objects.all():
        assert at_table(check.member.player, "roll_check", quest.pk, roll=check.pk).status_code == 204
    assert "Failure." not in everything_shown(ana, quest)

    for route in ("close_session", "open_session"):
        post(dm, route, quest.pk)
    assert who_reads(readers, quest) == SECRETS


def test_a_search_does_not_confirm_a_guess(quest, dm, ana, cai):
    at_table(ana, "say", quest.table_id, text="/w DM the key is in the pot")
    url = reverse("transcript", args=[quest.pk, 1])
    found = [len(client_of(user).get(url, {"q": "key pot"}).context["lines"]) for user in (dm, cai)]
    assert found == [1, 0]


@pytest.mark.once
def test_a_new_dm_inherits_what_was_said_to_the_dm_and_no_more(readers, quest, dm, ana, owner):
    for text in ("/w DM dmwhisper", "/w cai playerwhisper"):
        at_table(ana, "say", quest.table_id, text=text)
    post(dm, "pass_quest", quest.pk, to=owner.pk)
    read = who_reads({"new": User.objects.get(pk=owner.pk), "old": dm}, quest)
    assert (read["dmwhisper"], read["playerwhisper"]) == ({"new"}, set())
