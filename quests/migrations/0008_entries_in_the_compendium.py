import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("compendium", "0001_entries_in_the_compendium"),
        ("quests", "0007_had_a_seat"),
    ]

    # The model changes apps, and its table stays as it is.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="askedcheck",
                    name="prize",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="compendium.entry",
                    ),
                ),
                migrations.AlterField(
                    model_name="loot",
                    name="entry",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="compendium.entry"
                    ),
                ),
                migrations.AlterField(
                    model_name="member",
                    name="issued",
                    field=models.ManyToManyField(related_name="+", to="compendium.entry"),
                ),
                migrations.AlterField(
                    model_name="part",
                    name="entry",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="compendium.entry"
                    ),
                ),
                migrations.AlterField(
                    model_name="quest",
                    name="issued",
                    field=models.ManyToManyField(related_name="+", to="compendium.entry"),
                ),
                migrations.AlterField(
                    model_name="quest",
                    name="prizes",
                    field=models.ManyToManyField(related_name="+", to="compendium.entry"),
                ),
            ]
        )
    ]
