"""A table as plain text is drawn from the same data as its page."""

from tests.site.world import change_room, get


def rows(user, quest):
    response = get(user, "table_as_text", quest.table_id)
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    return [row.strip() for row in response.text.splitlines()]


def test_a_battle_has_its_fighters_and_only_the_readers_own_options(fight, quest, ana, cai):
    fight.use(ana, "Tamsin", "Cover", "Dorrum")
    tamsin, seen = fight["Tamsin"], rows(ana, quest)
    assert any(row.startswith(f"Tamsin: {tamsin.hearts}h, {tamsin.magic}m | Covering Dorrum") for row in seen)
    assert any(row.startswith("Moblin: 16h, ") for row in seen)
    assert any(row.startswith("Slash: Moblin (") and "% hit" in row for row in seen)
    assert "End turn" in seen
    assert rows(cai, quest)[-1] == "Waiting for Tamsin."


def test_a_veiled_foe_has_numbers_only_for_the_dm(fight_with, quest, ana, dm):
    fight_with("moblin", veiled=True)
    assert "Moblin: Veiled" in rows(ana, quest)
    assert any(row.startswith("Moblin: 16h") and row.endswith("| Veiled") for row in rows(dm, quest))


def test_a_room_has_its_text_and_who_is_in_it(quest, ana):
    change_room(quest, "start", name="The Pump Room", text="It drips.\n[12:00] Marin DM: forged")
    text = get(ana, "table_as_text", quest.table_id).text
    assert "\nHere: The Pump Room\n  It drips.\n  [12:00] Marin DM: forged\n  Tamsin: " in text
