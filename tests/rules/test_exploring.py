from random import Random

import pytest
from msgspec import structs

from rules.dice import RandomDice
from rules.game import Opening
from rules.refusal import Refusal
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry, Race
from rules.zurpg.engine import numbers
from rules.zurpg.exploring import checks, dm_effects, uses
from rules.zurpg.exploring.checks import Check
from rules.zurpg.exploring.dm_effects import DmEffect
from rules.zurpg.exploring.room import Room
from rules.zurpg.outcome import carried_effects
from rules.zurpg.sheets.sheet import Sheet
from tests.rules.duel import GAME, Duel, fighter, skill
from tests.scenes.script import ScriptedDice

GUARD = Sheet("Guard", {"hearts": 1, "power": 8, "courage": 8, "wisdom": 8})


def spell(name, *effects, **action):
    return skill(name, actions=[{"name": name, "magic": 1, "effects": effects, **action}])


MIGHT = spell("Might", {"do": "bonus", "stat": "power", "amount": 4, "lasts": 2})
WARD = spell("Ward", {"do": "give", "status": "shield"})
VIGOUR = spell("Vigour", {"do": "bonus", "stat": "hearts", "amount": 5})


class Party:
    def __init__(self, *entrants):
        self.entrants = list(entrants)

    def __getitem__(self, name):
        return carried_effects.read(next(each.condition for each in self.entrants if each.id == name))

    def _take(self, outcome):
        self.dice.check_used_up()
        self.outcome, left = outcome, {each.fighter: each.condition for each in outcome.left}
        self.entrants = [structs.replace(each, condition=left[each.id]) for each in self.entrants]
        self.told, self.told_to_dm = (
            " ".join(p.text for p in told) for told in (outcome.told, outcome.told_to_dm)
        )
        return outcome.succeeded

    def check(self, kind, *own, against=(), who="Ana", tried=False, **terms):
        self.dice = ScriptedDice({who: own, "opponent": against})
        return self._take(checks.attempt(self.entrants, who, Check(kind, **terms), self.dice, tried))

    def usable(self, who):
        return {each.name: each for each in uses.usable_by(self.entrants, who)}

    def use(self, who, name, aim=None, **rolls):
        self.dice, aims = ScriptedDice(rolls), dict(self.usable(who)[name].aims)
        self._take(uses.use(self.entrants, aims[aim] if aim else next(iter(aims.values())), self.dice))

    def apply_dm_effect(self, who, **terms):
        self.dice = ScriptedDice()
        self._take(dm_effects.apply_dm_effect(self.entrants, [who], DmEffect("a trap", **terms), self.dice))


@pytest.mark.parametrize(
    ("kind", "number", "rolls", "succeeds"),
    [
        ("stat", 8, [8], True),
        ("stat", 8, [7], False),
        ("stat", None, [7], None),
        ("jump", 5, [], True),
        ("jump", 6, [6], True),
        ("jump", 6, [5], False),
        ("lift", 100, [], True),
        ("lift", 101, [10], False),
        ("lift", 110, [11], True),
        ("bombplant", 3, [3], True),
        ("bombplant", 3, [2], False),
        ("fall", 10, [], True),
    ],
)
def test_meeting_the_counter_succeeds(kind, number, rolls, succeeds):
    assert Party(fighter("Ana")).check(kind, *rolls, number=number) is succeeds


@pytest.mark.parametrize(("kind", "dice"), [("stat", 11), ("lift", 11), ("jump", 12), ("fall", 12)])
def test_a_check_rolls_its_stat_with_no_attack_or_defense_dice(kind, dice):
    party = Party(fighter("Ana", power=11, courage=12, attack_dice=5, defense_dice=5))
    party.check(kind, 200, number=200)
    assert party.dice.sizes == {"Ana": [dice]}


