from django.apps.registry import Apps
from django.db import migrations


def point_at_quests(apps: Apps, _: object) -> None:
    """Reads each link, which is of the form /quests/7/."""
    characters = apps.get_model("characters", "Character").objects
    for link in set(characters.exclude(quest_link="").values_list("quest_link", flat=True)):
        characters.filter(quest_link=link).update(quest=int(link.split("/")[-2]))


class Migration(migrations.Migration):
    # Apart from the changes of columns, which PostgreSQL refuses in a transaction that has changed rows.
    dependencies = [("characters", "0006_quest")]

    operations = [migrations.RunPython(point_at_quests, migrations.RunPython.noop)]
