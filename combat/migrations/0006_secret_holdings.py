import msgspec
from django.apps.registry import Apps
from django.db import migrations


def hide_holdings(apps: Apps, schema_editor: object) -> None:
    """A battle has its own copy of each sheet, in which the first release did not mark what was stolen in secret."""
    combatants = apps.get_model("combat", "Combatant").objects
    for prize in apps.get_model("characters", "Possession").objects.filter(secret=True):
        for combatant in combatants.filter(character=prize.character_id):
            battle = combatant.battle
            battle.cast = msgspec.json.decode(msgspec.json.encode(battle.cast))  # its sheets are read undecoded
            for holding in battle.cast[combatant.fighter].get("holdings", []):
                if holding["id"] == str(prize.pk):
                    holding["secret"] = True
                    battle.save(update_fields=["cast"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0005_secret_hides"), ("quests", "0005_secret_steals")]

    operations = [migrations.RunPython(hide_holdings, migrations.RunPython.noop)]
