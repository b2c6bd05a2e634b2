"""The host's page in the admin, and the one-time link that leads there."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.admin.site import site as panel
from games.forms import zones
from games.forms.accounts import PasswordCheckForm, SignupForm
from games.hosting._forms import SiteForm, TestMailForm
from games.hosting._presenters import checks
from games.hosting._services import backups, hosts, retention
from games.models import Player, Site
from games.services.refusals import Refusal
from games.views._signing_in import Signup
from games.views.downloads import download
from games.views.visitors import refusal_as_message, signed_in


def become_host(request: HttpRequest, token: str) -> HttpResponse:
    player = signed_in(request)
    if player and player.is_superuser:
        return redirect("host")
    if not hosts.is_live(token):
        return render(request, "hosting/link_used.html", status=404)
    if player is None or player.is_guest:
        response: HttpResponse = _HostSignup.as_view()(request, token=token)
        return response
    if request.method == "POST" and player.has_own_account:
        with refusal_as_message(request):
            hosts.become_host(player, token, zones.of(request, player))
            return redirect("host")
    return render(request, "hosting/become_host.html")


class _HostSignup(Signup):
    template_name = "hosting/become_host.html"

    def is_open(self) -> bool:
        return True

    def get_success_url(self) -> str:
        return reverse("host")

    def form_valid(self, form: SignupForm) -> Any:
        response = super().form_valid(form)
        if player := signed_in(self.request):
            with refusal_as_message(self.request):
                hosts.become_host(player, self.kwargs["token"], zones.of(self.request, player))
        return response


@panel.admin_view
def host_page(request: HttpRequest) -> HttpResponse:
    host = signed_in(request)
    if not (host and host.is_superuser):
        raise PermissionDenied

    def posted(button: str, is_offered: object = True) -> Any:
        return request.POST if is_offered and button in request.POST else None

    site_form = SiteForm(posted("save"), initial=vars(Site.current()))
    mail_form = TestMailForm(posted("mail", settings.EMAIL_URL), initial={"address": host.email})
    backup_form = PasswordCheckForm(host, posted("backup"))
    for form, carry_out in ((site_form, _save), (mail_form, _mail), (backup_form, _download)):
        if form.is_valid():
            try:
                return carry_out(request, host, form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
    found = checks(request)
    context = {
        "title": _("Your site"),
        "checks": found,
        "is_well": not any(check.is_wrong for check in found),
        "site_form": site_form,
        "mail_form": mail_form if settings.EMAIL_URL else None,
        "backup_form": backup_form,
        "backup_folder": retention.folder(),
        "backup_days": settings.BACKUP_DAYS,
        "settings_file": settings.SETTINGS_FILE,
    }
    return render(request, "hosting/host.html", panel.each_context(request) | context)


def _save(request: HttpRequest, host: Player, chosen: dict[str, Any]) -> HttpResponse:
    hosts.change_site(host, **chosen)
    messages.success(request, _("Saved."))
    return redirect("host")


def _mail(request: HttpRequest, host: Player, chosen: dict[str, Any]) -> HttpResponse:
    hosts.send_test_mail(chosen["address"])
    messages.success(request, _("A test is on its way to %(address)s.") % chosen)
    return redirect("host")


def _download(request: HttpRequest, host: Player, chosen: dict[str, Any]) -> HttpResponse:
    response = HttpResponse(hosts.download_backup(host), content_type="application/vnd.sqlite3")
    return download(response, backups.own_name())
