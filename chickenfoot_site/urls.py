from django.urls import include, path
from django.views.i18n import set_language

from games.clubs.views.club import keeping_clubs_together
from games.common.http import server_error
from games.home.views import find, home
from games.lesson.views import lesson, rules
from games.players.views import read_banner, read_notification
from games.rules.views import rules_summary
from games.tables.views import table

handler500 = server_error

urlpatterns = [
    path("", home, name="home"),
    path("language/", set_language, name="set_language"),
    path("notifications/<int:notification_id>/", read_notification, name="read_notification"),
    path("notifications/banner/", read_banner, name="read_banner"),
    path("learn/", lesson, name="lesson"),
    path("rules/", rules, name="rules"),
    path("rules/summary.json", rules_summary, name="rules_summary"),
    path("games/find/", find, name="find"),
    path("", include("games.tables.urls")),
    path("games/<str:code>/", keeping_clubs_together(table), name="table"),
    path("", include("games.clubs.urls")),
    path("", include("games.pads.urls")),
    path("", include("games.evenings.urls")),
    path("", include("games.reminders.urls")),
    path("", include("games.history.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.hosting.urls")),  # Before the admin, which answers for all else beneath /admin/.
    path("", include("games.moderation.urls")),
]
