from django.apps.registry import Apps
from django.db import migrations


def hide_prizes(apps: Apps, schema_editor: object) -> None:
    """What was got by a Steal that the others did not see, where the ledger shows that it succeeded."""
    ledger, bags = (apps.get_model("characters", name).objects for name in ("LedgerLine", "Possession"))
    steals = apps.get_model("quests", "AskedCheck").objects.filter(private=True, rolled=True, prize__isnull=False)
    for steal in steals.select_related("member__quest", "prize"):
        hero, quest = steal.member.character_id, steal.member.quest
        got = ledger.filter(character=hero, why=f"Got {steal.prize.name}", at__gte=quest.posted_at, secret=False)
        if line := got.first():
            ledger.filter(pk=line.pk).update(secret=True)
            if prize := bags.filter(
                character=hero, entry=steal.prize, equipped=False, paid=0, secret=False
            ).last():
                bags.filter(pk=prize.pk).update(secret=True)


class Migration(migrations.Migration):
    dependencies = [("quests", "0004_week_before"), ("characters", "0003_secret_things")]

    operations = [migrations.RunPython(hide_prizes, migrations.RunPython.noop)]
