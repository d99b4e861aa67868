"""python -m benchmarks.balance [part ...]: how the built-in content fares with the autopilot on both sides."""

import argparse
import tomllib
from pathlib import Path
from random import Random

from msgspec.structs import replace

from rules import games
from rules.adventures import phases
from rules.adventures.files.reading import read
from rules.adventures.model import Battle
from rules.game import PARTY, Entrant, Opening
from rules.simulation import Matchup, Tally, run
from rules.skirmish import SKIRMISH
from rules.skirmish.game import Skirmish
from rules.skirmish.sheets import sheet as skirmish
from rules.zurpg import ZURPG
from rules.zurpg.game import Zurpg
from rules.zurpg.sheets import sheet as zurpg

GAME_PACKAGES = Path(__file__).parent.parent / "games"
GAMES = {ZURPG: Zurpg(), SKIRMISH: Skirmish()}
BATTLES = {ZURPG: 400, SKIRMISH: 120}  # for each line: within about 5 and 9 points
USUAL_PARTY = 4  # for an adventure that no sample quest or job plays
PLAIN = {"power": 22, "courage": 22, "wisdom": 22, "hearts": 18, "magic": 15}
# Separate battles, each begun fresh, and chosen so that the middle entry wins about half.
GAUNTLET = {
    ZURPG: [{"moblin": 1}, {"keese": 3}, {"wolfos": 1}, {"darknut": 1}, {"poe": 1, "octorok": 1}],
    SKIRMISH: [{"moor-wolf": 1}, {"hedge-hexer": 1}, {"toll-ogre": 1}, {"empty-armor": 1}, {"bandit": 2}],
}


def content(game, kind):
    rules = GAMES[game].content
    return {key: each for key, each in rules.built_in().items() if rules.kind_of(each) == kind}


def matchup(game, party, battle, weaknesses=True, own=None):
    known = {**GAMES[game].content.built_in(), **(own or {})}

    def sheet_of(key):
        enemy = known[key] if weaknesses or game == ZURPG else replace(known[key], weaknesses=())
        return GAMES[game].content.enemy_sheet(enemy)

    entrants = [Entrant(f"c{n}", PARTY, sheet) for n, sheet in enumerate(party)]
    script = phases.script_of(battle, sheet_of)
    opening = Opening(map=known.get(battle.map), surprise=battle.surprise, script=script)
    return Matchup(GAMES[game], entrants + phases.foes_of(battle, sheet_of, veiled=False), opening)


def encounter(game, battle, size, battles, own):
    chance, heroes = Random(1), list(map(GAMES[game].content.hero_sheet, content(game, "hero").values()))
    matchups = [matchup(game, chance.sample(heroes, size), battle, own=own) for _ in range(battles)]
    tally = run(matchups, Tally(), battles)
    win, fall, wipe = (count / battles for count in (tally.wins, tally.deaths, tally.wipes))
    return f"win {win:4.0%}  fall {fall:4.0%}  wipe {wipe:4.0%}  rounds {tally.round_at(0.5):2}"


def quests(game, battles, size):
    games.GAMES.setdefault(game, GAMES[game])  # the reader looks a file's game up, and no site is running
    folder = GAME_PACKAGES / game
    notices = tomllib.loads((folder / "quests" / "sample.toml").read_text(encoding="utf-8"))["quests"]
    if (jobs := folder / "quests" / "jobs.toml").exists():
        notices = tomllib.loads(jobs.read_text(encoding="utf-8")) | notices
    for file in sorted((folder / "adventures").glob("*.toml")):
        reading = read(file.read_bytes())
        adventure, own = reading.adventure, {key: each.content for key, each in reading.entries.items()}
        heroes = size or notices.get(file.stem, {}).get("party_size", USUAL_PARTY)
        print(f"\n{adventure.title}, with {heroes} heroes")
        for _, thing in adventure.things():
            if thing.battle:
                print(f"  {thing.name:32}{encounter(game, thing.battle, heroes, battles, own)}")


def carriers(game):
    """One plain fighter for each weapon, attack spell on sale, or Trait, carrying nothing else."""
    if game == SKIRMISH:
        stats = {"stamina": 1, "willpower": 1, "speed": 1}
        for trait in content(game, "trait").values():
            label = f"{trait.name} ({trait.type}, {trait.range})"
            yield label, skirmish.Sheet("Plain", stats, (skirmish.Known("t0", trait, 3),))
        return
    yield "Nothing at all", zurpg.Sheet("Plain", PLAIN)
    for entry in (*content(game, "weapon").values(), *content(game, "spell").values()):
        if entry.kind == "weapon" or (entry.price and any(action.attack for action in entry.actions)):
            held = zurpg.Holding("h0", entry, equipped=entry.kind == "weapon")
            kind = f"{entry.hands}-handed" if entry.hands else entry.kind
            yield f"{entry.name} ({kind}, {entry.price or 'not for sale'})", zurpg.Sheet("Plain", PLAIN, (held,))


def solo(game, sheet, battles):
    """The foes have no Weaknesses, or the choice of gauntlet would decide which Trait looks best."""
    gauntlet = [matchup(game, [sheet], Battle(foes), weaknesses=False) for foes in GAUNTLET[game]]
    return run(gauntlet, Tally(), battles).wins / battles


def rank(title, game, fighters, battles):
    print(f"\n{title}, alone against the {game} gauntlet")
    for rate, label in sorted(((solo(game, sheet, battles), label) for label, sheet in fighters), reverse=True):
        print(f"  {rate:4.0%}  {label}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help="quests, entries or heroes; all if none is named")
    parser.add_argument("--game", choices=BATTLES, help="only this game")
    parser.add_argument("--battles", type=int, help="for each line")
    parser.add_argument("--party", type=int, choices=range(1, 5), help="in place of each quest's party size")
    options, known = parser.parse_args(), {"quests", "entries", "heroes"}
    if set(options.parts) - known:
        parser.error("a part is quests, entries or heroes")
    if options.battles is not None and options.battles < 1:
        parser.error("--battles is at least 1")
    parts = options.parts or known
    for game in [options.game] if options.game else BATTLES:
        battles = options.battles or BATTLES[game]
        if "quests" in parts:
            quests(game, battles, options.party)
        if "entries" in parts:
            rank("A plain fighter with one entry", game, carriers(game), battles)
        if "heroes" in parts:
            heroes = [(hero.name, GAMES[game].content.hero_sheet(hero)) for hero in content(game, "hero").values()]
            rank("Ready-made heroes", game, heroes, battles)


if __name__ == "__main__":
    main()
