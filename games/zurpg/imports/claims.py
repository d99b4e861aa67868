"""Applies a DM's answer to what an import holds beyond a new character's allowance."""

from collections.abc import Collection, Sequence

import msgspec
from django.db import transaction

from accounts.models import User
from accounts.notices.sending import notify
from characters import judging, ledger
from characters.approvals import proposals
from characters.locks import locked, pin_condition
from characters.models import Character, Claim, Currency, Possession, Proposal, ProposalKind, Status
from compendium.models import Entry
from games.zurpg.characters import designs, gear
from games.zurpg.characters.sheets import build_of, claimed_profile, rules_of
from rules.refusal import Refusal
from rules.rewards import half_price
from rules.words import counted, label, listed
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.forum.fitting import within_allowance
from rules.zurpg.forum.profile import Box, Profile
from rules.zurpg.language.terms import BOUGHT
from rules.zurpg.sheets.build import Build, faults, faults_during_quest
from storage.inserting import insert_all

_ROLES = {"item": "a personal item", "signature": "a Signature Skill", "spare": "a passive to take later"}


def _balances(profile: Profile) -> dict[Currency, tuple[int, str]]:
    """Returns the profile's amount of each currency, as a number and in words."""
    return {
        Currency.STAT_POINTS: (profile.awarded_points, counted(profile.awarded_points, "more Stat Point")),
        Currency.HEART_CONTAINERS: (
            profile.heart_containers,
            counted(profile.heart_containers, "Heart Container"),
        ),
        Currency.RUPEES: (profile.rupees, counted(profile.rupees, "more Rupee")),
        Currency.REROLL_POINTS: (profile.reroll_points, counted(profile.reroll_points, "Reroll Point")),
        Currency.SIGNATURE_SKILLS: (
            profile.signature_skills,
            counted(profile.signature_skills, "more Signature Skill"),
        ),
        Currency.EXPERIENCE: (profile.experience, f"{profile.experience:,} Experience"),
    }


def _is_rebuilt(profile: Profile, character: Character) -> bool:
    """Says whether the character's stats or affinities are no longer those that the import gave it."""
    now = build_of(character)
    given = within_allowance(Build(profile.stats, tuple(profile.affinities), now.passives))
    return (given.stats, set(given.affinities)) != (now.stats, set(now.affinities))


def _build_in_words(profile: Profile) -> str:
    return listed([*(f"{label(stat)} {profile.stats[stat]}" for stat in BOUGHT), *map(label, profile.affinities)])


def overtaken(claim: Claim) -> list[str]:
    """Says what the player has settled while the import waited. A grant leaves all but a request as it is."""
    character, profile, found = claim.character, claimed_profile(claim), []
    if claim.has_build and _is_rebuilt(profile, character):
        found.append(
            f"{character} has been rebuilt since the import and keeps that build, so any points come unspent. "
            f"The profile had {_build_in_words(profile)}."
        )
    if profile.race_rules and character.race:
        found.append(
            f"{character} has chosen a race since the import and keeps it. The profile had {profile.race}."
        )
    free = _free_places(character)
    for box in profile.boxes:
        place = _place_for(box, free)
        if place and place.pk and (asked := place.versions.open().first()):
            found.append(
                f"If {box.entry.name} is granted, it ends the request for {asked.content.name} as {place}."
            )
    return found


def _free_places(character: Character) -> list[Proposal]:
    held = set(character.possessions.values_list("entry", flat=True))
    return [slot for slot in designs.slots_of(character) if slot.entry_id not in held]


def _place_for(box: Box, free: list[Proposal]) -> Proposal | None:
    """Takes from `free` the place in the workshop that a personal item or Signature Skill goes in."""
    place = next((each for each in free if each.kind == box.role), None)
    if not place or box.entry.kind not in designs.KINDS_OF[ProposalKind(place.kind)] or box.entry.points:
        return None
    free[:] = [each for each in free if each is not place]
    return place


def _line_for(box: Box, has_place: bool) -> str:
    line = f"{box.entry.name} ×{box.copies}" if box.copies > 1 else box.entry.name
    ordinary = box.copies
    if has_place or box.is_spare:
        line, ordinary = f"{line}, as {_ROLES[box.role]}", max(0, ordinary - 1)
    elif box.role in ProposalKind.values:
        line += f", not as {_ROLES[box.role]} (no place is free for it)"
    worth = half_price(box.entry.price or 0) * ordinary
    return f"{line}, which sells for {worth:,}" if worth else line


def lines_of(claim: Claim) -> dict[str, str]:
    """Lists each thing that a DM can grant or withhold, by key, as the sheet is now. A box's key is its place."""
    profile, character = (
        claimed_profile(claim),
        Character.objects.defer("imported_from").get(pk=claim.character_id),
    )
    lines = {currency.value: words for currency, (amount, words) in _balances(profile).items() if amount}
    if profile.blessing and not character.blessing:
        lines["blessing"] = f"A blessing, by {profile.blessing}"
    if claim.has_build and not _is_rebuilt(profile, character):
        lines["build"] = f"The full build: {_build_in_words(profile)}"
    if profile.race_rules and not character.race_id:
        lines["race"] = f"The race {profile.race}, which new characters cannot choose"
    character.signature_skills += profile.signature_skills  # as if they were granted; this copy is never saved
    free = _free_places(character)
    known = [
        rules_of(each) for each in character.possessions.select_related("entry") if not rules_of(each).is_item
    ]
    for n, box in enumerate(profile.boxes):
        place = _place_for(box, free)
        if place or box.entry not in known:  # a skill may have been learnt meanwhile
            lines[str(n)] = _line_for(box, place is not None)
    return lines


