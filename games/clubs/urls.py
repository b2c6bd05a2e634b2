from django.urls import path

from games.clubs.views import club, evenings, scores

urlpatterns = [
    path("clubs/new/", club.new_club, name="new_club"),
    path("clubs/join/<str:token>/", club.invitation, name="club_invitation"),
    path("clubs/<str:club>/", club.club, name="club"),
    path("clubs/<str:club>/settings/", club.settings, name="club_settings"),
    path("clubs/<str:club>/night.ics", club.calendar, name="club_calendar"),
    path("clubs/<str:club>/members/", club.member_list, name="club_members"),
    path("clubs/<str:club>/members/<int:member_id>/", scores.member_page, name="club_member"),
    path("clubs/<str:club>/standings/", scores.standings_page, name="club_standings"),
    path("clubs/<str:club>/standings.csv", scores.download_standings, {"extension": "csv"}, name="club_standings_csv"),
    path(
        "clubs/<str:club>/standings.xlsx", scores.download_standings, {"extension": "xlsx"}, name="club_standings_xlsx"
    ),
    path("clubs/<str:club>/records/", scores.records, name="club_records"),
    path("clubs/<str:club>/champions/", scores.champions_page, name="club_champions"),
    path("clubs/<str:club>/games/", scores.games, name="club_games"),
    path("clubs/<str:club>/games.csv", scores.download_games, {"extension": "csv"}, name="club_games_csv"),
    path("clubs/<str:club>/games.xlsx", scores.download_games, {"extension": "xlsx"}, name="club_games_xlsx"),
    path("clubs/<str:club>/seasons/", club.seasons_page, name="club_seasons"),
    path("clubs/<str:club>/evenings/new/", evenings.new_evening, name="new_evening"),
    path("clubs/<str:club>/evenings/<int:evening_id>/", evenings.evening, name="club_evening"),
]
