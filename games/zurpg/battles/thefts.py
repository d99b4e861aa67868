"""Tracks thieves at large. A stolen item stays with its thief, whom the DM can bring into a later battle (C13)."""

from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import QuerySet

from accounts.notices.sending import notify
from characters import locks
from characters.aftermath import possessions
from characters.models import Character, Possession
from combat.entrants import fighter_id
from combat.models import Battle, Thief
from rules.game import FOES, Aftermath, Entrant
from rules.zurpg.sheets.sheet import Sheet


def thieves_of(party: Sequence[Character]) -> QuerySet[Thief]:
    at_large = Thief.objects.filter(possession__character__in=party).exclude(possession__stolen_by="")
    return at_large.select_related("possession__character", "possession__entry").order_by("id")


def thieves_as_entrants(thieves: Iterable[Thief], veiled: bool) -> list[Entrant]:
    """Returns one fighter for each thief, however many things it took."""
    hauls: dict[tuple[int | None, str], list[Thief]] = {}
    for thief in thieves:
        hauls.setdefault((thief.battle_id, thief.possession.stolen_by), []).append(thief)
    return [
        Entrant(
            "",
            FOES,
            msgspec.convert(haul[0].sheet, Sheet),
            veiled=veiled,
            loot=tuple((fighter_id(each.possession.character_id), str(each.possession_id)) for each in haul),
        )
        for haul in hauls.values()
    ]


def remember_thieves(battle: Battle, hero: Character, left: Aftermath) -> None:
    for theft in left.stolen:
        for item in possessions(hero, [theft.holding]):
            Thief.objects.update_or_create(
                possession=item, defaults={"battle": battle, "sheet": theft.thief_sheet}
            )


def return_to_departed(battle: Battle) -> list[str]:
    """Settles the thefts from heroes who left the battle without the item: the thief's fate still decides."""
    at_large = Thief.objects.filter(battle=battle).exclude(possession__stolen_by="")
    of_departed = at_large.exclude(possession__character__in=battle.heroes.values())
    thefts = list(of_departed.select_related("possession__entry", "possession__character__owner"))
    # Together with the heroes, since characters are always locked in the order of their ids.
    locks.hold([*(hero.pk for hero in battle.heroes.values()), *(each.possession.character_id for each in thefts)])
    left = battle.rules.aftermath(battle.load())
    kept = {theft.holding for each in left for theft in each.stolen}
    used_up = {holding for each in left for holding in each.used_up}
    news = []
    for item in (theft.possession for theft in thefts):
        if str(item.pk) in used_up:
            item.delete()
        elif str(item.pk) not in kept:
            Possession.objects.filter(pk=item.pk).update(stolen_by="")
            news.append(f"{item.public_name} is back in {item.character}'s bag")
            notify([item.character.owner], f"{news[-1]}.", item.character.get_absolute_url())
    return news
