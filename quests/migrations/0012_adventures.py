import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import storage.columns


class Migration(migrations.Migration):
    dependencies = [("adventures", "0001_initial"), ("quests", "0011_sample_scenery")]

    operations = [
        migrations.AddField(
            "quest",
            "adventure",
            models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="quest",
                to="adventures.adventure",
            ),
        ),
        migrations.AddField("quest", "progress", storage.columns.DataField(default=dict)),
        migrations.AddField("quest", "answers_itself", models.BooleanField(default=False)),
        migrations.AddField("room", "key", models.CharField(default="", max_length=80), preserve_default=False),
        migrations.AddField("room", "entered_from", models.CharField(blank=True, max_length=80)),
        migrations.AddField("room", "speaker", models.CharField(blank=True, max_length=80)),
        migrations.AlterField("room", "ways", storage.columns.DataField(default=dict)),
        migrations.AddField("member", "unseen", storage.columns.DataField(default=list)),
        migrations.AddField("member", "proposal", storage.columns.DataField(null=True)),
        migrations.AddField("askedcheck", "thing", models.CharField(blank=True, max_length=80)),
        migrations.CreateModel(
            name="CampStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("changes", storage.columns.DataField()),
                ("first_line", models.PositiveIntegerField()),
                ("last_line", models.PositiveIntegerField()),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="quests.quest"
                    ),
                ),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.CreateModel(
            name="Notebook",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notebooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notebooks", to="quests.quest"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("quest", "player"), name="one_notebook_a_player")]
            },
        ),
    ]
