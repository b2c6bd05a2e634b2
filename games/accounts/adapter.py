"""Where this site's accounts differ from django-allauth's."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts.services import withhold_links
from games.common.site import address_for_mail
from games.models import Player
from games.models.names import name_key, tidy_name
from games.models.players import validate_name
from games.players.logins import login_changed


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("Someone already has that name. Try adding an initial."),
        "username_password_mismatch": _("That name and password do not match."),
        "too_many_login_attempts": _("Too many wrong passwords. Please wait five minutes and try again."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if not shallow and (reason := Player.objects.why_taken(username)):
            raise ValidationError(reason, "username_taken")
        return tidy_name(username)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # With the address in the key, a stranger's guesses cannot lock a player out at home.
        # With the password's hash, which has its own salt, a reset lifts the lock-out on every device.
        name = credentials.get("username", "")
        player = Player.objects.named(name).first() or Player.objects.once_named(name).order_by("pk").first()
        return f"{self.get_client_ip(request)}:{player.password if player else name_key(name)}"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as from a bracket that is never closed.
            return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return address_for_mail(self.request) + urlsplit(str(super().get_reset_password_from_key_url(key))).path

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        # The header already shows who is signed in, and a banner would crowd the table that an invite lands on.
        if message_template not in ("account/messages/logged_in.txt", "account/messages/logged_out.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)

    @transaction.atomic
    def logout(self, request: HttpRequest) -> None:
        if request.user.pk:
            login_changed(request.user.pk)
        super().logout(request)

    def set_password(self, user: Player, password: str) -> None:
        withhold_links(user)
        super().set_password(user, password)
        login_changed(user.pk)
