import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models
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
            name="Prepared",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("note", "Note"),
                            ("place", "Place"),
                            ("handout", "Handout"),
                            ("check", "Check"),
                            ("chest", "Chest"),
                            ("encounter", "Encounter"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                ("session", models.PositiveSmallIntegerField(null=True)),
                ("notes", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("picture", models.CharField(blank=True, max_length=60)),
                ("rupees", models.PositiveIntegerField(default=0)),
                ("terms", storage.columns.DataField(default=dict)),
                ("order", models.PositiveIntegerField()),
                ("used_at", models.DateTimeField(null=True)),
                ("skipped", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("key", models.CharField(max_length=80, unique=True)),
            ],
            options={
                "ordering": ["order", "id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("way", models.TextField(blank=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="characters.character",
                    ),
                ),
                ("issued", models.ManyToManyField(related_name="+", to="characters.entry")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="AskedCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("terms", storage.columns.DataField()),
                ("private", models.BooleanField(default=False)),
                ("rolled", models.BooleanField(default=False)),
                ("fruitless", models.TextField(blank=True)),
                (
                    "prize",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.entry",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="checks", to="quests.member"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Poster",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("name", models.CharField(max_length=80)),
                ("story", models.TextField()),
                ("rupees", models.PositiveIntegerField()),
                (
                    "ended",
                    models.CharField(
                        blank=True, choices=[("paid", "Paid"), ("withdrawn", "Taken down")], max_length=10
                    ),
                ),
                ("key", models.CharField(max_length=80, unique=True)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "dm",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="characters.entry"
                    ),
                ),
                (
                    "prepared",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="quests.prepared"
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
                ("client", models.CharField(blank=True, max_length=80)),
                ("place", models.CharField(blank=True, max_length=80)),
                (
                    "difficulty",
                    models.CharField(
                        choices=[("easy", "Easy"), ("fair", "Fair"), ("hard", "Hard"), ("deadly", "Deadly")],
                        default="fair",
                        max_length=10,
                    ),
                ),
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
                ("advancement_points", models.PositiveSmallIntegerField(default=0)),
                (
                    "admission",
                    models.CharField(
                        choices=[
                            ("open", "Anyone, until the first session"),
                            ("ask", "Whoever the DM accepts"),
                            ("invited", "Only by invitation; not on the board"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("invitation", models.CharField(default=accounts.models.new_token, max_length=30, unique=True)),
                ("splits", models.BooleanField(default=True)),
                ("spectators", models.BooleanField(default=False)),
                ("min_weaknesses", models.PositiveSmallIntegerField(default=0)),
                ("outcome", models.TextField(blank=True)),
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
                ("follows", models.ManyToManyField(related_name="sequels", to="quests.quest")),
                ("issued", models.ManyToManyField(related_name="+", to="characters.entry")),
                ("prizes", models.ManyToManyField(related_name="+", to="characters.entry")),
                ("shown_out", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="quest", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="prepared",
            name="quest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="prepared", to="quests.quest"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="quest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="quests.quest"
            ),
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("accepted", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="applications", to="quests.quest"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("picture", models.CharField(blank=True, max_length=60)),
                ("shown_at", models.PositiveIntegerField(null=True)),
                ("is_scene", models.BooleanField(default=False)),
                ("ways", storage.columns.DataField(default=list)),
                (
                    "prepared",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quests.prepared",
                    ),
                ),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rooms", to="quests.quest"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="member",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="members", to="quests.room"
            ),
        ),
        migrations.CreateModel(
            name="Loot",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="characters.entry"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="loot", to="quests.room"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("starts_at", models.DateTimeField()),
                ("repeats_in", models.CharField(blank=True, max_length=64)),
                ("cancelled", models.TextField(blank=True)),
                ("dm_came", models.BooleanField(default=False)),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("opened_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("first_line", models.PositiveIntegerField(null=True)),
                ("last_line", models.PositiveIntegerField(null=True)),
                ("recap", models.TextField(blank=True)),
                ("recap_shared", models.BooleanField(default=False)),
                (
                    "quest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sessions", to="quests.quest"
                    ),
                ),
            ],
            options={
                "ordering": ["starts_at"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "answer",
                    models.CharField(choices=[("yes", "Yes"), ("maybe", "Maybe"), ("no", "No")], max_length=5),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="replies", to="quests.session"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Hunt",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("account", models.TextField()),
                ("paid", models.PositiveIntegerField(null=True)),
                (
                    "hunter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "poster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hunts", to="quests.poster"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("poster", "hunter"), name="one_claim_a_hunter")],
            },
        ),
        migrations.AddConstraint(
            model_name="quest",
            constraint=models.CheckConstraint(
                condition=models.Q(("heart_containers__in", [1, 2, 3])), name="one_to_three_hearts"
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(fields=("quest", "player"), name="one_application_a_player"),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_scene", True)), fields=("quest",), name="one_scene"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("quest", "player"), name="one_character_a_player"),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                condition=models.Q(("cancelled", ""), ("dm_came", False), ("opened_at", None)),
                fields=["starts_at"],
                name="awaited",
            ),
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
                condition=models.Q(("cancelled", ""), ("opened_at", None)),
                fields=("quest", "starts_at"),
                name="planned_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("session", "player"), name="one_reply_a_player"),
        ),
    ]
