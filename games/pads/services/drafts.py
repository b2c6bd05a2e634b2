"""A file that a keeper is looking over, and what they have said about it."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.common.refusals import Outdated, Refusal
from games.models import Batch, Club, Draft, Player
from games.models.imports import DRAFT_LASTS

MAX_DRAFTS = 3  # A person's. A new one takes the place of their oldest.
MAX_ANSWERS = 2000


def begin(club: Club, keeper: Player, name: str, content: bytes) -> Draft:
    with as_keeper(club, keeper):
        older = keeper.drafts.exclude(content=b"").order_by("-pk").values_list("pk", flat=True)[MAX_DRAFTS - 1 :]
        keeper.drafts.filter(pk__in=list(older)).exclude(batch__in=Batch.objects.being_saved()).delete()
        return club.drafts.create(by=keeper, name=name, content=content)


def remembered(club: Club) -> dict[str, str]:
    """What has been said of the files that it has imported. Each import carries forward all that still held."""
    return club.imports.filter(state=Batch.State.SHOWN).order_by("pk").values_list("advice", flat=True).last() or {}


def advice_of(draft: Draft) -> dict[str, str]:
    advice: dict[str, str | None] = {} if draft.is_afresh else {**remembered(draft.club)}
    for answer in draft.answers:
        for key, value in answer.items():
            advice.pop(key, None)  # So that it comes last, where the order matters.
            advice[key] = value
    return {key: value for key, value in advice.items() if value is not None}


def answer(draft: Draft, advice: Mapping[str, str | None]) -> None:
    if len(draft.answers) >= MAX_ANSWERS:
        reason = _("A file can take %(most)d changes here. Make the rest in your spreadsheet, and choose it again.")
        raise Refusal(reason, most=MAX_ANSWERS)
    _change(draft, [*draft.answers, advice], is_afresh=draft.is_afresh)


def take_back(draft: Draft) -> None:
    _change(draft, draft.answers[:-1], is_afresh=draft.is_afresh)


def start_afresh(draft: Draft) -> None:
    _change(draft, [], is_afresh=True)


def _change(draft: Draft, answers: list[object], *, is_afresh: bool) -> None:
    with as_keeper(draft.club, draft.by):
        stored = Draft.objects.filter(pk=draft.pk).exclude(batch__in=Batch.objects.being_saved())
        if list(stored.values_list("answers", flat=True)) != [draft.answers]:
            raise Outdated
        stored.update(answers=answers, is_afresh=is_afresh, batch=None, problem="")
        draft.answers, draft.is_afresh = answers, is_afresh


def forget_lapsed() -> None:
    Draft.objects.filter(made_at__lt=timezone.now() - DRAFT_LASTS).only("pk").delete()
