from django.urls import path

from games.pads.views import imports, pad

urlpatterns = [
    path("pads/new/", pad.new_pad, name="new_pad"),
    path("pads/past/", pad.past_game, name="past_game"),
    path("pads/<str:pad>/", pad.pad, name="pad"),
    path("pads/<str:pad>/entry/", pad.entry, name="pad_entry"),
    path("clubs/<str:club>/import/", imports.import_scores, name="club_import"),
    path("clubs/<str:club>/names/", imports.club_names, name="club_names"),
]
