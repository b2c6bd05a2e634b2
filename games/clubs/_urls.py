from django.urls import path

from games.clubs._views import club, evenings, joining, members, scores, seasons

urlpatterns = [
    path("clubs/new/", club.new_club, name="new_club"),
    path("clubs/join/<str:token>/", joining.invitation, name="club_invitation"),
    path("clubs/<str:club>/", club.club, name="club"),
    path("clubs/<str:club>/settings/", club.settings, name="club_settings"),
    path("clubs/<str:club>/night.ics", club.calendar, name="club_calendar"),
    path("clubs/<str:club>/report/", club.report, name="report_club"),
    path("clubs/<str:club>/members/", members.members, name="club_members"),
    path("clubs/<str:club>/members/<int:member_id>/", scores.member, name="club_member"),
    path("clubs/<str:club>/standings/", scores.standings, name="club_standings"),
    path("clubs/<str:club>/standings.csv", scores.standings_csv, name="club_standings_csv"),
    path("clubs/<str:club>/records/", scores.records, name="club_records"),
    path("clubs/<str:club>/champions/", scores.champions, name="club_champions"),
    path("clubs/<str:club>/games/", scores.games, name="club_games"),
    path("clubs/<str:club>/games.csv", scores.games_csv, name="club_games_csv"),
    path("clubs/<str:club>/seasons/", seasons.seasons, name="club_seasons"),
    path("clubs/<str:club>/evenings/new/", evenings.new_evening, name="new_evening"),
    path("clubs/<str:club>/evenings/<int:evening_id>/", evenings.evening, name="club_evening"),
]
