"""The account page, and the way to reset a password."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms.accounts import DeleteAccountForm, EmailForm, SettingsForm
from games.queries.personal_data import everything_about
from games.services import _saved_rules, accounts
from games.views._signing_in import FORMER_GUEST
from games.views._signing_in import Signup as Signup
from games.views.downloads import json_download
from games.views.visitors import PlayerRequest

logger = logging.getLogger(__name__)


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if "forget_rules" in request.POST:
        _saved_rules.forget(player, request.POST["forget_rules"])
        return redirect("account")
    posted = "" if request.method != "POST" else "settings" if "settings" in request.POST else "email"
    current = {name: getattr(player, name) for name in SettingsForm.base_fields}
    settings_form = SettingsForm(request.POST if posted == "settings" else None, initial=current)
    email_form = EmailForm(player, request.POST if posted == "email" else None, initial={"email": player.email})
    if settings_form.is_valid():
        accounts.change_settings(player, **settings_form.cleaned_data)
    elif email_form.is_valid():
        accounts.change_email(player, email_form.cleaned_data["email"])
    else:
        context = {
            "settings_form": settings_form,
            "email_form": email_form,
            "letters": player.letters.reverse()[:20],
            "has_former_guest": FORMER_GUEST in request.session,
        }
        return render(request, "account/account.html", context)
    messages.success(request, _("Saved."))
    return redirect("account")


@login_required
def download(request: PlayerRequest) -> HttpResponse:
    return json_download(everything_about(request.user), "chickenfoot-my-data.json")


@login_required
def delete(request: PlayerRequest) -> HttpResponse:
    if request.user.is_child:
        messages.error(request, _("Only the person who looks after you can delete this account."))
        return redirect("account")
    form = DeleteAccountForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.delete_account(request.user)
        auth.logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    context = {"form": form, "dependants": request.user.dependants.order_by("pk"), "backup_days": settings.BACKUP_DAYS}
    return render(request, "account/delete.html", context)


def reset_password(request: HttpRequest) -> Any:
    if settings.EMAIL_URL:
        try:
            return allauth.password_reset(request)
        except OSError as error:
            logger.error("A password reset could not be mailed. Check EMAIL_URL: %r", error)
    return render(request, "account/password_reset_no_mail.html")
