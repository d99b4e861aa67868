"""What happens between two parts of one command."""

from msgspec.structs import replace

from tests.rules.duel import Duel, action, fighter, trigger


def test_an_answer_is_not_carried_out_on_someone_else():
    healing = action(targets="self", effects=[{"do": "heal", "hearts": 3, "to": "an_ally"}])
    duel = Duel(fighter("Ana", healing), fighter("Cai"), fighter("Eli"), fighter("Bok"))
    duel["Cai"].hearts = duel["Eli"].hearts = 5
    duel.use("Ana", "X")
    duel["Cai"].hearts = 20  # the DM heals them while the question is open
    duel.answer("Cai")
    assert duel["Eli"].hearts == 5


def test_a_cover_as_the_turn_ends_takes_the_place_of_the_one_that_ended_it():
    guard = trigger("turn_end", {"do": "cover", "to": "an_ally"})
    duel = Duel(fighter("Ana", guard), fighter("Cai"), fighter("Eli"), fighter("Bok"))
    cover = next(aim.command for aim in duel.option("Ana", "Cover").aims if aim.label == "Cai")
    duel.send(replace(cover, end_turn=True))
    duel.answer("Eli")
    assert duel["Ana"].covers == ["Eli"]
