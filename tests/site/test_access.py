"""Every route, asked by everyone. A route that is not listed here fails the test."""

import pytest
from django.db import transaction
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
from tests.site.world import client_of, command, picture, start_battle

SIGNED_IN = {"outsider", "player", "teammate", "spectator", "dm", "other dm", "owner"}
ALL = SIGNED_IN | {"visitor"}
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


@pytest.mark.parametrize("route", list(routes(get_resolver().url_patterns)), ids=lambda route: route.name)
def test_a_route_admits_exactly_whom_it_should(route, quest, tamsin, ana, cai, dm, owner, outsider, monkeypatch):
    sessions.close(quest)
    sessions.open_next(quest)
    handout = Prepared(quest=quest, kind="handout", key="map")
    handout = preparation.save(handout, {"title": "Map"}, {}, picture() if "picture" in route.name else None)
    script.use(quest.prepared.get(), quest.table.seats.get(is_dm=True), Setting())
    shown = quest.table.lines.last().number
    poster = posters.post(dm, key="mags", name="Mags", story="Mud.", rupees=10)
    practice = arena.set_up(
        ana, key="k", game="zurpg", title="Bout", sheet=tamsin.sheet, foes=[], others={cai: "foes"}
    )
    monkeypatch.setattr(runs, "MOST_SLICES", 0)
    if route.name == "try_encounter":
        quest.prepared.update(kind="encounter")
    spectator = User.objects.create_user("spectator")
    quest.table.seats.create(user=spectator, watching=True)
    battle = start_battle(quest, "keese")
    if route.name == "replay":
        command(dm, battle, "EndBattle")
    version = approvals.submit(approvals.slots_of(tamsin)[0], Entry("Ring", "mask", bonuses={"armor": 1}))
    own = authoring.write(dm, Entry("Hat", "mask"))
    authoring.set_standing(own, published=True, retired=False)
    claim = Claim.objects.create(
        character=tamsin, has_build=False, data={"name": "Tamsin", "stats": tamsin.build.stats}
    )
    if route.name in ("entry_picture", "backdrop"):
        drawn = Map("Yard", ("..", ".."), picture=pictures.store_whole(picture(), "maps"))
        authoring.set_standing(own := authoring.write(dm, drawn), published=True, retired=False)
        type(battle).objects.update(state={**battle.state, "picture": drawn.picture})
    if route.name == "portrait":
        portraits.set_portrait(tamsin, picture())
    known = {
        "character_id": tamsin.pk,
        "quest_id": quest.pk,
        "table_id": quest.table_id,
        "battle_id": battle.pk,
        "version_id": version.pk,
        "user_id": outsider.pk,
        "fighter_id": "f1",
        "token": {"own_calendar": ana.calendar_token, "invitation": quest.invitation}.get(
            route.name, battle.token
        ),
        "number": shown if route.name == "line_picture" else 1,
        "prepared_id": handout.pk,
        "practice_id": practice.pk,
        "poster_id": poster.pk,
        "tool": "check",
        "name": "field",
        "entry_id": own.pk,
        "claim_id": claim.pk,
        "kind": "note" if route.name == "add_prepared" else "item",
        "slot": 1,
        "shape": "enemy",
        "form": "json",
    }
    url = reverse(route.name, kwargs={name: known[name] for name in route.pattern.converters})
    entries = type(tamsin.race).objects
    data = {"character": tamsin.pk, "hero": entries.heroes()[0].pk, "entry": entries.for_sale()[0].pk}
    data["who"] = f"c{tamsin.pk}"
    other = User.objects.create_user("other", role=Role.DM)
    people = {"visitor": None, "outsider": outsider, "player": ana, "teammate": cai, "dm": dm, "other dm": other}
    for method in ("get", "post"):
        admitted = set()
        for who, user in {**people, "spectator": spectator, "owner": owner}.items():
            with transaction.atomic():
                response = getattr(client_of(user), method)(url, data)
                transaction.set_rollback(True)
            assert "default-src 'self'" in response["Content-Security-Policy"]
            sent_to_sign_in = response.get("Location", "").startswith(reverse("sign_in"))
            if response.status_code not in (403, 404, 405) and not sent_to_sign_in:
                admitted.add(who)
        allowed = (ALLOWED | ALLOWED_TO_LOOK if method == "get" else ALLOWED)[route.name]
        assert admitted == allowed or (method == "get" and not admitted)
