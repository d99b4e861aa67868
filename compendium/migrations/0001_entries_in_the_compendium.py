import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rules.games
import storage.columns
import storage.search


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_trait_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    # The model changes apps, and its table stays as it is.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Entry",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "game",
                            models.CharField(choices=rules.games.game_choices, default="zurpg", max_length=20),
                        ),
                        ("key", models.CharField(blank=True, max_length=80)),
                        ("kind", models.CharField(max_length=20)),
                        ("name", models.TextField()),
                        ("data", storage.columns.DataField()),
                        ("price", models.IntegerField(null=True)),
                        ("points", models.IntegerField(null=True)),
                        ("affinities", models.TextField(default="")),
                        (
                            "folded_name",
                            storage.search.FoldedField(["name"], db_index=True, default="", editable=False),
                        ),
                        ("folded_text", models.TextField(default="")),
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
                        "db_table": "characters_entry",
                        "ordering": ["name", "id"],
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("key", ""), _negated=True),
                                fields=("game", "key"),
                                name="one_entry_a_key",
                            )
                        ],
                    },
                ),
            ]
        )
    ]
