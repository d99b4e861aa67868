"""A site with one of everything, so that every route has something to show."""

import json
from pathlib import PurePosixPath

from django.conf import settings
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import setup_test_environment
from django.urls import URLResolver, get_resolver, reverse
from msgspec import structs

from accounts.models import Role, User
from adventures import writing
from characters import portraits
from characters.models import Claim
from combat.practice import arena
from compendium import authoring
from games.skirmish.characters import building
from games.zurpg.characters import designs
from games.zurpg.characters.sheets import build_of
from quests import party, posters, postings, sessions
from quests.daily import days, digging
from quests.jobs import calling, starting
from quests.models import Job
from rules.adventures.generating import dungeons
from rules.skirmish.content.entries import Map
from rules.zurpg.content.entries import Entry
from tests.site.jobs.runs import adventure, publish
from tests.site.world import (
    add_thing,
    at_table,
    client_of,
    command,
    entry,
    hero_of,
    overrule,
    picture,
    rewrite,
    start_battle,
)
from ui import pictures


def routes(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def everything():
    """Returns each person's cookies, and each route's address."""
    roles = {"owner": Role.OWNER, "dm": Role.DM, "other dm": Role.DM, "banned": Role.DM}
    roles |= dict.fromkeys(["player", "teammate", "spectator", "outsider"], Role.PLAYER)
    people = {who: User.objects.create_user(who.ljust(30, "W"), role=role) for who, role in roles.items()}
    dm, player = people["dm"], people["player"]
    hero = hero_of(player, "tamsin")
    portraits.set_portrait(hero, picture())
    practice = arena.set_up(
        player, game="zurpg", title="Bout", sheet=hero.fighter_sheet, foes=[], others={people["teammate"]: "foes"}
    )

    quest = postings.post(dm, title="The Well", story="It is dry.", rupees=301)
    for member in (hero, hero_of(people["teammate"], "dorrum")):
        party.join(quest, member)
    for step in (sessions.open_next, sessions.close, sessions.open_next):
        step(quest)
    quest.refresh_from_db()
    for who in ("spectator", "banned"):
        quest.table.seats.create(user=people[who], watching=True)
    upload = pictures.store_whole(picture(), "handouts")
    rewrite(
        quest, lambda content: content.with_room("start", structs.replace(content.rooms["start"], picture=upload))
    )
    overrule(quest, play=add_thing(quest, "Map", picture=upload).id)
    shown = quest.table.lines.last().number
    encounter = add_thing(quest, "Bats", battle={"foes": {"keese": 1}})
    quest.refresh_from_db()

    drawn = Map("Yard", ("..", ".."), picture=pictures.store_whole(picture(), "maps"))
    over = start_battle(quest, "keese")
    command(dm, over, "EndBattle")
    at_table(dm, "close_battle", quest.table_id, over.pk, version=over.version)
    type(over).objects.update(state={**over.state, "picture": drawn.picture})
    battle = start_battle(quest, "keese")

    hat, yard = authoring.write(dm, Entry("Hat", "mask")), authoring.write(dm, drawn)
    for own in (hat, yard):
        authoring.set_standing(own, published=True, retired=False)
    job = Job.objects.get(key="zurpg/millers-cellar")
    run = starting.start(job, hero_of(player, "pim"))
    calling.call(run)
    own_job = publish(dm, adventure(yard=[{"name": "Go home", "ends": "All is well."}]), story="It is dry.")
    unpublished = writing.copy(own_job.source, dm)
    digging.store(days.today(), dungeons.untuned(days.order_for(days.today())))
    claimed = {"name": "Tamsin", "stats": build_of(hero).stats}
    known = {
        "character_id": hero.pk,
        "quest_id": quest.pk,
        "table_id": quest.table_id,
        "battle_id": battle.pk,
        "version_id": designs.submit(designs.slots_of(hero)[0], Entry("Ring", "mask", bonuses={"armor": 1})).pk,
        "user_id": people["outsider"].pk,
        "notice_id": player.notices.create(text="News", link="/").pk,
        "fighter_id": "f1",
        "token": over.token,
        "uidb64": "MQ",
        "number": 1,
        "adventure_id": quest.adventure_id,
        "room_id": quest.rooms.get().pk,
        "thing_id": encounter.id,
        "stem": PurePosixPath(upload).stem,
        "practice_id": practice.pk,
        "poster_id": posters.post(dm, name="Mags", story="Mud.", rupees=10).pk,
        "job_id": job.pk,
        "tool": "check",
        "name": "field",
        "entry_id": hat.pk,
        "claim_id": Claim.objects.create(character=hero, has_build=False, data=claimed).pk,
        "kind": "item",
        "slot": 1,
        "shape": "enemy",
        "form": "json",
    }
    special = {
        "own_calendar": {"token": player.calendar_token},
        "invitation": {"token": quest.invitation},
        "picture": {"folder": "figures", "name": "gone"},
        **dict.fromkeys(["run_party", "run_deed", "step_in"], {"quest_id": run.pk, "deed": "call"}),
        **{name: {"job_id": own_job.pk} for name in ("manage_job", "edit_job", "renew_job", "withdraw_job")},
        "publish_job": {"adventure_id": unpublished.pk},
        "costume": {"figure": "human"},
        "line_picture": {"number": shown},
        "choices": {"shelf": "enemies", "shape": "one"},
        "entry_picture": {"entry_id": yard.pk},
    }

    def address_of(route):
        values = known | special.get(route.name, {})
        return reverse(route.name, kwargs={name: values[name] for name in route.pattern.converters})

    cookies = {who: client_of(user).cookies for who, user in {"visitor": None, **people}.items()}
    guest = client_of(None)
    guest.post(reverse("lesson"))
    cookies["guest"] = guest.cookies
    User.objects.filter(pk=people["banned"].pk).update(is_active=False)  # and their session is left to be tried
    return cookies, {route.name: address_of(route) for route in routes()}


def print_pages():
    """For a browser: every route that is a whole page and who may open it, and the error pages."""
    setup_test_environment()
    (cookies, addresses), client = everything(), Client()

    def is_page(who, address):
        client.cookies = cookies[who]
        return (page := client.get(address)).status_code == 200 and page.content.startswith(b"<!DOCTYPE")

    readers = {
        address: next((who for who in ("player", "dm", "owner", "visitor") if is_page(who, address)), None)
        for address in addresses.values()
    }
    player = User.objects.get(username__startswith="player")
    hero = building.adopt(player, type(entry("keese")).objects.heroes("skirmish")[0].content)
    readers |= dict.fromkeys([hero.get_absolute_url(), "/characters/new/?game=skirmish"], "player")
    rare = [file.name for file in settings.TEMPLATE_FOLDER.glob("[45]*.html")]
    rare += ["accounts/locked_out.html", "accounts/uninvited.html"]
    found = {
        "sessions": {who: jar["zurpg_session"].value for who, jar in cookies.items() if who != "visitor"},
        "pages": [(who, address) for address, who in readers.items() if who],
        "rare": {name: render_to_string(name, request=client.get("/").wsgi_request) for name in rare},
    }
    print(json.dumps(found))
