"""Beginning an evening of several tables, and its live standings."""

from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.clubs.consumers import evening_now
from games.clubs.forms import DrawForm
from games.clubs.permissions import for_keepers, for_members
from games.clubs.queries import can_be_drawn, open_tables
from games.clubs.services import evenings
from games.clubs.views.club import show
from games.common.formats import listed
from games.common.http import PlayerRequest, posted, posted_id, posted_ids, refusal_as_message
from games.models import Evening, Member

USUAL_TABLE = 4
RECENT = 10


@for_keepers
def new_evening(request: PlayerRequest, me: Member) -> HttpResponse:
    club = me.club
    if under_way := club.evenings.under_way().first():
        return redirect(under_way)
    initial = {"table_size": min(USUAL_TABLE, club.rules.max_players), "after_draw": 0}
    form = DrawForm(club, posted(request), initial=initial)
    if form.is_valid():
        with refusal_as_message(request):
            return redirect(_draw(request, me, form))
    past = club.evenings.order_by("-pk")[:RECENT]
    here = club.members.values_list("pk", flat=True) if "everyone" in request.GET else posted_ids(request, "here")
    return show(request, me, "new_evening", past=past, **_roll_call(me, form, list(here)))


@for_members
def evening(request: PlayerRequest, me: Member, evening_id: int) -> HttpResponse:
    club, keeper = me.club, request.user
    evening = get_object_or_404(club.evenings, pk=evening_id)
    initial = {"table_size": evening.table_size, "after_draw": evening.draws}
    if request.method == "POST":
        with refusal_as_message(request):
            if "end" in request.POST:
                evenings.end_evening(club, keeper, evening.pk)
            elif "finish" in request.POST:
                evenings.finish_tables(club, keeper, evening.pk, posted_id(request, "after_draw"))
            elif "save" in request.POST:
                evenings.set_here(club, keeper, evening.pk, _ticked(request, evening))
                messages.success(request, _("Saved."))
            elif (form := DrawForm(club, request.POST)).is_valid():
                _draw(request, me, form, evening)
        return redirect(evening)
    context = {"evening": evening, "live": evening_now(evening, open_tables([club.pk]))}
    if me.is_keeper and evening.is_under_way:
        here = set(evening.here.values_list("pk", flat=True))
        context |= _roll_call(me, DrawForm(club, initial=initial), here) | {"was_here": here}
    return show(request, me, "evening", is_projected="projector" in request.GET, **context)


def _roll_call(me: Member, form: DrawForm, here: Collection[int]) -> dict[str, Any]:
    return {"form": form, "people": [(member, member.pk in here) for member in can_be_drawn(me.club)]}


def _ticked(request: PlayerRequest, evening: Evening | None) -> set[int]:
    """With anyone who has arrived since the keeper's page was loaded."""
    arrived = evening.here.exclude(pk__in=posted_ids(request, "was_here")) if evening else ()
    return {*posted_ids(request, "here"), *(member.pk for member in arrived)}


def _draw(request: PlayerRequest, me: Member, form: DrawForm, evening: Evening | None = None) -> Evening:
    evening, unable = evenings.draw_tables(me.club, request.user, _ticked(request, evening), **form.cleaned_data)
    if unable:
        reason = _("No seat could be given to %(names)s, who cannot join a table just now.")
        messages.error(request, reason % {"names": listed(list(map(str, unable)))})
    return evening
