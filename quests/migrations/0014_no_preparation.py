import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quests", "0013_preparation_into_adventures")]

    operations = [
        migrations.AlterField(
            "quest",
            "adventure",
            models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="quest", to="adventures.adventure"
            ),
        ),
        *(
            migrations.RemoveField("room", name)
            for name in ("prepared", "title", "text", "picture", "scenery", "shown_at")
        ),
        migrations.AddConstraint("room", models.UniqueConstraint(fields=("quest", "key"), name="one_row_a_room")),
        migrations.DeleteModel("Part"),
        migrations.DeleteModel("Prepared"),
    ]
