from django.urls import path

from games.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history.csv", views.spreadsheet, name="history_csv"),
    path("players/<str:name>/", views.player, name="player"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
