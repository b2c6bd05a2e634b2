from django.urls import path

from games.clubs.views import club, nights, scores

urlpatterns = [
    path("clubs/", club.my_clubs, name="my_clubs"),
    path("clubs/new/", club.new_club, name="new_club"),
    path("clubs/calendar/<str:key>/night.ics", nights.calendar_feed, name="club_calendar_feed"),
    path("clubs/<str:club>/", club.club, name="club"),
    path("clubs/<str:club>/settings/", club.settings, name="club_settings"),
    path("clubs/<str:club>/night.ics", nights.calendar, name="club_calendar"),
    path("clubs/<str:club>/evenings/", nights.nights_page, name="club_nights"),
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
]
