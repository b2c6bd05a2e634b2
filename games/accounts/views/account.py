"""Signing up and in, which a guest can do too; what follows; and the account page."""

import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from games.accounts import deletion, merging
from games.accounts.download import everything_about
from games.accounts.forms import DeleteAccountForm, EmailForm, NameTaken, NewPasswordForm, SettingsForm, SignupForm
from games.accounts.services import change_email, may_sign_up
from games.common.http import PlayerRequest, json_download, posted, refusal_as_message, signed_in
from games.common.refusals import Refusal
from games.models import Kind, Player, Status
from games.players.logins import login_changed
from games.players.permissions import Can, may, why_not
from games.rules.services import forget_rules
from games.tables.seating import joining, latecomers
from games.tables.sitters import change_settings, give_account
from games.tables.snapshot import load_table, look_up_code

FORMER_GUEST = "former_guest"  # In the session: their id, and where they were going.
logger = logging.getLogger(__name__)


def after_sign_in(request: HttpRequest, before: Player | None, destination: str) -> HttpResponse:
    """`before` is whoever this browser was signed in as until now."""
    player = signed_in(request)
    if player is None or not may(player, Can.SIGN_IN):
        return HttpResponseRedirect(destination)
    if before and before != player:
        login_changed(before.pk)
        if before.is_guest and merging.count_movable(before, player):
            request.session[FORMER_GUEST] = [before.pk, destination]
            return redirect("bring_games")
        if before.is_guest:
            merging.leave_behind(before)
    _take_invited_seat(request, player, destination)
    return HttpResponseRedirect(destination)


def _take_invited_seat(request: HttpRequest, player: Player, destination: str) -> None:
    if urlsplit(destination).query == "watch":  # They signed in for the chat.
        return
    with suppress(Resolver404), refusal_as_message(request):
        route = resolve(urlsplit(destination).path)
        if route.url_name == "table" and (game_id := look_up_code(request, route.kwargs["code"], player.pk)):
            table = load_table(game_id)
            has_room = table.game.status == Status.WAITING and (table.free_seats > 0 or player in table.invited)
            is_expected = not table.game.ended_at and latecomers.kept_for(table, player)
            if (has_room or is_expected) and not table.seat_of(player.pk):
                joining.take_seat(table, player)


class _OpenToGuests:
    """allauth turns away whoever is signed in, so to it a guest is a visitor."""

    guest: Player | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (player := signed_in(request)) and player.is_guest:
            self.guest, request.user = player, AnonymousUser()
        was_signed_in = request.user.is_authenticated
        response = super().dispatch(request, *args, **kwargs)  # type: ignore[misc]
        if isinstance(response, HttpResponseRedirect) and not was_signed_in:
            return after_sign_in(request, self.guest, response.url)
        return response


class Login(_OpenToGuests, allauth.LoginView):
    pass


class Signup(_OpenToGuests, allauth.SignupView):
    def is_open(self) -> bool:
        """A guest has been let in already."""
        return bool(self.guest) or may_sign_up(self.request, self.get_next_url() or "")

    def closed(self) -> HttpResponse:
        return render(self.request, "accounts/signup_closed.html", status=403)

    def get_initial(self) -> Any:
        return {**super().get_initial(), "username": self.guest.guest_name if self.guest else ""}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            return self._keep(self.guest, form) if self.guest else super().form_valid(form)
        except NameTaken:
            return self.form_invalid(form)

    def _keep(self, guest: Player, form: SignupForm) -> HttpResponse:
        guest.set_password(form.cleaned_data["password1"])  # Slow, so before any lock is taken.
        try:
            with transaction.atomic():
                give_account(guest, form.cleaned_data["username"])
                guest.save(update_fields=["password"])
                change_email(guest, form.cleaned_data["email"])
                auth.login(self.request, guest)
        except Refusal as refusal:
            form.add_error("username", str(refusal))
            raise NameTaken from None
        return redirect(self.get_success_url() or "home")


class NewPassword(allauth.PasswordResetFromKeyView):
    """What a reset link opens. Someone who has no password to come back with stays signed in throughout."""

    def logout(self) -> None:
        """allauth would sign this browser out for a mere look at another's link."""

    def form_valid(self, form: NewPasswordForm) -> Any:
        before = signed_in(self.request)
        if before and not may(before, Can.USE_PASSWORD):
            form.save()
            return redirect("account_reset_password_from_key_done")
        if before:
            login_changed(before.pk)
        return super().form_valid(form)


@login_required
def bring_games(request: PlayerRequest) -> HttpResponse:
    guest_id, destination = request.session.get(FORMER_GUEST, [0, reverse("home")])
    guest = Player.objects.filter(pk=guest_id, kind=Kind.GUEST, is_deleted=False).first()
    if guest and request.method != "POST":
        shared = guest.seats.count() - merging.movable(guest, request.user).count()
        context = {"guest": guest, "movable": merging.count_movable(guest, request.user), "shared": shared}
        return render(request, "accounts/bring_games.html", context)
    request.session.pop(FORMER_GUEST, None)
    if guest:
        if "bring" in request.POST:
            merging.bring_games(guest, request.user)
            if not destination.startswith("/games/"):  # A banner would crowd the table.
                messages.success(request, _("Those games are now yours."))
        else:
            merging.leave_behind(guest)
        _take_invited_seat(request, request.user, destination)
    return HttpResponseRedirect(destination)


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if "forget_rules" in request.POST:
        forget_rules(player, request.POST["forget_rules"])
        return redirect("account")
    posted = "" if request.method != "POST" else "settings" if "settings" in request.POST else "email"
    current = {name: getattr(player, name) for name in SettingsForm.base_fields}
    settings_form = SettingsForm(request.POST if posted == "settings" else None, initial=current)
    email_form = EmailForm(player, request.POST if posted == "email" else None, initial={"email": player.email})
    if settings_form.is_valid():
        change_settings(player, **settings_form.cleaned_data)
    elif email_form.is_valid():
        change_email(player, email_form.cleaned_data["email"])
    else:
        context = {
            "settings_form": settings_form,
            "email_form": email_form,
            "notifications": player.notifications.reverse()[:20],
            "has_former_guest": FORMER_GUEST in request.session,
        }
        return render(request, "accounts/account.html", context)
    messages.success(request, _("Saved."))
    return redirect("account")


@login_required
def download_data(request: PlayerRequest) -> HttpResponse:
    return json_download(everything_about(request.user), "chickenfoot-my-data.json")


@login_required
def delete(request: PlayerRequest) -> HttpResponse:
    if reason := why_not(request.user, Can.DELETE_ACCOUNT):
        messages.error(request, reason)
        return redirect("account")
    form = DeleteAccountForm(request.user, posted(request))
    if form.is_valid():
        deletion.delete_account(request.user)
        auth.logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    context = {"form": form, "dependants": request.user.dependants.order_by("pk"), "backup_days": settings.BACKUP_DAYS}
    return render(request, "accounts/delete.html", context)


def reset_password(request: HttpRequest) -> Any:
    if settings.EMAIL_URL:
        try:
            return allauth.password_reset(request)
        except OSError as error:
            logger.error("A password reset could not be mailed. Check EMAIL_URL: %r", error)
    return render(request, "accounts/password_reset_no_mail.html")
