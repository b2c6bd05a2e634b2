import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_index_the_present"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="invited",
            field=models.ManyToManyField(blank=True, related_name="invitations", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="game",
            name="paused_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="watchers",
            field=models.ManyToManyField(blank=True, related_name="watched", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="message",
            name="key",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="player",
            name="shape",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="shape_in_capitals",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="result",
            name="clock_moves",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="stand_in_moves",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="clock_moves",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_sealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="pauses",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="stand_in_moves",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="was_stood_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="result",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("won", "Won"),
                    ("lost", "Lost"),
                    ("left", "Left"),
                    ("unfinished", "Not finished"),
                    ("stood_in", "Played by a stand-in"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("shape", models.TextField(db_index=True, default="", editable=False)),
                ("shape_in_capitals", models.TextField(db_index=True, default="", editable=False)),
                ("name", models.CharField(max_length=24)),
                ("name_key", models.CharField(max_length=96)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["author", "key"], name="said_before"),
        ),
    ]
