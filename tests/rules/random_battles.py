"""Seeded battles of random legal moves, between fighters who carry random entries."""

from random import Random

from rules.dice import RandomDice
from rules.game import Entrant, Opening, Viewer
from rules.games import GAMES
from rules.zurpg.battle import commands
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.language import Attack
from rules.zurpg.language.terms import AFFINITIES, STATS
from rules.zurpg.sheets import gear
from rules.zurpg.sheets.sheet import Holding, Sheet, enemy_sheet
from tests.rules.adventures.random_phases import with_phases

GAME = GAMES["zurpg"]
DM = Viewer(dm=True)
CONTENT = built_in()
ENEMIES = [each for each in CONTENT.values() if isinstance(each, Enemy)]
ENTRIES = [each for each in CONTENT.values() if isinstance(each, Entry)]
ENTRIES += [entry for each in CONTENT.values() if isinstance(each, Race) for entry in each.innate]


def hero(chance, name, entries):
    stats = {stat: chance.randint(20, 28) for stat in ("power", "courage", "wisdom", "hearts", "magic")}
    holdings = []
    for n, entry in enumerate(entries):
        worn = [holding.entry for holding in holdings if holding.equipped]
        holdings.append(Holding(str(n), entry, not gear.why_not_equip(entry, worn, stats)))
    affinities = tuple(chance.sample(AFFINITIES, 2))
    return Sheet(name, stats, tuple(holdings), affinities, reroll_points=chance.randint(0, 2))


def start(seed, featured, entries=ENTRIES):
    """The first hero, or the first foe, has what is featured."""
    chance = Random(seed)
    first = [featured] if isinstance(featured, Entry) else []
    heroes = [hero(chance, f"Hero {n}", first * (n == 0) + chance.sample(entries, 5)) for n in range(3)]
    foes = ([featured] if isinstance(featured, Enemy) else []) + chance.sample(ENEMIES, 2)
    entrants = [Entrant(f"c{n}", "guards" if n == 2 else "party", sheet) for n, sheet in enumerate(heroes)]
    entrants += [Entrant("", "foes", enemy_sheet(foe), veiled=chance.random() < 0.3) for foe in foes]
    dice = RandomDice(Random(seed))
    entrants, opening = with_phases(GAME, seed, entrants, Opening(unnoticed=chance.choice([None, None, 0, 3])))
    battle, events = GAME.start(entrants, dice, opening)
    return chance, dice, battle, events


def legal_moves(battle):
    fighters = [GAME.waiting_for(battle).fighter, *([] if battle.question else GAME.may_interrupt(battle))]
    return [option for fighter in fighters for option in GAME.options(battle, fighter, DM) if option.aims]


def random_move(chance, battle):
    options = legal_moves(battle)
    weights = [{"main": 6, "more": 1, "end": 2, "answer": 1}[option.group] for option in options]
    return chance.choice(chance.choices(options, weights)[0].aims).command


def any_command(chance, battle):
    """Any command at all, legal or not."""
    one, other = chance.choice(battle.order), chance.choice(battle.order)
    status, ability = chance.choice(list(COMMON)), chance.choice(GAME.options(battle, one, DM)).id
    return chance.choice(
        [
            commands.UseAbility(one, ability, (other,)),
            commands.UseAbility(one, ability, (other, other)),
            commands.Charge(one, ability),
            commands.EndTurn(one),
            commands.Answer(one, "yes"),
            commands.Dismiss(one, status),
            commands.SwitchGear(one, (f"{one}/0", f"{one}/1")),
            commands.SetVitals(one, chance.randint(0, 30), chance.choice([None, 3])),
            *[commands.AddStatus(one, status, giver=other)] * 4,
            commands.RemoveStatus(one, status),
            commands.AddBonus(one, chance.choice(STATS), chance.randint(-30, 10), chance.choice([1, "battle"])),
            commands.RemoveBonus(one, chance.choice(STATS)),
            commands.SetField(chance.choice([key for key, each in COMMON.items() if each.field])),
            commands.SetPresent(one, chance.random() < 0.7),
            commands.SetSide(one, chance.choice(["party", "foes"])),
            commands.SetPlace(one, other),
            commands.Improvise(one, "Rockfall", Attack(), (other,), status),
            commands.CancelChain(chance.random() < 0.5),
        ]
    )
