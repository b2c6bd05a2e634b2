import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_credit_stand_ins_rightly"),
    ]

    operations = [
        migrations.CreateModel(
            name="Amendment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("added", "Games added"),
                            ("corrected", "A game corrected"),
                            ("deleted", "Games deleted"),
                            ("left_out", "A game left out"),
                            ("put_back", "A game put back"),
                            ("linked", "Names linked or parted"),
                            ("voided", "A game voided by a moderator"),
                            ("restored", "A game restored by a moderator"),
                            ("reopened", "The season opened again"),
                        ],
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_at", models.DateTimeField()),
                ("games", models.PositiveIntegerField(default=1)),
                ("path", models.CharField(blank=True, max_length=40)),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=100)),
                ("content", models.BinaryField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answers", models.JSONField(default=list)),
                ("is_afresh", models.BooleanField(default=False)),
                ("problem", models.TextField(blank=True)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="placing",
            name="placings_figures",
        ),
        migrations.AddField(
            model_name="batch",
            name="advice",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="batch",
            name="saved",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="batch",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="batch",
            name="state",
            field=models.CharField(
                choices=[("saving", "Saving"), ("shown", "Shown"), ("removing", "Removing")],
                db_index=True,
                default="shown",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="touched_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="clubgame",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.batch"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="missed_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="pad",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="padchange",
            name="is_after_end",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="padchange",
            name="old_player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="padchange",
            name="old_text",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="padchange",
            name="settled_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="padchange",
            name="state",
            field=models.CharField(
                choices=[("saved", "Saved"), ("held", "Held"), ("taken", "Taken"), ("declined", "Declined")],
                default="saved",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="padseat",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="placing",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="kept_table",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="padchange",
            name="kind",
            field=models.CharField(
                choices=[
                    ("score", "Score"),
                    ("out", "Out"),
                    ("opener", "Opener"),
                    ("name", "Name"),
                    ("day", "Day"),
                    ("on", "Carry On"),
                ],
                max_length=6,
            ),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(
                fields=[
                    "member",
                    "ended_at",
                    "entry",
                    "counts",
                    "is_real",
                    "mark",
                    "day",
                    "won",
                    "podium",
                    "share",
                    "points",
                    "rounds",
                    "worst_round",
                ],
                name="placings_figures",
            ),
        ),
        migrations.AddField(
            model_name="amendment",
            name="by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="amendment",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="amendments", to="games.club"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.batch"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="games.club"
            ),
        ),
    ]
