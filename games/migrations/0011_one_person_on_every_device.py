import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_squashed_0010"),
    ]

    operations = [
        migrations.AddField(
            model_name="formername",
            name="given_up_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="formername",
            name="was_a_guests",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="link_offered_in",
            field=models.CharField(blank=True, default="", max_length=9),
        ),
        migrations.AddField(
            model_name="player",
            name="same_as",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="other_halves",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="unconfirmed_email",
            field=models.EmailField(blank=True, default="", max_length=254),
        ),
        migrations.AlterField(
            model_name="notification",
            name="act",
            field=models.CharField(
                choices=[
                    ("warn", "Warned"),
                    ("mute", "Muted"),
                    ("ban", "Banned from play"),
                    ("hide", "Hidden from leaderboards"),
                    ("suspend", "Suspended"),
                    ("lift", "Sanction lifted"),
                    ("rename", "Renamed"),
                    ("reset_link", "Password-reset link made"),
                    ("appoint", "Made a moderator"),
                    ("stand_down", "No longer a moderator"),
                    ("hide_message", "Message hidden"),
                    ("show_message", "Message shown again"),
                    ("pause", "Game paused"),
                    ("resume", "Game resumed"),
                    ("notice", "Notice posted"),
                    ("stand_in", "Seat given to a stand-in"),
                    ("give_back", "Seat given back"),
                    ("abort", "Game aborted"),
                    ("void", "Result voided"),
                    ("restore", "Result restored"),
                    ("rename_club", "Club renamed"),
                    ("close_club", "Club closed"),
                    ("reopen_club", "Club reopened"),
                    ("hide_pad", "Score pad hidden"),
                    ("show_pad", "Score pad shown again"),
                    ("close_report", "Report dealt with"),
                    ("reopen_report", "Report reopened"),
                    ("become_host", "Became the site’s host"),
                    ("change_site", "Site settings changed"),
                    ("download_backup", "Backup downloaded"),
                    ("claim", "Claim"),
                    ("let_in", "Let In"),
                    ("made_keeper", "Made Keeper"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("declined", "Declined"), ("granted", "Granted"), ("used", "Used")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("scope", models.CharField(blank=True, max_length=5)),
                ("is_whole", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="games.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="games.game"
                    ),
                ),
                (
                    "pad",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="games.pad"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="notification",
            name="claim",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="notifications", to="games.claim"
            ),
        ),
    ]
