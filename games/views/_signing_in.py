"""Signing up and in, which a guest can do too, and what follows: the guest's games, and the table that invited them."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from games.forms.accounts import NameTaken, NewPasswordForm, SignupForm
from games.models import Player, Status
from games.models.players import Kind, Restriction
from games.queries.table import load_table
from games.services import _admission, _guests, _joining, _latecomers, _merging, accounts, guards, notices
from games.services.permissions import why_not
from games.services.refusals import Refusal
from games.views.visitors import PlayerRequest, refusal_as_message, signed_in

FORMER_GUEST = "former_guest"  # In the session: their id, and where they were going.


def after_sign_in(request: HttpRequest, before: Player | None, destination: str) -> HttpResponse:
    """`before` is whoever this browser was signed in as until now."""
    player = signed_in(request)
    if player is None or why_not(player, Restriction.SUSPEND):
        return HttpResponseRedirect(destination)
    if before and before != player:
        notices.login_changed(before.pk)
        if before.is_guest and _merging.count_movable(before, player):
            request.session[FORMER_GUEST] = [before.pk, destination]
            return redirect("bring_games")
        if before.is_guest:
            _merging.leave_behind(before)
    _take_invited_seat(request, player, destination)
    return HttpResponseRedirect(destination)


def _take_invited_seat(request: HttpRequest, player: Player, destination: str) -> None:
    if urlsplit(destination).query == "watch":  # They signed in for the chat.
        return
    with suppress(Resolver404), refusal_as_message(request):
        route = resolve(urlsplit(destination).path)
        if route.url_name == "table" and (game_id := guards.look_up_code(request, route.kwargs["code"], player.pk)):
            table = load_table(game_id)
            has_room = table.game.status == Status.WAITING and (table.free_seats > 0 or player in table.invited)
            is_expected = not table.game.ended_at and _latecomers.kept_for(table, player)
            if (has_room or is_expected) and not table.seat_of(player.pk):
                _joining.take_seat(table, player)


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
        return bool(self.guest) or _admission.may_sign_up(self.request, self.get_next_url() or "")

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)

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
                _guests.give_account(guest, form.cleaned_data["username"])
                guest.save(update_fields=["password"])
                accounts.change_email(guest, form.cleaned_data["email"])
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
        if before and not before.has_own_account:
            form.save()
            return redirect("account_reset_password_from_key_done")
        if before:
            notices.login_changed(before.pk)
        return super().form_valid(form)


@login_required
def bring_games(request: PlayerRequest) -> HttpResponse:
    guest_id, destination = request.session.get(FORMER_GUEST, [0, reverse("home")])
    guest = Player.objects.filter(pk=guest_id, kind=Kind.GUEST, is_deleted=False).first()
    if guest and request.method != "POST":
        shared = guest.seats.count() - _merging.movable(guest, request.user).count()
        context = {"guest": guest, "movable": _merging.count_movable(guest, request.user), "shared": shared}
        return render(request, "account/bring_games.html", context)
    request.session.pop(FORMER_GUEST, None)
    if guest:
        if "bring" in request.POST:
            _merging.bring_games(guest, request.user)
            if not destination.startswith("/games/"):  # A banner would crowd the table.
                messages.success(request, _("Those games are now yours."))
        else:
            _merging.leave_behind(guest)
        _take_invited_seat(request, request.user, destination)
    return HttpResponseRedirect(destination)
