"""Starting game night, its page, its television, and the list from which a scorekeeper takes a table."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.clubs.permissions import for_keepers, for_members
from games.common import rate_limits
from games.common.formats import listed
from games.common.http import PlayerRequest, posted_id, posted_ids, refusal_as_message
from games.common.refusals import Refusal
from games.common.site import address_for_invites, qr_code
from games.engine.rules import MIN_PLAYERS
from games.evenings import services
from games.evenings.presenters import Audience, EveningNow
from games.evenings.queries import find_evening, roll_call
from games.models import Evening, Member, Pad
from games.models.codes import spaced_code
from games.pads.forms import names_in
from games.tables.sitters import as_player


@for_keepers
def new_evening(request: PlayerRequest, me: Member) -> HttpResponse:
    if request.POST.keys() & {"online", "real"}:
        with refusal_as_message(request):
            return redirect(services.begin(me.club, request.user, is_real="real" in request.POST))
    if under_way := me.club.evenings.under_way().filter(draws__gt=0).first():
        return redirect(under_way)
    return render(request, "evenings/new.html", {"club": me.club})


@for_members
def evening(request: PlayerRequest, me: Member, evening_id: int) -> HttpResponse:
    club = me.club
    if (found := club.evenings.filter(pk=evening_id).first()) is None:  # One with no games leaves no trace.
        return redirect(club)
    if request.method == "POST":
        if not request.accepts("text/html"):
            return _tick_for_script(request, found)
        with refusal_as_message(request):
            return redirect(_act(request, found) or found)
        return redirect(found)
    site_url = address_for_invites(request)
    context = {
        "club": club,
        "me": me,
        "evening": found,
        "live": EveningNow(found).for_member(me),
        "code": spaced_code(found.code),
        "site_url": site_url,
    }
    if me.is_keeper and found.is_real and found.is_under_way:
        context |= {"link": site_url + found.scorers_path, "qr_code": qr_code(site_url + found.scorers_path)}
    return render(request, "evenings/evening.html", context)


def _tick_for_script(request: PlayerRequest, evening: Evening) -> HttpResponse:
    try:
        _tick(request, evening)
    except Refusal as refusal:
        return JsonResponse({"refused": str(refusal)})
    return JsonResponse({})


def _act(request: PlayerRequest, evening: Evening) -> Pad | None:
    club, player, posted = evening.club, request.user, request.POST
    if "keep_score" in posted:
        return services.keep_score(evening, player, posted["keep_score"])
    if "i_am_here" in posted or "going" in posted:
        services.say_if_here(club, player, evening.pk, is_here="i_am_here" in posted)
    elif "end" in posted:
        services.end_evening(club, player, evening.pk)
    elif "finish" in posted:
        services.finish_tables(club, player, evening.pk, posted_id(request, "after_draw"))
    elif "everyone" in posted:
        services.tick(club, player, evening.pk, came=[member.pk for member in roll_call(evening)])
    else:
        _tick(request, evening)
        added = _add_names(request, evening)
        if "draw" in posted and added is not None:
            _draw(request, evening, {*posted_ids(request, "here"), *added})
    return None


def _tick(request: PlayerRequest, evening: Evening) -> None:
    """Only what the keeper changed, so that an older page undoes nobody's coming or going."""
    here, was_here = set(posted_ids(request, "here")), set(posted_ids(request, "was_here"))
    services.tick(evening.club, request.user, evening.pk, came=here - was_here, went=was_here - here)


def _add_names(request: PlayerRequest, evening: Evening) -> set[int] | None:
    """The ids of those who were typed in, or None if any would not do."""
    if not (typed := names_in(request.POST.get("names", ""))):
        return set()
    added, refused = services.add_names(evening.club, request.user, evening.pk, typed)
    for name, why in refused:
        said = _("“%(name)s” was not added. %(reason)s")
        messages.error(request, said % {"name": Truncator(name).chars(60), "reason": why})
    if added and "draw" not in request.POST:
        messages.success(request, _("Ticked for the next draw: %(names)s.") % {"names": listed(list(map(str, added)))})
    return None if refused else {member.pk for member in added}


def _draw(request: PlayerRequest, evening: Evening, here: set[int]) -> None:
    size = max(MIN_PLAYERS, posted_id(request, "table_size") or evening.table_size)
    if unable := services.draw_tables(
        evening.club, request.user, evening.pk, here, size, posted_id(request, "after_draw")
    ):
        reason = _("No seat could be given to %(names)s, who cannot join a table just now.")
        messages.error(request, reason % {"names": listed(list(map(str, unable)))})


def _by_code(request: HttpRequest, code: str, key: str | None = None) -> Evening:
    found = find_evening(code, key)
    rate_limits.require_guess(request, is_right=found is not None)
    if found is None:
        raise Http404
    return found


def screen(request: HttpRequest, evening: str) -> HttpResponse:
    found = _by_code(request, evening)
    context = {"title": found.club.name, "live": EveningNow(found).for_strangers(Audience.SCREEN)}
    return render(request, "common/screen.html", {**context, "socket": f"/ws/evenings/{found.code}/"})


def scorers(request: HttpRequest, evening: str, key: str) -> HttpResponse:
    found = _by_code(request, evening, key)
    if request.method == "POST":
        with refusal_as_message(request), as_player(request, is_invited=True) as scorekeeper:
            return redirect(services.keep_score(found, scorekeeper, request.POST.get("keep_score", "")))
        return redirect(request.path)
    return render(
        request, "evenings/scorers.html", {"evening": found, "live": EveningNow(found).for_strangers(Audience.SCORERS)}
    )
