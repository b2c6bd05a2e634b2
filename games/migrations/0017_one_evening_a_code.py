from django.db import migrations, models

import games.models.codes


class Migration(migrations.Migration):
    dependencies = [("games", "0016_name_each_evening")]
    operations = [
        migrations.AlterField(
            model_name="evening",
            name="code",
            field=models.CharField(default=games.models.codes.new_code, editable=False, max_length=9, unique=True),
        ),
    ]
