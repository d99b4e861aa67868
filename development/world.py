"""This module fills the throwaway site with the sample world, its people, and battles that are under way."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from PIL import Image, ImageOps

from accounts.models import Role, User
from adventures import built_in, library
from adventures.models import Adventure
from characters import portraits, roster
from characters.models import Character
from compendium.models import Entry
from quests import party, postings, sessions
from quests.exploring import overruling
from quests.exploring.expedition import Expedition
from quests.exploring.steps import take_step
from quests.jobs import publishing, starting
from quests.models import Quest
from quests.sample import load_sample
from rules.adventures.model import Thing
from rules.games import GAMES, default_game

PASSWORD = "three wise cuccos"
CELLAR = "millers-cellar"


def _portrait() -> SimpleUploadedFile:
    picture = BytesIO()
    ImageOps.colorize(Image.radial_gradient("L"), "gold", "darkgreen").save(picture, "WEBP")
    return SimpleUploadedFile("portrait.webp", picture.getvalue())


def _start_first_battle(quest: Quest, dm: User, heroes: list[Character]) -> None:
    quest.pass_to(dm)
    for hero in heroes:
        party.join(quest, hero, invited=True)
    sessions.open_next(quest)
    _start(quest, _battles(quest)[0])


def _battles(quest: Quest) -> list[tuple[str, Thing]]:
    return [(room, thing) for room, thing in quest.adventure.content.things() if thing.battle]


def _start(quest: Quest, battle: tuple[str, Thing]) -> None:
    room, thing = battle

    def fight(expedition: Expedition) -> None:
        for mark in thing.needs:
            expedition.play.give(mark)
        overruling.play(expedition, thing.id)

    seat = quest.table.seats.get(is_dm=True)
    if room != quest.adventure.content.start:
        take_step(quest, seat, lambda expedition: overruling.walk(expedition, room))
    if not quest.table.battles.open().exists():  # it may have begun on entry
        take_step(quest, seat, fight)


def _start_boss_fight(sample: Quest, dm: User, heroes: list[Character]) -> None:
    """Starts the last battle of a sample quest, at a table of its own."""
    last = _battles(sample)[-1]
    story = f"This is how {sample} ends."
    quest = postings.post(dm, sample.adventure, title=last[1].name, story=story, scenery=sample.scenery)
    for hero in heroes:
        party.join(quest, hero)
    sessions.open_next(quest)
    _start(quest, last)


def _explore_the_cellar(dm: User, heroes: list[Character]) -> None:
    """Leaves a party between battles, in a room with a secret, a check and a way on."""
    quest = postings.post_from(dm, Adventure.objects.get(key=built_in.key_of(default_game(), CELLAR)))
    for hero in heroes:
        party.join(quest, hero)
    sessions.open_next(quest)
    seat, content = quest.table.seats.get(is_dm=True), quest.adventure.content
    talk, hatch, fight = content.rooms["yard"].things[0], content.doors[0], content.rooms["store"].things[0]
    take_step(quest, seat, lambda expedition: overruling.play(expedition, talk.id))

    def go_down(expedition: Expedition) -> None:
        overruling.play(expedition, hatch.id)
        overruling.force(expedition, fight.id)

    take_step(quest, seat, go_down)


def _publish_a_job(dm: User, player: User, hero: Entry) -> None:
    """Gives the DM a standing job of their own, on which a party has left seats open."""
    cellar = Adventure.objects.get(key=built_in.key_of(default_game(), CELLAR))
    source = library.add_copy(cellar, dm, "Back to the Cellar")
    job = publishing.publish(dm, source, client="Hob the miller", party_size=3, reward={"rupees": 60})
    starting.start(job, roster.adopt(player, hero), with_seats_open=True)


@transaction.atomic
def fill_if_empty() -> None:
    if User.objects.exists():
        return
    owner = User.objects.create_user("Impa", PASSWORD, role=Role.OWNER)
    dm = User.objects.create_user("Marin", PASSWORD, role=Role.DM)
    players = [User.objects.create_user(name, PASSWORD) for name in ("Ana", "Cai")]
    User.objects.create_user("Newcomer", PASSWORD)
    load_sample()
    for game in GAMES:
        ready_made = Entry.objects.heroes(game).order_by("id")
        if spare := ready_made.last():  # Impa's heroes are on no quest, and have uploaded portraits
            portraits.set_portrait(roster.adopt(owner, spare), _portrait())
        heroes = [roster.adopt(player, hero) for player, hero in zip(players, ready_made, strict=False)]
        if quest := Quest.objects.filter(game=game).order_by("id").first():
            _start_first_battle(quest, dm, heroes)
    players += [User.objects.create_user(name, PASSWORD) for name in ("Bea", "Dov")]
    others = Entry.objects.heroes(default_game()).order_by("id")[2:]
    heroes = [roster.adopt(player, hero) for player, hero in zip(players, others, strict=False)]
    _start_boss_fight(Quest.objects.filter(game=default_game()).earliest("id"), dm, heroes)
    explorers = [roster.adopt(player, hero) for player, hero in zip(players[:2], others[4:], strict=False)]
    _explore_the_cellar(dm, explorers)
    _publish_a_job(dm, players[2], others[1])
