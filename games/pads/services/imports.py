"""Saving and undoing an import in short steps, between which every table's moves go on.

A batch's rows are unseen until one last step shows them all. So a worker that dies leaves nothing but rows to sweep up.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from datetime import datetime

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.clubs.services import seasons
from games.common import outages
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.common.sharing import giving_way
from games.models import Amendment, Batch, Club, ClubGame, Draft, Member, Pad, Player
from games.pads.services import imported, names, pads
from games.pads.services.plans import Plan, lasting
from games.sheets import ReadGame
from games.sheets.advice import Advice
from games.sheets.words import spelling

AT_ONCE = 4  # On the site. Each holds its games in memory.
QUICK = 30  # So many games are saved, or undone, before the page is answered.
STEP_SECONDS = 0.025
_FIRST_STEP, _LONGEST_STEP = 10, 100  # In games.
_State = Batch.State
_stepping = threading.Lock()  # So that several imports take turns, and hold up a move no longer than one does.
logger = logging.getLogger(__name__)


def save(draft: Draft, games: Sequence[ReadGame], advice: Advice) -> None:
    """It may go on after this returns. The draft's `batch` says how far it is, and its `problem` why it failed."""
    kept = lasting(advice, games)
    with as_keeper(club := draft.club, draft.by):
        stored, under_way = Draft.objects.filter(pk=draft.pk), Batch.objects.being_saved()
        if stored.filter(batch__in=under_way).exists() or stored.filter(batch__state=_State.SHOWN).exists():
            return  # A second tap.
        if under_way.filter(club=club).exists() or under_way.count() >= AT_ONCE:
            raise Refusal(_("Another import is being saved. Try again in a minute."))
        _give_up_the_dead()
        batch = club.imports.create(by=draft.by, state=_State.SAVING, size=len(games), advice=kept)
        stored.update(batch=batch, problem="")
    _run(lambda: _save_or_say_why(draft, batch, games, advice), len(games))


def undo(club: Club, keeper: Player, batch_id: int) -> None:
    with as_keeper(club, keeper):
        moments = [each for each in club.pads.filter(batch=batch_id).values_list("ended_at", flat=True) if each]
        if not club.imports.filter(pk=batch_id, state=_State.SHOWN).update(state=_State.REMOVING):
            return
        seasons.amend(club, keeper, Amendment.Kind.DELETED, moments)
        names.hide_unused(club, batch_id)
    _run(lambda: _in_steps(sweep), len(moments))


def sweep(most: int) -> bool:
    """Removes some games of imports that were undone or never finished. Returns whether there may be more."""
    with transaction.atomic():
        if not Batch.objects.unseen().exists():
            return False
        lock_site("names")
        _give_up_the_dead()
        if (batch := Batch.objects.filter(state=_State.REMOVING).order_by("pk").first()) is None:
            return False
        some = dict(Pad._base_manager.filter(batch=batch).values_list("pk", "entry")[:most])
        Pad._base_manager.filter(pk__in=some).delete()
        ClubGame._base_manager.filter(pk__in=some.values()).delete()
        if len(some) < most:
            batch.delete()
        return True


def _give_up_the_dead() -> None:
    Batch.objects.filter(state=_State.SAVING).exclude(pk__in=Batch.objects.being_saved()).update(state=_State.REMOVING)


def _run(work: Callable[[], None], games: int) -> None:
    def apart(language: str | None) -> None:
        with closing(connection), translation.override(language):
            try:
                work()
            except Exception as error:  # Housekeeping sweeps up whatever is left.
                outages.log_failure(logger, error, "An import stopped")

    if games <= QUICK:
        work()
    else:
        threading.Thread(target=apart, args=[translation.get_language()], name="import", daemon=True).start()


def _in_steps(step: Callable[[int], bool]) -> None:
    """`step` is given how many games it has time for. After each, the database and the processor rest twice as long."""
    size, has_more = _FIRST_STEP, True
    while has_more:
        with _stepping:
            began = time.monotonic()
            has_more = step(size)
            spent = max(time.monotonic() - began, 0.001)
            time.sleep(min(2 * spent, 1) * has_more)
        size = max(2, min(int(size * STEP_SECONDS / spent), 2 * size, _LONGEST_STEP))


def _save_or_say_why(draft: Draft, batch: Batch, games: Sequence[ReadGame], advice: Advice) -> None:
    try:
        _save(draft, batch, games, advice)
    except Exception as error:
        Batch.objects.filter(pk=batch.pk, state=_State.SAVING).update(state=_State.REMOVING)
        if not isinstance(error, Refusal):
            outages.log_failure(logger, error, "An import could not be saved")
        reason = str(error) if isinstance(error, Refusal) else outages.explain(error)
        Draft.objects.filter(pk=draft.pk).update(problem=reason or _("Saving was interrupted."))
    _in_steps(sweep)


def _save(draft: Draft, batch: Batch, games: Sequence[ReadGame], advice: Advice) -> None:
    club, keeper = draft.club, draft.by
    plan = Plan(club, keeper, games, advice)  # Again, now that no other import can add to the club.
    if plan.questions or not plan.new:
        raise Outdated
    with as_keeper(club, keeper):
        pads.require_room(keeper, club, len(plan.new))
        _go_on(batch, size=len(plan.new))
        writer = imported.Writer(batch, names.Roll(club, keeper, batch), plan)
        people = _as_they_stand(club, writer.members.values())
    waiting, moments = plan.new[::-1], list[datetime]()

    def step(size: int) -> bool:
        made = [writer.prepare(waiting.pop()) for _game in giving_way(waiting[-size:])]
        with transaction.atomic():
            _go_on(batch, saved=F("saved") + len(made))
            imported.store(made)
        moments.extend(scores.pad.ended_at for scores in made if scores.pad.ended_at)
        return bool(waiting)

    _in_steps(step)
    with as_keeper(club, keeper):
        if _as_they_stand(club, writer.members.values()) != people:
            raise Refusal(_("The club’s members or names changed meanwhile."))
        _go_on(batch, state=_State.SHOWN)
        club.members.filter(batch=batch).update(batch=None, joined_at=timezone.now())
        seasons.amend(club, keeper, Amendment.Kind.ADDED, moments)
        Draft.objects.filter(pk=draft.pk).update(content=b"", name="", answers=[])


def _go_on(batch: Batch, **changes: object) -> None:
    if not Batch.objects.filter(pk=batch.pk, state=_State.SAVING).update(touched_at=timezone.now(), **changes):
        raise Refusal(_("Saving was interrupted."))


def _as_they_stand(club: Club, used: Collection[Member]) -> set[object]:
    """Whatever changes a member passes over unseen rows, so those are right only if nothing has."""
    ids = {pk for member in used for pk in (member.pk, member.merged_into_id)}
    names = {spelling(member.written_name) for member in used if member.written_name}
    found = club.members.values_list("pk", "written_name", "status", "merged_into", "batch", "player__is_deleted")
    return {each for each in found if each[0] in ids or (each[4] is None and spelling(each[1]) in names)}
