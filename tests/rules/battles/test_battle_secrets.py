"""What is the DM's, or is between one player and the DM, reaches nobody else."""

import msgspec
import pytest
from msgspec import structs

from rules.dice import QuickDice
from rules.game import Entrant, Viewer
from rules.zurpg.battle import commands
from rules.zurpg.content.entries import Enemy
from rules.zurpg.exploring import checks, uses
from rules.zurpg.exploring.camp import ZurpgCamp
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets.sheet import Holding
from rules.zurpg.text.describe import lines_of, searchable
from tests.rules.duel import DM, GAME, Duel, action, fighter, skill, trigger

SECRET = "It fears bells"
TELL = {"do": "note", "text": SECRET}
SCHEME = skill(
    "Scheme",
    actions=[{"name": "Plot", "targets": "self", "magic": 1, "effects": [TELL, {"do": "give", "status": "plot"}]}],
    triggers=[{"on": "was_hit", "effects": [TELL]}, {"on": "turn_end", "optional": True, "effects": [TELL]}],
    statuses={"plot": {"name": "Plotting", "triggers": [{"on": "died", "effects": [TELL, {"do": "summon"}]}]}},
)
ANA = Viewer(fighters=frozenset({"Ana"}), own=frozenset({"Ana"}))
ANAS_PROXY = Viewer(fighters=frozenset({"Ana"}))
CAI = Viewer(fighters=frozenset({"Cai"}), own=frozenset({"Cai"}))


def all_shown(duel, viewer, name):
    battle = duel.battle
    parts = {"view": GAME.view(battle, viewer), "sheet": GAME.inspect(battle, name, viewer)}
    parts |= {"options": GAME.options(battle, name, viewer), "log": GAME.tell(battle, duel.events, viewer)}
    return {key: msgspec.json.encode(part).decode() for key, part in parts.items()}


def where(words, duel, viewer, name):
    return {key for key, text in all_shown(duel, viewer, name).items() if words in text}


@pytest.mark.parametrize("owner", ["Ana", "Bok"])
def test_a_note_for_the_dm_reaches_only_the_dm(owner):
    duel = Duel(*(fighter(name, *([SCHEME] if name == owner else [])) for name in ("Ana", "Bok")))
    if owner == "Bok":
        duel.end("Ana")
    duel.use(owner, "Plot")
    player = Viewer(fighters=frozenset({owner}), own=frozenset({owner}))
    assert where(SECRET, duel, DM, owner) == {"view", "sheet", "options", "log"}
    assert where(SECRET, duel, player, owner) == set()
    assert not GAME.looks_the_same_to_all(duel.battle)
    duel.end(owner)
    assert duel.battle.question
    assert where(SECRET, duel, player, owner) == set()


def test_a_note_for_the_dm_is_not_among_what_a_hero_can_use_at_camp():
    (plot,) = uses.usable_by([fighter("Ana", SCHEME)], "Ana")
    assert plot.text.startswith("Support: the DM says what happens and you get Plotting.")


def test_an_enemys_standing_note_is_the_dms_and_a_characters_is_not():
    noted = skill("Odd", note=SECRET)
    duel = Duel(fighter("Ana", noted), fighter("Bok", noted))
    assert (where(SECRET, duel, CAI, "Ana"), where(SECRET, duel, CAI, "Bok")) == ({"sheet"}, set())


def test_content_for_players_has_no_notes_and_does_not_hint_at_them():
    boss = Enemy("Boss", {"hearts": 9}, abilities=(structs.replace(SCHEME, note=SECRET),))
    assert SECRET in searchable(boss)
    assert SECRET not in searchable(for_players(boss))
    assert not any("hit" in line or "not play" in line for line in lines_of(for_players(SCHEME)))


def test_a_veiled_fighters_options_are_its_players_alone():
    duel = Duel(fighter("Ana"), structs.replace(fighter("Bok", SCHEME), veiled=True))
    assert GAME.options(duel.battle, "Bok", ANA) == []


def hidden(ana, private):
    (left,) = checks.attempt([ana], "Ana", checks.Check("hide"), QuickDice(None), private=private).left
    return Entrant(ana.id, ana.side, ana.sheet, left.condition)


