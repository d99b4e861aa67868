"""Every route, asked by everyone. A route that is not listed here fails the test."""

import re
from contextlib import contextmanager
from copy import deepcopy
from itertools import product

import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import Role, User
from characters import approvals, authoring, pictures, portraits
from characters.models import Claim
from combat.bench import runs
from combat.entrants import Setting
from combat.practice import arena
from quests import posters, preparation, sessions
from quests.camp import script
from quests.models import Prepared
from rules.skirmish.entries import Map
from rules.zurpg.entries import Entry
from tables import socket
from tests.server import ROOT
from tests.site.world import client_of, command, picture, start_battle
from zurpg_site.people import leaving

APPS = ("accounts", "characters", "tables", "combat", "quests", "zurpg_site")
CLIENT = Client()
SIGNED_IN = {"outsider", "player", "teammate", "spectator", "dm", "other dm", "owner"}
ALL = SIGNED_IN | {"visitor", "banned"}
DMS = {"dm", "other dm", "owner"}
SEATED = {"player", "teammate", "spectator", "dm"}
ALLOWED = {
    **dict.fromkeys(
        ["home", "rules", "board", "quest", "sign_in", "sign_up", "sign_out", "replay", "compendium", "entry"], ALL
    ),
    **dict.fromkeys(["account", "change_password", "clear_notices", "characters", "create_character"], SIGNED_IN),
    **dict.fromkeys(
        ["adopt_hero", "sheet", "ledger", "export", "download", "portrait", "import_character"], SIGNED_IN
    ),
    **dict.fromkeys(["people", "set_role", "take_over"], {"owner"}),
    **dict.fromkeys(
        ["approvals", "review", "award", "bless", "post_quest", "amend", "review_claim", "grant"], DMS
    ),
    **dict.fromkeys(["write_entry", "import_enemy"], DMS),
    **dict.fromkeys(["edit_entry", "set_standing"], {"dm", "owner"}),
    **dict.fromkeys(["design", "retire", "give", "change_portrait"], {"player"}),
    **dict.fromkeys(["edit_character", "change_gear", "shop", "buy", "workshop", "join_quest"], {"player"}),
    **dict.fromkeys(["table", "catch_up", "earlier_lines", "say", "play", "fighter"], SEATED),
    **dict.fromkeys(["tick", "take_back", "reclaim"], SEATED),
    **dict.fromkeys(["pause", "rewind", "tool", "set_share"], {"dm"}),
    **dict.fromkeys(
        ["chronicle", "calendar", "own_calendar", "poster", "invitation", "entry_picture", "backdrop"], ALL
    ),
    **dict.fromkeys(["inbox", "change_email", "confirm_email", "renew_calendar", "withdraw", "watch"], SIGNED_IN),
    **dict.fromkeys(["claim_price", "dismiss_claim"], SIGNED_IN),
    **dict.fromkeys(["post_poster", "pay_price"], DMS),
    **dict.fromkeys(["chat_commands", "line_picture", "transcript", "download_transcript"], SEATED),
    **dict.fromkeys(["roll_check", "take_loot", "pick_way"], SEATED),
    **dict.fromkeys(["renew_invitation", "edit_outcome", "pass_quest", "judge_application", "edit_recap"], {"dm"}),
    **dict.fromkeys(["preparation", "add_prepared", "edit_prepared", "delete_prepared", "shift_prepared"], {"dm"}),
    **dict.fromkeys(["prepared_picture", "use_prepared", "camp_tool", "remove_loot", "settle_ways"], {"dm"}),
    **dict.fromkeys(["turn_to", "dismiss_recruit"], {"dm"}),
    **dict.fromkeys(["person", "ban", "set_door", "hand_over_site"], {"owner"}),
    **dict.fromkeys(["forgot_password", "reset_password"], ALL),
    **dict.fromkeys(["export_account", "delete_account"], SIGNED_IN),
    "delete_line": SEATED,
    "arena": ALL,
    "lesson": SIGNED_IN,
    "autopilot": SEATED,
    "challenge": {"player", "teammate"},
    "start_practice": {"player"},
    "try_version": DMS,
    "try_encounter": {"dm"},
    "take_down": {"dm", "owner"},
    "reply": {"player", "teammate"},
    "use_something": SEATED,
    **dict.fromkeys(["edit_quest", "end_quest", "schedule_session", "cancel_session", "open_session"], {"dm"}),
    **dict.fromkeys(["close_session", "call_rest", "start_battle", "close_battle"], {"dm"}),
    "leave_quest": {"player", "dm"},
    "create_owner": set(),
}
ALLOWED_TO_LOOK = {"use_something": {"player", "dm"}}


def routes(patterns):
    for pattern in patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


