from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_quest_from_its_link")]

    operations = [migrations.RemoveField(model_name="character", name="quest_link")]