def test_a_fall_deals_its_shortfall_past_armor_and_can_kill():
    party = Party(fighter("Ana", armor=3, hearts=10))
    party.check("fall", 11, number=18)
    assert party["Ana"].hearts == 3
    party.check("fall", 0, number=11)
    assert (party["Ana"].hearts, "Ana falls." in party.told) == (0, True)
    with pytest.raises(Refusal, match="Ana is dead"):
        party.check("stat", number=1)


def test_an_optional_ability_is_used_only_to_stay_alive():
    party = Party(fighter("Ana", "stubborn-pebble", hearts=10))
    party.check("fall", 10, number=12)
    assert (party["Ana"].hearts, party["Ana"].magic) == (8, 10)
    party.check("fall", 0, number=50)
    assert (party["Ana"].hearts, party["Ana"].magic) == (1, 6)


def test_a_magic_feather_works_from_the_bag_and_doubles_a_jump_and_halves_a_fall():
    party = Party(fighter("Ana", bag=["magic-feather"]))
    party.use("Ana", "Take Wing")
    assert party.check("jump", 6, number=12)
    party.check("fall", 10, number=20)
    assert (party["Ana"].hearts, party["Ana"].magic) == (15, 8)


@pytest.mark.parametrize("kind", ["stat", "jump", "lift", "bombplant"])
def test_a_hidden_counter_reads_the_same_whatever_it_is(kind):
    told = []
    for number in (1, 977):
        party = Party(fighter("Ana"))
        assert party.check(kind, 9, number=number, hidden=True) is (number == 1)
        told.append(party.outcome.told)
    assert (told[0] == told[1], "977" in party.told_to_dm) == (True, True)


def test_a_hidden_spot_check_reads_the_same_won_lost_rolled_off_or_remembered():
    told = []
    for own, against, tried, spots in [
        ([5], [1], False, True),
        ([5], [9], False, False),
        ([2, 5], [2, 1], False, True),
        ([5], [1], True, False),
    ]:
        party = Party(fighter("Ana"))
        assert party.check("spot", *own, against=against, opponent=GUARD, hidden=True, tried=tried) is spots
        told.append(party.outcome.told)
    assert all(each == told[0] for each in told)
    assert "Guard" not in party.told


def test_an_open_spot_check_that_failed_before_fails_without_a_roll():
    assert Party(fighter("Ana")).check("spot", opponent=GUARD, tried=True) is False


def test_hiding_adds_three_dice_and_each_search_survived_helps_a_sneak_up_three_times_at_most():
    party = Party(fighter("Ana"))
    for _ in range(4):
        assert party.check("hide", 5, against=[4], opponent=GUARD)
        assert party.dice.sizes == {"opponent": [8], "Ana": [13]}
    assert party.check("sneak_up", 9, against=[2], opponent=GUARD)
    assert (party.dice.sizes["Ana"], party["Ana"].sneaked) == ([19], 7)
    assert party.check("hide", 1, against=[4], opponent=GUARD) is False
    assert party["Ana"].lingering == []


def test_a_sneak_up_fails_by_itself_on_a_target_who_knows():
    assert Party(fighter("Ana")).check("sneak_up", opponent=GUARD, noticed=True) is False


def test_a_won_sneak_up_opens_the_battle_and_its_kill_pays_only_the_attacker_and_who_helped():
    party = Party(fighter("Ana"), fighter("Cai", MIGHT), fighter("Eli"))
    party.use("Cai", "Might", "On Ana")
    party.check("sneak_up", 9, against=[2], opponent=GUARD)
    foe = fighter("Bok", hearts=1, rupees=10)
    duel = Duel(*party.entrants, structs.replace(foe, sheet=structs.replace(foe.sheet, experience=30)))
    duel.answer("Throw", Ana=[9], Bok=[1])
    assert duel.dice.sizes["Ana"] == [10 + 4 + 7]
    shares = {share.fighter: tuple(share.balances.values()) for share in GAME.payout(duel.battle, {}).shares}
    assert shares == {"Ana": (4, 30), "Cai": (3, 30), "Eli": (3, 0)}


