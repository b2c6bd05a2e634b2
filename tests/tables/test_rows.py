"""Hand-written SQL agrees with the ORM, or refuses."""

import pytest
from django.core.exceptions import FieldError
from django.db import IntegrityError

from games.models import Game, Message, Report, Seat
from games.models.rows import insert, select, update, values
from games.moderation.services import reports


@pytest.mark.parametrize(
    "misuse",
    [
        lambda pk: select(Seat, game=pk),
        lambda pk: select(Seat, game=[]),
        lambda pk: values(Seat, "game", game_id=pk),
        lambda pk: values(Seat, "id", game_id__gt=pk),
        lambda pk: update(Seat, {"pk": pk}, is_ready=True),
        lambda pk: update(Seat, {"id": pk}, ready=True),
        lambda pk: insert(Seat, game=pk, index=5),
    ],
)
def test_a_name_that_is_no_column_is_refused_with_those_that_are(table, misuse):
    with pytest.raises(FieldError, match=r"Seat has no column .* game_id"):
        misuse(table.game.pk)


@pytest.mark.parametrize("where", [{"player_id": None}, {"player_id": [1, None]}, {}])
def test_a_test_that_could_not_mean_what_it_says_is_refused(db, where):
    with pytest.raises(ValueError, match="the ORM"):
        select(Seat, **where)


def test_an_insert_takes_defaults_and_still_needs_what_has_none(table):
    insert(Message, game_id=table.game.pk, text="Hello")
    assert Message.objects.filter(text="Hello", phrase="", is_hidden=False, author=None, sent_at__isnull=False).exists()
    with pytest.raises(IntegrityError):
        insert(Message, text="Nowhere")


def test_values_are_matched_and_rows_ordered_as_the_orm_does(table, ada, bo, cy):
    made = [reports.report(ada, "other", subject=subject).pk for subject in (bo, cy)]
    assert select(Report, id=set(made)) == list(Report.objects.all())
    assert select(Game, created_at=table.game.created_at) == [table.game]
    assert not update(Game, {"id": []}, version=0)
