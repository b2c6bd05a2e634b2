from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.presenters import diagrams


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"diagrams": diagrams.drawn()})
