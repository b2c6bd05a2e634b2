"""The superuser's page in the admin, and the one-time link that leads there."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.forms import PasswordCheckForm, SignupForm
from games.accounts.views.signing_in import Signup
from games.common import zones
from games.common.forms import refusal_as_error
from games.common.http import download, posted, refusal_as_message, signed_in
from games.hosting import backup_files, backups
from games.hosting.forms import AboutForm, BannerForm, SiteForm, TestMailForm
from games.hosting.health import checks
from games.hosting.services import become_superuser, change_site, download_backup, is_setup_link_live, send_test_mail
from games.models import Player, Site
from games.moderation.admin.site import site
from games.players.permissions import Can, may


def set_up_site(request: HttpRequest, token: str) -> HttpResponse:
    player = signed_in(request)
    if player and player.is_superuser:
        return redirect("host")
    if not is_setup_link_live(token):
        return render(request, "hosting/link_used.html", status=404)
    if player is None or player.is_guest:
        response: HttpResponse = _SuperuserSignup.as_view()(request, token=token)
        return response
    if request.method == "POST" and may(player, Can.USE_PASSWORD):
        with refusal_as_message(request):
            become_superuser(player, token, zones.of(request, player))
            return redirect("host")
    return render(request, "hosting/set_up.html")


class _SuperuserSignup(Signup):
    template_name = "hosting/set_up.html"

    def is_open(self) -> bool:
        return True

    def get_success_url(self) -> str:
        return reverse("host")

    def form_valid(self, form: SignupForm) -> Any:
        response = super().form_valid(form)
        if player := signed_in(self.request):
            with refusal_as_message(self.request):
                become_superuser(player, self.kwargs["token"], zones.of(self.request, player))
        return response


@site.admin_view
def site_page(request: HttpRequest) -> HttpResponse:
    superuser = signed_in(request)
    if not (superuser and superuser.is_superuser):
        raise PermissionDenied

    chosen = vars(Site.current())
    # The page sends these three together, so that no button loses what was typed beside another.
    site_form = SiteForm(_with_any(request, SiteForm), initial=chosen)
    banner_form = BannerForm(_with_any(request, BannerForm), initial=chosen)
    about_form = AboutForm(_with_any(request, AboutForm), initial=chosen)
    sent = [form for form in (site_form, banner_form, about_form) if form.is_bound]
    if sent and all(form.is_valid() for form in sent):
        change_site(superuser, **{name: value for form in sent for name, value in form.cleaned_data.items()})
        messages.success(request, _("Saved."))
        return redirect("host")
    if sent:
        messages.error(request, _("Nothing has been saved. Please mend what is marked below."))
    mail_form = TestMailForm(
        posted(request, "mail") if settings.EMAIL_URL else None, initial={"address": superuser.email}
    )
    backup_form = PasswordCheckForm(superuser, posted(request, "backup"))
    for form, carry_out in {mail_form: _mail, backup_form: _download}.items():
        if form.is_valid():
            with refusal_as_error(form):
                return carry_out(request, superuser, form.cleaned_data)
    found = checks(request)
    context = {
        "title": _("Your site"),
        "checks": found,
        "is_well": not any(check.is_wrong for check in found),
        "site_form": site_form,
        "banner_form": banner_form,
        "about_form": about_form,
        "mail_form": mail_form if settings.EMAIL_URL else None,
        "backup_form": backup_form,
        "backup_folder": backup_files.folder(),
        "backup_days": settings.BACKUP_DAYS,
        "settings_file": settings.SETTINGS_FILE,
    }
    return render(request, "hosting/site.html", site.each_context(request) | context)


def _with_any(request: HttpRequest, form: type[Form]) -> QueryDict | None:
    return request.POST if form.base_fields.keys() & request.POST.keys() else None


def _mail(request: HttpRequest, superuser: Player, chosen: dict[str, Any]) -> HttpResponse:
    send_test_mail(chosen["address"])
    messages.success(request, _("A test is on its way to %(address)s.") % chosen)
    return redirect("host")


def _download(request: HttpRequest, superuser: Player, chosen: dict[str, Any]) -> HttpResponse:
    response = HttpResponse(download_backup(superuser), content_type="application/vnd.sqlite3")
    return download(response, backups.own_name())
