"""Starting a pad, entering a past game, and finding either again."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.clubs.queries import clubs_of
from games.common.http import PlayerRequest, posted, refusal_as_message, signed_in
from games.engine import Rules
from games.models import Club, Member, Pad, Player, Site
from games.models.pads import MAX_SEATS
from games.pads.forms import NewPadForm, PastGameForm
from games.pads.presenters import blank_sheet
from games.pads.queries import doubles_in_order, entered_before, listed, made_or_joined, scores_of
from games.pads.services import pads
from games.pads.services.names import known_names
from games.rules.book import BOOK
from games.tables.sitters import as_player

PAGE_SIZE = 20


def _clubs(request: HttpRequest, player: Player | None, last: Pad | None) -> tuple[Club | None, list[Club]]:
    """The one that is asked for, or else that of their last pad, or their first. Also all of theirs."""
    mine = list(clubs_of(player).order_by("pk")) if player else []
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


def _as_seated(known: dict[Member, str], seated: list[int]) -> dict[Member, str]:
    """The keypad goes down the pad, and scores are called round the table."""
    return dict(sorted(known.items(), key=lambda each: [*seated, each[0].pk].index(each[0].pk)))


def _rule_values(like: Pad | Rules) -> dict[str, Any]:
    rounds = None if like.rounds == like.set + 1 else like.rounds
    same = {name: getattr(like, name) for name in ("set", "blanks", "order")}
    return {**same, "rounds": rounds, "target": like.target or None}


def new_pad(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if player is None and Site.current().is_by_invitation:
        return render(request, "accounts/signup_closed.html", status=403 if request.method == "POST" else 200)
    kept = (
        player.pads.filter(batch=None, rounds__gt=0, entry__evening=None).order_by("-pk")
        if player
        else Pad.objects.none()
    )
    club, clubs = _clubs(request, player, kept.first())
    initial = _as_last_time(kept.filter(club=club).first(), club)
    known = _as_seated(known_names(club), initial.get("members", []))
    form = NewPadForm(known, posted(request), initial=initial)
    if form.is_valid():
        if "blank" in request.POST:
            doubles = doubles_in_order(form.rules["highest"], form.rules["order"])[: form.rules["rounds"]]
            sheet = blank_sheet(doubles, [who if isinstance(who, str) else known[who] for who in form.line_up])
            rules = [BOOK[name].line(value) for name, value in form.rules.items() if name in BOOK and value]
            return render(request, "pads/blank.html", {"sheet": sheet, "rules": rules})
        if len(form.line_up) > MAX_SEATS:
            messages.info(request, _("For several tables, use “Start game night” on a club’s page."))
        with refusal_as_message(request), as_player(request) as scorekeeper:
            return redirect(pads.start(scorekeeper, club, form.line_up, **form.rules))
    latest = list(made_or_joined(player)[:PAGE_SIZE]) if player else []
    unfinished = listed([pad for pad in latest if not pad.ended_at])
    context = {"form": form, "club": club, "clubs": clubs, "unfinished": unfinished, "has_pads": bool(latest)}
    return render(request, "pads/new.html", context)


@login_required
def past_game(request: PlayerRequest) -> HttpResponse:
    club, clubs = _clubs(request, request.user, None)
    form, twin = PastGameForm(posted(request), initial={"name0": request.user.name}), None
    if form.is_valid():
        day, totals = form.cleaned_data["day"], [total for _name, total in form.totals]
        if "again" in request.POST or not (twin := entered_before(request.user, club, day, totals)):
            with refusal_as_message(request):
                return redirect(pads.add_past_game(request.user, club, day, form.totals))
    context = {"form": form, "club": club, "clubs": clubs, "known": known_names(club), "twin": twin}
    return render(request, "pads/past.html", context)


@login_required
def my_pads(request: PlayerRequest) -> HttpResponse:
    page = Paginator(made_or_joined(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "pads/mine.html", {"page": page, "pads": listed(page)})
