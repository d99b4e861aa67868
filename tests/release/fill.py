"""How the files in this folder were made. It runs only in a checkout of a1101e0, with this folder copied in:

ZURPG_DATA=$(mktemp -d) python -m zurpg_site shell -c "from tests.release.fill import fill; fill()"
"""

import tomllib
from datetime import UTC, datetime, timedelta
from io import BytesIO
from random import Random

from common import chance
from django.conf import settings
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.utils import setup_test_environment
from django.urls import reverse
from msgspec import json, structs
from PIL import Image
from zurpg_site.starting import prepare as prepare_site

from accounts import addresses
from accounts.models import Role, User
from characters import approvals, authoring, belongings, portraits
from characters.models import Entry, Version
from combat.practice import arena
from quests import party, posters, postings, sessions
from quests.models import AskedCheck, Loot
from rules.skirmish import compendium as skirmish
from rules.zurpg import compendium as zurpg
from tests.release import FOLDER
from tests.release.record import PASSWORD, Record
from tests.site.characters import test_importing as imports
from tests.site.fights import Fight
from tests.site.skirmish.test_skirmish import approve_all, build, known
from tests.site.world import (
    ability,
    at_table,
    camp_tool,
    client_of,
    command,
    entry,
    fresh,
    hero_of,
    post,
    prepare,
    said,
    use,
)

ROLES = {"Impa": Role.OWNER, "Marin": Role.DM, "Rauru": Role.DM}
ROLES |= dict.fromkeys(["ana", "cai", "Zoë", "eli", "watcher", "rowdy", "leaver"], Role.PLAYER)
ROLLS = ["$12d10", "$1d3 for luck", "$d20", "$2d6", "$power", "$courage +2 to leap", "$wisdom -1", "$init"]
ROLLS += ["$init 1d6", "$200d10", "$5 says he misses", "$removeme"]
record = Record()


def ok(response):
    assert response.status_code in (204, 302), response.text[:300]
    assert all(message.level_tag != "error" for message in getattr(response.wsgi_request, "_messages", ())), said(
        response
    )


def user(name):
    return User.objects.get(username=name)


def own(name):
    return Entry.objects.get(name=name, author__isnull=False)


