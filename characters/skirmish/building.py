"""Making and advancing a Skirmish character (S1-S6)."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from accounts.models import User, notify
from characters import approvals, ledger
from characters.building import why_not_another, why_not_named
from characters.locks import change
from characters.models import Character, Currency, Entry, Possession, Status
from common import chance
from rules.games import SKIRMISH
from rules.refusal import refuse_if
from rules.skirmish import compendium
from rules.skirmish.build import Build, Ranks, faults, faults_of_advancing
from rules.skirmish.camp import AT_REST
from rules.skirmish.entries import FORMS, STATS, Hero, Weakness
from rules.words import counted


@dataclass(frozen=True)
class Plan:
    name: str
    description: str
    stats: dict[str, int]
    traits: dict[Entry, Ranks]
    weaknesses: Sequence[str]
    items: Sequence[Entry] = ()  # of a new character

    @property
    def build(self) -> Build:
        return Build(self.stats, {entry.name: ranks for entry, ranks in self.traits.items()}, len(self.weaknesses))


def faults_of(plan: Plan, saved: Character | None) -> list[str]:
    found = faults(plan.build, saved.advancement_points if saved else settings.STARTING_AP)
    if not saved or not saved.has_quested:
        return found
    now = saved.skirmish_build
    approved = {str(each): now.traits[str(each)] for each in saved.held("trait") if not each.pending}
    found += faults_of_advancing(Build(now.stats, approved), plan.build)
    if set(plan.weaknesses) != set(map(str, saved.held("weakness"))):
        found.append("Weaknesses are chosen only at creation.")
    if plan.build != now and saved.on_quest and not saved.condition.get(AT_REST):
        found.append("AP are spent only at rest. Ask the DM to call one.")
    return found


def _ask_for(character: Character, waiting: Possession) -> bool:
    """Anew, if a DM has asked for changes and the player still wants it."""
    proposal, _ = character.proposals.get_or_create(kind=waiting.entry.kind, slot=waiting.pk)
    if proposal.versions.filter(status__in=[Status.WAITING, Status.OFFERED]).exists():
        return False
    thing = compendium.read(waiting.entry.kind, waiting.entry.data)
    approvals.add_version(proposal, thing, author=character.owner)
    return True


def _carry_out(plan: Plan, character: Character, saved: Character | None, *, approved: bool = False) -> None:
    refuse_if(why_not_named(character.owner, plan.name, saved) or " ".join(faults_of(plan, saved)))
    dropped = [
        *(each.pk for each in (saved.held("trait") if saved else ()) if each.entry not in plan.traits),
        *(each.pk for each in (saved.held("weakness") if saved else ()) if str(each) not in plan.weaknesses),
    ]
    kept = set(map(str, saved.held("weakness"))) if saved else set()
    character.name, character.description, character.build_data = (
        plan.name,
        plan.description,
        {"stats": plan.stats},
    )
    character.save()
    character.proposals.filter(slot__in=dropped).delete()
    character.possessions.filter(pk__in=dropped).delete()
    for entry, ranks in plan.traits.items():
        columns = {"rank": ranks.rank, "with_drawback": ranks.with_drawback}
        character.possessions.update_or_create(
            entry=entry, defaults=columns, create_defaults={**columns, "pending": not approved}
        )
    for name in (name for name in plan.weaknesses if name not in kept):
        character.possessions.create(entry=Entry.holding(Weakness(name)), pending=not approved)
    waiting = Possession.objects.filter(character=character, pending=True).select_related("entry")
    if asked := sum(_ask_for(character, each) for each in waiting):
        text = f"{character.owner} asks for {counted(asked, 'approval')} for {character}."
        notify(User.objects.dms().exclude(pk=character.owner_id), text, reverse("approvals"))


@transaction.atomic
def create(owner: User, plan: Plan, *, approved: bool = False) -> Character:
    refuse_if(why_not_another(User.objects.locked(owner)))
    character = Character(owner=owner, game=SKIRMISH)
    _carry_out(plan, character, None, approved=approved)
    for entry in plan.items:
        character.possessions.create(entry=entry)
    ledger.record(character, Currency.ADVANCEMENT_POINTS, settings.STARTING_AP, by=owner, why="Starting AP")
    return character


@transaction.atomic
def rebuild(character: Character, version: int, plan: Plan) -> None:
    character = change(character, version)
    _carry_out(plan, character, character)


@transaction.atomic
def adopt(owner: User, hero: Hero) -> Character:
    plan = Plan(
        hero.name,
        hero.text,
        {stat: getattr(hero, stat) for stat in STATS},
        {Entry.holding(each.trait): Ranks(each.rank, each.with_drawback) for each in hero.traits},
        [form.capitalize() for form in chance.source.sample(FORMS, hero.secrets)],
        [Entry.holding(item) for item in hero.items],
    )
    return create(owner, plan, approved=True)