def test_two_wins_of_three_steal_and_only_with_the_skill():
    with pytest.raises(Refusal, match="has not learned Steal"):
        Party(fighter("Ana")).check("steal", opponent=GUARD)
    party = Party(fighter("Ana", "steal"))
    assert party.check("steal", 5, 1, 5, against=[4, 4, 4], opponent=GUARD)
    assert party.check("steal", 5, 1, 1, against=[4, 4, 4], opponent=GUARD) is False


def test_effects_last_for_the_room_and_only_each_casters_latest_goes_into_battle():
    party = Party(fighter("Ana", MIGHT, WARD), fighter("Cai", MIGHT))
    party.use("Ana", "Might", "On Ana")
    party.use("Cai", "Might", "On Ana")
    party.use("Ana", "Ward", "On Cai")
    party.check("stat", 1)
    assert party.dice.sizes == {"Ana": [18]}
    duel = Duel(*party.entrants, fighter("Bok"))
    assert (numbers.stat(duel.battle, duel["Ana"], "power"), bool(duel["Cai"].held("shield"))) == (14, True)
    duel.end(*["Ana", "Bok", "Cai"] * 2)  # T5: applied before the battle, it ends with round 2
    assert numbers.stat(duel.battle, duel["Ana"], "power") == 10
    assert carried_effects.moved_on(party.entrants[0].condition) == {"hearts": 20, "magic": 8}


def test_casting_again_replaces_and_does_not_stack():
    party = Party(fighter("Ana", MIGHT))
    for _ in range(3):
        party.use("Ana", "Might")
    party.check("stat", 1)
    assert (party.dice.sizes, party["Ana"].magic) == ({"Ana": [14]}, 7)


def test_a_raised_maximum_is_capped_when_it_is_left_behind():
    party = Party(fighter("Ana", VIGOUR, WARD))
    party.use("Ana", "Vigour")
    party.use("Ana", "Ward")
    assert party["Ana"].hearts == 25
    assert Duel(*party.entrants, fighter("Bok"))["Ana"].hearts == 20


def test_a_potion_is_used_up_a_choice_is_one_tap_and_a_fairy_revives():
    party = Party(fighter("Ana", "red-potion", "rainbow-potion", "bottled-fairy"), fighter("Cai"))
    assert party.usable("Ana")["Bottled Fairy"].why_not == "Nobody here has fallen."
    party.apply_dm_effect("Cai", hearts=-99)
    party.use("Ana", "Bottled Fairy")
    assert (party["Cai"].hearts, party.outcome.left[0].used_up) == (5, ("2",))
    party.use("Ana", "Rainbow Potion", "On Cai: Blue")
    assert [(piece.bonus.stat, piece.bonus.amount) for piece in party["Cai"].lingering] == [("wisdom", 4)]


def test_an_attack_on_the_surroundings_pays_and_rolls_without_attack_dice():
    party = Party(fighter("Ana", "bomb", "travelers-sword", attack_dice=9))
    assert list(party.usable("Ana")) == ["Bomb"]
    party.use("Ana", "Bomb", Ana=[6])
    assert (party.dice.sizes, party.outcome.left[0].used_up) == ({"Ana": [14]}, ("0",))


def test_a_limited_ability_is_used_once_in_a_room_and_a_free_one_not_at_all():
    heal = {"do": "heal", "hearts": 1}
    party = Party(
        fighter("Ana", spell("Pray", heal, magic=0, limit={"per": "battle"}), spell("Hum", heal, magic=0))
    )
    party.use("Ana", "Pray")
    assert {name: each.why_not for name, each in party.usable("Ana").items()} == {
        "Pray": "Already used once in this room."
    }


