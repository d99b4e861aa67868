import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_entries_in_the_compendium"),
        ("quests", "0008_entries_in_the_compendium"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="quest",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="quests.quest"
            ),
        ),
    ]
