import pytest

from rules.dice import RandomDice
from tables import log
from tests.site.world import at_table, get, log_text


def say(user, quest, text, **more):
    return at_table(user, "say", quest.table_id, text=text, **more)


def test_what_is_said_stays_text(quest, ana, cai):
    say(ana, quest, "<script>alert(1)</script>")
    say(ana, quest, "/me <b>bows</b>")
    say(ana, quest, "$1d3 <i>luck</i>")
    heard = log_text(cai, quest)
    assert all(
        tag not in heard and tag.replace("<", "&lt;").replace(">", "&gt;") in heard
        for tag in ("<script>", "<i>luck")
    )
    assert "&lt;b&gt;bows" in heard


def test_a_roll_stores_its_faces_and_counts_successes_on_d10s(quest, ana):
    say(ana, quest, "$200D10")
    roll = quest.table.lines.last().data
    assert (len(roll["faces"]), set(roll["faces"]) <= set(range(1, 11))) == (200, True)
    assert roll["successes"] == sum(face >= 5 for face in roll["faces"]) + roll["faces"].count(10)
    say(ana, quest, "$d3")
    assert quest.table.lines.last().data["successes"] is None


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("$3d10+", "not a roll"),
        ("$3d10 + 2", "ambiguous: it could mean dice, successes or a total. For one pool, write $5d10."),
        ("$2d6 1d4", "not a roll"),
        ("$2d6 * 2", "not a roll"),
        ("$2d6 x2", "not a roll"),
        ("$1d6.5", "not a roll"),
        ("$1d20, +5", "not a roll"),
        ("$150d6+150d4", "1 to 200 dice"),
        ("$1d6+9999999", "at most 1,000,000"),
        ("$power + 1d6", "a pool of d10s"),
        ("$2d6 fire + 1d4 cold", "not a roll"),
        ("I nod/w DM secret", "Nothing was sent: /w"),
        ('"I nod."/w DM secret', "Nothing was sent: /w"),
        ("I nod.\n/ w cai: secret", "Nothing was sent"),
        ("'/w DM I'm the traitor", "Nothing was sent: /w"),
        ('I nod. "/secret $12d10', "Nothing was sent: /secret"),
        ('"/w DM I lie.\nI say "Hello."', "Nothing was sent: /w"),
        ("/roll 5", "Name the dice"),
        ("I nod.\n/w DM secret", "Nothing was sent: /w"),
        ("I nod. /w DM secret", "Nothing was sent: /w"),
        ("I nod.\u2028／ｗ DM secret", "Nothing was sent: /w"),
        ("\\w DM secret", "Nothing was sent"),
        ("\u200b/w DM secret", "Nothing was sent: /w"),
        ("/ooc /w DM secret", "Nothing was sent: /w"),
        ("/me nods\r\n/SECRET $12d10", "Nothing was sent: /SECRET"),
        ("((/whisper DM secret))", "Nothing was sent: /whisper"),
        ("$2d6 /secret", "Nothing was sent: /secret"),
        ("/w cai hello\n/w DM cai is the traitor", "Nothing was sent: /w"),
        ("I nod.\n/wisper DM secret", "/wisper works only at the start"),
        ("$-1d10", "not a roll"),
        ("$0d10", "1 to 200 dice"),
        ("$999999d10", "1 to 200 dice"),
        ("$1d1", "2 to 1000 sides"),
        ("/wisper cai psst", "no /wisper command"),
        ("/ w cai psst", "no / command"),
        ("/w: cai psst", "no /w: command"),
        ("/w nobody psst", "You can whisper to Marin or Dorrum"),
        ("/w cai", "add your whisper"),
        ("/w cai /w Marin psst", "Nothing was sent: /w"),
        ("/narrate The roof falls in.", "Only the DM narrates"),
        ("/w cai /as Ganon: Boo.", "Only the DM narrates"),
        ("$luck", "You can roll $power, $courage or $wisdom"),
        ("$power+", "not a roll"),
        ("$power +999", "1 to 200 dice"),
        ("x" * 2001, "holds 2,000 characters"),
    ],
)
def test_a_slip_gets_a_private_hint(quest, ana, text, hint):
    before = quest.table.lines.count()
    assert hint in say(ana, quest, text).json()["refusal"]
    assert quest.table.lines.count() == before


def test_a_secret_on_a_narrations_second_line_is_refused(quest, dm):
    assert (
        "Nothing was sent" in say(dm, quest, "/narrate Dusk falls.\n/secret The ferryman lies.").json()["refusal"]
    )


@pytest.mark.parametrize(
    "text",
    [
        'Type "/w DM" to whisper.',
        "Type ‘/secret’, or `/w DM`.",
        "See https://w.example/w/x",
        "tea w/ milk and/or a b/w photo",
        "$5.",
        "$1,000 for it",
    ],
)
@pytest.mark.once
def test_what_only_looks_like_a_command_is_said(quest, ana, text):
    say(ana, quest, text)
    assert ((line := quest.table.lines.last()).kind, line.data["text"]) == ("say", text)


