"""Signing up and in, which a guest can do too, and what becomes of whoever the browser was before."""

import logging
from contextlib import suppress
from typing import Any, NamedTuple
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

from games.accounts import addresses, links, merging
from games.accounts.forms import NameTaken, NewPasswordForm, SignupForm
from games.accounts.parts import everything_of
from games.accounts.services import may_sign_up
from games.clubs.queries import clubs_of
from games.common.http import PlayerRequest, refusal_as_message, signed_in
from games.common.outages import mail_fault
from games.common.refusals import Refusal
from games.models import Kind, Player, Sign, Status
from games.players import traces
from games.players.logins import login_changed, move_session
from games.players.permissions import Can, may, require
from games.tables.seating import joining, latecomers, pickup
from games.tables.sitters import carry_sanctions, give_account
from games.tables.snapshot import load_table, look_up_code

FORMER_GUEST = "former_guest"  # In the session: a `_Former`.
CLAIM = "claim"  # In the session: the id of the claim that this browser has made.
logger = logging.getLogger(__name__)


class _Former(NamedTuple):
    guest_id: int
    destination: str
    seal: str = ""  # So that replacing their link ends this too.
    shown_by: str = ""  # The session of the browser that showed a device code.

    @property
    def guest(self) -> Player | None:
        found = Player.objects.filter(pk=self.guest_id, kind=Kind.GUEST, is_deleted=False, same_as=None).first()
        return found if found and self.seal in ("", found.get_session_auth_hash()) else None


def sign_in_as(request: HttpRequest, person: Player, destination: str, shown_by: str = "") -> HttpResponse:
    """By a personal link, a device code or a claim. Raises Refusal."""
    require(person, Can.SIGN_IN)
    before = signed_in(request)
    if before != person:
        links.note_use(person)
        auth.login(request, person)
    return after_sign_in(request, before, destination, shown_by)


def after_sign_in(request: HttpRequest, before: Player | None, destination: str, shown_by: str = "") -> HttpResponse:
    """`before` is whoever this browser was signed in as until now."""
    player = signed_in(request)
    if player is None or not may(player, Can.SIGN_IN):
        return HttpResponseRedirect(destination)
    if before and before != player:
        login_changed(before.pk)
        if before.is_guest and any(everything_of(before)) and not merging.is_under_sanction(before):
            request.session[FORMER_GUEST] = _Former(before.pk, destination, before.get_session_auth_hash(), shown_by)
            return redirect("bring_games")
        if before.is_guest:
            _leave_behind(before)
    _take_invited_seat(request, player, destination)
    return HttpResponseRedirect(destination)


@login_required
def bring_games(request: PlayerRequest) -> HttpResponse:
    former = _Former(*request.session.get(FORMER_GUEST, [0, reverse("home")]))
    guest, destination = former.guest, former.destination
    if guest and request.method != "POST":
        theirs, (newer, heir) = merging.movable(guest, request.user), merging.older_last(guest, request.user)
        context = {
            "guest": guest,
            "games": guest.seats.filter(game__in=theirs.games).count() + len(theirs.pads),
            "clubs": clubs_of(guest),
            "shared": guest.seats.exclude(game__in=theirs.games).count(),
            "newer": newer,
            "heir": newer if heir.is_nameless else heir,
        }
        return render(request, "accounts/bring_games.html", context)
    request.session.pop(FORMER_GUEST, None)
    if guest:
        with refusal_as_message(request):
            if "bring" in request.POST:
                _join(request, guest, former.shown_by)
                if not destination.startswith("/games/"):  # A banner would crowd the table.
                    messages.success(request, _("Those games are now yours."))
            else:
                _leave_behind(guest)
        _take_invited_seat(request, request.user, destination)
    return HttpResponseRedirect(destination)


