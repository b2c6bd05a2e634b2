from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse

from games.common.http import PlayerRequest
from games.rules.book import summary
from games.rules.forms import HOUSE_RULES, NewTableForm


@login_required
def rules_summary(request: PlayerRequest) -> HttpResponse:
    """For any form of rules, as it is being filled in."""
    form = NewTableForm(request.GET).offering(request.user)
    form.full_clean()
    problems = [error for name in ("preset", "capacity", *HOUSE_RULES) for error in form.errors.get(name, ())]
    if problems:
        return JsonResponse({"problems": problems})
    return JsonResponse({"sentences": summary(form.chosen_rules, form.cleaned_data["capacity"], form.saved_name)})
