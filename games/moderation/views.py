"""Reporting a message, a player, a game, a club or a pad."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.clubs.permissions import for_members
from games.common.http import PlayerRequest, posted, refusal_as_message
from games.models import Member, Player
from games.models.tables import LIVE
from games.moderation.forms import ReportForm
from games.moderation.permissions import is_seen_by_party
from games.moderation.services import reports
from games.moderation.services.reports import report_club_or_pad
from games.pads.views.pad import pad_or_404
from games.tables.chat.messages import let_in
from games.tables.views import table_or_404


@login_required
def report(request: PlayerRequest, code: str = "", name: str = "", message_id: int | None = None) -> HttpResponse:
    # A message is reached through its table's code, so that counting through ids reads nobody's private chat.
    table = table_or_404(request, code) if code else None
    subject = get_object_or_404(Player.objects.with_page(name)) if name else None
    message = None
    if table and message_id is not None:
        if not let_in(table, request.user).admits(table, request.user):
            raise Http404
        message = get_object_or_404(table.game.messages, pk=message_id, is_hidden=False, author__isnull=False)
    origin = table.game if table else subject
    if origin is None:
        raise Http404
    send = partial(reports.report, subject=subject, table=table, message=message)
    is_timed = table and table.game.clock_seconds and table.game.status in LIVE and table.seat_of(request.user.pk)
    context: dict[str, Any] = {"subject": subject, "said": message, "has_chat": True, "is_on_the_clock": is_timed}
    if table and not message and (table.game.is_public or table.seat_of(request.user.pk)):
        context["others"] = table.others_with_a_page(request.user.pk)
    return report_form(request, origin, send, **context)


def report_form(request: PlayerRequest, origin: Any, send: Callable[..., object], **context: Any) -> HttpResponse:
    """`send` is given the reporter, the reason and the note."""
    form = ReportForm(posted(request))
    if form.is_valid():
        with refusal_as_message(request):
            send(request.user, **form.cleaned_data)
            messages.success(request, _("Thank you. A moderator will look at it, and you will be told."))
            return redirect(str(origin.get_absolute_url()))
    about = context["said"].author if context.get("said") else origin
    context["is_seen_by_party"] = not request.user.is_superuser and is_seen_by_party(about, origin)
    return render(request, "moderation/report.html", {"form": form, "origin": origin, **context})


@partial(for_members, lets_invited_in=True)
def report_club(request: PlayerRequest, me: Member) -> HttpResponse:
    return report_form(request, me.club, partial(report_club_or_pad, me.club), subject=me.club)


@login_required
def report_pad(request: PlayerRequest, pad: str) -> HttpResponse:
    found = pad_or_404(request, pad)
    return report_form(request, found, partial(report_club_or_pad, found))
