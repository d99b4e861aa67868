import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rules.games
import storage.columns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("game", models.CharField(choices=rules.games.game_choices, default="zurpg", max_length=20)),
                ("name", models.CharField(max_length=40)),
                ("description", models.TextField(blank=True)),
                ("other_bonuses", models.TextField(blank=True)),
                ("portrait", models.CharField(blank=True, max_length=60)),
                ("retired", models.BooleanField(default=False)),
                ("imported_from", models.TextField(blank=True)),
                ("build_data", storage.columns.DataField()),
                ("blessing", models.TextField(blank=True)),
                ("rupees", models.PositiveIntegerField(default=0)),
                ("heart_containers", models.PositiveIntegerField(default=0)),
                ("stat_points", models.PositiveIntegerField(default=0)),
                ("reroll_points", models.PositiveIntegerField(default=0)),
                ("signature_skills", models.PositiveIntegerField(default=0)),
                ("experience", models.PositiveIntegerField(default=0)),
                ("advancement_points", models.PositiveIntegerField(default=0)),
                ("quest_title", models.TextField(blank=True)),
                ("quest_link", models.CharField(blank=True, max_length=200)),
                ("has_quested", models.BooleanField(default=False)),
                ("in_battle", models.BooleanField(default=False)),
                ("condition", storage.columns.DataField(default=dict)),
                ("wanted", storage.columns.DataField(default=list)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("submitted_at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for a DM"),
                            ("offered", "Waiting for the player"),
                            ("approved", "Approved"),
                            ("sent_back", "Changes asked for"),
                            ("declined", "Declined"),
                            ("replaced", "Replaced by a newer version"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("reply", models.TextField(blank=True)),
                ("decided_at", models.DateTimeField(null=True)),
                ("decided_own", models.BooleanField(default=False)),
                ("data", storage.columns.DataField()),
                ("has_build", models.BooleanField()),
                ("warnings", storage.columns.DataField(default=list)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claim",
                        to="characters.character",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("game", models.CharField(choices=rules.games.game_choices, default="zurpg", max_length=20)),
                ("key", models.CharField(blank=True, max_length=80)),
                ("kind", models.CharField(max_length=20)),
                ("name", models.TextField()),
                ("data", storage.columns.DataField()),
                ("price", models.IntegerField(null=True)),
                ("points", models.IntegerField(null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("published", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.AddField(
            model_name="character",
            name="own_passives",
            field=models.ManyToManyField(related_name="+", to="characters.entry"),
        ),
        migrations.AddField(
            model_name="character",
            name="race",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="characters.entry"
            ),
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "currency",
                    models.CharField(
                        choices=[
                            ("rupees", "Rupees"),
                            ("heart_containers", "Heart Containers"),
                            ("stat_points", "Stat Points"),
                            ("reroll_points", "Reroll Points"),
                            ("signature_skills", "Signature Skills"),
                            ("experience", "Experience"),
                            ("advancement_points", "AP"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.IntegerField()),
                ("why", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Possession",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("equipped", models.BooleanField(default=False)),
                ("personal", models.BooleanField(default=False)),
                ("issued", models.BooleanField(default=False)),
                ("paid", models.PositiveIntegerField(default=0)),
                ("stolen_by", models.TextField(blank=True)),
                ("pending", models.BooleanField(default=False)),
                ("rank", models.PositiveSmallIntegerField(default=0)),
                ("with_drawback", models.BooleanField(default=False)),
                ("revealed", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="possessions",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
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
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("item", "personal item"),
                            ("signature", "Signature Skill"),
                            ("trait", "Trait"),
                            ("weakness", "Weakness"),
                        ],
                        max_length=20,
                    ),
                ),
                ("slot", models.PositiveIntegerField(default=1)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("submitted_at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for a DM"),
                            ("offered", "Waiting for the player"),
                            ("approved", "Approved"),
                            ("sent_back", "Changes asked for"),
                            ("declined", "Declined"),
                            ("replaced", "Replaced by a newer version"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("reply", models.TextField(blank=True)),
                ("decided_at", models.DateTimeField(null=True)),
                ("decided_own", models.BooleanField(default=False)),
                ("number", models.PositiveIntegerField()),
                ("data", storage.columns.DataField()),
                ("wish", models.TextField(blank=True)),
                ("message", models.TextField(blank=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="characters.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="characters.version",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("game", "key"), name="one_entry_a_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("owner", "name"), name="one_character_a_name"),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(fields=("character", "kind", "slot"), name="one_proposal_a_slot"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(fields=("proposal", "number"), name="versions_are_numbered"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["waiting", "offered"])),
                fields=("proposal",),
                name="one_version_is_open",
            ),
        ),
    ]
