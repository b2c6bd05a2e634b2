"""The OK on a notification, and on the banner."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.common.http import PlayerRequest, back
from games.players.notifications import mark_banner_read, mark_read


@login_required
@require_POST
def read_notification(request: PlayerRequest, notification_id: int) -> HttpResponse:
    mark_read(request.user, notification_id)
    return back(request)


@require_POST
def read_banner(request: HttpRequest) -> HttpResponse:
    mark_banner_read(response := back(request), request.POST.get("banner", ""))
    return response
