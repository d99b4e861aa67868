"""A DM's answer to what an import holds beyond a new character's allowance."""

from collections.abc import Collection

import msgspec
from django.db import transaction

from accounts.models import User, notify
from characters import approvals, belongings, judging, ledger
from characters.locks import locked, pin_condition
from characters.models import Character, Claim, Currency, Entry, Possession, Proposal, ProposalKind, Status
from rules.refusal import Refusal
from rules.rewards import half_price
from rules.words import counted, listed
from rules.zurpg.build import Build, faults, faults_during_quest
from rules.zurpg.forum.profile import Box
from rules.zurpg.terms import BOUGHT, label


def _line_for(box: Box) -> str:
    worth = half_price(box.entry.price or 0) * box.amount * (not box.role)
    role = {"": "", "item": ", as a personal item", "signature": ", as a Signature Skill"}[box.role]
    return (
        box.entry.name + f" ×{box.amount}" * (box.amount > 1) + role + f", which sells for {worth:,}" * bool(worth)
    )


def lines_of(claim: Claim) -> dict[str, str]:
    """Each thing that a DM can grant or withhold, by key. A box's key is its place."""
    profile = claim.profile
    stats = [f"{label(stat)} {profile.stats[stat]}" for stat in BOUGHT]
    lines = {
        "stat_points": counted(profile.awarded_points, "more Stat Point") * bool(profile.awarded_points),
        "blessing": f"A blessing, by {profile.blessing}" * bool(profile.blessing),
        "build": f"The full build: {listed([*stats, *map(label, profile.affinities)])}" * claim.has_build,
        "heart_containers": counted(profile.heart_containers, "Heart Container") * bool(profile.heart_containers),
        "rupees": counted(profile.rupees, "more Rupee") * bool(profile.rupees),
        "reroll_points": counted(profile.reroll_points, "Reroll Point") * bool(profile.reroll_points),
        "signature_skills": counted(profile.signature_skills, "more Signature Skill")
        * bool(profile.signature_skills),
        **{str(n): _line_for(box) for n, box in enumerate(profile.boxes)},
    }
    return {key: text for key, text in lines.items() if text}


def _grant_own(dm: User, character: Character, box: Box) -> bool:
    """A personal item or Signature Skill takes a place in the workshop, if one has nothing in play."""
    kind = ProposalKind(box.role)
    slot = next((each for each in approvals.slots_of(character) if each.kind == kind and not each.entry_id), None)
    if not slot or box.entry.kind not in approvals.KINDS_OF[kind] or box.entry.points:
        return False
    proposal, _ = Proposal.objects.get_or_create(character=character, kind=kind, slot=slot.slot)
    thing = msgspec.structs.replace(box.entry, price=None)
    judged = approvals.judged_by(dm, character)
    version = approvals.add_version(proposal, thing, author=character.owner, status=Status.APPROVED, **judged)
    approvals.put_in_play(character, version, equip=box.equipped)
    return True


def _grant(dm: User, character: Character, claim: Claim, keys: Collection[str]) -> None:
    profile, why = claim.profile, judging.for_the_record(dm, character, "Brought from the forum")
    balances = {
        Currency.STAT_POINTS: profile.awarded_points,
        Currency.HEART_CONTAINERS: profile.heart_containers,
        Currency.RUPEES: profile.rupees,
        Currency.REROLL_POINTS: profile.reroll_points,
        Currency.SIGNATURE_SKILLS: profile.signature_skills,
    }
    for currency, amount in balances.items():
        ledger.record(character, currency, amount * (currency in keys), by=dm, why=why)
    boxes = [box for n, box in enumerate(profile.boxes) if str(n) in keys]
    build = character.build
    stats, affinities = (
        (profile.stats, tuple(profile.affinities)) if "build" in keys else (build.stats, build.affinities)
    )
    build = Build(stats, affinities, build.passives + sum(box.entry.points for box in boxes))
    if character.on_quest and (
        faults_during_quest(character.build, build) or build.passives != character.build.passives
    ):
        raise Refusal(
            f"{character} is on a quest, where only stats can rise. Untick the build and passives, or wait."
        )
    character.build_data = msgspec.to_builtins(build)
    character.blessing = profile.blessing[:200] if "blessing" in keys else character.blessing
    if found := faults(build, awarded=character.stat_points, blessed=bool(character.blessing)):
        raise Refusal(f"What you ticked does not make a legal sheet. {' '.join(found.values())}")
    character.save(update_fields=["build_data", "blessing"])
    for box in boxes:
        if not (box.role and _grant_own(dm, character, box)):
            entry = Entry.holding(box.entry)
            if box.entry.points:
                character.own_passives.add(entry)
            for _ in range(box.amount if box.entry.is_item else 1):
                # It sells for half its price, before the first quest too.
                bought = Possession(
                    character=character,
                    entry=entry,
                    personal=bool(box.role),
                    paid=half_price(box.entry.price or 0),
                )
                belongings.take_up(bought, equip=box.equipped)
    belongings.unequip_misfits(character)


@transaction.atomic
def decide(dm: User, claim: Claim, keys: Collection[str], reply: str) -> None:
    """Grants the lines named by `keys`, and declines the rest."""
    (character,) = locked([claim.character_id])
    if character.in_battle:
        raise Refusal(f"{character} is in a battle. This can be done once the DM has closed it.")
    lines, status = lines_of(claim), Status.APPROVED if keys else Status.DECLINED
    withheld = listed(text for key, text in lines.items() if key not in keys)
    reply = " ".join(filter(None, [reply, f"Not granted: {withheld}." * bool(keys and withheld)]))
    waiting = Claim.objects.filter(pk=claim.pk, status=Status.WAITING)
    if not waiting.update(status=status, reply=reply, **approvals.judged_by(dm, character)):
        raise Refusal("This import has already been answered.")
    pin_condition(character)
    _grant(dm, character, claim, keys)
    Character.objects.filter(pk=character.pk).update(version=character.version + 1)
    notify(
        [character.owner],
        f"{dm} has {status.label.lower()} {claim}. {reply}".strip(),
        character.get_absolute_url(),
    )
