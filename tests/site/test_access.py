"""Every route, asked by everyone. A route that is not listed here fails the test."""

import re
from copy import deepcopy
from itertools import product
from logging import makeLogRecord

import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import Client
from django.urls import reverse

from combat.bench import runs
from combat.models import Practice
from combat.practice.visits import OPEN_TO_GUESTS
from compendium.models import Entry
from games.zurpg.compendium import shelves
from tables.realtime import socket
from tests.server import ROOT
from tests.site.everything import everything, routes
from zurpg_site.server.log_format import WithoutSecrets

APPS = ("accounts", "characters", "tables", "combat", "adventures", "quests", "zurpg_site")
CLIENT = Client()
SIGNED_IN = {"outsider", "player", "teammate", "spectator", "dm", "other dm", "owner"}
ALL = SIGNED_IN | {"visitor", "guest", "banned"}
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
    **dict.fromkeys(["design", "retire", "give", "change_portrait", "change_appearance"], {"player"}),
    **dict.fromkeys(["edit_character", "change_gear", "shop", "buy", "workshop", "join_quest"], {"player"}),
    **dict.fromkeys(["table", "catch_up", "earlier_lines", "say", "play", "fighter"], SEATED),
    **dict.fromkeys(["tick", "take_back", "reclaim", "ahead"], SEATED),
    **dict.fromkeys(["pause", "rewind", "tool", "set_share", "cancel_orders"], {"dm"}),
    **dict.fromkeys(
        ["chronicle", "calendar", "own_calendar", "poster", "invitation", "entry_picture", "backdrop"], ALL
    ),
    **dict.fromkeys(["inbox", "change_email", "confirm_email", "renew_calendar", "withdraw", "watch"], SIGNED_IN),
    **dict.fromkeys(["claim_price", "dismiss_claim"], SIGNED_IN),
    **dict.fromkeys(["post_poster", "pay_price"], DMS),
    **dict.fromkeys(
        ["table_as_text", "chat_commands", "line_picture", "transcript", "download_transcript"], SEATED
    ),
    **dict.fromkeys(["roll_check", "take_loot", "pick_way"], SEATED),
    **dict.fromkeys(["renew_invitation", "edit_outcome", "pass_quest", "judge_application", "edit_recap"], {"dm"}),
    **dict.fromkeys(["attempt_deed", "room_picture", "journal", "journal_at_table"], SEATED),
    **dict.fromkeys(["judge_proposal", "overrule", "open_battle", "show_handout", "let_it_answer"], {"dm"}),
    **dict.fromkeys(["undo_step", "camp_tool", "remove_loot", "settle_ways"], {"dm"}),
    "library": ALL,
    **dict.fromkeys(["new_adventure", "generate_dungeon", "my_people"], DMS),
    **dict.fromkeys(["copy_adventure", "share_adventure", "delete_adventure", "post_from_adventure"], {"dm"}),
    **dict.fromkeys(["take_new_version", "save_as_adventure"], {"dm"}),
    **dict.fromkeys(["adventure", "adventure_picture"], {"dm"}),
    **dict.fromkeys(["edit_adventure", "change_adventure", "judge_adventure"], {"dm"}),
    **dict.fromkeys(["turn_to", "dismiss_recruit"], {"dm"}),
    **dict.fromkeys(["person", "ban", "set_door", "hand_over_site"], {"owner"}),
    **dict.fromkeys(["forgot_password", "reset_password"], ALL),
    **dict.fromkeys(["export_account", "delete_account"], SIGNED_IN),
    **dict.fromkeys(["table_map", "table_shop"], SEATED),
    "table_tokens": {"dm"},
    "remove_email": SIGNED_IN,
    "follow_notice": {"player"},
    "delete_line": SEATED,
    "take_away": DMS,
    "delete_character": {"player"},
    "arena": ALL,
    "costume": ALL,
    "picture": ALL,
    "preview_picture": SIGNED_IN,
    "lesson": ALL,
    "choices": SIGNED_IN,
    "autopilot": SEATED,
    "challenge": {"player", "teammate"},
    "start_practice": {"player"},
    "invite_to_practice": {"player"},
    "try_version": DMS,
    "take_down": {"dm", "owner"},
    "change_poster_look": {"dm", "owner"},
    "reply": {"player", "teammate"},
    "use_something": SEATED,
    **dict.fromkeys(["edit_quest", "end_quest", "schedule_session", "cancel_session", "open_session"], {"dm"}),
    **dict.fromkeys(["close_session", "call_rest", "start_battle", "close_battle"], {"dm"}),
    "leave_quest": {"player", "dm"},
    "try_adventure": {"dm"},
    "play_from": {"dm"},
    "download_adventure": {"dm"},
    "import_adventure": DMS,
    **dict.fromkeys(["job", "next_job", "sign_up_for_job"], ALL),
    **dict.fromkeys(["publish_job", "edit_job", "renew_job", "choose_lair"], {"dm"}),
    **dict.fromkeys(["manage_job", "withdraw_job"], {"dm", "owner"}),
    "start_job": {"player"},
    **dict.fromkeys(["run_party", "run_deed"], {"player"}),
    "step_in": DMS,
    "today": ALL,
    "switch_today": {"owner"},
    "create_owner": set(),
}
ALLOWED_TO_LOOK = {"use_something": {"player", "dm"}}


