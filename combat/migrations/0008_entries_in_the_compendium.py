import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0007_practice_tables"),
        ("compendium", "0001_entries_in_the_compendium"),
    ]

    # The model changes apps, and its table stays as it is.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="practice",
                    name="map",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="compendium.entry",
                    ),
                ),
            ]
        )
    ]
