import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_trait_keys"),
        ("combat", "0008_entries_in_the_compendium"),
        ("compendium", "0001_entries_in_the_compendium"),
        ("quests", "0008_entries_in_the_compendium"),
    ]

    # The model changes apps, and its table stays as it is.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="proposal",
                    name="entry",
                    field=models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="compendium.entry",
                    ),
                ),
                migrations.AlterField(
                    model_name="possession",
                    name="entry",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="compendium.entry"
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="race",
                    field=models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="compendium.entry",
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="own_passives",
                    field=models.ManyToManyField(related_name="+", to="compendium.entry"),
                ),
                migrations.DeleteModel(
                    name="Entry",
                ),
            ]
        )
    ]