def chips_at_camp(ana, *viewer):
    return [chip.name for chip in ZurpgCamp().look([ana], *viewer).order[0].chips]


def test_a_private_hide_shows_its_chip_only_to_its_player_and_the_dm():
    ana = hidden(fighter("Ana"), private=True)
    assert chips_at_camp(ana) == chips_at_camp(ana, CAI) == []
    assert chips_at_camp(ana, ANA) == chips_at_camp(ana, DM) == ["Hidden"]
    assert chips_at_camp(hidden(ana, private=False), CAI) == ["Hidden"]


def test_a_private_hide_stays_private_in_battle():
    duel = Duel(hidden(fighter("Ana"), private=True), fighter("Bok"), fighter("Cai"), unnoticed=0)
    assert where("Hide.", duel, ANA, "Cai") == {"log"}
    assert where("Hide.", duel, CAI, "Cai") == where('"Hidden"', duel, CAI, "Ana") == set()
    assert where('"Hidden"', duel, DM, "Ana") == {"view", "sheet"}
    assert not GAME.looks_the_same_to_all(duel.battle)
    duel.send(commands.RemoveStatus("Ana", "hidden"))
    assert ("Hidden" in duel.log(ANA), "Hidden" in duel.log(CAI)) == (True, False)


@pytest.mark.parametrize("shape", [{"kind": "mask"}, {"kind": "misc", "actions": [{"name": "Rub the Prize"}]}])
def test_a_secret_item_in_the_bag_is_known_only_to_its_player_and_the_dm(shape):
    ana = fighter("Ana")
    bag = (Holding("0", skill("Prize", bonuses={"armor": 1}, **shape), secret=True),)
    duel = Duel(structs.replace(ana, sheet=structs.replace(ana.sheet, holdings=bag)), fighter("Bok"))
    assert where("Prize", duel, ANA, "Ana") == where("Prize", duel, DM, "Ana") == {"sheet", "options"}
    assert where("Prize", duel, CAI, "Ana") == where("Prize", duel, ANAS_PROXY, "Ana") == set()


def with_secret(entrant, entry):
    bag = (*entrant.sheet.holdings, Holding("prize", entry, secret=True))
    return structs.replace(entrant, sheet=structs.replace(entrant.sheet, holdings=bag))


def test_a_secret_charm_is_named_in_nobodys_odds_or_questions():
    ward = {"on": "taking_damage", "optional": True, "effects": [{"do": "adjust", "times": 0.5}]}
    charm = skill("Prize", kind="misc", always_on=True, bonuses={"attack_dice": 2}, triggers=[ward])
    duel = Duel(with_secret(fighter("Ana", action(attack={})), charm), fighter("Bok", action(attack={})))
    assert where("Prize", duel, ANAS_PROXY, "Ana") == set()
    duel.end("Ana")
    rival = Viewer(fighters=frozenset({"Bok"}))
    assert where("Prize", duel, rival, "Bok") == set()
    duel.use("Bok", "X", Bok=[6], Ana=[1])
    assert duel.battle.question
    assert where("Prize", duel, ANAS_PROXY, "Ana") == set()


BLAST = skill("Prize", kind="misc", actions=[{"name": "Prize Blast", "attack": {"dice": 9}}])


def test_the_autopilot_leaves_a_secret_item_in_the_bag():
    duel = Duel(with_secret(fighter("Ana", action(attack={})), BLAST), fighter("Bok"))
    assert "prize" not in GAME.choose(duel.battle).ability


def test_a_secret_item_counters_only_if_its_own_player_picks_it():
    riposte = trigger("was_hit", {"do": "follow_up"})
    duel = Duel(with_secret(fighter("Ana", action(attack={}), riposte), BLAST), fighter("Bok", action(attack={})))
    duel.end("Ana")
    duel.use("Bok", "X", Bok=[3], Ana=[1])
    assert "prize" not in duel.battle.question.eager
    assert where("Prize", duel, ANAS_PROXY, "Ana") == set()
    assert where("will learn of it", duel, ANA, "Ana") == {"options"}
