"""The account page, and the two allauth views that need a change."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms.accounts import EmailForm, NameTaken, SignupForm
from games.services import accounts
from games.views.visitors import PlayerRequest

logger = logging.getLogger(__name__)


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = EmailForm(player, request.POST if request.method == "POST" else None, initial={"email": player.email})
    if form.is_valid():
        accounts.change_email(player, form.cleaned_data["email"])
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("account")
    return render(request, "account/account.html", {"form": form})


class Signup(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except NameTaken:
            return self.form_invalid(form)


def reset_password(request: HttpRequest) -> Any:
    if settings.EMAIL_URL:
        try:
            return allauth.password_reset(request)
        except OSError as error:
            logger.error("A password reset could not be mailed. Check EMAIL_URL: %r", error)
    return render(request, "account/password_reset_no_mail.html")
