"""Who fights whom. Seeds that follow one another take the built-in entries in turn, so all of them come up."""

from itertools import islice

from accounts.models import Role, User
from characters.models import Possession
from combat.practice import arena
from compendium.models import Entry
from games.zurpg.characters import gear
from quests import party, postings, sessions
from rules.game import FOES, PARTY
from rules.games import GAMES
from rules.skirmish import SKIRMISH
from rules.zurpg import ZURPG
from tests.site.world import fresh, post, start_battle

EXTRAS = {ZURPG: 6, SKIRMISH: 3}  # things that each hero is given


def _taken(entries, count, turn):
    found = list(entries)
    return [found[(turn * count + n) % len(found)] for n in range(count)] if found else []


class Cast:
    """Odd seeds are ZURPG and even ones Skirmish. Every fifth is a practice."""

    def __init__(self, seed, luck):
        self.game = ZURPG if seed % 2 else SKIRMISH
        self.is_practice, self.luck = seed % 5 == 0, luck
        entries, turn = Entry.objects.offered(self.game).order_by("id"), seed // 2
        self.heroes = iter(_taken(entries.filter(kind="hero"), 3, turn))
        self.races = iter(_taken(entries.filter(kind="race"), 3, turn))
        things = entries.exclude(kind__in=["hero", "race", "enemy", "map"])
        quests_before = len([earlier for earlier in range(seed % 2, seed, 2) if earlier % 5])
        self.things = iter(_taken(things, 2 * EXTRAS[self.game], quests_before))
        self.foes = _taken(entries.filter(kind="enemy"), 2, turn)
        self.foes += luck.sample(self.foes, luck.randint(0, 1))
        (self.map,) = _taken([*entries.filter(kind="map"), None], 1, turn)
        self.dm = User.objects.create_user("Marin", role=Role.DM)
        self.ana, self.cai, self.latecomer, self.spectator = map(
            User.objects.create_user, ("ana", "cai", "lu", "sol")
        )

    def join(self, quest, user):
        post(user, "adopt_hero", hero=next(self.heroes).pk)
        party.join(quest, user.characters.get(), invited=True)

    def outfit(self, user):
        """Past the builder and the shop, whose limits would keep most things out of play."""
        hero = user.characters.get()
        if self.game == ZURPG:
            user.characters.update(race=next(self.races), reroll_points=self.luck.randint(0, 3))
        if user == self.cai:
            hero.possessions.update(equipped=False)
        for entry in islice(self.things, EXTRAS[self.game]):
            if not hero.possessions.filter(entry=entry).exists():
                ranks = {"rank": self.luck.randint(1, 3), "with_drawback": self.luck.random() < 0.5}
                held = Possession(character=fresh(hero), entry=entry, **(ranks if entry.kind == "trait" else {}))
                gear.take_up(held, equip=self.game == ZURPG)

    def on_a_quest(self):
        quest = postings.post(self.dm, game=self.game, title="At random", story="", spectators=True)
        for user in (self.ana, self.cai):
            self.join(quest, user)
        party.watch(quest, self.spectator)
        sessions.open_next(quest)
        for user in (self.ana, self.cai):
            self.outfit(user)
        chosen = self.luck.choice
        setting = {"veiled": chosen([True, False, False])}
        if self.game == SKIRMISH:
            setting |= {
                "map": self.map,
                "surprise": chosen(["", PARTY, FOES]),
                "told_at_end": chosen([True, False]),
            }
        else:
            setting |= {"unnoticed": chosen(["", "", "foe", f"c{self.ana.characters.get().pk}"])}
        quest = type(quest).objects.get(pk=quest.pk)
        start_battle(quest, *(foe.key for foe in self.foes), **setting)
        return quest

    def in_the_arena(self):
        practice = arena.set_up(
            self.ana,
            game=self.game,
            title="At random",
            sheet=GAMES[self.game].content.hero_sheet(next(self.heroes).content),
            foes=[foe.sheet for foe in self.foes],
            others={self.cai: self.luck.choice([PARTY, FOES])},
            map=self.map,
        )
        post(self.cai, "challenge", practice.pk, hero=f"hero-{next(self.heroes).pk}")
        return practice