@pytest.fixture
def world(monkeypatch):
    monkeypatch.setattr(runs, "MOST_SLICES", 0)
    monkeypatch.setattr(default_storage, "delete", lambda name: None)  # it would not be rolled back
    return everything()


def ask(cookies, method, url, data):
    CLIENT.cookies = deepcopy(cookies)
    with transaction.atomic():
        response = getattr(CLIENT, method)(url, data)
        transaction.set_rollback(True)
    return response


@pytest.mark.once
def test_every_route_admits_exactly_whom_it_should(world):
    (cookies, addresses), entries, wrong = world, Entry.objects, {}
    data = {"character": 1, "who": "c1", "hero": entries.heroes("zurpg")[0].pk, "entry": shelves.for_sale()[0].pk}
    for (route, url), method in product(addresses.items(), ("get", "post")):
        admitted = set()
        for who in cookies:
            response = ask(cookies[who], method, url, data)
            assert "default-src 'self'" in response["Content-Security-Policy"]
            sent_to_sign_in = response.get("Location", "").startswith(reverse("sign_in") + "?")
            if response.status_code not in (403, 404, 405) and not sent_to_sign_in:
                admitted.add(who)
            if method == "get" and response.status_code == 405:  # it takes only POST, whoever asks
                break
        allowed = (ALLOWED | ALLOWED_TO_LOOK if method == "get" else ALLOWED)[route]
        if admitted != allowed and (method == "post" or admitted):
            wrong[route, method] = admitted ^ allowed
    assert wrong == {}
    assert len(addresses) == len(list(routes())), "Two routes share a name."


def test_a_guest_is_more_than_a_visitor_only_at_their_own_table(world):
    (cookies, addresses), practice = world, Practice.objects.get(host__is_guest=True)
    own = {
        "tables": practice.table_id,
        "battles": practice.table.battles.get().pk,
        "practice": practice.pk,
    }
    opened = set()
    for (route, url), method in product(addresses.items(), ("get", "post")):
        url = re.sub(r"(tables|battles|practice)/\d+", lambda found: f"{found[1]}/{own[found[1]]}", url)
        if url != addresses[route]:
            guest, visitor = (ask(cookies[who], method, url, {}) for who in ("guest", "visitor"))
            if (guest.status_code, guest.get("Location")) != (visitor.status_code, visitor.get("Location")):
                opened.add(route)
    assert opened == OPEN_TO_GUESTS
    # A new route for players must be opened too, or the lesson's page would take its answer for a sign-out.
    for_players = {
        route for route, url in addresses.items() if url.startswith("/tables/") and "player" in ALLOWED[route]
    }
    assert for_players - opened == {"line_picture"}


def test_a_socket_admits_exactly_the_seated(world):
    def admits(cookies, path=world[1]["table"] + "socket/"):
        cookie = cookies.output([], "", ";").encode()
        headers = [(b"host", b"testserver"), (b"origin", b"http://testserver"), (b"cookie", cookie)]
        return socket._admit({"type": "websocket", "path": path, "headers": headers})

    assert {who for who, cookies in world[0].items() if admits(cookies)} == SEATED
    assert not admits(world[0]["dm"], "/tables/1/other/")
    own = Practice.objects.get(host__is_guest=True).table.get_absolute_url() + "socket/"
    assert {who for who, cookies in world[0].items() if admits(cookies, own)} == {"guest"}


def test_no_route_breaks_on_a_null_character_or_a_huge_number(world):
    cookies, addresses = world
    source = " ".join(file.read_text() for app in APPS for file in (ROOT / app).rglob("*.py"))
    names = set(re.findall(r'(?:(?:GET|POST)\.get(?:list)?\(|posted_number\(request, )"(\w+)"', source))
    assert {"q", "text", "version"} <= names
    for (route, url), value in product(addresses.items(), ("a\0", "9" * 30)):
        who = next((each for each in ("dm", "player", "owner") if each in ALLOWED[route]), "visitor")
        for method in ("get", "post"):
            assert ask(cookies[who], method, url, dict.fromkeys(names, value)).status_code < 500, route


def test_no_link_that_lets_its_reader_in_reaches_the_log():
    for route in (each for each in routes() if "token" in each.pattern.converters):
        path = reverse(route.name, kwargs=dict.fromkeys(route.pattern.converters, "hush"))
        assert "hush" not in WithoutSecrets().format(makeLogRecord({"msg": f"Forbidden: {path}"}))
