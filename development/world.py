"""What the throwaway site starts with: the sample world, its people, and a battle under way in each game."""

from django.db import transaction

from accounts.models import Role, User
from characters.models import Character
from combat.entrants import Setting
from compendium.models import Entry
from games.skirmish.characters import building as skirmish_building
from games.zurpg.characters import building as zurpg_building
from quests import party, sessions
from quests.camp import script
from quests.models import Quest
from quests.sample import load_sample
from rules.games import GAMES
from rules.skirmish.content.entries import Hero as SkirmishHero
from rules.zurpg.content.entries import Hero

PASSWORD = "three wise cuccos"


def _adopt(player: User, hero: Entry) -> Character:
    if isinstance(hero.content, SkirmishHero):
        return skirmish_building.adopt(player, hero.content)
    return zurpg_building.adopt(player, hero.read(Hero))


def _start_first_battle(quest: Quest, dm: User, heroes: list[Character]) -> None:
    quest.pass_to(dm)
    for hero in heroes:
        party.join(quest, hero, invited=True)
    sessions.open_next(quest)
    if encounter := quest.prepared.filter(kind="encounter").first():
        script.use(encounter, quest.table.seats.get(is_dm=True), Setting(**encounter.opening))


@transaction.atomic
def fill_if_empty() -> None:
    if User.objects.exists():
        return
    User.objects.create_user("Impa", PASSWORD, role=Role.OWNER)
    dm = User.objects.create_user("Marin", PASSWORD, role=Role.DM)
    players = [User.objects.create_user(name, PASSWORD) for name in ("Ana", "Cai")]
    User.objects.create_user("Newcomer", PASSWORD)
    load_sample()
    for game in GAMES:
        ready_made = Entry.objects.heroes(game).order_by("id")
        heroes = [_adopt(player, hero) for player, hero in zip(players, ready_made, strict=False)]
        if quest := Quest.objects.filter(game=game).order_by("id").first():
            _start_first_battle(quest, dm, heroes)
