"""This module gets a run's party back on its feet, after a battle or a wipe (V21)."""

from characters.models import Possession
from combat.models import Thief
from quests.camp.company import Company, change_conditions
from quests.exploring import moving
from quests.exploring.expedition import Expedition
from quests.jobs import purse
from quests.models import AskedCheck, Quest, Room
from rules.words import counted
from tables import log

FOES_LEFT = (1, 1, 1, 0.8, 0.6, 0.4, 0.2)  # of their strength, by how often the party has fallen in their room


def foes_left(room: Room) -> float:
    """Ruling: foes tire of a party that keeps coming back, so that one that is outmatched is not stopped (V20)."""
    return FOES_LEFT[min(room.quest.run.falls.count(room.key), len(FOES_LEFT) - 1)]


def return_what_was_stolen(quest: Quest) -> None:
    """Ruling: a thief drops its haul after the battle, since no DM would bring it into another."""
    thieves = Thief.objects.filter(battle__table=quest.table_id)
    Possession.objects.filter(pk__in=thieves.values("possession")).update(stolen_by="")
    thieves.delete()


def wipe(expedition: Expedition) -> None:
    """Wakes the party where it last rested, or else at the start, without the Rupees that it has found since."""
    quest, scene = expedition.quest, expedition.scene
    heroes, rules = scene.heroes(), Company(scene).rules
    quest.run.falls.append(scene.key)
    quest.run.save(update_fields=["falls"])
    AskedCheck.objects.filter(member__quest=quest, rolled=False).delete()
    quest.table.recruits.filter(is_companion=True).update(condition={})  # with their bottles full again
    change_conditions(heroes, rules.restored)
    rested_in = expedition.play.progress.rested_in
    has_rested = rested_in in expedition.adventure.rooms
    if (key := rested_in if has_rested else expedition.adventure.start) != scene.key:
        moving.arrive(expedition, heroes, key, is_a_retreat=True)
    told = f"You wake where you {'last rested' if has_rested else 'set out'}. {rules.pools} are restored."
    if lost := purse.forfeit(quest):
        told += f" The purse is lighter by {counted(lost, 'Rupee')}."
    page = {
        "label": "A wipe",
        "title": "The party has fallen",
        "text": told,
        "recap": f"The party fell in {scene}.",
    }
    log.write(quest.table, "page", page, redraws=log.Redraws.EVERYTHING)


def recover(expedition: Expedition) -> None:
    """Has those who stand help the others up, as the game allows. With no hero up then, it is a wipe."""
    company = Company(expedition.scene, to_change=True)
    for _ in company.travellers:
        helps = (aim for each in company.travellers for aim in company.rules.pressing(company.travellers, each.id))
        if not any(company.rules.is_down(each.condition) for each in company.travellers):
            break
        if not (aim := next(helps, None)):
            break
        company.record(company.rules.use(company.travellers, aim[1], company.dice), expedition.seat.user)
        company = Company(expedition.scene, to_change=True)
    if company.heroes and not company.living:
        wipe(expedition)
