import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import combat.models
import rules.games
import storage.columns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("game", models.CharField(choices=rules.games.game_choices, max_length=20)),
                ("title", models.TextField()),
                ("token", models.CharField(default=combat.models.new_replay_token, max_length=20, unique=True)),
                ("cast", storage.columns.ShallowDataField(default=dict)),
                ("state", storage.columns.DataField(default=dict)),
                ("format", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("head", models.PositiveIntegerField(default=0)),
                ("waiting_for", models.TextField(blank=True)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("turn_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("asked_at", models.DateTimeField(null=True)),
                ("paused", models.BooleanField(default=False)),
                ("moved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("autopilot", storage.columns.DataField(default=list)),
                ("foes_on_autopilot", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="battles", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("fighter", models.TextField()),
                ("took_part", models.BooleanField(default=False)),
                ("absent", models.BooleanField(null=True)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="combatants", to="combat.battle"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "proxy",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("game", models.CharField(choices=rules.games.game_choices, max_length=20)),
                ("title", models.TextField()),
                ("foes", storage.columns.DataField(default=list)),
                ("is_lesson", models.BooleanField(default=False)),
                ("key", models.CharField(max_length=80, unique=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.entry",
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="practice", to="tables.table"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Recruit",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.TextField()),
                ("sheet", storage.columns.DataField()),
                ("condition", storage.columns.DataField(default=dict)),
                (
                    "leader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recruits",
                        to="characters.character",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recruits", to="tables.table"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Sparrer",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("side", models.CharField(max_length=10)),
                ("sheet", storage.columns.DataField(null=True)),
                (
                    "practice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sparrers", to="combat.practice"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("number", models.PositiveIntegerField()),
                ("follows", models.PositiveIntegerField()),
                ("rewinds_to", models.PositiveIntegerField(null=True)),
                ("undone", models.BooleanField(default=False)),
                ("aside", models.TextField(blank=True)),
                ("format", models.PositiveSmallIntegerField()),
                ("commands", storage.columns.DataField()),
                ("dice", storage.columns.DataField()),
                ("events", storage.columns.DataField()),
                ("state", storage.columns.DataField()),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="combat.battle"
                    ),
                ),
                (
                    "line",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="step", to="tables.line"
                    ),
                ),
                (
                    "retractable_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Thief",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("sheet", storage.columns.DataField()),
                (
                    "battle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.battle",
                    ),
                ),
                (
                    "possession",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.possession"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="battle",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("table",), name="one_open_battle"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(fields=("battle", "fighter"), name="one_combatant_a_fighter"),
        ),
        migrations.AddConstraint(
            model_name="sparrer",
            constraint=models.UniqueConstraint(fields=("practice", "user"), name="one_sparrer_a_user"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("battle", "number"), name="steps_are_numbered"),
        ),
    ]
