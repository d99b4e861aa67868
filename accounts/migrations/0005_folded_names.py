from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import storage.search


def fold_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for user in apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias):
        user.save(update_fields=["folded_name"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_empty_the_lockout_table")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=storage.search.FoldedField(["username"], default="", editable=False),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
