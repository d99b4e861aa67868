"""A battle's phases (V9), in both games."""

from random import Random

import msgspec
import pytest
from msgspec import structs

from rules import simulation
from rules.adventures import phases
from rules.adventures.faults import faults_in
from rules.adventures.model import Battle, Phase
from rules.commands import EndBattle, EndTurn, SetPresent, SetSide
from rules.dice import RandomDice
from rules.game import MAX_FIGHTERS, Entrant, Opening, Viewer
from rules.games import GAMES
from rules.refusal import Refusal
from rules.skirmish.battle import commands as skirmish
from rules.skirmish.content.entries import Map, Trait
from rules.zurpg.battle import commands as zurpg
from rules.zurpg.language import Attack
from tests.rules.adventures.dungeons import adventure, thing
from tests.rules.duel import Duel, fighter
from tests.rules.twins import reloaded

DM, PLAYER = Viewer(dm=True), Viewer(fighters=frozenset(["c1"]), own=frozenset(["c1"]))
CASTS = {
    "zurpg": {"boss": "Moblin", "form": "Darknut", "minion": "Keese", "hero": "Tamsin"},
    "skirmish": {"boss": "Poacher", "form": "Toll Ogre", "minion": "Granary Rat", "hero": "Bram"},
}


class Fight:
    """The first foe is f1. It is saved and loaded before each command."""

    def __init__(self, game, *written, foes=None, veiled=False, names=None, **opening):
        self.game, self.names, self.dice = GAMES[game], CASTS[game], RandomDice(Random(1))
        content = self.game.content
        named = {each.name: each for each in content.built_in().values()}

        def sheet_of(key):
            sheet = content.enemy_sheet(named[self.names[key]])
            return structs.replace(sheet, name=(names or {}).get(key, sheet.name))

        self.sheet_of, battle = sheet_of, Battle(foes or {"boss": 1}, written)
        self.entrants = [Entrant("c1", "party", content.hero_sheet(named[self.names["hero"]]))]
        self.entrants += phases.foes_of(battle, sheet_of, veiled)
        self.opening = Opening(script=phases.script_of(battle, sheet_of), **opening)
        self.battle, self.events = self.game.start(self.entrants, self.dice, self.opening)

    def send(self, command):
        self.battle = reloaded(self.game, self.battle)
        self.events = self.game.apply(self.battle, command, DM, self.dice)

    def hurt(self, id, share):
        sheet = self.battle.cast[id]
        if self.game.key == "zurpg":
            self.send(zurpg.SetVitals(id, int(sheet.most("hearts", {}) * share)))
        else:
            self.send(skirmish.SetPools(id, wp=int(sheet.most("wp") * share)))

    def reach_round(self, number):
        while self.battle.round < number:
            self.send(EndTurn(self.game.waiting_for(self.battle).fighter))

    def log(self, viewer=PLAYER):
        return " ".join(each.text for each in self.game.tell(self.battle, self.events, viewer))

    def foes(self, viewer=PLAYER):
        return dict(self.game.view(self.battle, viewer).sides)["foes"]

    @property
    def standing(self):
        return [each.name for each in self.foes() if each.alive]

    def has(self, id):
        return {chip.name.split(",")[0] for chip in self.game.inspect(self.battle, id, DM).fighter.chips}


@pytest.fixture(params=CASTS)
def game(request):
    return request.param


def test_a_phase_begins_at_its_share_and_only_once(game):
    fight = Fight(game, Phase("boss", at_or_below=0.5, text="It whistles.", add={"minion": 2}))
    boss, minion = fight.names["boss"], fight.names["minion"]
    fight.hurt("f1", 0.7)
    assert (fight.standing, "whistles" in fight.log()) == ([boss], False)
    fight.hurt("f1", 0.5)
    assert fight.standing == [boss, f"{minion} 1", f"{minion} 2"]
    told = next(
        each for each in fight.game.tell(fight.battle, fight.events, PLAYER) if each.text == "It whistles."
    )
    assert (told.tone, told.cue.kind, fight.game.reveals(fight.battle, fight.events)) == (
        "narration",
        "phase",
        True,
    )
    fight.hurt("f1", 1)
    fight.hurt("f1", 0.3)
    assert len(fight.standing) == 3


