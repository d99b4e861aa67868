"""Gives the samples that a site has already loaded their scenery and figures, wherever none is chosen."""

from typing import Any

from django.db import migrations

from quests.sample import sample_worlds


def dress_samples(apps: Any, schema_editor: Any) -> None:
    quests, steps, rooms, posters = (
        apps.get_model("quests", name).objects for name in ("Quest", "Prepared", "Room", "Poster")
    )
    for world in sample_worlds().values():
        for name, poster in world.get("posters", {}).items():
            posters.filter(key=f"sample:{name}", figure="").update(figure=poster.get("figure", ""))
        for name, quest in world["quests"].items():
            quests.filter(key=f"sample:{name}", scenery="").update(scenery=quest.get("scenery", ""))
            for step in quest["script"]:
                if scenery := step.get("scenery"):
                    same = steps.filter(quest__key=f"sample:{name}", kind=step["kind"], title=step["title"])
                    rooms.filter(prepared__in=same, scenery="").update(scenery=scenery)
                    same.filter(scenery="").update(scenery=scenery)


class Migration(migrations.Migration):
    dependencies = [("quests", "0010_scenery_and_looks")]

    operations = [migrations.RunPython(dress_samples, migrations.RunPython.noop)]