def _entries_for(contents: Sequence[entries.Entry | entries.Race]) -> list[Entry]:
    """Returns for each content the compendium's equal, retired or not, or a new entry for this sheet alone."""
    named = Entry.objects.filter(game=ZURPG, published=True, name__in={content.name for content in contents})
    known: dict[str, list[Entry]] = {}
    for entry in named.order_by("retired", "id"):
        known.setdefault(entry.name, []).append(entry)
    found, new = [], []
    for content in contents:
        namesakes = known.setdefault(content.name, [])
        same = next((entry for entry in namesakes if entry.content == content), None)
        if same is None:
            same = Entry(**Entry.columns_for(content))
            namesakes.append(same)
            new.append(same)
        found.append(same)
    insert_all(new)
    return found


def _grant_own(dm: User, character: Character, box: Box, place: Proposal) -> None:
    proposal, _ = Proposal.objects.get_or_create(character=character, kind=place.kind, slot=place.slot)
    thing = msgspec.structs.replace(box.entry, price=None)
    judged = proposals.judged_by(dm, character)
    version = proposals.add_version(proposal, thing, author=character.owner, status=Status.APPROVED, **judged)
    designs.put_in_play(character, version, equip=box.equipped and not box.stolen_by)
    if box.stolen_by:
        held = character.possessions.filter(entry__in=character.proposals.filter(pk=proposal.pk).values("entry"))
        held.update(stolen_by=box.stolen_by)


def _grant_things(dm: User, character: Character, boxes: list[Box]) -> list[str]:
    """Gives the character the boxes' things, and returns a sentence for each that could not take its old place."""
    said = []
    free, ordinary = _free_places(character), []
    for box in boxes:
        if place := _place_for(box, free):
            _grant_own(dm, character, box, place)
            if box.copies > 1:
                ordinary.append(msgspec.structs.replace(box, amount=box.copies - 1))
        else:
            ordinary.append(box)
            if box.role in ProposalKind.values:
                said.append(f"{box.entry.name} does not come as {_ROLES[box.role]}: no place is free for it.")
    held = list(zip(ordinary, _entries_for([box.entry for box in ordinary]), strict=True))
    character.own_passives.add(*(entry for box, entry in held if box.entry.points))
    things = [
        Possession(entry=entry, equipped=box.equipped, stolen_by=box.stolen_by if box.entry.is_item else "")
        for box, entry in held
        for _ in range(box.copies)
    ]
    gear.take_up_all(character, things)
    return said


def _grant_build(character: Character, profile: Profile, keys: Collection[str], passives: int) -> None:
    before = build_of(character)
    build = Build(before.stats, before.affinities, before.passives + passives)
    if "build" in keys:
        build = Build(profile.stats, tuple(profile.affinities), build.passives)
    if character.on_quest and (faults_during_quest(before, build) or passives or "race" in keys):
        raise Refusal(
            f"{character} is on a quest, where only stats can rise. Untick the build, race and passives, or wait."
        )
    if "blessing" in keys:
        character.blessing = profile.blessing[:400]
    if found := faults(build, awarded=character.stat_points, blessed=bool(character.blessing)):
        raise Refusal(f"What you ticked does not make a legal sheet. {' '.join(found.values())}")
    if "race" in keys and profile.race_rules:
        (character.race,) = _entries_for([profile.race_rules])
    character.build_data = msgspec.to_builtins(build)
    character.save(update_fields=["build_data", "blessing", "race"])


def _grant(dm: User, character: Character, profile: Profile, keys: Collection[str]) -> list[str]:
    why = judging.for_the_record(dm, character, "Brought from the forum")
    for currency, (amount, _) in _balances(profile).items():
        if currency in keys:
            ledger.record(character, currency, amount, by=dm, why=why)
    boxes = [box for n, box in enumerate(profile.boxes) if str(n) in keys]
    _grant_build(character, profile, keys, sum(box.points for box in boxes))
    return _grant_things(dm, character, boxes) + gear.unequip_misfits(character)


@transaction.atomic
def decide(dm: User, claim: Claim, keys: Collection[str], reply: str) -> None:
    """Grants the lines named by `keys`, and declines the rest."""
    if not (still_there := locked([claim.character_id])):
        raise Refusal("This character has been deleted.")
    claim.character = character = still_there[0]
    if not Claim.objects.filter(pk=claim.pk, status=Status.WAITING).exists():
        raise Refusal("This import has already been answered.")
    if character.in_battle:
        raise Refusal(f"{character} is in a battle. This can be done once the DM has closed it.")
    lines = lines_of(claim)
    status = Status.APPROVED if keys else Status.DECLINED
    said = [reply, *overtaken(claim)] if keys else [reply]
    if keys and (withheld := [text for key, text in lines.items() if key not in keys]):
        said.append(f"Not granted: {listed(withheld)}.")
    judged = proposals.judged_by(dm, character)
    pin_condition(character)
    said += _grant(dm, character, claimed_profile(claim), lines.keys() & keys)
    reply = " ".join(filter(None, said))
    Claim.objects.filter(pk=claim.pk).update(status=status, reply=reply, **judged)
    Character.objects.filter(pk=character.pk).update(version=character.version + 1)
    notify(
        [character.owner],
        f"{dm} has {status.label.lower()} {claim}. {reply}".strip(),
        character.get_absolute_url(),
    )
