from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Chicken Foot")

    def ready(self) -> None:
        from games.clubs.services.placings import count_ended_game
        from games.hosting.backups import back_up_first
        from games.players.logins import note_sign_in
        from games.reminders.services import on_sign_out
        from games.tables.play.ending import ON_GAME_END

        ON_GAME_END[:] = [count_ended_game]
        user_logged_in.connect(note_sign_in)
        user_logged_out.connect(on_sign_out)
        pre_migrate.connect(back_up_first, sender=self)
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(app_config: AppConfig, **kwargs: Any) -> None:
    # Not a migration, because permissions do not exist until every migration has run.
    from django.contrib.auth.management import create_permissions

    from games.moderation.services.players import moderators_group

    if "Group" in {model.__name__ for model in kwargs.get("apps", apps).get_models()}:
        create_permissions(app_config, **kwargs)
        moderators_group()
