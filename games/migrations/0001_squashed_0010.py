"""For an empty database, where the steps that it replaces are slower. Stored sites take those."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.clubs
import games.models.codes
import games.models.players


class Migration(migrations.Migration):
    initial = True

    replaces = [
        ("games", "0001_initial"),
        ("games", "0002_index_the_present"),
        ("games", "0003_names_watchers_and_stand_ins"),
        ("games", "0004_fill_in_and_correct"),
        ("games", "0005_faces_undo_and_holds"),
        ("games", "0006_guests_devices_and_latecomers"),
        ("games", "0007_clubs_pads_and_saved_rules"),
        ("games", "0008_the_site_itself"),
        ("games", "0009_coming_back_and_withheld_links"),
        ("games", "0010_foreign_keys_and_notifications"),
    ]

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("quick", "Quick"),
                            ("double_nine", "Double-nine"),
                            ("double_twelve", "Double-twelve"),
                            ("custom", "House rules"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rule_values", models.JSONField()),
                ("suits_hand", models.BooleanField(default=False)),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("share", "Opponents beaten"),
                            ("win_rate", "Win rate"),
                            ("wins", "Wins"),
                            ("points", "Points a round"),
                        ],
                        default="share",
                        max_length=10,
                    ),
                ),
                ("min_games", models.PositiveSmallIntegerField(default=3)),
                (
                    "code",
                    models.CharField(default=games.models.codes.new_code, editable=False, max_length=9, unique=True),
                ),
                (
                    "token",
                    models.CharField(default=games.models.clubs.new_token, editable=False, max_length=20, unique=True),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("name_key", models.TextField(editable=False)),
                (
                    "face",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "My initial"),
                            ("cat", "Cat"),
                            ("dog", "Dog"),
                            ("cow", "Cow"),
                            ("pig", "Pig"),
                            ("sheep", "Sheep"),
                            ("fox", "Fox"),
                            ("owl", "Owl"),
                            ("frog", "Frog"),
                            ("rabbit", "Rabbit"),
                        ],
                        max_length=8,
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("clock_seconds", models.PositiveSmallIntegerField(default=0)),
                ("is_rated", models.BooleanField(default=False)),
                ("night_day", models.PositiveSmallIntegerField(null=True)),
                ("night_time", models.TimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("is_closed", models.BooleanField(default=False, verbose_name="closed")),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=30, verbose_name="The site’s name")),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("is_by_invitation", models.BooleanField(default=False)),
                ("host_link_digest", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("numerals", models.BooleanField(default=False, verbose_name="Large numerals instead of pips")),
                ("colours", models.BooleanField(default=True, verbose_name="A colour for each number")),
                ("sounds", models.BooleanField(default=True, verbose_name="Sounds")),
                ("auto_draw", models.BooleanField(default=False, verbose_name="Draw for me")),
                ("auto_play", models.BooleanField(default=False, verbose_name="Play my only move")),
                ("undo", models.BooleanField(default=False, verbose_name="Two seconds to undo a move")),
                (
                    "tile_size",
                    models.CharField(
                        choices=[("small", "Small"), ("medium", "Medium"), ("large", "Large")],
                        default="medium",
                        max_length=6,
                        verbose_name="Tile size",
                    ),
                ),
                (
                    "hand_order",
                    models.CharField(
                        choices=[("dealt", "As dealt"), ("number", "By number"), ("points", "By points")],
                        default="dealt",
                        max_length=6,
                        verbose_name="Sort my hand",
                    ),
                ),
                (
                    "face",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "My initial"),
                            ("cat", "Cat"),
                            ("dog", "Dog"),
                            ("cow", "Cow"),
                            ("pig", "Pig"),
                            ("sheep", "Sheep"),
                            ("fox", "Fox"),
                            ("owl", "Owl"),
                            ("frog", "Frog"),
                            ("rabbit", "Rabbit"),
                        ],
                        default="",
                        max_length=8,
                        verbose_name="My face",
                    ),
                ),
                ("table_choices", models.JSONField(default=dict, editable=False)),
                ("shape", models.TextField(db_index=True, default="", editable=False)),
                ("shape_in_capitals", models.TextField(db_index=True, default="", editable=False)),
                (
                    "username",
                    models.CharField(
                        max_length=24, unique=True, validators=[games.models.players.validate_name], verbose_name="name"
                    ),
                ),
                ("name_key", models.CharField(editable=False, max_length=96, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("is_staff", models.BooleanField(default=False, verbose_name="staff")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined")),
                ("came_back_on", models.DateField(blank=True, null=True)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("restrictions", models.JSONField(default=dict, editable=False)),
                ("is_deleted", models.BooleanField(default=False, editable=False)),
                ("is_sample", models.BooleanField(default=False, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("account", "Account"),
                            ("guest", "Guest"),
                            ("looked_after", "Looked after"),
                            ("child", "Child"),
                        ],
                        db_index=True,
                        default="account",
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("guest_name", models.CharField(blank=True, default="", max_length=24)),
                ("link_used_at", models.DateTimeField(blank=True, null=True)),
                ("is_link_withheld", models.BooleanField(default=False)),
                ("may_take_over", models.BooleanField(default=False)),
                ("called_to", models.CharField(blank=True, db_index=True, default="", max_length=9)),
                (
                    "carer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="dependants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("times_out", models.PositiveIntegerField(default=0)),
                ("feet", models.PositiveIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="games.club"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table_size", models.PositiveSmallIntegerField()),
                ("draws", models.PositiveSmallIntegerField(default=0)),
                ("began_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_ended", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evenings", to="games.club"
                    ),
                ),
            ],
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
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("quick", "Quick"),
                            ("double_nine", "Double-nine"),
                            ("double_twelve", "Double-twelve"),
                            ("custom", "House rules"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rule_values", models.JSONField()),
                ("suits_hand", models.BooleanField(default=False)),
                (
                    "code",
                    models.CharField(default=games.models.codes.new_code, editable=False, max_length=9, unique=True),
                ),
                ("is_public", models.BooleanField(default=False)),
                ("is_rated", models.BooleanField(default=False)),
                ("has_hints", models.BooleanField(default=False)),
                ("clock_seconds", models.PositiveSmallIntegerField(default=0)),
                ("capacity", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for players"),
                            ("playing", "Playing"),
                            ("between", "Between rounds"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("aborted", "Closed"),
                        ],
                        default="waiting",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("position_version", models.PositiveIntegerField(default=0)),
                ("chat_version", models.PositiveIntegerField(default=0)),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("turn_began_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(null=True)),
                ("paused_at", models.DateTimeField(null=True)),
                (
                    "closing",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "Everyone left the table."),
                            ("abandoned", "Nobody came back to it for 30 days."),
                            ("moderator", "A moderator closed it."),
                            ("time", "The evening moved on before a round was finished."),
                        ],
                        max_length=10,
                    ),
                ),
                ("ended_early", models.BooleanField(default=False)),
                ("has_requests", models.BooleanField(default=False)),
                ("is_void", models.BooleanField(default=False, verbose_name="voided")),
                ("ruling", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last activity")),
                ("ended_at", models.DateTimeField(null=True)),
                ("barred", models.ManyToManyField(blank=True, related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invited",
                    models.ManyToManyField(blank=True, related_name="invitations", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "paused_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="games.game",
                    ),
                ),
                ("watchers", models.ManyToManyField(blank=True, related_name="watched", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="ClubGame",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_real", models.BooleanField(default=False)),
                ("path", models.CharField(blank=True, max_length=40)),
                ("draw", models.PositiveSmallIntegerField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("ended_early", models.BooleanField(default=False)),
                (
                    "flaw",
                    models.CharField(
                        blank=True,
                        choices=[("void", "Voided"), ("hints", "With hints"), ("unfinished", "Not finished")],
                        max_length=10,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.club",
                    ),
                ),
                (
                    "left_out_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "evening",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="games", to="games.evening"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="club_games",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("written_name", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("active", "Active"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("name", "Name"),
                        ],
                        max_length=8,
                    ),
                ),
                ("is_keeper", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.club",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="other_names",
                        to="games.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="evening",
            name="here",
            field=models.ManyToManyField(related_name="+", to="games.member"),
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(blank=True, max_length=300)),
                ("phrase", models.CharField(blank=True, max_length=16)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("is_hidden", models.BooleanField(default=False, verbose_name="hidden")),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
            ],
            options={
                "verbose_name": "message",
                "verbose_name_plural": "messages",
            },
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "act",
                    models.CharField(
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
                        ],
                        max_length=16,
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=300)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("until", models.DateTimeField(null=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_read", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Pad",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(default=games.models.codes.new_code, editable=False, max_length=9, unique=True),
                ),
                ("fingerprint", models.CharField(blank=True, max_length=32)),
                ("set", models.PositiveSmallIntegerField(default=6)),
                ("blanks", models.CharField(default="pips", max_length=10)),
                ("order", models.CharField(default="down", max_length=4)),
                ("target", models.PositiveSmallIntegerField(default=0)),
                ("rounds", models.PositiveSmallIntegerField()),
                ("doubles", models.JSONField()),
                ("went_out", models.JSONField(default=dict)),
                ("lets_others", models.BooleanField(default=False)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("ended_at", models.DateTimeField(null=True)),
                ("ended_early", models.BooleanField(default=False)),
                (
                    "flaw",
                    models.CharField(
                        blank=True,
                        choices=[("void", "Voided"), ("hints", "With hints"), ("unfinished", "Not finished")],
                        max_length=10,
                    ),
                ),
                ("is_hidden", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "batch",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="pads", to="games.batch"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="pads", to="games.club"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="pad", to="games.clubgame"
                    ),
                ),
                (
                    "scorekeeper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "score pad",
                "verbose_name_plural": "score pads",
            },
        ),
        migrations.CreateModel(
            name="PadChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                (
                    "kind",
                    models.CharField(choices=[("score", "Score"), ("out", "Out"), ("opener", "Opener")], max_length=6),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("old", models.PositiveSmallIntegerField(null=True)),
                ("new", models.PositiveSmallIntegerField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pad",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.pad",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PadSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveSmallIntegerField()),
                ("written_name", models.CharField(blank=True, max_length=40)),
                ("is_claimed", models.BooleanField(default=False)),
                ("is_disowned", models.BooleanField(default=False)),
                ("points", models.JSONField()),
                ("joined_round", models.PositiveSmallIntegerField(null=True)),
                ("left_round", models.PositiveSmallIntegerField(null=True)),
                (
                    "mark",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "Left"),
                            ("stood_in", "Played by a stand-in"),
                            ("late", "Came late"),
                            ("bot", "Bot"),
                        ],
                        max_length=8,
                    ),
                ),
                ("total", models.PositiveIntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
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
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pad_seats",
                        to="games.member",
                    ),
                ),
                (
                    "pad",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.pad",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pad_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=40)),
                (
                    "mark",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "Left"),
                            ("stood_in", "Played by a stand-in"),
                            ("late", "Came late"),
                            ("bot", "Bot"),
                        ],
                        max_length=8,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("total", models.PositiveIntegerField()),
                ("scores", models.JSONField()),
                ("ended_at", models.DateTimeField()),
                ("is_real", models.BooleanField()),
                ("counts", models.BooleanField()),
                ("won", models.PositiveSmallIntegerField()),
                ("podium", models.PositiveSmallIntegerField()),
                ("share", models.FloatField(null=True)),
                ("points", models.PositiveIntegerField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("worst_round", models.PositiveIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="games.club",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="placings", to="games.clubgame"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="placings",
                        to="games.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Rude or hurtful"),
                            ("spam", "Spam"),
                            ("name", "An offensive name"),
                            ("cheating", "Cheating or stalling"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                        verbose_name="reason",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300, verbose_name="note")),
                ("evidence", models.JSONField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("closed_at", models.DateTimeField(db_index=True, null=True, verbose_name="dealt with")),
                (
                    "club",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="reports", to="games.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.message"
                    ),
                ),
                (
                    "pad",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="reports", to="games.pad"
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported by",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="about",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "act",
                    models.CharField(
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
                        ],
                        max_length=16,
                        verbose_name="what",
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=300, verbose_name="detail")),
                ("reason", models.CharField(max_length=300, verbose_name="reason")),
                ("is_own_game", models.BooleanField(default=False, verbose_name="ruled on their own game")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                (
                    "club",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="log", to="games.club"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="moderator",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "pad",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="log", to="games.pad"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="games.report",
                        verbose_name="report",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log",
                "permissions": [("moderate", "Can moderate")],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "outcome",
                    models.CharField(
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
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("total", models.PositiveIntegerField()),
                ("points", models.JSONField()),
                ("times_out", models.PositiveSmallIntegerField()),
                ("feet", models.PositiveSmallIntegerField()),
                ("stand_in_moves", models.PositiveIntegerField(default=0)),
                ("clock_moves", models.PositiveIntegerField(default=0)),
                ("joined_round", models.PositiveSmallIntegerField(null=True)),
                ("code", models.CharField(max_length=9)),
                ("opponents", models.CharField(max_length=200)),
                ("ended_at", models.DateTimeField()),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("quick", "Quick"),
                            ("double_nine", "Double-nine"),
                            ("double_twelve", "Double-twelve"),
                            ("custom", "House rules"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rules_key", models.CharField(max_length=64)),
                ("size", models.PositiveSmallIntegerField()),
                ("with_bots", models.BooleanField()),
                ("is_public", models.BooleanField()),
                ("has_hints", models.BooleanField(default=False)),
                ("ended_early", models.BooleanField(default=False)),
                ("is_void", models.BooleanField(default=False)),
                ("rated_place", models.PositiveSmallIntegerField(null=True)),
                ("mu", models.FloatField(null=True)),
                ("sigma", models.FloatField(null=True)),
                ("rated_games", models.PositiveIntegerField(null=True)),
                ("rating", models.IntegerField(null=True)),
                ("rating_change", models.IntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("choices", models.PositiveSmallIntegerField()),
                ("judged", models.PositiveSmallIntegerField(default=0)),
                ("slips", models.JSONField(default=list)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reviews", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                (
                    "other",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("deck", models.TextField()),
                ("salt", models.CharField(max_length=32)),
                ("double", models.PositiveSmallIntegerField()),
                ("went_out", models.PositiveSmallIntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="games.game"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("text", models.CharField(max_length=11)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("server", "Server"),
                            ("timeout", "Timeout"),
                            ("stand_in", "Stand In"),
                            ("imposed", "Imposed"),
                        ],
                        max_length=8,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moves", to="games.round"
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="Sanction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warn", "Warned"),
                            ("mute", "Muted"),
                            ("ban", "Banned from play"),
                            ("hide", "Hidden from leaderboards"),
                            ("suspend", "Suspended"),
                        ],
                        db_index=True,
                        max_length=8,
                        verbose_name="sanction",
                    ),
                ),
                ("reason", models.CharField(max_length=300, verbose_name="reason")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("until", models.DateTimeField(null=True, verbose_name="until")),
                ("lifted_at", models.DateTimeField(null=True, verbose_name="lifted")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sanctions",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "sanction",
                "verbose_name_plural": "sanctions",
            },
        ),
        migrations.CreateModel(
            name="SavedRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("quick", "Quick"),
                            ("double_nine", "Double-nine"),
                            ("double_twelve", "Double-twelve"),
                            ("custom", "House rules"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rule_values", models.JSONField()),
                ("suits_hand", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=40)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_rules",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("share", "Opponents beaten"),
                            ("win_rate", "Win rate"),
                            ("wins", "Wins"),
                            ("points", "Points a round"),
                        ],
                        default="share",
                        max_length=10,
                    ),
                ),
                ("min_games", models.PositiveSmallIntegerField(default=3)),
                ("name", models.CharField(max_length=40)),
                ("opened_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="games.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-opened_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveSmallIntegerField()),
                ("bot_name", models.CharField(blank=True, max_length=24)),
                (
                    "bot_level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Chick (easy)"), ("medium", "Hen (medium)"), ("hard", "Rooster (hard)")],
                        max_length=8,
                    ),
                ),
                ("is_ready", models.BooleanField(default=False)),
                (
                    "hold",
                    models.CharField(blank=True, choices=[("holding", "Holding"), ("used", "Used")], max_length=8),
                ),
                ("has_left", models.BooleanField(default=False)),
                (
                    "stand_in",
                    models.CharField(
                        blank=True,
                        choices=[("handed", "Handed Over"), ("clock", "Timed Out"), ("moderator", "Moderator")],
                        max_length=10,
                    ),
                ),
                ("timeouts", models.PositiveSmallIntegerField(default=0)),
                ("pauses", models.PositiveSmallIntegerField(default=0)),
                ("is_sealed", models.BooleanField(default=False)),
                ("wants_to_finish", models.BooleanField(default=False)),
                ("kept_for", models.CharField(blank=True, default="", max_length=24)),
                ("joined_round", models.PositiveSmallIntegerField(null=True)),
                ("uncovered_for", models.CharField(blank=True, default="", max_length=12)),
                ("total", models.PositiveIntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("stand_in_moves", models.PositiveIntegerField(default=0)),
                ("clock_moves", models.PositiveIntegerField(default=0)),
                ("was_stood_in", models.BooleanField(default=False)),
                (
                    "device",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.game"
                    ),
                ),
                (
                    "kept_for_account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.PositiveSmallIntegerField()),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="games.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="games.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JoinRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("declined", "Declined"), ("closed", "Closed")],
                        default="open",
                        max_length=8,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="join_requests", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="join_requests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("board", models.CharField(max_length=10)),
                ("period", models.CharField(max_length=8)),
                ("points", models.PositiveIntegerField(default=0)),
                ("order", models.FloatField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("rules_key", models.CharField(max_length=64)),
                ("size", models.PositiveSmallIntegerField()),
                (
                    "preset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("quick", "Quick"),
                            ("double_nine", "Double-nine"),
                            ("double_twelve", "Double-twelve"),
                            ("custom", "House rules"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveIntegerField(default=0)),
                ("best", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("gone_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "worker",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.worker"),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("is_deleted", True)), fields=["id"], name="deleted_players"),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("player", "blocked"), name="one_block"),
        ),
        migrations.AddConstraint(
            model_name="career",
            constraint=models.UniqueConstraint(fields=("player",), name="one_career"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["status", "is_public"], name="games_game_status_4f5c10_idx"),
        ),
        migrations.AddIndex(
            model_name="clubgame",
            index=models.Index(fields=["club", "ended_at"], name="games_clubg_club_id_3685b1_idx"),
        ),
        migrations.AddConstraint(
            model_name="clubgame",
            constraint=models.UniqueConstraint(fields=("club", "game"), name="once_in_a_club"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="one_membership"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["author", "sent_at"], name="games_messa_author__0afe15_idx"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["author", "key"], name="said_before"),
        ),
        migrations.AddConstraint(
            model_name="padchange",
            constraint=models.UniqueConstraint(fields=("pad", "key"), name="one_change_a_key"),
        ),
        migrations.AddConstraint(
            model_name="padseat",
            constraint=models.UniqueConstraint(fields=("pad", "index"), name="one_line_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="padseat",
            constraint=models.UniqueConstraint(fields=("pad", "player"), name="one_line_a_player"),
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
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["club", "ended_at"], name="games_placi_club_id_476211_idx"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["player", "id"], name="games_resul_player__09edbd_idx"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["player", "rules_key", "size", "id"], name="games_resul_player__96f2dc_idx"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(condition=models.Q(("is_public", True)), fields=["player", "id"], name="public_results"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)), fields=["player", "id"], name="rated_results"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_result_a_player"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_review"),
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(fields=["player", "-games"], name="games_rival_player__779102_idx"),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(fields=("player", "other"), name="one_rivalry"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_deal_a_round"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "version"), name="one_move_a_version"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("club",), name="one_open_season"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="one_sitter_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(fields=("round", "seat"), name="one_score_a_seat"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["board", "period", "order", "games", "player"], name="games_stand_board_d2552f_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("player", "period", "board"), name="one_standing"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("player", "rules_key", "size"), name="one_tally"),
        ),
        migrations.AddIndex(
            model_name="presence",
            index=models.Index(
                condition=models.Q(("gone_at", None)), fields=["worker", "game", "player"], name="present"
            ),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("game", "player", "worker"), name="one_presence"),
        ),
    ]