@pytest.mark.parametrize(
    ("text", "dice", "total", "successes", "reason"),
    [
        ("$1d20+5", 1, 25, None, ""),
        ("$2d6 - 1", 2, 11, None, ""),
        ("$2d6 − 1 for luck", 2, 11, None, "for luck"),
        ("$2d6+1d4", 3, 16, None, ""),
        ("$2d6-1d4+3", 3, 11, None, ""),
        ("$12d10 + 3d10", 15, 150, 30, ""),
        ("/r 2d6", 2, 12, None, ""),
        ("/roll $12d10 to climb", 12, 120, 24, "to climb"),
        ("/secret /r d20", 1, 20, None, ""),
        ("$ 12d10", 12, 120, 24, ""),
        ("＄１２ｄ１０\u3000跳ぶ！", 12, 120, 24, "跳ぶ！"),
        ("$12d10.", 12, 120, 24, ""),
        ("$1d20+5.", 1, 25, None, ""),
        ("$12d10#+1 for luck", 12, 120, 24, "+1 for luck"),
        ("$12d10, to climb", 12, 120, 24, "to climb"),
        ("$total 1d10+4", 1, 14, None, ""),
        ("$init 1d10+2", 1, 12, None, "initiative"),
    ],
)
@pytest.mark.once
def test_a_roll_is_read_as_people_type_it(quest, ana, monkeypatch, text, dice, total, successes, reason):
    monkeypatch.setattr(RandomDice, "roll", lambda self, count, sides, **_: (sides,) * count)
    say(ana, quest, text)
    roll = quest.table.lines.last().data
    assert (len(roll["faces"]), roll["total"], roll["successes"], roll["text"]) == (dice, total, successes, reason)
    assert f"<b>{total if successes is None else successes}" in log_text(ana, quest)


def test_a_message_sent_twice_is_written_once(quest, ana):
    for key in ("a", "a", "b"):
        assert say(ana, quest, "$2d10", key=key).status_code == 204
    assert quest.table.lines.filter(kind="roll").count() == 2


def test_a_long_log_is_handed_out_in_pages_each_line_once(quest, ana):
    for n in range(230):
        log.note(quest.table, f"Line {n}")
    numbers, update = [], {"upto": 0, "more": True}
    while update.get("more"):
        update = get(ana, "catch_up", quest.table_id, after=update["upto"]).json()
        numbers += [number for number, _ in update["lines"]]
    assert numbers == list(range(1, 234))
    assert get(ana, "table", quest.table_id).context["update"].after == 133
    earlier = get(ana, "earlier_lines", quest.table_id, upto=133).json()
    assert [number for number, _ in earlier["lines"]] == list(range(34, 134))


def test_the_dice_bots_other_commands_work_and_money_is_no_roll(quest, ana):
    for text in ("$init 2d9", "$removeme", "$5 says he misses"):
        assert say(ana, quest, text).status_code == 204
    initiative, leaving, bet = list(quest.table.lines.all())[-3:]
    assert (len(initiative.data["faces"]), initiative.data["sides"], initiative.data["text"]) == (
        2,
        9,
        "initiative",
    )
    assert ("asks the DM" in leaving.data["text"], bet.kind) == (True, "say")


def test_a_stat_is_rolled_as_it_stands_in_and_out_of_battle(quest, dm, ana, tamsin, fight_with):
    def dice(text):
        assert say(ana, quest, text).status_code == 204
        return len(quest.table.lines.last().data["faces"])

    power = tamsin.fighter_sheet.sum("power").total
    assert [dice("$power"), dice("$POWER +2 heaving"), dice("$power-3")] == [power, power + 2, power - 3]
    fight_with("keese").tool(dm, "bonus", "Tamsin", stat="power", amount=5)
    assert dice("$power") == power + 5
    assert "no $power to roll" in say(dm, quest, "$power").json()["refusal"]


def test_the_dm_narrates_and_speaks_for_anyone_but_a_hero(quest, dm, ana):
    for text in ("/narrate The bridge groans.", "/as Old Odda: Mind it.", "(( one moment ))", "/ooc back"):
        say(dm, quest, text)
    lines = list(quest.table.lines.all())[-4:]
    assert [(line.kind, line.data["voice"], line.data["text"]) for line in lines] == [
        ("narration", "Marin", "The bridge groans."),
        ("voice", "Old Odda", "Mind it."),
        ("aside", "Marin", "one moment"),
        ("aside", "Marin", "back"),
    ]
    assert "Only tamsin's player" in say(dm, quest, "/as tamsin: I surrender.").json()["refusal"]


def test_a_whisper_is_never_sent_on_a_guess(quest, dm, ana, cai, outsider):
    outsider.username = "cai the bold"
    outsider.save()
    quest.table.seats.create(user=outsider)
    assert "more than one person" in say(ana, quest, "/w cai the bold one is lying").json()["refusal"]
    say(ana, quest, "/w CAI: the bold one is lying")
    assert ["is lying" in log_text(user, quest) for user in (ana, cai, outsider, dm)] == [True, True, False, False]


def test_chat_stays_open_between_sessions(quest, dm, ana):
    at_table(dm, "close_session", quest.pk)
    assert say(ana, quest, "Same time next week?").status_code == 204
    assert "Same time" in log_text(dm, quest)
