from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def empty(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """It held names as they were typed, whole forms and queries. No lock-out lasts over a quarter of an hour."""
    apps.get_model("axes", "AccessAttempt").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_email_choices"), ("axes", "0010_accessattemptexpiration")]

    operations = [migrations.RunPython(empty, migrations.RunPython.noop)]
