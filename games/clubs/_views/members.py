"""The list of members, and what keepers do there."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.clubs._models import Member
from games.clubs._queries.members import companions, everyone
from games.clubs._services import members as services
from games.clubs._views.access import for_members, posted_id, show
from games.views.visitors import PlayerRequest, refusal_as_message


@for_members
def members(request: PlayerRequest, me: Member) -> HttpResponse:
    club, player = me.club, request.user
    if request.method == "POST":
        with refusal_as_message(request):
            if "leave" in request.POST and "is_sure" in request.POST:
                services.leave(club, player)
                messages.success(request, _("You have left %(club)s.") % {"club": club})
                return redirect("home")
            _manage(request, me)
        return redirect("club_members", club.code)
    listed = [member for member in everyone(club) if not (member.is_deleted or member.merged_into_id)]
    current = [member for member in listed if member.is_active or member.is_invited]
    return show(
        request,
        me,
        "members",
        members=current,
        removed=[member for member in listed if member.status == Member.Status.REMOVED],
        companions=companions(club).exclude(carer=player),
        is_alone=sum(member.is_active for member in current) == 1,
        dependants=player.dependants.exclude(pk__in=[each.person.pk for each in current if each.is_active]),
    )


def _manage(request: PlayerRequest, me: Member) -> None:
    club, keeper = me.club, request.user
    if chosen := posted_id(request, "add"):
        services.add(club, keeper, get_object_or_404(keeper.dependants, pk=chosen))
    elif chosen := posted_id(request, "invite"):
        services.invite_companion(club, keeper, chosen)
    elif chosen := posted_id(request, "accept_for"):
        services.accept_for(club, keeper, chosen)
    elif chosen := posted_id(request, "remove"):
        messages.success(request, _("%(name)s has been removed.") % {"name": services.remove(club, keeper, chosen)})
    elif chosen := posted_id(request, "invite_back"):
        services.invite_back(club, keeper, chosen)
    elif chosen := posted_id(request, "appoint"):
        services.set_keeper(club, keeper, chosen, is_keeper=True)
    elif chosen := posted_id(request, "stand_down"):
        services.set_keeper(club, keeper, chosen, is_keeper=False)
