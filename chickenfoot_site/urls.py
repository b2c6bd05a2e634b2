from django.urls import include, path, re_path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from games import admin
from games.clubs import _urls as clubs
from games.hosting import _views as hosting
from games.lesson import _views as lesson
from games.pads import _urls as pads
from games.people import _views as people
from games.views import (
    _errors,
    _seating,
    _signing_in,
    _table_rules,
    account,
    health,
    history,
    home,
    leaderboard,
    players,
    replay,
    reports,
    rules,
    table,
)

handler500 = _errors.server_error

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rules.rules, name="rules"),
    path("rules/summary.json", _table_rules.rules_summary, name="rules_summary"),
    path("games/new/", home.new_table, name="new_table"),
    path("games/find/", home.find_table, name="find_table"),
    path("games/<str:code>/", table.table, name="table"),
    path("games/<str:code>/rules/", _table_rules.table_rules, name="table_rules"),
    path("games/<str:code>/join/", _seating.join, name="join_table"),
    path("games/<str:code>/share/", _seating.share_device, name="share_device"),
    path("games/<str:code>/keep/", _seating.keep_seat, name="keep_seat"),
    path("games/<str:code>/record.json", replay.record, name="record"),
    path("games/<str:code>/replay/", replay.replay, name="replay"),
    path("games/<str:code>/report/", reports.report, name="report_game"),
    path("games/<str:code>/report/<int:message_id>/", reports.report, name="report_message"),
    path("players/<str:name>/report/", reports.report, name="report_player"),
    path("letters/<int:letter_id>/", reports.read_letter, name="read_letter"),
    path("games/<str:code>/review/", replay.review, name="review"),
    path("history/", history.history, name="history"),
    path("history.csv", history.spreadsheet, name="history_csv"),
    path("players/<str:name>/", players.player, name="player"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("learn/", lesson.lesson, name="lesson"),
    path("people/", people.people, name="people"),
    path("people/<int:person_id>/", people.person, name="person"),
    path("people/<int:person_id>/data.json", people.download, name="person_data"),
    path("people/link/<str:handle>/", people.use_link, name="personal_link"),
    *clubs.urlpatterns,
    *pads.urlpatterns,
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.download, name="my_data"),
    path("accounts/delete/", account.delete, name="delete_account"),
    # Addresses are not verified here, so allauth's page for managing them gives way to the account page.
    path("accounts/email/", RedirectView.as_view(pattern_name="account")),
    path("accounts/signup/", _signing_in.Signup.as_view()),
    path("accounts/login/", _signing_in.Login.as_view()),
    path("accounts/bring/", _signing_in.bring_games, name="bring_games"),
    path("accounts/password/set/", people.take_over),
    path("accounts/password/reset/", account.reset_password),
    re_path(r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", _signing_in.NewPassword.as_view()),
    path("accounts/", include("allauth.account.urls")),
    path("language/", set_language, name="set_language"),
    path("host/<str:token>/", hosting.become_host, name="become_host"),
    path("admin/host/", hosting.host_page, name="host"),
    path("admin/", admin.site.urls),
    path("healthz", health.health),
]
