from django.urls import include, path, re_path
from django.views.generic import RedirectView

from games.accounts.views import account, claims, devices, inviting, people, signing_in

urlpatterns = [
    path("people/", people.people_page, name="people"),
    path("people/<int:person_id>/", people.person_page, name="person"),
    path("people/<int:person_id>/data.json", people.download_data, name="person_data"),
    path("people/link/<str:handle>/", devices.use_link, name="personal_link"),
    path("people/<int:person_id>/device/", devices.show_code, name="person_device_code"),
    path("people/care/<str:token>/", people.take_care, name="take_care"),
    path("device/", devices.show_code, name="device_code"),
    path("device/<str:typed>/", devices.use_code, name="use_device_code"),
    path("moved/", devices.moved, name="moved"),
    path("games/<str:code>/claim/", claims.at_table, name="claim_at_table"),
    path("pads/<str:pad>/claim/", claims.on_pad, name="claim_on_pad"),
    path("clubs/join/<str:token>/", inviting.invitation, name="club_invitation"),
    path("clubs/<str:club>/add/", inviting.add_someone, name="add_someone"),
    path("clubs/<str:club>/add/<int:member_id>/", inviting.their_link, name="their_link"),
    path("clubs/join/<str:token>/claim/", claims.by_invitation, name="claim_by_invitation"),
    path("clubs/<str:club>/claim/", claims.in_club, name="claim_in_club"),
    path("claim/", claims.waiting, name="claim"),
    path("claim/<int:claim_id>/", claims.answer, name="answer_claim"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.download_data, name="my_data"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/address/<str:token>/", account.confirm_address, name="confirm_address"),
    # Each player has one address, so allauth's page for managing several gives way to the account page.
    path("accounts/email/", RedirectView.as_view(pattern_name="account")),
    path("accounts/signup/", signing_in.Signup.as_view()),
    path("accounts/login/", signing_in.Login.as_view()),
    path("accounts/bring/", signing_in.bring_games, name="bring_games"),
    path("accounts/password/set/", people.take_over),
    path("accounts/password/reset/", signing_in.reset_password),
    re_path(r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", signing_in.NewPassword.as_view()),
    path("accounts/", include("allauth.account.urls")),
]
