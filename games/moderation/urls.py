from django.urls import path

from games.moderation import views
from games.moderation.admin import games, players, reports  # noqa: F401 (They register their pages.)
from games.moderation.admin.site import site

urlpatterns = [
    path("games/<str:code>/report/", views.report, name="report_game"),
    path("games/<str:code>/report/<int:message_id>/", views.report, name="report_message"),
    path("players/<str:name>/report/", views.report, name="report_player"),
    path("clubs/<str:club>/report/", views.report_club, name="report_club"),
    path("pads/<str:pad>/report/", views.report_pad, name="report_pad"),
    path("admin/", site.urls),
]
