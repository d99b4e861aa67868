"""Draws phases for the random battles of both games."""

from random import Random

from msgspec import structs

from rules.adventures.model import Battle, Phase
from rules.adventures.phases import script_of


def with_phases(game, seed, entrants, opening):
    """Gives half of all battles some phases. They have their own luck, so the other half are as they would be."""
    chance = Random(f"phases {seed}")
    if chance.random() < 0.5:
        return entrants, opening
    enemies = [each for each in game.content.built_in().values() if game.content.kind_of(each) == "enemy"]
    sheets = {each.sheet.name: each.sheet for each in entrants if each.side == "foes"}
    sheets |= {each.name: game.content.enemy_sheet(each) for each in chance.sample(enemies, 1)}

    def sometimes(keys):
        return chance.choice(list(keys)) if keys and chance.random() < 0.5 else ""

    def phase():
        when = chance.choice(
            [{"at_or_below": chance.choice([1.0, 0.9, 0.5])}, {"falls": True}, {"round": chance.randint(1, 2)}]
        )
        return Phase(
            foe=chance.choice(list(sheets)),
            **when,
            add={chance.choice(list(sheets)): 1} if chance.random() < 0.3 else {},
            becomes=sometimes(sheets),
            status=sometimes(game.phase_statuses()),
            to=chance.choice(["foe", "foes", "party"]),
            field=sometimes(game.phase_fields()),
        )

    script = script_of(Battle({}, tuple(phase() for _ in range(4))), sheets.get)
    keyed = [structs.replace(each, key=each.sheet.name) if each.side == "foes" else each for each in entrants]
    return keyed, structs.replace(opening, script=script)
