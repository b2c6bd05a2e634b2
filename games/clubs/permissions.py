"""What someone may do in this club. Every change to one, and every page of one, is inside one of these."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.clubs.queries import membership
from games.common.http import PlayerRequest
from games.common.locks import lock_site, reading
from games.common.refusals import Refusal
from games.live import broadcasts
from games.models import Club, Game, Member, Player, Status
from games.players.permissions import Can, require

View = Callable[..., HttpResponse]


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """Brings `club` up to date. Its lock is that of deletions and new names, and comes before any game's."""
    with transaction.atomic():
        lock_site("names")
        if not Club.objects.filter(pk=club.pk, is_closed=False).exists():
            raise Refusal(_("This club is closed."))
        club.refresh_from_db()
        broadcasts.page_changed(club.group)
        yield


@contextmanager
def as_member(club: Club, player: Player) -> Iterator[Member]:
    with changing_club(club):
        member = club.members.active().filter(player=player).first()
        if member is None:
            raise Refusal(_("You are not in this club."))
        yield member


@contextmanager
def as_keeper(club: Club, player: Player, *, even_if_banned: bool = False) -> Iterator[Member]:
    with as_member(club, player) as member:
        if not member.is_keeper:
            raise Refusal(_("Only an organiser of the club can do that."))
        if not even_if_banned:
            require(member.person, Can.PLAY)
        yield member


def for_members(view: View, *, lets_invited_in: bool = False) -> View:
    """The view is given the visitor's membership in place of the club's code."""

    @login_required
    @wraps(view)
    def guarded(request: PlayerRequest, club: str, **kwargs: Any) -> HttpResponse:
        # A page asks many things, and an import that is undone between two of them must not spoil it.
        with nullcontext() if request.method == "POST" else reading():
            if (me := membership(club, request.user)) is None:
                raise Http404
            if me.club.is_closed:
                return render(request, "clubs/closed.html", {"club": me.club}, status=403)
            if me.is_invited and not lets_invited_in:
                return redirect(me.club)
            return view(request, me, **kwargs)

    return guarded


def for_keepers(view: View) -> View:
    @wraps(view)
    def guarded(request: PlayerRequest, me: Member, **kwargs: Any) -> HttpResponse:
        if not me.is_keeper:
            raise PermissionDenied
        return view(request, me, **kwargs)

    return for_members(guarded)


def can_bring_in(game: Game, player: Player) -> bool:
    return game.status == Status.FINISHED and not game.deal_id and game.seats.filter(player=player).exists()
