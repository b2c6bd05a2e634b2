"""The keepers' page for seasons and what ranks."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.clubs._forms import RankingForm, SeasonForm
from games.clubs._models import Member
from games.clubs._services import seasons as services
from games.clubs._views.access import for_keepers, posted_id, show
from games.views.visitors import PlayerRequest, refusal_as_message

_BY_ID = {"close": services.close_season, "reopen": services.reopen_season, "delete": services.delete_season}


@for_keepers
def seasons(request: PlayerRequest, me: Member) -> HttpResponse:
    club, keeper = me.club, request.user
    ranking = RankingForm(request.POST if "rank" in request.POST else None, initial=vars(club))
    opening = SeasonForm(request.POST if "open" in request.POST else None)
    with refusal_as_message(request):
        if ranking.is_valid():
            services.set_ranking(club, keeper, **ranking.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club_standings", club.code)
        if opening.is_valid():
            services.open_season(club, keeper, **opening.cleaned_data)
            return redirect("club_standings", club.code)
        for button, service in _BY_ID.items():
            if button in request.POST:
                service(club, keeper, posted_id(request, button))
                return redirect("club_champions" if button == "close" else "club_seasons", club.code)
    return show(request, me, "seasons", ranking=ranking, opening=opening, latest=club.seasons.first())