def picture(color):
    image = Image.new("RGB", (240, 160), color)
    image.paste("white", (20, 20, 90, 60))
    image.save(data := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", data.getvalue())


def say(who, quest, *texts):
    for text in texts:
        ok(at_table(who, "say", quest.table_id, text=text))


def whisper(who, quest, command, words, *others):
    say(who, quest, f"{command} {words}")
    record.secret(quest, words, who, *others)


def act(fight, type, **fields):
    ok(command(fight.dm, fight.battle, type, **fields))


def play(battle, steps=200, until=lambda state: False):
    """The autopilot's choices, each sent by whoever plays the fighter."""
    for _ in range(steps):
        battle.refresh_from_db()
        if not battle.waiting_for or until(battle.load()):
            return
        played = battle.played.get(battle.waiting_for)
        sender = played.player if played else battle.table.seats.order_by("-is_dm", "id").first().user
        choice = battle.rules.choose(battle.load())
        if battle.game == "skirmish" and hasattr(choice, "flavor"):
            choice = structs.replace(choice, flavor="With a flourish.")
        text = json.encode(choice).decode()
        ok(at_table(sender, "play", battle.table_id, battle.pk, version=battle.version, command=text))


def foes(quest, *entries, **terms):
    parts = {f"part_{n}": each.pk for n, each in enumerate(entries)}
    ok(use(prepare(quest, "encounter", **parts, **terms)))
    fight = Fight.__new__(Fight)
    fight.quest, fight.dm, fight.battle = quest, quest.dm, quest.table.battles.open().get()
    fight.ids = (quest.table_id, fight.battle.pk)
    return fight


def close(fight):
    play(fight.battle)
    ok(fight.post(fight.dm, "close_battle"))


def set_out(dm, title, *heroes, **posting):
    quest = postings.post(dm, key=title, title=title, story=f"The story of {title}.", **posting)
    for hero in heroes:
        party.join(quest, fresh(hero))
    sessions.open_next(quest)
    return type(quest).objects.get(pk=quest.pk)


def write_entries(marin, rauru):
    written = tomllib.loads((FOLDER / "entries.toml").read_text(encoding="utf-8"))
    stats = {"power": 6, "courage": 6, "wisdom": 6, "hearts": 14}
    oddity = {"name": "Oddity", "kind": "enemy", "stats": stats, "abilities": written["odd"]}
    for dm, game, all_data in (
        (marin, zurpg, [*written["odd"], *written["zurpg"], oddity]),
        (rauru, skirmish, written["skirmish"]),
    ):
        for data in all_data:
            is_plain = game is zurpg and data["kind"] not in ("enemy", "race")
            content = game.read(data["kind"], {k: v for k, v in data.items() if k != "kind" or is_plain})
            authoring.set_standing(authoring.write(dm, content), published=True, retired=False)
    draw = reverse("write_entry", args=["map"]) + "?game=skirmish"
    rows = "P....F\nP.#..F\nP....F\n......"
    ok(client_of(rauru).post(draw, {"name": "Mill Yard", "rows": rows, "picture": picture("olive")}))
    ok(post(rauru, "set_standing", own("Mill Yard").pk, change="publish"))
    names = ["Reed Mask", "Охота", "Bog Warden", "Soup Ladle", "Nettle Tea", "Slush Golem", "Mill Yard"]
    for original in map(own, names):
        authoring.write(original.author, structs.replace(original.content, name=f"Draft {original.name}"))
        old = authoring.write(original.author, structs.replace(original.content, name=f"Old {original.name}"))
        authoring.set_standing(old, published=True, retired=True)
    return [own(data["name"]) for data in written["odd"]]


def workshop(dm, tamsin, dorrum, pim):
    def thing(name, kind="misc", **data):
        return zurpg.read(kind, {"name": name, "kind": kind, **data})

    def wish(hero, name, words):
        ok(post(hero.owner, "workshop", hero.pk, "item", 1, doing="wish", name=name, look="Bright", wish=words))
        return Version.objects.latest("id")

    asked = wish(tamsin, "Dawn Charm", "Keep me <b>safe</b> at night")
    approvals.comment(dm, asked, "How safe, exactly?")
    approvals.comment(tamsin.owner, asked, "Only a little.")
    charm = thing("Dawn Charm", always_on=True, bonuses={"armor": 1})
    approvals.answer_offer(approvals.offer(dm, asked, charm, "Will this do?"), accepted=True)
    approvals.submit(approvals.slots_of(tamsin)[0], structs.replace(charm, bonuses={"armor": 3}), "A bit more?")
    skill = thing("Daybreak", "skill", actions=[{"name": "Daybreak", "attack": {"dice": 1}}])
    approvals.decide(dm, approvals.submit(approvals.slots_of(tamsin)[1], skill), "approved", "A fine skill.")
    pebble = thing("Pet Rock", always_on=True, bonuses={"magic": 1})
    offer = approvals.offer(dm, wish(dorrum, "Pet Rock", "A rock that hums"), pebble, "It hums softly.")
    approvals.answer_offer(offer, accepted=False)
    approvals.decide(dm, approvals.submit(approvals.slots_of(dorrum)[1], skill), "sent_back", "Make it yours.")
    approvals.offer(dm, approvals.submit(approvals.slots_of(pim)[1], skill), skill, "Yours if you want it.")
    wish(pim, "Leaf Cloak", "Let me glide")
    for hero, *texts in (
        (tamsin, "Keep me <b>safe</b> at night", "How safe, exactly?", "Only a little.", "A bit more?"),
        (dorrum, "A rock that hums", "It hums softly."),
        (pim, "Let me glide"),
    ):
        record.page(hero.owner, reverse("workshop", args=[hero.pk, "item", 1]), *texts)


def finished_quest(dm, tamsin, dorrum, gone):
    quest = set_out(dm, "The Dry Well", tamsin, dorrum, gone, rupees=301, prizes=[entry("lucky-acorn")])
    say(dm, quest, "/narrate The rope is cut.", "/as Miller: Mind the step.")
    say(gone.owner, quest, "I will not stay long.")
    whisper(tamsin.owner, quest, "/w cai", "the miller is lying", dorrum.owner)
    fight = foes(quest, entry("keese"), entry("keese"), own("Hollow Husk"), title="Bats in the shaft")
    play(fight.battle, 4)
    ok(fight.post(dm, "rewind", step=2))
    close(fight)
    ok(at_table(dm, "call_rest", quest.pk))
    fight = foes(quest, own("Bog Warden"), title="The warden", veiled="on")
    play(fight.battle, 7)
    ok(fight.tool(dm, "vitals", "Bog Warden", hearts=9))
    act(fight, "SetVeil", fighter="f1", veiled=False)
    close(fight)
    ok(camp_tool(quest, "loot", called="A cracked pot", part_0=entry("bomb").pk))
    sessions.close(quest)
    ok(post(dm, "edit_recap", quest.pk, 1, recap="They went down, and <most> came up."))
    ok(post(dm, "end_quest", quest.pk, outcome="The well runs again."))
    record.page(dm, quest.get_absolute_url(), "The story of The Dry Well.", "The well runs again.")
    transcript = reverse("transcript", args=[quest.pk, 1])
    record.page(dorrum.owner, transcript, "They went down, and <most> came up.", "The rope is cut.")
    return quest


def running_quest(dm, before, tamsin, dorrum, odd):
    ana, cai = tamsin.owner, dorrum.owner
    for name in ("Épée of the Marsh", "Ferry Token", "Old Reed Mask", *(each.name for each in odd)):
        hero = dorrum if name in ("Wide Guard", "Last Gasp") else tamsin
        belongings.grant(dm, fresh(hero), version=fresh(hero).version, entry=own(name))
    for currency, amount in (("reroll_points", 3), ("stat_points", 2), ("rupees", 250), ("experience", 40)):
        terms = {"currency": currency, "amount": amount, "why": "For the riddle"}
        ok(post(dm, "award", tamsin.pk, version=fresh(tamsin).version, **terms))
    ok(post(dm, "bless", dorrum.pk, version=fresh(dorrum).version, spirit="The Wind Fish"))
    ok(post(ana, "buy", tamsin.pk, version=fresh(tamsin).version, entry=entry("red-potion").pk))
    posting = {"issued": [entry("red-potion")], "spectators": True, "follows": [before], "client": "The ferryman"}
    quest = set_out(dm, "The Sunken Ferry", tamsin, dorrum, **posting)
    token = tamsin.possessions.get(entry=own("Ferry Token"))
    ok(post(ana, "give", tamsin.pk, version=fresh(tamsin).version, to=dorrum.pk, rupees=15, item=token.pk))
    for name in ("watcher", "rowdy"):
        party.watch(quest, user(name))
        say(user(name), quest, f"Good luck from {name}")
    spoken = ["Wo ist die Straße? リンク <b>&\nA second line", "/me bows low", "/ooc back in five", "((brb))"]
    say(ana, quest, *spoken, *ROLLS, "A slip of the tongue", "/delete")
    whisper(ana, quest, "/w DM", "I pocket the ferry key", dm)
    whisper(dm, quest, "/w cai", "you hear a bell below", cai)
    whisper(cai, quest, "/w ana", "do not trust the ferryman", ana)
    whisper(cai, quest, "/secret $3d10", "to palm the coin", dm)
    whisper(dm, quest, "/secret $1d6", "for wandering monsters")
    sessions.close(quest)
    sessions.open_next(quest)
    sessions.schedule(quest, datetime(2097, 3, 6, 19, tzinfo=UTC), dm.zone, weeks=2)
    for who, answer in ((ana, "yes"), (cai, "no")):
        ok(post(who, "reply", quest.pk, session=quest.sessions.planned().first().pk, answer=answer))
    steps = {
        "note": {"title": "The twist"},
        "place": {"title": "The Landing", "text": "Planks and fog.", "picture": picture("navy")},
        "handout": {"title": "A torn chart", "text": "X marks the wreck.", "picture": picture("maroon")},
        "chest": {"title": "A wet chest", "rupees": 41, "part_0": entry("lucky-acorn").pk, "count_0": 2},
        "check": {"title": "The stuck hatch", "number": 7, "reason": "the stuck hatch"},
        "encounter": {"title": "Husks", "part_0": own("Hollow Husk").pk, "part_1": own("Draft Bog Warden").pk},
    }
    for kind, fields in steps.items():
        for later in (False, True):
            typed = fields | {"notes": f"Notes on the {kind}."} | ({"kind": "power"} if kind == "check" else {})
            if later:
                typed |= {"title": f"{fields['title']}, later", "session": 3}
                typed |= {"picture": picture("purple")} if "picture" in fields else {}
            ok(client_of(dm).post(reverse("add_prepared", args=[quest.pk, kind]), {"rupees": 0, **typed}))
            step = quest.prepared.last()
            record.page(dm, step.get_absolute_url(), step.notes, *filter(None, [step.text]))
            if not later and kind != "encounter":
                ok(use(step))
    for check in AskedCheck.objects.filter(rolled=False, member__quest=quest):
        ok(at_table(check.member.character.owner, "roll_check", quest.pk, roll=check.pk))
    ok(at_table(cai, "take_loot", quest.pk, loot=Loot.objects.last().pk))
    ok(camp_tool(quest, "recruit", leader=dorrum.pk, creature=entry("moblin").pk, called="Grub"))
    stolen = tamsin.possessions.get(entry=own("Épée of the Marsh"))
    ok(camp_tool(quest, "theft", item=stolen.pk, thief=entry("takkuri").pk, called="Sticky Mo"))
    ok(camp_tool(quest, "fate", who=f"c{dorrum.pk}", cause="a shrine", stat="power", amount=2))
    record.page(ana, tamsin.get_absolute_url(), "Sticky Mo")
    record.page(cai, quest.table.get_absolute_url(), "Grub")
    record.page(dm, quest.get_absolute_url(), "The ferryman", "The Dry Well")
    record.page(dm, reverse("preparation", args=[quest.pk]), *quest.prepared.values_list("title", flat=True))
    record.said(quest, cai, "Wo ist die Straße? リンク <b>&", "bows low", "for luck", "X marks the wreck.")

    fight = foes(quest, own("Oddity"), entry("stalfos-knight"), title="On the wreck")
    me, knight = fight["Tamsin"].id, fight["Stalfos Knight"].id
    ok(fight.tool(dm, "bonus", "Stalfos Knight", stat="courage", amount=12))
    while not (fight.battle.asked_at and "Reroll " in record.turn(ana, quest)):
        if fight.battle.asked_at:
            play(fight.battle, 1)
        elif fight.battle.waiting_for == me:
            slash = {"ability": ability(fight.battle, me, "Slash"), "at": [knight]}
            if command(ana, fight.battle, "UseAbility", by=me, **slash).status_code != 204:
                act(fight, "EndTurn", by=me)
        else:
            act(fight, "EndTurn", by=fight.battle.waiting_for)
        fight.battle.refresh_from_db()
    record.battle("question", quest, ana)


def camp_quest(dm, hero):
    """Left between battles, with loot lying and a check waiting."""
    quest = set_out(dm, "The Quiet Orchard", hero)
    ok(camp_tool(quest, "loot", called="A basket", rupees=9, part_0=own("Reed Mask").pk))
    ok(camp_tool(quest, "check", who=hero.pk, kind="spot", number=6, reason="a rustle in the leaves"))
    record.page(hero.owner, quest.table.get_absolute_url(), "Reed Mask", "a rustle in the leaves")
    record.battle("camp", quest, hero.owner)


def skirmishes(dm, ana, cai, zoe, eli):
    def adopt(who, name):
        ok(post(who, "adopt_hero", hero=known(f"hero-{name}").pk))
        return who.characters.latest("id")

    ladle = {f"rank_{own('Soup Ladle').pk}": 2, f"drawback_{own('Soup Ladle').pk}": "on"}
    fields = {"name": "Hob", "stamina": 2, "weaknesses": ["Fire", "Warhammer"], "item_0": own("Nettle Tea").pk}
    ok(client_of(ana).post(reverse("create_character") + "?game=skirmish", fields | ladle))
    hob = ana.characters.latest("id")
    approve_all(dm)
    quest = set_out(dm, "The Stolen Spoons", hob, adopt(cai, "wren"), game="skirmish", advancement_points=2)
    fight = foes(quest, known("granary-rat"), known("thistle-imp"), title="Rats")
    play(fight.battle, 5)
    ok(fight.post(dm, "rewind", step=3))
    close(fight)
    ok(at_table(dm, "call_rest", quest.pk))
    fight = foes(quest, own("Slush Golem"), known("bandit"), title="In the yard", map=own("Mill Yard").pk)
    play(fight.battle, 6)
    assert fight.battle.waiting_for
    record.battle("map", quest, ana)

    quest = set_out(dm, "The Toll Bridge", adopt(zoe, "bram"), game="skirmish")
    fight = foes(quest, known("granary-rat"), title="One rat too many")
    ok(fight.tool(dm, "add", enemy=known("bandit").pk, count=1))
    ok(fight.post(dm, "rewind", step=1))
    record.battle("undone", quest, zoe, broken=True)

    quest = set_out(dm, "The Singing Reeds", adopt(eli, "odile"), game="skirmish")
    fight = foes(quest, known("bandit"), title="A song", surprise="party")
    me = fight["Odile"]
    act(fight, "PutAt", fighter="f1", to=[me.at[0] + 2, me.at[1]])
    song = next(each.id for each in fight.battle.load().cast[me.id].traits if each.trait.name == "Luring Song")
    while not (fight.battle.waiting_for == "f1" and fight["Bandit"].statuses):
        if fight.battle.asked_at:
            play(fight.battle, 1)
            fight.battle.refresh_from_db()
        elif command(eli, fight.battle, "Attack", by=me.id, trait=song, at="f1", flavor="La.").status_code != 204:
            act(fight, "EndTurn", by=fight.battle.waiting_for)
    record.battle("lured", quest, eli, broken=True)
    ok(build(cai, name="Newt", rank_shortbow=2, speed=1, weaknesses=["Frost", "Soup Ladle"]))


def fill():
    prepare_site()
    setup_test_environment()
    settings.POSTS_A_MINUTE, chance.source = 0, Random(1)
    people = [User.objects.create_user(name, password=PASSWORD % name, role=role) for name, role in ROLES.items()]
    impa, marin, rauru, ana, cai, zoe, eli, _, rowdy, leaver = people
    User.objects.filter(pk=marin.pk).update(time_zone="America/New_York")
    addresses.confirm(ana, signing.dumps([ana.pk, "ana@example.org"], salt="accounts.addresses"))
    odd = write_entries(marin, rauru)
    skirmishes(rauru, ana, cai, zoe, eli)

    tamsin, dorrum, pim = hero_of(ana, "tamsin"), hero_of(cai, "dorrum"), hero_of(zoe, "pim")
    portraits.set_portrait(tamsin, picture("teal"))
    workshop(marin, tamsin, dorrum, pim)
    veteran = (imports.PROFILES / "veteran-page-text.txt").read_text(encoding="utf-8")
    granted = imports.bring(eli, veteran, race=entry("gerudo").pk)
    ok(imports.grant(marin, granted))
    waiting = imports.bring(zoe, veteran, race=own("Охота").pk, name="Second Comer")
    record.page(marin, reverse("review_claim", args=[waiting.claim.pk]), "Second Comer")
    record.page(marin, reverse("approvals"), "Second Comer", "Dawn Charm", "Leaf Cloak", "Shortbow", "Soup Ladle")

    well = finished_quest(marin, tamsin, dorrum, hero_of(leaver, "quill"))
    camp_quest(marin, pim)
    gathering = postings.post(impa, key="fair", title="The Autumn Fair", story="Soon.", admission="invited")
    party.join(gathering, granted, invited=True)
    hero_of(rowdy, "grubb")
    for name, is_paid in (("Mags the Mudlark", False), ("One-Eyed Orrin", True)):
        poster = posters.post(marin, key=name, name=name, story="Robbed the miller.", rupees=101)
        ok(post(eli, "claim_price", poster.pk, hunter=granted.pk, account="With a net."))
        if is_paid:
            ok(post(marin, "pay_price", poster.pk, hunt=poster.hunts.get().pk))
        record.page(marin, poster.get_absolute_url(), name, granted.name if is_paid else "With a net.")
    posters.post(marin, key="pots", name="", story="Broke every pot.", rupees=20, character=pim)

    bout = {"game": "zurpg", "title": "A bout", "foes": [entry("moblin").content], "others": {cai: "party"}}
    practice = arena.set_up(ana, key="bout", sheet=fresh(tamsin).sheet, **bout)
    arena.answer(practice, cai, fresh(dorrum).sheet)
    arena.start(practice, ana)
    bout = practice.table.battles.get()
    while bout.waiting_for:
        if bout.waiting_for in bout.played:
            play(bout, 1)
        else:
            type(bout).objects.filter(pk=bout.pk).update(moved_at=bout.moved_at - timedelta(seconds=10))
            ok(at_table(ana, "tick", bout.table_id, bout.pk))
        bout.refresh_from_db()
    arena.set_up(
        zoe, key="dare", game="zurpg", title="A dare", sheet=fresh(pim).sheet, foes=[], others={eli: "foes"}
    )

    running_quest(marin, well, tamsin, dorrum, odd)
    ok(post(impa, "ban", rowdy.pk))
    ok(post(leaver, "delete_account", password=PASSWORD % "leaver"))
    ok(post(impa, "set_door"))
    record.write(exported=fresh(tamsin), shut_out=["rowdy", "leaver"])
