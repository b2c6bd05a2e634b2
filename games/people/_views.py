from typing import Any

from allauth.account import views as allauth
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Player
from games.people import _links, _services
from games.people._forms import AddForm, CareForm, TakeOverForm
from games.presenters.waiting import qr_code
from games.queries import history
from games.queries.personal_data import everything_about
from games.services import addresses, recovery
from games.services.refusals import Refusal
from games.views._signing_in import after_sign_in
from games.views.downloads import json_download
from games.views.visitors import PlayerRequest, refusal_as_message, signed_in

RECENT_GAMES = 20


@login_required
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def people(request: PlayerRequest) -> HttpResponse:
    form = AddForm(request.POST if request.method == "POST" else None)
    if added := _add(request.user, form):
        return redirect("person", added.pk)
    return render(request, "people/people.html", {"form": form, "people": request.user.dependants.order_by("pk")})


def _add(carer: Player, form: AddForm, guest: Player | None = None) -> Player | None:
    try:
        return _services.add(carer, **form.cleaned_data, guest=guest) if form.is_valid() else None
    except Refusal as refusal:
        form.add_error("name", str(refusal))
        return None


@login_required
def person(request: PlayerRequest, person_id: int) -> HttpResponse:
    carer = request.user
    person = get_object_or_404(carer.dependants, pk=person_id)
    posted = request.POST if "save" in request.POST else None
    form: AddForm | CareForm
    if person.is_guest:
        form = AddForm(posted, initial={"name": person.name})
    else:
        form = CareForm(posted, initial={name: getattr(person, name) for name in CareForm.base_fields})
    with refusal_as_message(request):
        if "remove" in request.POST and "is_sure" in request.POST:
            name = str(person)
            _services.remove(carer, person)
            messages.success(request, _("%(name)s has been deleted.") % {"name": name})
            return redirect("people")
        if "replace" in request.POST:
            _services.replace_link(carer, person)
            messages.success(request, _("Here is a new link. The old one has ended, and its devices are signed out."))
            return redirect("person", person.pk)
        if "end" in request.POST:
            _services.end_link(carer, person)
            messages.success(request, _("The link has ended, and its devices are signed out."))
            return redirect("person", person.pk)
        if isinstance(form, AddForm):
            if _add(carer, form, person):
                return redirect("person", person.pk)
        elif form.is_valid():
            _services.change(carer, person, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("person", person.pk)
    person = get_object_or_404(carer.dependants, pk=person_id)  # It may have just been taken over.
    has_link = not (person.is_guest or person.is_link_withheld)
    link = addresses.for_invites(request) + _links.path_for(person) if has_link else ""
    figures = history.figures(person)
    context = {
        "person": person,
        "form": form,
        "link": link,
        "qr_code": link and qr_code(link),
        "why_no_new_link": person.is_link_withheld and recovery.why_no_new_link(person),
        "figures": figures,
        "played": history.games_played(person),
        "like": next(iter(figures.tallies), None),
        "results": history.with_games(history.results(person)[:RECENT_GAMES]),
    }
    return render(request, "people/person.html", context)


@login_required
def download(request: PlayerRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(request.user.dependants, pk=person_id)
    return json_download(everything_about(person), "chickenfoot-their-data.json")


def use_link(request: HttpRequest, handle: str) -> HttpResponse:
    person, before = _links.owner_of(handle), signed_in(request)
    if person is None:
        return render(request, "people/link_ended.html", status=404)
    is_posted = request.method == "POST"
    if is_posted and _links.is_secret(person, request.POST.get("secret", "")):
        _services.note_use(person)
        auth.login(request, person)
        return after_sign_in(request, before, reverse("home"))
    context = {"person": person, "before": before if before != person else None, "is_cut_short": is_posted}
    return render(request, "people/use_link.html", context)


@login_required
def take_over(request: PlayerRequest) -> Any:
    person = request.user
    if person.has_own_account:
        return allauth.password_set(request)
    if person.is_guest:
        return redirect("account_signup")
    reason = _services.why_no_takeover(person)
    form = TakeOverForm(user=person, data=request.POST if request.method == "POST" else None)
    if not reason and form.is_valid():
        with refusal_as_message(request):
            _services.take_over(person, make_password(form.cleaned_data["password1"]))
            auth.update_session_auth_hash(request, person)
            messages.success(request, _("The account is now yours alone. Sign in with your name and this password."))
        return redirect("account")
    return render(request, "people/take_over.html", {"form": form, "reason": reason})
