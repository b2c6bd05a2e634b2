from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games._rule_book import BOOK
from games.engine.rules import CHOICES
from games.presenters import diagrams


def rules(request: HttpRequest) -> HttpResponse:
    pictures = diagrams.of_house_rules()
    house_rules = [
        (wording, list(map(wording.line, CHOICES.get(name, ()))), pictures.get(name)) for name, wording in BOOK.items()
    ]
    return render(request, "rules.html", {"diagrams": diagrams.drawn(), "house_rules": house_rules})
