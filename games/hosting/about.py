"""What the site says of itself: who runs it, and what it keeps."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.accounts.deletion import IDLE_GUEST_AFTER
from games.common.site import address_for_invites
from games.reminders import push


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/about.html")


def privacy(request: HttpRequest) -> HttpResponse:
    is_encrypted = address_for_invites(request).startswith("https://")
    context = {
        "has_mail": bool(settings.EMAIL_URL),
        "has_push": is_encrypted and push.is_installed(),
        "is_encrypted": is_encrypted,
        "backup_days": settings.BACKUP_DAYS,
        "sign_in_days": settings.SESSION_COOKIE_AGE // (24 * 3600),
        "guest_days": IDLE_GUEST_AFTER.days,
    }
    return render(request, "hosting/privacy.html", context)