@pytest.mark.parametrize("when", [{"falls": True}, {"at_or_below": 0.5}])
@pytest.mark.parametrize("what", [{"add": {"form": 1}}, {"becomes": "form"}])
def test_a_phase_that_is_due_holds_off_the_victory(game, when, what):
    fight = Fight(game, Phase("boss", **when, **what))
    fight.hurt("f1", 0)
    assert (fight.battle.winner, fight.standing) == (None, [fight.names["form"]])
    fight.hurt("p1", 0)
    assert fight.battle.winner == "party"


def test_last_words_are_told_before_the_victory(game):
    fight = Fight(game, Phase("boss", falls=True, text="Curse you!"))
    fight.hurt("f1", 0)
    assert fight.log().endswith("Curse you! The party wins!")


def test_a_new_form_has_full_pools_and_the_old_ones_place(game):
    fight = Fight(game, Phase("boss", at_or_below=0.5, becomes="form"), foes={"boss": 1, "minion": 2})
    order, at = list(fight.battle.order), getattr(fight.battle.fighters["f1"], "at", None)
    fight.hurt("f1", 0.4)
    fresh = Fight(game, foes={"form": 1}).foes()[0]
    assert f"{fight.names['boss']} becomes {fight.names['form']}." in fight.log()
    assert [each.id for each in fight.foes()] == ["p1", "f2", "f3"]
    assert (fight.foes()[0].numbers, fight.foes()[0].look) == (fresh.numbers, fresh.look)
    assert fight.battle.order == ["p1" if id == "f1" else id for id in order]
    assert getattr(fight.battle.fighters["p1"], "at", None) == at
    with pytest.raises(Refusal, match="no such fighter"):
        fight.send(SetPresent("f1", True))


def test_a_new_form_takes_over_what_is_left_of_the_turn(game):
    fight = Fight(game, Phase("boss", falls=True, becomes="form"))
    while fight.game.waiting_for(fight.battle).fighter != "f1":
        fight.send(EndTurn("c1"))
    fight.hurt("f1", 0)
    assert fight.game.waiting_for(fight.battle).fighter == "p1"
    fight.send(EndTurn("p1"))


def test_both_forms_pay(game):
    def pay(fight, *foes):
        for id in foes:
            fight.hurt(id, 0)
        paid = fight.game.payout(fight.battle, {})
        return paid.shares, sorted(drop.name for drop in paid.drops)

    turned = pay(Fight(game, Phase("boss", at_or_below=0.5, becomes="form")), "f1", "p1")
    assert turned == pay(Fight(game, foes={"boss": 1, "form": 1}), "f1", "f2")
    assert turned != pay(Fight(game, foes={"form": 1}), "f1")


def test_foes_go_by_key_and_a_namesake_form_keeps_its_number(game):
    names = {"boss": "Twin", "minion": "Twin", "form": "Twin"}
    fight = Fight(game, Phase("boss", falls=True, becomes="form"), foes={"minion": 1, "boss": 2}, names=names)
    fight.hurt("f1", 0)
    assert fight.standing == ["Twin 2", "Twin 3"]
    fight.hurt("f3", 0)
    assert (fight.standing, "Twin 3 takes a new form." in fight.log()) == (["Twin 2", "Twin 3"], True)
    fight.hurt("f2", 0)
    assert fight.standing == ["Twin 3"]


def test_a_rounds_phase_is_about_all_of_the_kind_that_stand(game):
    fight = Fight(game, Phase("minion", round=2, becomes="form"), foes={"minion": 3})
    fight.hurt("f2", 0)
    fight.reach_round(1)
    assert phases.to_come(fight.battle)
    fight.reach_round(2)
    assert [each.id for each in fight.foes() if each.alive] == ["p1", "p2"]
    assert {"p1", "p2"} <= set(fight.game.yet_to_act(fight.battle))


def test_a_phase_can_watch_a_foe_that_an_earlier_one_brought(game):
    fight = Fight(
        game,
        Phase("minion", round=1, text="Squeak."),
        Phase("form", falls=True, add={"minion": 1}),
        Phase("boss", falls=True, becomes="form"),
    )
    fight.reach_round(1)
    fight.hurt("f1", 0)
    assert len(phases.to_come(fight.battle)) == 2
    fight.hurt("p1", 0)
    assert (fight.standing, "Squeak." in fight.log()) == ([fight.names["minion"]], True)


