"""Saying who the names on a club's score sheets are."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.clubs.permissions import for_keepers
from games.clubs.queries import everyone
from games.common.http import PlayerRequest, posted_id, refusal_as_message
from games.models import Member
from games.pads.services import names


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
    known = names.known_names(club)
    context = {
        "club": club,
        "me": me,
        "loose": {member: known.get(member, str(member)) for member in listed if not member.merged_into_id},
        "merged": [(member, members[member.merged_into_id]) for member in listed if member.merged_into_id],
        "known": known,
    }
    return render(request, "pads/names.html", context)
