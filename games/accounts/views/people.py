"""The pages of a carer, and of the people whom they look after."""

from typing import Any

from allauth.account import views as allauth
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.accounts import links, people
from games.accounts.download import everything_about
from games.accounts.forms import AddForm, CareForm, TakeOverForm
from games.accounts.services import why_no_new_link
from games.common.forms import refusal_as_error
from games.common.http import PlayerRequest, json_download, posted, refusal_as_message
from games.common.site import address_for_invites, qr_code
from games.history.queries import results, summary, with_games
from games.models import Player
from games.players import traces
from games.players.permissions import Can, may

RECENT_GAMES = 20


@login_required
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def people_page(request: PlayerRequest) -> HttpResponse:
    form = AddForm(posted(request))
    if added := _add(request.user, form):
        return redirect("person", added.pk)
    return render(
        request, "accounts/people/people.html", {"form": form, "people": request.user.dependants.order_by("pk")}
    )


def _add(carer: Player, form: AddForm, guest: Player | None = None) -> Player | None:
    with refusal_as_error(form, "name"):
        return people.add(carer, **form.cleaned_data, guest=guest) if form.is_valid() else None
    return None


@login_required
def person_page(request: PlayerRequest, person_id: int) -> HttpResponse:
    carer = request.user
    person = get_object_or_404(carer.dependants, pk=person_id)
    kind: type[AddForm | CareForm] = AddForm if person.is_guest else CareForm
    form = kind(posted(request, "save"), initial={name: getattr(person, name) for name in kind.base_fields})
    with refusal_as_message(request):
        if "remove" in request.POST and "is_sure" in request.POST:
            name = str(person)
            people.remove(carer, person)
            messages.success(request, _("%(name)s has been deleted.") % {"name": name})
            return redirect("people")
        if "replace" in request.POST:
            people.replace_link(carer, person)
            messages.success(request, _("Here is a new link. The old one has ended, and its devices are signed out."))
            return redirect("person", person.pk)
        if "end" in request.POST:
            people.end_link(carer, person)
            messages.success(request, _("The link has ended, and its devices are signed out."))
            return redirect("person", person.pk)
        if isinstance(form, AddForm):
            if _add(carer, form, person):
                return redirect("person", person.pk)
        elif form.is_valid():
            people.change(carer, person, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("person", person.pk)
    person = get_object_or_404(carer.dependants, pk=person_id)  # It may have just been taken over.
    has_link = not (person.is_guest or person.is_link_withheld)
    link = address_for_invites(request) + links.link_for(person) if has_link else ""
    context = {
        "person": person,
        "form": form,
        "sanctions": traces.following().filter(player=person),
        "link": link,
        "qr_code": link and qr_code(link),
        "why_no_new_link": person.is_link_withheld and why_no_new_link(person),
        "care_link": not person.is_guest and address_for_invites(request) + people.care_link(person),
        **summary(person),
        "results": with_games(results(person)[:RECENT_GAMES]),
    }
    return render(request, "accounts/people/person.html", context)


@login_required
def download_data(request: PlayerRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(request.user.dependants, pk=person_id)
    return json_download(everything_about(person, request.user), "chickenfoot-their-data.json")


@login_required
def take_care(request: PlayerRequest, token: str) -> HttpResponse:
    if (person := people.offered_by(token)) is None:
        return render(request, "accounts/people/link_ended.html", status=404)
    if person.carer_id == request.user.pk:
        return redirect("person", person.pk)
    if request.method == "POST":
        with refusal_as_message(request):
            people.take_care(request.user, person)
            messages.success(request, _("You now look after %(name)s.") % {"name": person})
            return redirect("person", person.pk)
    return render(request, "accounts/people/take_care.html", {"person": person})


@login_required
def take_over(request: PlayerRequest) -> Any:
    person = request.user
    if may(person, Can.USE_PASSWORD):
        return allauth.password_set(request)
    if person.is_guest:
        return redirect("account_signup")
    reason = people.why_no_takeover(person)
    form = TakeOverForm(user=person, data=posted(request))
    if not reason and form.is_valid():
        with refusal_as_message(request):
            people.take_over(person, make_password(form.cleaned_data["password1"]))
            auth.update_session_auth_hash(request, person)
            messages.success(request, _("The account is now yours alone. Sign in with your name and this password."))
        return redirect("account")
    return render(request, "accounts/people/take_over.html", {"form": form, "reason": reason})