def test_whoever_died_outside_battle_returns_with_a_win_and_has_no_share():
    party = Party(fighter("Ana"), fighter("Cai"))
    party.apply_dm_effect("Cai", hearts=-20)
    assert carried_effects.is_dead(carried_effects.rested(party.entrants[1].condition))
    duel = Duel(*party.entrants, fighter("Bok", hearts=1, rupees=51))
    duel.use("Ana", "Throw", Ana=[9], Bok=[1])
    assert duel["Cai"].hearts == 1
    assert [share.balances["rupees"] for share in GAME.payout(duel.battle, {}).shares] == [51, 0]


def test_the_dms_damage_meets_armor_only_if_asked_and_hearts_revive():
    party = Party(fighter("Ana", armor=2))
    party.apply_dm_effect("Ana", hearts=-5, meets_armor=True, status="burned")
    party.apply_dm_effect("Ana", hearts=-5, magic=-3)
    assert (party["Ana"].hearts, party["Ana"].magic, len(party["Ana"].lingering)) == (12, 7, 1)
    party.apply_dm_effect("Ana", hearts=-12)
    party.apply_dm_effect("Ana", hearts=4)
    assert (party["Ana"].hearts, party["Ana"].lingering) == (4, [])


ENTRIES = [
    part
    for c in built_in().values()
    for part in (c.innate if isinstance(c, Race) else [c])
    if isinstance(part, Entry)
]


@pytest.mark.parametrize("entry", [entry for entry in ENTRIES if entry.actions], ids=lambda entry: entry.name)
def test_whatever_is_offered_outside_battle_can_be_used_and_carried_into_one(entry):
    ana = fighter("Ana", entry, power=30, courage=30, wisdom=30, magic=40)
    travellers = [
        ana,
        structs.replace(fighter("Cai"), condition={"hearts": 3}),
        structs.replace(fighter("Eli"), condition={"hearts": 0}),
    ]
    dice = uses.RandomDice(uses.Random(1))
    offered = uses.usable_by(travellers, "Ana")
    needs_turns = entry.name == "Spare Moment" or all(action.charge for action in entry.actions)
    assert offered or entry.kind not in ("spell", "consumable") or needs_turns
    for _, using in (aim for usable in offered for aim in usable.aims):
        outcome = uses.use(travellers, using, dice)
        assert any(entry.name in passage.text or passage.text.startswith("Ana uses") for passage in outcome.told)
        after = [
            structs.replace(each, condition=left.condition)
            for each, left in zip(travellers, outcome.left, strict=True)
        ]
        battle, _ = GAME.start([*after, fighter("Bok")], dice, Opening())
        assert GAME.load(GAME.save(battle)) == battle


def handy(change, tag, **how):
    modifier = {"change": change, "when": [{"is": "tagged", "tags": [tag]}], **how}
    return fighter("Ana", skill("Knack", modifiers=[modifier]))


def test_a_checks_chance_counts_what_multiplies_its_successes():
    def chance(hero, feet):
        room = Room([hero], ScriptedDice({}))
        return checks.chance_of(room, room.travellers[0], Check("jump", number=feet))

    plain = fighter("Ana")
    assert chance(handy("check_successes", "jump", times=2), 20) == pytest.approx(chance(plain, 10))
    assert chance(plain, 10) > chance(plain, 20) + 0.1


@pytest.mark.parametrize("kind", ["spot", "hide", "sneak_up"])
def test_a_tool_helps_in_a_contest_by_the_dice_that_the_button_shows(kind):
    def dice(with_tool):
        party, check = [handy("check_dice", "tool", add=6)], Check(kind, opponent=GUARD, with_tool=with_tool)
        room = Room(party, thrown := RandomDice(Random(1)))
        shown = checks.pool_for(room, room.travellers[0], check).total
        checks.attempt(party, "Ana", check, thrown)
        assert next(len(each.faces) for each in thrown.throws if each.who == "Ana") == shown
        return shown

    assert dice(True) == dice(False) + 6
