from django.urls import path

from games.pads.views import imports, names, pad, starting

urlpatterns = [
    path("pads/", starting.my_pads, name="my_pads"),
    path("pads/new/", starting.new_pad, name="new_pad"),
    path("pads/past/", starting.past_game, name="past_game"),
    path("pads/worker.js", pad.worker, name="pad_worker"),
    path("pads/<str:pad>/", pad.pad, name="pad"),
    path("pads/<str:pad>/screen/", pad.screen, name="pad_screen"),
    path("pads/<str:pad>/entry/", pad.entry, name="pad_entry"),
    path("clubs/<str:club>/import/", imports.import_scores, name="club_import"),
    path("clubs/<str:club>/import/<int:draft_id>/", imports.draft_page, name="club_draft"),
    path("clubs/<str:club>/names/", names.club_names, name="club_names"),
]
