from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

_FEATURES = ("games.clubs._feature.Clubs", "games.pads._feature.Pads")


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Chicken Foot")

    def ready(self) -> None:
        from games._features import FEATURES
        from games.management._migrating import back_up_first
        from games.services.renewal import note_sign_in

        FEATURES[:] = [import_string(path)() for path in _FEATURES]  # Which loads their models too.
        user_logged_in.connect(note_sign_in)
        pre_migrate.connect(back_up_first, sender=self)
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(app_config: AppConfig, **kwargs: Any) -> None:
    # Not a migration, because permissions do not exist until every migration has run.
    from django.contrib.auth.management import create_permissions

    from games.services.moderation.players import moderators_group

    if "Group" in {model.__name__ for model in kwargs.get("apps", apps).get_models()}:
        create_permissions(app_config, **kwargs)
        moderators_group()
