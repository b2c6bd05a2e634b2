from django.urls import path

from games.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history.csv", views.download, {"extension": "csv"}, name="history_csv"),
    path("history.xlsx", views.download, {"extension": "xlsx"}, name="history_xlsx"),
    path("players/<str:name>/", views.player, name="player"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
