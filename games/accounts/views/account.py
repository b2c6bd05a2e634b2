"""Someone's own page, their data, and deleting it."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import addresses, deletion, links
from games.accounts.download import everything_about
from games.accounts.forms import (
    DeleteAccountForm,
    EmailForm,
    NameForm,
    SettingsForm,
)
from games.accounts.views.signing_in import FORMER_GUEST, mail_link
from games.clubs.services import members
from games.common.forms import refusal_as_error
from games.common.http import PlayerRequest, json_download, posted, refusal_as_message
from games.common.site import address_for_invites
from games.models import Act, Claim, Player
from games.players.permissions import Can, may, why_not
from games.rules.services import forget_rules
from games.tables.sitters import change_name, change_settings


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if request.method == "POST" and _press(request):
        return redirect("account")
    is_email = not {"settings", "rename"} & set(request.POST) and may(player, Can.USE_PASSWORD)
    current = {name: getattr(player, name) for name in SettingsForm.base_fields}
    settings_form = SettingsForm(posted(request, "settings"), initial=current)
    name_form = NameForm(posted(request, "rename"), initial={"name": "" if player.is_nameless else player.name})
    address = player.unconfirmed_email or player.email
    email_form = EmailForm(player, posted(request) if is_email else None, initial={"email": address})
    if settings_form.is_valid():
        change_settings(player, **settings_form.cleaned_data)
    if name_form.is_valid():
        with refusal_as_error(name_form, "name"):
            change_name(Player.objects.get(pk=player.pk), name_form.cleaned_data["name"])
    if email_form.is_valid():
        addresses.change(player, email_form.cleaned_data["email"])
        mail_link(request, player)
    if any(form.is_valid() for form in (settings_form, name_form, email_form)):
        messages.success(request, _("Saved."))
        return redirect("account")
    link = address_for_invites(request) + links.link_for(player) if links.keeps_own_link(player) else ""
    context = {
        "settings_form": settings_form,
        "name_form": name_form,
        "email_form": email_form,
        "has_mail": bool(settings.EMAIL_URL),
        "link": link,
        "let_in": player.claims.filter(state=Claim.State.USED).select_related("answered_by").order_by("-pk")[:5],
        "notifications": player.notifications.filter(act__in=Act).reverse()[:20],
        "has_former_guest": FORMER_GUEST in request.session,
    }
    return render(request, "accounts/account.html", context)


def _press(request: PlayerRequest) -> bool:
    """Returns whether it was one of the buttons that have no fields."""
    if "forget_rules" in request.POST:
        forget_rules(request.user, request.POST["forget_rules"])
    elif "mail_again" in request.POST:
        mail_link(request, request.user)
    elif "replace" in request.POST:
        with refusal_as_message(request), transaction.atomic():
            links.replace_own(request.user)
            auth.update_session_auth_hash(request, request.user)
            messages.success(request, _("Here is a new link. The old one has ended, and other devices are signed out."))
    else:
        return False
    return True


def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a tap, since mail programs open links by themselves."""
    player = addresses.waiting_for(token)
    if player and request.method == "POST":
        addresses.confirm(player)
        messages.success(request, _("%(address)s is confirmed.") % {"address": player.email})
        return redirect("home")
    return render(request, "accounts/confirm_address.html", {"player": player}, status=200 if player else 404)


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
    context = {
        "form": form,
        "dependants": request.user.dependants.order_by("pk"),
        "clubs": [(each.club, members.heirs(each, is_deleting=True)) for each in members.kept_alone(request.user)],
        "is_only_host": list(Player.objects.superusers()[:2]) == [request.user],
        "backup_days": settings.BACKUP_DAYS,
    }
    return render(request, "accounts/delete.html", context)
