"""Makes and rebuilds a character (C1-C3, C12)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from django.conf import settings
from django.db import transaction

from accounts.models import User
from characters import ledger
from characters.locks import change
from characters.models import Character, Claim, Currency, Possession, Status
from characters.roster import why_not_another, why_not_named
from compendium.models import Entry
from games.zurpg.characters import gear, shop
from games.zurpg.characters.sheets import budget_of, build_of, claimed_profile, rules_of
from rules.refusal import refuse_if
from rules.sums import Budget, Part
from rules.words import counted, listed
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.language.terms import Affinity, Bought
from rules.zurpg.sheets.build import Build, budget, faults, faults_during_quest
from ui.art.costumes import colours_of


def passives_of(character: Character) -> list[Entry]:
    return [each.entry for each in character.possessions.all() if rules_of(each).points]


def points_in(passives: Iterable[Entry]) -> int:
    return sum(entry.read(entries.Entry).points for entry in passives)


def _waiting_passives(character: Character, passives: Sequence[Entry]) -> tuple[list[str], int]:
    """Names the imported passives that wait for a DM, with the points that they need beyond the import's own."""
    claim = Claim.objects.filter(character=character, status=Status.WAITING).first()
    if claim is None:
        return [], 0
    profile = claimed_profile(claim)
    taken = [entry.content for entry in passives]
    waiting = [box for box in profile.boxes if box.points and box.entry not in taken]
    needed = sum(box.points for box in waiting) - profile.awarded_points
    return [box.entry.name for box in waiting], max(0, needed)


def budget_with_holds(build: Build, passives: Sequence[Entry], saved: Character | None) -> Budget:
    """Returns the build's budget, counting the points that are held for passives which wait for a DM."""
    if saved is None:
        return budget(build)
    plain, (_, held) = budget(build, saved.stat_points), _waiting_passives(saved, passives)
    held = min(held, max(0, budget_of(saved).left))  # a sheet may have spent them before they were held
    return Budget(plain.points, (*plain.spent, Part(held, "passives waiting"))) if held else plain


def faults_of(
    build: Build, race: Entry | None, passives: Sequence[Entry], saved: Character | None
) -> dict[str, str]:
    """Says why this build cannot be saved over that character, or as a new one, by the field at fault."""
    if saved is None:
        return faults(build)
    found = faults(build, awarded=saved.stat_points, blessed=bool(saved.blessing))
    if "points" not in found and (left := budget_with_holds(build, passives, saved).left) < 0:
        names, _ = _waiting_passives(saved, passives)
        found["points"] = (
            f"That is {counted(-left, 'Stat Point')} too many: "
            f"points are held for {listed(names)} until a DM has answered the import."
        )
    if saved.on_quest:
        found |= faults_during_quest(build_of(saved), build)
        if race != saved.race:
            found["race"] = "A race cannot change during a quest."
        if set(passives) != set(passives_of(saved)):
            found["passives"] = "Passives cannot change during a quest."
    return found


@dataclass(frozen=True)
class Plan:
    """Holds what the player chose in the builder.

    The points in `build` for passives are worked out here, never taken on trust.
    """

    name: str
    race: Entry | None
    stats: dict[Bought, int]
    affinities: tuple[Affinity, ...] = ()
    passives: Sequence[Entry] = ()
    description: str = ""
    other_bonuses: str = ""
    appearance: dict[str, str] = field(default_factory=dict)

    @property
    def build(self) -> Build:
        return Build(self.stats, self.affinities, points_in(self.passives))


def _carry_out(plan: Plan, character: Character, saved: Character | None) -> None:
    found = faults_of(plan.build, plan.race, plan.passives, saved)
    refuse_if(why_not_named(character.owner, plan.name, saved) or " ".join(found.values()))
    had = passives_of(saved) if saved else []
    character.name, character.race, character.build_data = plan.name, plan.race, msgspec.to_builtins(plan.build)
    character.description, character.other_bonuses = plan.description, plan.other_bonuses
    character.appearance = plan.appearance
    character.save()
    character.possessions.filter(entry__in=set(had) - set(plan.passives)).delete()
    gear.take_up_all(character, [Possession(entry=entry) for entry in plan.passives if entry not in had])


@transaction.atomic
def create(owner: User, plan: Plan, rupees: int | None = None) -> Character:
    """Saves a new character with its starting purse. `rupees` may lower the starting purse, never raise it."""
    refuse_if(why_not_another(User.objects.locked(owner)))
    character = Character(owner=owner, game=ZURPG)
    _carry_out(plan, character, None)
    purse = settings.STARTING_RUPEES if rupees is None else min(rupees, settings.STARTING_RUPEES)
    ledger.record(character, Currency.RUPEES, purse, by=owner, why="Starting purse")
    return character


def retired_from(hero: entries.Hero) -> list[Entry]:
    return list(Entry.objects.filter(game=ZURPG, key__in=[hero.race, *hero.passives, *hero.gear], retired=True))


@transaction.atomic
def adopt(owner: User, hero: entries.Hero) -> Character:
    """Makes a ready-made hero, without whatever is retired. They buy what they can afford of their gear."""
    known = {
        entry.key: entry
        for entry in Entry.objects.filter(game=ZURPG, key__in=[hero.race, *hero.passives, *hero.gear])
    }
    passives = [known[key] for key in hero.passives if not known[key].retired]
    race = None if known[hero.race].retired else known[hero.race]
    plan = Plan(
        hero.name, race, hero.stats, hero.affinities, passives, hero.text, appearance=colours_of(hero.look)
    )
    character = create(owner, plan)
    bought, purse = [], character.rupees
    for entry in (known[key] for key in hero.gear):
        if not entry.retired and entry.price is not None and entry.price <= purse:
            bought.append(Possession(entry=entry, equipped=True))
            purse -= entry.price
    shop.acquire(character, bought)
    return character


@transaction.atomic
def rebuild(character: Character, version: int, plan: Plan) -> list[str]:
    """Rebuilds the character to the plan, and returns a sentence for each item that had to be unequipped."""
    character = change(character, version)
    _carry_out(plan, character, character)
    return gear.unequip_misfits(character)
