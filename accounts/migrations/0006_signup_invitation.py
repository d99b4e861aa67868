"""Gives the site's invitation a plain name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_folded_names")]

    operations = [
        migrations.RenameModel(old_name="Door", new_name="SignupInvitation"),
        migrations.RenameField(model_name="signupinvitation", old_name="invitation", new_name="token"),
    ]
