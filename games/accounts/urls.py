from django.urls import include, path, re_path
from django.views.generic import RedirectView

from games.accounts.views import account, people

urlpatterns = [
    path("people/", people.people_page, name="people"),
    path("people/<int:person_id>/", people.person_page, name="person"),
    path("people/<int:person_id>/data.json", people.download_data, name="person_data"),
    path("people/link/<str:handle>/", people.use_link, name="personal_link"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.download_data, name="my_data"),
    path("accounts/delete/", account.delete, name="delete_account"),
    # Addresses are not verified here, so allauth's page for managing them gives way to the account page.
    path("accounts/email/", RedirectView.as_view(pattern_name="account")),
    path("accounts/signup/", account.Signup.as_view()),
    path("accounts/login/", account.Login.as_view()),
    path("accounts/bring/", account.bring_games, name="bring_games"),
    path("accounts/password/set/", people.take_over),
    path("accounts/password/reset/", account.reset_password),
    re_path(r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", account.NewPassword.as_view()),
    path("accounts/", include("allauth.account.urls")),
]
