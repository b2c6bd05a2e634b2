from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.views import account, health, home, rules, table

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rules.rules, name="rules"),
    path("games/new/", home.new_table, name="new_table"),
    path("games/find/", home.find_table, name="find_table"),
    path("games/<str:code>/", table.table, name="table"),
    path("accounts/", account.account, name="account"),
    # Addresses are not verified here, so allauth's page for managing them gives way to the account page.
    path("accounts/email/", RedirectView.as_view(pattern_name="account")),
    path("accounts/signup/", account.Signup.as_view()),
    path("accounts/password/reset/", account.reset_password),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.health),
]
