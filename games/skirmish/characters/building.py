"""Makes and advances a Skirmish character (S1-S6)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from msgspec import structs

from accounts.models import User
from accounts.notices.sending import notify
from characters import ledger
from characters.approvals import proposals
from characters.locks import change
from characters.models import Character, Currency, Possession, Status
from characters.roster import why_not_another, why_not_named
from compendium.models import Entry
from games.skirmish.characters.sheets import asked_for, build_of, weakness_of
from rules.refusal import refuse_if
from rules.skirmish import SKIRMISH
from rules.skirmish.camp import AT_REST
from rules.skirmish.content.entries import FORMS, STATS, Hero, Weakness
from rules.skirmish.sheets.build import Build, Ranks, faults, faults_of_advancing
from rules.words import counted
from tables import chance
from ui.art.costumes import colours_of


@dataclass(frozen=True)
class Plan:
    name: str
    description: str
    stats: dict[str, int]
    traits: dict[Entry, Ranks]
    weaknesses: Sequence[Weakness]
    items: Sequence[Entry] = ()  # those that it starts with
    appearance: dict[str, str] = field(default_factory=dict)

    @property
    def build(self) -> Build:
        traits = {str(entry.pk): ranks for entry, ranks in self.traits.items()}
        return Build(self.stats, traits, len(self.weaknesses), {str(each.pk): each.name for each in self.traits})


def starting_items(character: Character) -> list[Possession]:
    """Returns the items that were chosen in the builder, without what a DM has given since."""
    return [each for each in character.held("item") if each.pk in character.build_data.get("items", ())]


def faults_of(plan: Plan, saved: Character | None) -> list[str]:
    found = faults(plan.build, saved.advancement_points if saved else settings.STARTING_AP)
    if not saved or not saved.has_quested:
        return found
    now = build_of(saved)
    approved = [str(each.entry_id) for each in saved.held("trait") if not each.pending]
    found += faults_of_advancing(structs.replace(now, traits={id: now.traits[id] for id in approved}), plan.build)
    if {each.identity for each in plan.weaknesses} != {
        weakness_of(each).identity for each in saved.held("weakness")
    }:
        found.append("Weaknesses are chosen only at creation.")
    is_spending = (plan.stats, plan.build.traits) != (now.stats, now.traits)
    if is_spending and saved.on_quest and not saved.condition.get(AT_REST):
        found.append("AP are spent only at rest. Ask the DM to call one.")
    return found


def _ask_for(character: Character, waiting: Possession) -> bool:
    """Sends the DMs a request for the possession unless one is open, and returns whether it did.

    So it asks anew if a DM has asked for changes and the player still wants it.
    """
    proposal, _ = character.proposals.get_or_create(kind=waiting.entry.kind, slot=waiting.pk)
    if proposal.versions.filter(status__in=[Status.WAITING, Status.OFFERED]).exists():
        return False
    proposals.add_version(proposal, asked_for(waiting), author=character.owner)
    return True


def _pack(character: Character, items: Sequence[Entry], packed: list[Possession]) -> None:
    """Replaces the character's starting items, which the player can change until its first quest."""
    if [each.entry for each in packed] != list(items):
        character.possessions.filter(pk__in=[each.pk for each in packed]).delete()
        character.build_data["items"] = [character.possessions.create(entry=entry).pk for entry in items]
        character.save(update_fields=["build_data"])


def _carry_out(plan: Plan, character: Character, saved: Character | None, *, approved: bool = False) -> None:
    refuse_if(why_not_named(character.owner, plan.name, saved) or " ".join(faults_of(plan, saved)))
    traits, weaknesses = (saved.held(kind) if saved else [] for kind in ("trait", "weakness"))
    packed = starting_items(saved) if saved else []
    wanted, kept = {each.identity for each in plan.weaknesses}, {weakness_of(each).identity for each in weaknesses}
    dropped = [each.pk for each in traits if each.entry not in plan.traits]
    dropped += [each.pk for each in weaknesses if weakness_of(each).identity not in wanted]
    character.name, character.description, character.appearance = plan.name, plan.description, plan.appearance
    character.build_data = {**character.build_data, "stats": plan.stats}
    character.save()
    character.proposals.filter(slot__in=dropped).delete()
    character.possessions.filter(pk__in=dropped).delete()
    for entry, ranks in plan.traits.items():
        columns = {"rank": ranks.rank, "with_drawback": ranks.with_drawback}
        character.possessions.update_or_create(
            entry=entry, defaults=columns, create_defaults={**columns, "pending": not approved}
        )
    for weakness in (each for each in plan.weaknesses if each.identity not in kept):
        character.possessions.create(entry=Entry.holding(weakness), pending=not approved)
    if not character.has_quested:
        _pack(character, plan.items, packed)
    waiting = Possession.objects.filter(character=character, pending=True).select_related("entry")
    if asked := [each for each in waiting if _ask_for(character, each)]:
        text = f"{character.owner} asks for {counted(len(asked), 'approval')} for {character}."
        notify(User.objects.dms().exclude(pk=character.owner_id), text, reverse("approvals"))


@transaction.atomic
def create(owner: User, plan: Plan, *, approved: bool = False) -> Character:
    refuse_if(why_not_another(User.objects.locked(owner)))
    character = Character(owner=owner, game=SKIRMISH, build_data={})
    _carry_out(plan, character, None, approved=approved)
    ledger.record(character, Currency.ADVANCEMENT_POINTS, settings.STARTING_AP, by=owner, why="Starting AP")
    return character


@transaction.atomic
def rebuild(character: Character, version: int, plan: Plan) -> None:
    character = change(character, version)
    _carry_out(plan, character, character)


def retired_from(hero: Hero) -> list[Entry]:
    names = [*(each.trait.name for each in hero.traits), *(item.name for item in hero.items)]
    built_in = Entry.objects.filter(game=SKIRMISH, kind__in=("trait", "item")).exclude(key="")
    return list(built_in.filter(name__in=names, retired=True))


@transaction.atomic
def adopt(owner: User, hero: Hero) -> Character:
    """Makes a ready-made hero, without whatever is retired."""
    retired = [entry.content for entry in retired_from(hero)]
    traits = [each for each in hero.traits if each.trait not in retired]
    plan = Plan(
        hero.name,
        hero.text,
        {stat: getattr(hero, stat) for stat in STATS},
        {Entry.holding(each.trait): Ranks(each.rank, each.with_drawback) for each in traits},
        [Weakness(form.capitalize()) for form in chance.source.sample(FORMS, hero.secrets)],
        [Entry.holding(item) for item in hero.items if item not in retired],
        {"figure": hero.look.figure, **colours_of(hero.look)},
    )
    return create(owner, plan, approved=True)
