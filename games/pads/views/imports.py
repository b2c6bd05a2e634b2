"""A club's old score sheets: choosing a file, looking it over, and saving it."""

import re
from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext

from games.clubs.permissions import for_keepers
from games.clubs.queries import membership
from games.common.http import PlayerRequest, posted_id, refusal_as_message
from games.common.refusals import Outdated, Refusal
from games.live.consumers import request_of
from games.live.threads import background
from games.models import Batch, Draft, Member, Season
from games.pads import preview
from games.pads.import_forms import AnswerForm, ImportForm
from games.pads.services import drafts, imports
from games.pads.services.plans import Plan
from games.players.logins import Login
from games.players.permissions import Can, may
from games.sheets import Place, Report, SheetError, read_scores
from games.sheets.advice import Advice, digest

_REFRESH_SECONDS = 2


def _show(request: PlayerRequest, me: Member, template: str, **context: Any) -> HttpResponse:
    return render(request, f"pads/{template}.html", {"club": me.club, "me": me, **context})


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
        try:
            report = read_scores(form.content, advice := drafts.remembered(club))
            return _preview(request, me, drafts.begin(club, request.user, form.name, form.content), report, advice)
        except (SheetError, Refusal) as error:
            form.add_error(None, error.worded(gettext) if isinstance(error, SheetError) else str(error))
    spans = {"games": Count("pads"), "first": Min("pads__day"), "last": Max("pads__day")}
    batches = club.imports.filter(state=Batch.State.SHOWN).annotate(**spans).select_related("by").order_by("-pk")
    closed = [(season, _imports_in(season)) for season in club.seasons.exclude(closed_at=None)] if batches else []
    listed = [(batch, [season for season, ids in closed if batch.pk in ids]) for batch in batches]
    unsaved = club.drafts.filter(by=request.user).exclude(content=b"").defer("content").order_by("-pk")
    return _show(request, me, "import", form=form, batches=listed, drafts=unsaved)


def _imports_in(season: Season) -> set[int | None]:
    its = season.club.pads.filter(ended_at__gte=season.opened_at, ended_at__lt=season.closed_at)
    return set(its.values_list("batch", flat=True).distinct())


@for_keepers
def draft_page(request: PlayerRequest, me: Member, draft_id: int) -> HttpResponse:
    draft = me.club.drafts.filter(pk=draft_id, by=request.user).select_related("batch").first()
    if draft and draft.batch and draft.batch.state == Batch.State.SHOWN:
        added = draft.batch.size
        messages.success(
            request, ngettext("%(count)d game was added.", "%(count)d games were added.", added) % {"count": added}
        )
        return redirect(f"{reverse('club_games', args=[me.club.code])}?period=all")
    if draft is None or not draft.content:
        messages.error(request, gettext("That file is no longer here. Please choose it again."))
        return redirect("club_import", me.club.code)
    if Batch.objects.being_saved().filter(pk=draft.batch_id or 0).exists():
        response = redirect(draft) if request.method == "POST" else _show(request, me, "saving", batch=draft.batch)
        response["Refresh"] = str(_REFRESH_SECONDS)
        return response
    if "discard" in request.POST:
        draft.delete()
        return redirect("club_import", me.club.code)
    try:
        if request.method == "POST":
            with refusal_as_message(request):
                return redirect(draft.get_absolute_url() + _answer(request, draft))
            return redirect(draft)
        advice = drafts.advice_of(draft)
        return _preview(request, me, draft, read_scores(bytes(draft.content), advice, _place(request)), advice)
    except SheetError as error:  # An answer may bring in enough to pass a limit.
        seen = _seen(draft, drafts.advice_of(draft))
        return _show(request, me, "preview", draft=draft, seen=seen, error=error.worded(gettext))


def _seen(draft: Draft, advice: Advice) -> str:
    return digest(len(draft.answers), list(advice.items()))


def _place(request: HttpRequest) -> Place | None:
    at = re.fullmatch(r"([0-9]{1,5})\.([0-9]{1,9})\.([0-9]{1,9})", request.GET.get("at", ""))
    return at and Place(int(at[1]), "", int(at[2]), int(at[3]))


def _preview(request: PlayerRequest, me: Member, draft: Draft, report: Report, advice: Advice) -> HttpResponse:
    plan = Plan(me.club, request.user, report.games, advice)
    shown = preview.context(me.club, report, plan, advice, _place(request), request.GET.get("page"))
    return _show(request, me, "preview", draft=draft, seen=_seen(draft, advice), **shown)


def _answer(request: PlayerRequest, draft: Draft) -> str:
    """Returns the rest of the address to go on to."""
    posted, form, so_far = request.POST, AnswerForm(request.POST), drafts.advice_of(draft)
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    # Another tab or another import may have changed how it is read. Any other answer names its own subject.
    if {"confirm", "take_back"} & posted.keys() and posted.get("seen") != _seen(draft, so_far):
        raise Outdated
    if "take_back" in posted or "afresh" in posted:
        (drafts.take_back if "take_back" in posted else drafts.start_afresh)(draft)
        return ""
    on_the_grid, of_the_file = form.on_the_grid(so_far), form.of_the_file()
    of_the_club = form.of_the_club(so_far)
    if advice := {**of_the_club, **on_the_grid, **of_the_file}:
        drafts.answer(draft, advice)
    if "confirm" in posted and (on_the_grid or of_the_file):
        raise Refusal(gettext("No game has been added yet. Check your last change, and then add them."))
    if "confirm" in posted:
        _confirm(draft, {**so_far, **of_the_club})
        return ""
    if at := posted.get("at") or (form.at if on_the_grid else ""):
        return f"?{urlencode({'at': at})}#{'sheet' if at.endswith('.0.0') else 'chosen'}"  # A tab names no cell.
    is_in_list = "page" in posted or any(key.startswith(("game:", "again:")) for key in of_the_file)
    if is_in_list and (page := posted.get("page") or posted.get("list_page")):
        return f"?{urlencode({'page': page})}#games"
    return "#who" if advice and all(key.startswith("name:") for key in advice) else ""


def _confirm(draft: Draft, advice: Advice) -> None:
    report = read_scores(bytes(draft.content), advice)
    plan = Plan(draft.club, draft.by, report.games, advice)
    if report.questions or plan.questions:
        raise Refusal(gettext("Nothing has been saved yet, since there is a question to answer first."))
    if not plan.new:
        raise Refusal(gettext("The club already has every one of these games."))
    imports.save(draft, report.games, advice)


async def importer(scope: dict[str, Any], club_code: str) -> int | None:
    """The id of the player who is signed in, if they may import into this club."""
    return await background.run(_importer, request_of(scope), club_code)


def _importer(request: HttpRequest, club_code: str) -> int | None:
    player = Login(request).read()
    if player is None or not may(player, Can.PLAY):
        return None
    member = membership(club_code, player)
    return player.pk if member and member.is_keeper and not member.club.is_closed else None