def test_one_blow_passes_the_shares_in_turn_until_the_foe_is_another(game):
    key, status = next(iter(GAMES[game].phase_statuses().items()))
    fight = Fight(
        game,
        Phase("boss", falls=True, text="Never."),
        Phase("boss", at_or_below=0.5, text="Two.", becomes="form"),
        Phase("boss", at_or_below=0.5, text="Three.", status=key),
        Phase("boss", at_or_below=0.75, text="One."),
    )
    fight.hurt("f1", 0)
    told = [each.text for each in fight.game.tell(fight.battle, fight.events, PLAYER) if each.tone == "narration"]
    assert (told, status in fight.has("p1")) == (["One.", "Two.", "Three."], True)


@pytest.mark.parametrize(("to", "ids"), [("foe", {"f1"}), ("foes", {"f1", "p1"}), ("party", {"c1"})])
def test_a_status_goes_to_those_named_newcomers_too(game, to, ids):
    key = {"zurpg": "shield", "skirmish": "ice-armor"}[game]
    fight = Fight(game, Phase("boss", at_or_below=0.5, add={"minion": 1}, status=key, to=to))
    fight.hurt("f1", 0.5)
    assert {id for id in fight.battle.order if fight.game.phase_statuses()[key] in fight.has(id)} == ids


def test_a_phase_sets_the_field():
    fight = Fight("zurpg", Phase(round=1, field="heatwave"))
    fight.reach_round(1)
    assert fight.game.view(fight.battle, PLAYER).field.name == "Heatwave"


def test_the_keys_of_skirmishs_statuses_stay_because_adventures_store_them():
    stored = """blazing blurred charged chilled covered daydreaming dazzled defiant duelists-stance ears-ringing
        fired-up fleet flustered full-swing gloomy good-cheer guiding-light heartened hobbled ice-armor jolted
        kindled looming mending nicked on-the-hunt pinned rattled refreshed scorched seeing-double smoldering
        sneezing spurred steady-aim still-as-snow stuck-fast tangled tattered whirling-guard winded"""
    assert set(stored.split()) <= set(GAMES["skirmish"].phase_statuses())


@pytest.mark.parametrize("command", [EndBattle("party"), SetPresent("f1", False), SetSide("f1", "party")])
def test_the_dm_can_end_the_battle_or_take_the_foe_out_without_its_phase(game, command):
    fight = Fight(game, Phase("boss", falls=True, becomes="form"))
    fight.send(command)
    assert (fight.battle.winner, len(phases.to_come(fight.battle))) == ("party", 1)


def test_newcomers_and_new_forms_are_veiled_in_a_veiled_battle(game):
    fight = Fight(game, Phase("boss", falls=True, becomes="form", add={"minion": 1}), veiled=True)
    fight.hurt("f1", 0)
    assert [each.numbers for each in fight.foes()] == [None, None]


def test_as_many_join_as_there_is_room_for(game):
    fight = Fight(
        game, Phase("boss", at_or_below=0.5, add={"minion": 9999}), Phase("boss", falls=True, becomes="form")
    )
    fight.hurt("f1", 0.5)
    assert (len(fight.battle.order), "no room for 9941 more" in fight.log()) == (MAX_FIGHTERS, True)
    fight.hurt("f1", 0)
    assert fight.names["form"] in fight.standing


def test_a_full_map_takes_no_more_and_the_move_stands():
    fight = Fight("skirmish", Phase("boss", falls=True, add={"minion": 3}), map=Map("Nook", ("PF", ".#")))
    fight.hurt("f1", 0)
    assert (fight.standing, "no room for 2 more" in fight.log()) == (["Granary Rat"], True)


def test_a_rewind_undoes_a_phase_and_it_comes_again_with_the_same_names(game):
    fight = Fight(game, Phase("boss", at_or_below=0.5, becomes="form", add={"minion": 2}))
    before = fight.game.save(fight.battle)
    fight.hurt("f1", 0.5)
    first = [(each.id, each.name) for each in fight.foes()]
    fight.battle = fight.game.load(fight.game.as_it_was(fight.game.save(fight.battle), before.state))
    assert fight.standing == [fight.names["boss"]]
    fight.hurt("f1", 0.5)
    assert [(each.id, each.name) for each in fight.foes()] == first