@pytest.fixture
def world(quest, tamsin, ana, cai, dm, owner, outsider, monkeypatch):
    """Returns the people, and what gives a route's address once the site is ready for it."""
    sessions.close(quest)
    sessions.open_next(quest)
    handout = preparation.save(Prepared(quest=quest, kind="handout", key="map"), {"title": "Map"}, {}, picture())
    script.use(quest.prepared.get(), quest.table.seats.get(is_dm=True), Setting())
    shown = quest.table.lines.last().number
    poster = posters.post(dm, key="mags", name="Mags", story="Mud.", rupees=10)
    practice = arena.set_up(
        ana, key="k", game="zurpg", title="Bout", sheet=tamsin.sheet, foes=[], others={cai: "foes"}
    )
    monkeypatch.setattr(runs, "MOST_SLICES", 0)
    monkeypatch.setattr(default_storage, "delete", lambda name: None)  # it would not be rolled back
    spectator = User.objects.create_user("spectator")
    quest.table.seats.create(user=spectator, watching=True)
    battle = start_battle(quest, "keese")
    version = approvals.submit(approvals.slots_of(tamsin)[0], Entry("Ring", "mask", bonuses={"armor": 1}))
    drawn = Map("Yard", ("..", ".."), picture=pictures.store_whole(picture(), "maps"))
    hat, yard = authoring.write(dm, Entry("Hat", "mask")), authoring.write(dm, drawn)
    for own in (hat, yard):
        authoring.set_standing(own, published=True, retired=False)
    claim = Claim.objects.create(
        character=tamsin, has_build=False, data={"name": "Tamsin", "stats": tamsin.build.stats}
    )
    portraits.set_portrait(tamsin, picture())
    known = {
        "character_id": tamsin.pk,
        "quest_id": quest.pk,
        "table_id": quest.table_id,
        "battle_id": battle.pk,
        "version_id": version.pk,
        "user_id": outsider.pk,
        "fighter_id": "f1",
        "token": battle.token,
        "uidb64": "MQ",
        "number": 1,
        "prepared_id": handout.pk,
        "practice_id": practice.pk,
        "poster_id": poster.pk,
        "tool": "check",
        "name": "field",
        "entry_id": hat.pk,
        "claim_id": claim.pk,
        "kind": "item",
        "slot": 1,
        "shape": "enemy",
        "form": "json",
    }
    special = {
        "own_calendar": {"token": ana.calendar_token},
        "invitation": {"token": quest.invitation},
        "line_picture": {"number": shown},
        "add_prepared": {"kind": "note"},
        "entry_picture": {"entry_id": yard.pk},
    }

    def address_of(route):
        if route.name == "try_encounter":
            quest.prepared.update(kind="encounter")
        if route.name == "replay":
            command(dm, battle, "EndBattle")
        if route.name == "backdrop":
            type(battle).objects.update(state={**battle.state, "picture": drawn.picture})
        values = known | special.get(route.name, {})
        return reverse(route.name, kwargs={name: values[name] for name in route.pattern.converters})

    other, banned = (
        User.objects.create_user("other", role=Role.DM),
        User.objects.create_user("banned", role=Role.DM),
    )
    quest.table.seats.create(user=banned, watching=True)
    people = {"visitor": None, "outsider": outsider, "player": ana, "teammate": cai, "dm": dm, "other dm": other}
    people |= {"spectator": spectator, "owner": owner, "banned": banned}
    cookies = {who: client_of(user).cookies for who, user in people.items()}
    leaving.set_banned(banned, True)
    return cookies, address_of


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def ask(cookies, method, url, data):
    CLIENT.cookies = deepcopy(cookies)
    with undone():
        return getattr(CLIENT, method)(url, data)


def test_every_route_admits_exactly_whom_it_should(world, tamsin):
    cookies, address_of = world
    entries = type(tamsin.race).objects
    data = {"character": tamsin.pk, "hero": entries.heroes()[0].pk, "entry": entries.for_sale()[0].pk}
    data["who"], wrong = f"c{tamsin.pk}", {}
    for route, method in product(routes(get_resolver().url_patterns), ("get", "post")):
        admitted = set()
        with undone():
            url = address_of(route)
            for who in cookies:
                response = ask(cookies[who], method, url, data)
                assert "default-src 'self'" in response["Content-Security-Policy"]
                sent_to_sign_in = response.get("Location", "").startswith(reverse("sign_in") + "?")
                if response.status_code not in (403, 404, 405) and not sent_to_sign_in:
                    admitted.add(who)
        allowed = (ALLOWED | ALLOWED_TO_LOOK if method == "get" else ALLOWED)[route.name]
        if admitted != allowed and (method == "post" or admitted):
            wrong[route.name, method] = admitted ^ allowed
    assert wrong == {}


def test_a_socket_admits_exactly_the_seated(world, quest):
    def admits(cookies, path=f"/tables/{quest.table_id}/socket/"):
        cookie = cookies.output([], "", ";").encode()
        headers = [(b"host", b"testserver"), (b"origin", b"http://testserver"), (b"cookie", cookie)]
        return socket._admit({"type": "websocket", "path": path, "headers": headers})

    assert {who for who, cookies in world[0].items() if admits(cookies)} == SEATED
    assert not admits(world[0]["dm"], "/tables/1/other/")


def test_no_route_breaks_on_a_null_character_or_a_huge_number(world):
    cookies, address_of = world
    source = " ".join(file.read_text() for app in APPS for file in (ROOT / app).rglob("*.py"))
    names = set(re.findall(r'(?:(?:GET|POST)\.get(?:list)?\(|posted_number\(request, )"(\w+)"', source))
    assert {"q", "text", "version"} <= names
    for route, value in product(routes(get_resolver().url_patterns), ("a\0", "9" * 30)):
        who = next((each for each in ("dm", "player", "owner") if each in ALLOWED[route.name]), "visitor")
        with undone():
            url, data = address_of(route), dict.fromkeys(names, value)
            assert all(ask(cookies[who], method, url, data).status_code < 500 for method in ("get", "post"))
