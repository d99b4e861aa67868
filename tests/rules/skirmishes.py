"""Small encounters, and seeded ones of random legal moves."""

from random import Random

from rules.dice import RandomDice
from rules.game import Entrant, Opening, Viewer
from rules.games import GAMES
from rules.skirmish.battle import commands
from rules.skirmish.content.compendium import built_in
from rules.skirmish.content.entries import FORMS, STATS, Enemy, Item, Map, Trait
from rules.skirmish.sheets.sheet import Carried, Known, Secret, Sheet, enemy_sheet
from tests.rules.adventures.random_phases import with_phases
from tests.scenes.script import ScriptedDice

GAME, DM = GAMES["skirmish"], Viewer(dm=True)
TRAITS, ITEMS, ENEMIES, MAPS = (
    [each for each in built_in().values() if isinstance(each, shape)] for shape in (Trait, Item, Enemy, Map)
)
STATUSES = [status for trait in TRAITS for status in (trait.inflicts, trait.boost.gives) if status]


def fighter(name, at, *traits, items=(), weak=(), drawback=False, condition=None, **stats):
    known = tuple(Known(trait.name, trait, 2, drawback) for trait in traits)
    pools = {pool: stats.pop(pool) for pool in ("sp", "wp") if pool in stats}
    carried, secrets = (Carried(item.name, item) for item in items), (Secret(name, name) for name in weak)
    sheet = Sheet(name, stats, known, tuple(carried), tuple(secrets), pools)
    return Entrant(name, "party" if name in ("Ana", "Cai") else "foes", sheet, condition or {}, at=at)


class Encounter:
    """They act in the order given, Speed aside."""

    def __init__(self, *entrants, rows=("." * 20,) * 20, **opening):
        dice = ScriptedDice(initiative={each.id: [90 - place] for place, each in enumerate(entrants)})
        self.battle, self.events = GAME.start(entrants, dice, Opening(map=Map("Test", rows), **opening))

    def __getitem__(self, name):
        return self.battle.fighters[name]

    def send(self, command, *faces, viewer=DM):
        """Declines Extra Effort."""
        dice = ScriptedDice(d10={getattr(command, "by", None) or getattr(command, "fighter", ""): faces})
        self.battle = GAME.load(GAME.save(self.battle))
        self.events = GAME.apply(self.battle, command, viewer, dice)
        while answer := GAME.standing_answer(self.battle, {}, time_is_up=True):
            self.events += GAME.apply(self.battle, answer, DM, dice)
        dice.check_used_up()

    def end(self, *names):
        for name in names:
            self.send(commands.EndTurn(name))

    def option(self, by, name):
        return next(option for option in GAME.options(self.battle, by, DM) if option.name == name)

    def log(self, viewer=DM):
        return " ".join(passage.text for passage in GAME.tell(self.battle, self.events, viewer))


def hero(chance, name, traits, items):
    return Sheet(
        name,
        {stat: chance.randint(0, 3) for stat in STATS},
        tuple(
            Known(f"t{n}", trait, chance.randint(1, 3), chance.random() < 0.5) for n, trait in enumerate(traits)
        ),
        tuple(Carried(f"i{n}", item) for n, item in enumerate(items)),
        tuple(Secret(form, form) for form in chance.sample(FORMS, 3)),
    )


def start(seed, featured=None):
    chance = Random(seed)

    def some(kind, count):
        return [featured] * (featured in kind) + chance.sample(kind, count)

    entrants = [
        Entrant(
            f"c{n}", "guards" if n == 2 else "party", hero(chance, f"Hero {n}", some(TRAITS, 2), some(ITEMS, 1))
        )
        for n in range(3)
    ]
    entrants += [Entrant("", "foes", enemy_sheet(foe), veiled=chance.random() < 0.3) for foe in some(ENEMIES, 2)]
    opening = Opening(map=some(MAPS, 1)[0], surprise=chance.choice(["", "party", "foes"]))
    entrants, opening = with_phases(GAME, seed, entrants, opening)
    dice = RandomDice(Random(seed))
    return chance, dice, GAME.start(entrants, dice, opening)[0]


def legal_moves(battle):
    fighters = [GAME.waiting_for(battle).fighter, *GAME.may_interrupt(battle)]
    return [option for fighter in fighters for option in GAME.options(battle, fighter, DM) if option.aims]


def random_move(chance, battle):
    options = legal_moves(battle)
    weights = [{"main": 12, "move": 4, "more": 1, "end": 2, "answer": 1}[option.group] for option in options]
    option = chance.choices(options, weights)[0]
    closing = {stride.to for stride in option.squares if stride.in_range}
    return chance.choice(
        [aim for aim in option.aims if closing and aim.command.to in closing] or option.aims
    ).command


def any_command(chance, battle):
    """Any command at all, legal or not."""
    one, other = chance.choice(battle.order), chance.choice(battle.order)
    square, status = (chance.randint(-1, 14), chance.randint(-1, 11)), chance.choice(STATUSES)
    return chance.choice(
        [
            commands.Move(one, square),
            commands.Rush(one, square),
            commands.Attack(one, "t0", other, ("surge", "reroll")),
            commands.UseBoost(one, "t1", other),
            commands.UseItem(one, "i0", other),
            commands.ShakeOff(one, status.name),
            commands.Delay(one, "a sign"),
            commands.Resume(one),
            commands.EndTurn(one),
            commands.Answer(one, chance.choice(["surge", "avoid"])),
            commands.SetPools(one, chance.randint(0, 20), chance.choice([None, 3, 999])),
            *[commands.AddStatus(one, status, giver=chance.choice([other, None]))] * 4,
            commands.RemoveStatus(one, status.name),
            commands.PutAt(one, square),
            commands.ToggleWalls((square,)),
            commands.Improvise(one, chance.choice(TRAITS), 2, other),
            commands.SkipTurn(),
            commands.DenyTrigger(),
            commands.SetPresent(one, chance.random() < 0.7),
            commands.SetSide(one, chance.choice(["party", "foes"])),
            commands.SetPlace(one, other),
            commands.CancelChain(chance.random() < 0.5),
        ]
    )
