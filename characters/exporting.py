from characters.models import Character, Entry
from rules.zurpg.forum import export
from rules.zurpg.forum.profile import MOST_COPIES, Box, Profile, Role


def profile_of(character: Character) -> Profile:
    roles: dict[int | None, Role] = {
        proposal.entry_id: "item" if proposal.kind == "item" else "signature"
        for proposal in character.proposals.all()
    }
    boxes: list[Box] = []
    stacks: dict[int, Box] = {}
    for each in character.possessions.all():
        if each.issued:
            continue
        if not each.equipped and (stack := stacks.get(each.entry_id)) and stack.amount < MOST_COPIES:
            stack.amount += 1
            continue
        boxes.append(Box(each.content, each.equipped, role=roles.get(each.entry_id, "")))
        stacks |= {} if each.equipped else {each.entry_id: boxes[-1]}
    return Profile(
        name=character.name,
        stats=character.build.stats,
        race=character.race.name if character.race else "",
        affinities=list(character.build.affinities),
        heart_containers=character.heart_containers,
        rupees=character.rupees,
        reroll_points=character.reroll_points,
        signature_skills=character.signature_skills,
        awarded_points=character.stat_points,
        blessing=character.blessing,
        description=character.description,
        other_bonuses=character.other_bonuses,
        boxes=boxes,
    )


def as_json(character: Character) -> str:
    return export.as_json(profile_of(character))


def as_bbcode(character: Character) -> str:
    held = Entry.objects.offered().filter(pk__in=character.possessions.values("entry")).exclude(key="")
    return export.as_bbcode(profile_of(character), character.sheet, set(held.values_list("name", flat=True)))
