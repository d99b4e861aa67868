from django.apps.registry import Apps
from django.db import migrations


def mark_practice_tables(apps: Apps, _: object) -> None:
    apps.get_model("tables", "Table").objects.filter(practice__isnull=False).update(kind="practice")


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_secret_holdings"), ("tables", "0003_kind_and_frame")]

    operations = [migrations.RunPython(mark_practice_tables, migrations.RunPython.noop)]
