"""Gives the samples that a site has already loaded their scenery and figures, wherever none is chosen."""

from typing import Any

from django.db import migrations

POSTERS = {"mudlark-mags": "hedge-hexer", "baron-bristle": "moblin"}
QUESTS = {
    "sunken-shrine": "marsh",
    "missing-cuccos": "meadow",
    "quarry-bell": "cave",
    "salt-road": "desert",
    "stolen-spoons": "village",
}
STEPS = {
    "sunken-shrine": {
        "The Ferry Landing": "marsh",
        "Wings over the Landing": "marsh",
        "The Boardwalk": "marsh",
        "The Toll on the Boardwalk": "marsh",
        "The Drowned Hall": "water-hall",
        "The Flooded Nave": "water-hall",
        "The Watch Stair": "shrine",
        "The Last Watch": "shrine",
        "The Belfry": "tower",
        "The Moth in the Belfry": "tower",
        "The Midwinter Crossing": "marsh",
    },
    "missing-cuccos": {"The Farmyard": "meadow", "The Hungry Hedge": "forest"},
    "quarry-bell": {
        "The Quarry Floor": "cave",
        "The Night Shift": "cave",
        "The Hut on the Rim": "snow",
        "The Foreman": "snow",
    },
    "salt-road": {
        "The Ford": "marsh",
        "Teeth at the Ford": "marsh",
        "The Red Arch": "desert",
        "Ambush at the Arch": "desert",
    },
    "stolen-spoons": {
        "The Crossroads": "meadow",
        "The Split Sack": "meadow",
        "The Ruined Mill": "forest",
        "Ambush at the Mill": "forest",
        "The Magpie's Hall": "lair",
        "The Coat of Spoons": "lair",
        "The Soup Fair": "village",
    },
}


def dress_samples(apps: Any, schema_editor: Any) -> None:
    quests, steps, rooms, posters = (
        apps.get_model("quests", name).objects for name in ("Quest", "Prepared", "Room", "Poster")
    )
    for name, figure in POSTERS.items():
        posters.filter(key=f"sample:{name}", figure="").update(figure=figure)
    for name, scenery in QUESTS.items():
        quests.filter(key=f"sample:{name}", scenery="").update(scenery=scenery)
    for name, sceneries in STEPS.items():
        for title, scenery in sceneries.items():
            same = steps.filter(quest__key=f"sample:{name}", kind__in=["place", "encounter"], title=title)
            rooms.filter(prepared__in=same, scenery="").update(scenery=scenery)
            same.filter(scenery="").update(scenery=scenery)


class Migration(migrations.Migration):
    dependencies = [("quests", "0010_scenery_and_looks")]

    operations = [migrations.RunPython(dress_samples, migrations.RunPython.noop)]
