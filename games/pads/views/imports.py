"""A club's old score sheets: importing them, and saying who their names are."""

import base64
from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.clubs.permissions import for_keepers
from games.clubs.queries import everyone, membership
from games.common.http import PlayerRequest, posted_id, posted_ids, refusal_as_message
from games.common.refusals import Refusal
from games.live.consumers import request_of
from games.live.threads import background
from games.models import Member
from games.pads.forms import ImportForm
from games.pads.services import imports, names
from games.pads.services.names import Roll, known_names
from games.players.logins import Login
from games.players.permissions import Can, may
from games.sheets import AmbiguousDates, ReadGame, SheetError, read_scores


def _show(request: PlayerRequest, me: Member, page: str, **context: Any) -> HttpResponse:
    return render(request, f"pads/{page}.html", {"club": me.club, "me": me, **context})


@for_keepers
def import_scores(request: PlayerRequest, me: Member) -> HttpResponse:
    club = me.club
    if batch_id := posted_id(request, "undo"):
        with refusal_as_message(request):
            imports.undo(club, request.user, batch_id)
            messages.success(request, gettext("That import has been undone."))
        return redirect("club_import", club.code)
    form = ImportForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        packed = base64.b64encode(form.content).decode()
        try:
            games = read_scores(form.content, form.cleaned_data["dates"], are_running=form.cleaned_data["are_running"])
            return _preview(request, me, form, games, packed)
        except AmbiguousDates as question:
            return _show(request, me, "which_dates", form=form, packed=packed, question=question.worded(gettext))
        except (SheetError, Refusal) as error:
            form.add_error(None, error.worded(gettext) if isinstance(error, SheetError) else str(error))
    spans = {"games": Count("pads"), "first": Min("pads__ended_at"), "last": Max("pads__ended_at")}
    batches = club.imports.annotate(**spans).select_related("by").order_by("-pk")
    return _show(request, me, "import", form=form, batches=batches)


def _preview(request: PlayerRequest, me: Member, form: ImportForm, read: list[ReadGame], packed: str) -> HttpResponse:
    club, names, known = me.club, imports.names_in(read), {member.pk: member for member in known_names(me.club)}
    roll = Roll(club, request.user)
    choices, is_first_look = imports.propose(roll, names), "name0" not in request.POST
    for number, name in enumerate(() if is_first_look else names):
        choices[name] = known.get(posted_id(request, f"name{number}"))
    not_players = {name for number, name in enumerate(names) if request.POST.get(f"name{number}") == "skip"}
    games, skipped = imports.without(read, not_players), set(posted_ids(request, "skip"))
    if "confirm" in request.POST:
        with refusal_as_message(request):
            wanted = [game for number, game in enumerate(games) if number not in skipped]
            added = imports.save(club, request.user, wanted, choices, form.cleaned_data["undated"])
            told = ngettext("%(count)d game was added.", "%(count)d games were added.", added)
            messages.success(request, told % {"count": added})
            return redirect(f"{reverse('club_games', args=[club.code])}?period=all")
    there = imports.already_there(club, games, choices)
    new = [game for number, game in enumerate(games) if not (there[number] or number in skipped)]
    unchecked = [line.points for game in games if game.has_unchecked_rounds for line in game.lines]
    return _show(
        request,
        me,
        "preview",
        form=form,
        packed=packed,
        choices=[
            (name, member, name in not_players, is_first_look and member and not roll.find(name))
            for name, member in choices.items()
        ],
        known=known.values(),
        games=[(*_in_words(game), there[number], number in skipped) for number, game in enumerate(games)],
        new=len(new),
        old=sum(there),
        has_undated=not all(game.date for game in new),
        has_empty_zeros=any(game.has_empty_zeros for game in new),
        may_be_running=bool(unchecked),
        look_running=not form.cleaned_data["are_running"] and all(map(_never_falls, unchecked)),
    )


def _in_words(game: ReadGame) -> tuple[str, str]:
    left = f" ({gettext('left')})"
    totals = (f"{line.name} {line.total}{left if 'left' in line.marks else ''}" for line in game.lines)
    return f"{game.date:%Y-%m-%d}" if game.date else "", ", ".join(totals)


def _never_falls(points: tuple[int | None, ...]) -> bool:
    figures = [each or 0 for each in points]
    return len(figures) > 2 and sorted(figures) in (figures, figures[::-1])


@for_keepers
def club_names(request: PlayerRequest, me: Member) -> HttpResponse:
    club = me.club
    if request.method == "POST":
        with refusal_as_message(request):
            if name_id := posted_id(request, "part"):
                names.part(club, request.user, name_id)
            else:
                names.merge(club, request.user, posted_id(request, "name"), posted_id(request, "into"))
            messages.success(request, gettext("Saved."))
        return redirect("club_names", club.code)
    members = {member.pk: member for member in everyone(club)}
    listed = [member for member in members.values() if names.can_be_merged(member) and member.name]
    return _show(
        request,
        me,
        "names",
        loose=[member for member in listed if not member.merged_into_id],
        merged=[(member, members[member.merged_into_id]) for member in listed if member.merged_into_id],
        known=known_names(club),
    )


async def importer(scope: dict[str, Any], club_code: str) -> int | None:
    """The id of the player who is signed in, if they may import into this club."""
    return await background.run(_importer, request_of(scope), club_code)


def _importer(request: HttpRequest, club_code: str) -> int | None:
    player = Login(request).read()
    if player is None or not may(player, Can.PLAY):
        return None
    member = membership(club_code, player)
    return player.pk if member and member.is_keeper and not member.club.is_closed else None
