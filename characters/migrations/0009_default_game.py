"""The default game is the first of the setting. Only Python knows a default, so no table is touched."""

from django.db import migrations, models

import rules.games


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_no_quest_link")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="character",
                    name="game",
                    field=models.CharField(
                        choices=rules.games.game_choices, default=rules.games.default_game, max_length=20
                    ),
                ),
            ]
        ),
    ]
