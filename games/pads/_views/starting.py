"""A new pad, a blank sheet, and a past game."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games._rule_book import BOOK
from games.clubs._models import Club, Member
from games.clubs._queries.members import everyone
from games.engine import Rules
from games.models import Player
from games.pads import _presenters
from games.pads._forms import NewPadForm, PastGameForm
from games.pads._models import Pad
from games.pads._queries import named_seats, scores_of
from games.pads._services import pads
from games.pads._services.names import can_be_merged_into
from games.views._arrivals import as_player
from games.views.visitors import PlayerRequest, refusal_as_message, signed_in


def known_names(club: Club | None) -> list[Member]:
    return list(filter(can_be_merged_into, everyone(club))) if club else []


def _clubs(request: HttpRequest, player: Player | None, last: Pad | None) -> tuple[Club | None, list[Club]]:
    """The one that is asked for, or else that of their last pad, or their first. Also all of theirs."""
    mine = (
        list(Club.objects.filter(members__in=player.memberships.active(), is_closed=False).order_by("pk"))
        if player
        else []
    )
    if "club" not in request.GET:
        return (last.club if last.club in mine else None) if last else next(iter(mine), None), mine
    chosen = next((club for club in mine if club.code == request.GET["club"]), None)
    if request.GET["club"] and chosen is None:
        raise Http404
    return chosen, mine


def _as_last_time(last: Pad | None, club: Club | None) -> dict[str, Any]:
    if last is None:
        return _rule_values(club.rules) if club else {}
    seats = [seat for seat in scores_of(last).seats if not (seat.player and seat.player.is_deleted)]
    return {
        "members": [seat.member.merged_into_id or seat.member.pk for seat in seats if seat.member],
        "names": "\n".join(seat.name for seat in seats if not seat.member),
        **_rule_values(last),
    }


def _rule_values(like: Pad | Rules) -> dict[str, Any]:
    rounds = None if like.rounds == like.set + 1 else like.rounds
    return {
        "set": like.set,
        "rounds": rounds,
        "blanks": like.blanks,
        "order": like.order,
        "target": like.target or None,
    }


def new_pad(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    kept = player.pads.filter(batch=None, rounds__gt=0).order_by("-pk") if player else Pad.objects.none()
    club, clubs = _clubs(request, player, kept.first())
    initial = _as_last_time(kept.filter(club=club).first(), club)
    form = NewPadForm(known_names(club), request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        if "blank" in request.POST:
            sheet = _presenters.blank_sheet(form.rules["highest"], [str(who) for who in form.line_up])
            rules = [BOOK[name].line(value) for name, value in form.rules.items() if name in BOOK and value]
            return render(request, "pads/blank.html", {"sheet": sheet, "rules": rules})
        with refusal_as_message(request), as_player(request) as scorekeeper:
            return redirect(pads.start(scorekeeper, club, form.line_up, **form.rules))
    unfinished = kept.filter(ended_at=None, is_hidden=False).prefetch_related(named_seats())
    return render(request, "pads/new.html", {"form": form, "club": club, "clubs": clubs, "unfinished": unfinished})


@login_required
def past_game(request: PlayerRequest) -> HttpResponse:
    club, clubs = _clubs(request, request.user, None)
    form = PastGameForm(request.POST if request.method == "POST" else None, initial={"name0": request.user.name})
    if form.is_valid():
        with refusal_as_message(request):
            return redirect(pads.add_past_game(request.user, club, form.cleaned_data["day"], form.totals))
    return render(request, "pads/past.html", {"form": form, "club": club, "clubs": clubs, "known": known_names(club)})