@transaction.atomic
def _join(request: PlayerRequest, guest: Player, shown_by: str) -> None:
    newer, heir = merging.older_last(guest, request.user)
    if heir != request.user:
        if shown_by:
            move_session(shown_by, newer, heir)
        auth.login(request, heir)
    merging.join(newer, heir)
    links.note_use(heir)


def _leave_behind(guest: Player) -> None:
    if not guest.link_used_at:  # Otherwise they may be at those tables on another device.
        merging.leave_behind(guest)


def _take_invited_seat(request: HttpRequest, player: Player, destination: str) -> None:
    if urlsplit(destination).query == "watch":  # They signed in for the chat.
        return
    with suppress(Resolver404), refusal_as_message(request):
        route = resolve(urlsplit(destination).path)
        if route.url_name == "play_people":
            if may(player, Can.PLAY):  # A ban has a note of its own.
                pickup.find_seat(player)
        elif route.url_name == "table" and (game_id := look_up_code(request, route.kwargs["code"], player.pk)):
            table = load_table(game_id)
            has_room = table.game.status == Status.WAITING and (table.free_seats > 0 or player in table.invited)
            is_expected = not table.game.ended_at and latecomers.kept_for(table, player)
            if (has_room or is_expected) and not table.seat_of(player.pk):
                joining.take_seat(table, player)


def mail_link(request: HttpRequest, player: Player) -> None:
    """To an address that is waiting to be confirmed, if they have one."""
    with refusal_as_message(request):
        if addresses.send_link(request, player):
            sentence = _("To confirm %(address)s, open the link that is on its way there.")
            messages.info(request, sentence % {"address": player.unconfirmed_email})


class _OpenToGuests:
    """allauth turns away whoever is signed in, so to it a guest is a visitor."""

    guest: Player | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (player := signed_in(request)) and player.is_guest:
            self.guest, request.user = player, AnonymousUser()
        was_signed_in, claim_id = request.user.is_authenticated, request.session.get(CLAIM)
        response = super().dispatch(request, *args, **kwargs)  # type: ignore[misc]
        if claim_id and CLAIM not in request.session:  # Signing in has emptied it.
            request.session[CLAIM] = claim_id
        if isinstance(response, HttpResponseRedirect) and not was_signed_in:
            return after_sign_in(request, self.guest, response.url)
        return response


def _can_sign_up(view: "Login | Signup") -> bool:
    """A guest has been let in already."""
    return bool(view.guest) or may_sign_up(view.request, view.get_next_url() or "")


class Login(_OpenToGuests, allauth.LoginView):
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(can_sign_up=_can_sign_up(self), **kwargs)


class Signup(_OpenToGuests, allauth.SignupView):
    def is_open(self) -> bool:
        return _can_sign_up(self)

    def closed(self) -> HttpResponse:
        return render(self.request, "accounts/signup_closed.html", status=403)

    def get_initial(self) -> Any:
        return {**super().get_initial(), "username": self.guest.guest_name if self.guest else ""}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            response = self._keep(self.guest, form) if self.guest else super().form_valid(form)
        except NameTaken:
            return self.form_invalid(form)
        if player := signed_in(self.request):
            mail_link(self.request, player)
        return response

    def _keep(self, guest: Player, form: SignupForm) -> HttpResponse:
        guest.set_password(form.cleaned_data["password1"])  # Slow, so before any lock is taken.
        try:
            with transaction.atomic():
                carry_sanctions(traces.by_browser(self.request), guest, Sign.BROWSER)
                give_account(guest, form.cleaned_data["username"])
                guest.save(update_fields=["password"])
                addresses.change(guest, form.cleaned_data["email"])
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


def reset_password(request: HttpRequest) -> Any:
    if settings.EMAIL_URL:
        try:
            return allauth.password_reset(request)
        except (OSError, UnicodeEncodeError) as error:
            logger.error("A password reset could not be mailed. Check EMAIL_URL: %s", mail_fault(error))
    return render(request, "accounts/password_reset_no_mail.html")
