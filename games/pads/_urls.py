from django.urls import path

from games.pads._views import keepers, pad, starting

urlpatterns = [
    path("pads/new/", starting.new_pad, name="new_pad"),
    path("pads/past/", starting.past_game, name="past_game"),
    path("pads/<str:pad>/", pad.pad, name="pad"),
    path("pads/<str:pad>/entry/", pad.entry, name="pad_entry"),
    path("pads/<str:pad>/report/", pad.report, name="report_pad"),
    path("clubs/<str:club>/import/", keepers.import_scores, name="club_import"),
    path("clubs/<str:club>/names/", keepers.names, name="club_names"),
]
