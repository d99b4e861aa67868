from django.db import migrations

import storage.columns


class Migration(migrations.Migration):
    dependencies = [("combat", "0009_scenery")]

    operations = [
        migrations.AddField(model_name="battle", name="orders", field=storage.columns.DataField(default=dict)),
    ]
