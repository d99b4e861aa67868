"""Making and rebuilding a character (C1-C3, C12)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from accounts.reserved_names import refuse_reserved
from characters import belongings, ledger
from characters.locks import change
from characters.models import Character, Claim, Currency, Possession, Status
from compendium.models import Entry
from rules.refusal import Refusal, refuse_if
from rules.sums import Budget, Part
from rules.words import counted, listed
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.language.terms import Affinity, Bought
from rules.zurpg.sheets.build import Build, budget, faults, faults_during_quest

MAX_CHARACTERS = 200


def passives_of(character: Character) -> list[Entry]:
    return [each.entry for each in character.possessions.all() if each.content.points]


def points_in(passives: Iterable[Entry]) -> int:
    return sum(entry.read(entries.Entry).points for entry in passives)


def _waiting_passives(character: Character, passives: Sequence[Entry]) -> tuple[list[str], int]:
    """Those of its import that wait for a DM, and the points that they need besides any that wait with them."""
    claim = Claim.objects.filter(character=character, status=Status.WAITING).first()
    if claim is None:
        return [], 0
    taken = [entry.content for entry in passives]
    waiting = [box for box in claim.profile.boxes if box.points and box.entry not in taken]
    needed = sum(box.points for box in waiting) - claim.profile.awarded_points
    return [box.entry.name for box in waiting], max(0, needed)


def budget_of(build: Build, passives: Sequence[Entry], saved: Character | None) -> Budget:
    """With the points that are held for passives which wait for a DM."""
    if saved is None:
        return budget(build)
    plain, (_, held) = budget(build, saved.stat_points), _waiting_passives(saved, passives)
    held = min(held, max(0, saved.budget.left))  # a sheet may have spent them before they were held
    return Budget(plain.points, (*plain.spent, Part(held, "passives waiting"))) if held else plain


def faults_of(
    build: Build, race: Entry | None, passives: Sequence[Entry], saved: Character | None
) -> dict[str, str]:
    """Why this build cannot be saved over that character, or as a new one, by the field at fault."""
    if saved is None:
        return faults(build)
    found = faults(build, awarded=saved.stat_points, blessed=bool(saved.blessing))
    if "points" not in found and (left := budget_of(build, passives, saved).left) < 0:
        names, _ = _waiting_passives(saved, passives)
        found["points"] = (
            f"That is {counted(-left, 'Stat Point')} too many: "
            f"points are held for {listed(names)} until a DM has answered the import."
        )
    if saved.on_quest:
        found |= faults_during_quest(saved.build, build)
        if race != saved.race:
            found["race"] = "A race cannot change during a quest."
        if set(passives) != set(passives_of(saved)):
            found["passives"] = "Passives cannot change during a quest."
    return found


def why_not_another(owner: User) -> str | None:
    is_full = owner.characters.count() >= MAX_CHARACTERS
    return f"An account holds at most {MAX_CHARACTERS} characters." if is_full else None


def why_not_named(owner: User, name: str, saved: Character | None) -> str | None:
    if owner.characters.filter(name=name).exclude(pk=saved.pk if saved else 0).exists():
        return f"You already have a character called {name}."
    if saved is None or saved.name != name:
        try:
            refuse_reserved(name)
        except ValidationError as error:
            return error.messages[0]
    return None


@dataclass(frozen=True)
class Plan:
    """What the builder asks for. The points in `build` for passives are worked out here, never taken on trust."""

    name: str
    race: Entry | None
    stats: dict[Bought, int]
    affinities: tuple[Affinity, ...] = ()
    passives: Sequence[Entry] = ()
    description: str = ""
    other_bonuses: str = ""

    @property
    def build(self) -> Build:
        return Build(self.stats, self.affinities, points_in(self.passives))


def _carry_out(plan: Plan, character: Character, saved: Character | None) -> None:
    found = faults_of(plan.build, plan.race, plan.passives, saved)
    refuse_if(why_not_named(character.owner, plan.name, saved) or " ".join(found.values()))
    had = passives_of(saved) if saved else []
    character.name, character.race, character.build_data = plan.name, plan.race, msgspec.to_builtins(plan.build)
    character.description, character.other_bonuses = plan.description, plan.other_bonuses
    character.save()
    character.possessions.filter(entry__in=set(had) - set(plan.passives)).delete()
    belongings.take_up_all(character, [Possession(entry=entry) for entry in plan.passives if entry not in had])


@transaction.atomic
def create(owner: User, plan: Plan, rupees: int | None = None) -> Character:
    """`rupees` may lower the starting purse, never raise it."""
    refuse_if(why_not_another(User.objects.locked(owner)))
    character = Character(owner=owner)
    _carry_out(plan, character, None)
    purse = settings.STARTING_RUPEES if rupees is None else min(rupees, settings.STARTING_RUPEES)
    ledger.record(character, Currency.RUPEES, purse, by=owner, why="Starting purse")
    return character


def retired_from(hero: entries.Hero) -> list[Entry]:
    return list(Entry.objects.filter(game=ZURPG, key__in=[hero.race, *hero.passives, *hero.gear], retired=True))


@transaction.atomic
def adopt(owner: User, hero: entries.Hero) -> Character:
    """A ready-made hero, without whatever is retired. They buy what the starting purse allows of their gear."""
    known = {
        entry.key: entry
        for entry in Entry.objects.filter(game=ZURPG, key__in=[hero.race, *hero.passives, *hero.gear])
    }
    passives = [known[key] for key in hero.passives if not known[key].retired]
    race = None if known[hero.race].retired else known[hero.race]
    character = create(owner, Plan(hero.name, race, hero.stats, hero.affinities, passives, hero.text))
    bought, purse = [], character.rupees
    for entry in (known[key] for key in hero.gear):
        if not entry.retired and entry.price is not None and entry.price <= purse:
            bought.append(Possession(entry=entry, equipped=True))
            purse -= entry.price
    belongings.acquire(character, bought)
    return character


@transaction.atomic
def rebuild(character: Character, version: int, plan: Plan) -> list[str]:
    """Returns a sentence for each item that had to be unequipped."""
    character = change(character, version)
    _carry_out(plan, character, character)
    return belongings.unequip_misfits(character)


@transaction.atomic
def set_retired(character: Character, version: int, retired: bool) -> None:
    character = change(character, version)
    if character.on_quest:
        raise Refusal(f"{character} is on {character.quest_title}, and can retire when it ends.")
    character.retired = retired
    character.save(update_fields=["retired"])
