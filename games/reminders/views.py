"""The page on which reminders are asked for, and those that a mail leads to."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from games.common.forms import refusal_as_error
from games.common.http import PlayerRequest, posted, refusal_as_message, service_worker
from games.models import Mailbox
from games.players.permissions import Can, may
from games.reminders import push, services
from games.reminders.sending import MOST_AN_EVENING


class MailForm(forms.Form):
    address = forms.EmailField(label=_("Your e-mail address"), max_length=254)


@login_required
def reminders(request: PlayerRequest) -> HttpResponse:
    player, session_key = request.user, request.session.session_key or ""
    mailbox = Mailbox.objects.filter(player=player).first()
    form = MailForm(posted(request, "mail"), initial={"address": mailbox.address if mailbox else player.email})
    if form.is_valid():
        with refusal_as_error(form, "address"):
            if not (asked := services.ask_for_mail(request, player, form.cleaned_data["address"])).is_on:
                said = _("To start them, tap the link in the mail that was sent to %(address)s.")
                messages.success(request, said % {"address": asked.address})
    with refusal_as_message(request):
        if "endpoint" in request.POST:
            services.subscribe(
                player, session_key, *(request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
            )
        elif "stop" in request.POST:
            services.unsubscribe(session_key)
        elif "stop_mail" in request.POST:
            Mailbox.objects.filter(player=player).delete()
            messages.success(request, _("The mails have stopped."))
    if request.method == "POST" and not form.errors:
        return redirect("reminders")
    context = {
        "public_key": push.is_installed() and push.public_key(),
        "is_subscribed": player.subscriptions.filter(session_key=session_key).exists(),
        "form": form if settings.EMAIL_URL and may(player, Can.GET_MAIL) else None,
        "mailbox": mailbox,
        "most": MOST_AN_EVENING,
    }
    return render(request, "reminders/reminders.html", context)


def _mailbox(token: str) -> Mailbox:
    return get_object_or_404(Mailbox, token=token if token.isalnum() else "")


def mail_link(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a tap, since mail programs open links by themselves."""
    mailbox = _mailbox(token)
    if request.method == "POST":
        services.set_mail(mailbox, is_on=True)
        return redirect(request.path)
    return render(request, "reminders/mailbox.html", {"mailbox": mailbox})


@csrf_exempt  # A mail program's own "Unsubscribe" posts here, and the token is its proof.
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    mailbox = _mailbox(token)
    if request.method == "POST":
        services.set_mail(mailbox, is_on=False)
        mailbox.is_on = False
    return render(request, "reminders/mailbox.html", {"mailbox": mailbox, "is_stopping": True})


def worker(request: HttpRequest) -> HttpResponse:
    return service_worker("reminders/worker.js")