def test_until_it_begins_a_phase_changes_nothing_that_a_player_or_the_autopilot_gets(game):
    secret = Phase("boss", round=99, text="Secret.", becomes="form", add={"boss": 2})
    plain, phased = Fight(game), Fight(game, secret)

    def seen(fight):
        rules, battle = fight.game, fight.battle
        return rules.view(battle, PLAYER), rules.options(battle, "c1", PLAYER), fight.log(), rules.choose(battle)

    for fight in (plain, phased):
        fight.game.join(fight.battle, [Entrant("", "foes", fight.sheet_of("boss"))], fight.dice)
    for _ in range(6):
        assert seen(plain) == seen(phased)
        for fight in (plain, phased):
            fight.send(fight.game.choose(fight.battle))
        if plain.battle.winner:
            break
    state = msgspec.json.encode(phased.game.save(phased.battle).state).decode()
    assert ("Secret." in state, phased.names["form"] in state) == (False, False)


def test_a_phase_waits_for_an_attacks_questions_in_zurpg():
    duel = Duel(fighter("Ana", reroll_points=1), bok := fighter("Bok"))
    script = phases.script_of(Battle({}, (Phase("boss", at_or_below=0.5, text="Roar."),)), lambda _: bok.sheet)
    phases.set_up(duel.battle, script, {"Bok": structs.replace(bok, key="boss")})
    duel.send(zurpg.Improvise("Bok", "Swipe", Attack(), ("Ana",)), Bok=[5], Ana=[1])
    duel.send(zurpg.SetVitals("Bok", 3))
    assert (duel.battle.question.kind, "Roar." in duel.log()) == ("reroll", False)
    duel.send(zurpg.Answer("Ana", duel.battle.question.safe))
    assert duel.log().endswith("Roar.")


def test_a_phase_waits_for_an_attacks_question_in_skirmish():
    fight = Fight("skirmish", Phase("boss", at_or_below=0.5, text="Roar."))
    fight.battle.cast["c1"] = structs.replace(fight.battle.cast["c1"], stats={"speed": 10})  # so he may avoid it
    fight.send(skirmish.Improvise("f1", Trait("Stone", range="ranged"), 1, "c1"))
    fight.hurt("f1", 0.5)
    assert "Roar." not in fight.log()
    fight.send(skirmish.Answer("c1", "avoid"))
    assert fight.log().endswith("Roar.")


def test_what_ends_at_a_foes_place_ends_at_its_new_forms():
    fight = Fight("zurpg", Phase("boss", falls=True, becomes="form"))
    fight.reach_round(1)
    while fight.battle.turn != "f1":
        fight.send(EndTurn("c1"))
    fight.send(zurpg.AddStatus("c1", "silenced"))
    fight.hurt("f1", 0)
    fight.send(EndTurn("p1"))
    while fight.battle.turn != "p1":
        fight.send(EndTurn("c1"))
    assert "Silenced" in fight.has("c1")
    fight.send(EndTurn("p1"))
    assert "Silenced" not in fight.has("c1")


def test_the_bench_plays_phases(game):
    def wins(*written):
        fight = Fight(game, *written, foes={"minion": 1})
        matchup = simulation.Matchup(fight.game, fight.entrants, fight.opening)
        return simulation.run([matchup], simulation.Tally(), 6).wins

    assert (wins(), wins(Phase("minion", falls=True, add={"form": 6}))) == (6, 0)


def test_a_game_that_does_not_play_phases_refuses_them(monkeypatch):
    game, bats = GAMES["zurpg"], thing("Bats", battle={"foes": {"keese": 1}, "phases": [{"round": 2}]})
    dungeon, entries = adventure({"hall": [bats]}), game.content.built_in()
    assert list(faults_in(dungeon, game, entries)) == []
    monkeypatch.setattr(game, "has_phases", False)
    assert [fault.reason for fault in faults_in(dungeon, game, entries)] == ["A battle of ZURPG has no phases."]
