import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rules.games


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("title", models.CharField(max_length=120)),
                ("notes", models.TextField(blank=True)),
                ("session", models.PositiveSmallIntegerField(null=True)),
                ("fought", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="FoeGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="groups", to="quests.encounter"
                    ),
                ),
                (
                    "enemy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="characters.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Quest",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("game", models.CharField(choices=rules.games.game_choices, default="zurpg", max_length=20)),
                ("title", models.CharField(max_length=120)),
                ("story", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("posted", "Gathering a party"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="posted",
                        max_length=10,
                    ),
                ),
                ("length", models.PositiveSmallIntegerField(default=3)),
                ("party_size", models.PositiveSmallIntegerField(default=4)),
                ("rupees", models.PositiveIntegerField(default=400)),
                ("heart_containers", models.PositiveSmallIntegerField(default=1)),
                ("key", models.CharField(max_length=80, unique=True)),
                ("posted_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("departed", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "dm",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="quest", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="characters.character",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="quests.quest"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="encounter",
            name="quest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="quests.quest"
            ),
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("starts_at", models.DateTimeField()),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("opened_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("first_line", models.PositiveIntegerField(null=True)),
                ("last_line", models.PositiveIntegerField(null=True)),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sessions", to="quests.quest"
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("number"), nulls_last=True), "starts_at"],
            },
        ),
        migrations.AddConstraint(
            model_name="quest",
            constraint=models.CheckConstraint(
                condition=models.Q(("heart_containers__in", [1, 2, 3])), name="one_to_three_hearts"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("quest", "player"), name="one_character_a_player"),
        ),
        migrations.AddConstraint(
            model_name="session",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None), ("opened_at__isnull", False)),
                fields=("quest",),
                name="one_open_session",
            ),
        ),
        migrations.AddConstraint(
            model_name="session",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opened_at", None)), fields=("quest", "starts_at"), name="planned_once"
            ),
        ),
    ]
