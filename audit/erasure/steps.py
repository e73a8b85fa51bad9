"""Erasing what has been taken out of service. Each step is a short transaction, and any may be run again."""

import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from approvals.candidates.erasing import erase_candidates, erase_mentions, erase_quotes_of, find_mentions
from approvals.models import Candidate
from audit.erasure.cutting import Cutting
from audit.erasure.family import Family
from audit.erasure.passages import ForgottenPassage, Holder, PassageSearch, extract_passages
from audit.erasure.plan import ErasurePlan
from audit.erasure.storage import scrub_after_commit
from audit.models import Erasure
from audit.models.erasures import ERASURE_FINISHED
from memory.accounts.delegation import act_for_if_delegate
from memory.claims.erasing import bar_texts, erase_claims, erase_evidence, find_open_conflicts
from memory.claims.passages import bar_passages
from memory.events import erase_notes
from memory.models import Account, Claim, Evidence, Note
from memory.scopes.tree import lock_scopes

Item = TypeVar("Item")

ROWS_A_STEP = 200
HOLDERS_A_STEP = 20
LEASE = timedelta(minutes=2)
# A writer that waits for SQLite's lock tries again every 100 ms, so a shorter pause could pass it by.
SECONDS_OF_WORK, SECONDS_OF_PAUSE = 0.25, 0.11


def finish_due_erasures() -> None:
    """Large ones, and those whose process was killed."""
    due = Erasure.objects.filter(due_at__lte=timezone.now())
    for erasure in list(due.select_related("scope", "actor").order_by("created_at")):
        if due.filter(pk=erasure.pk).update(due_at=timezone.now() + LEASE):
            finish_erasure(erasure, actor=erasure.actor and act_for_if_delegate(erasure.actor, erasure.scope))


def finish_erasure(erasure: Erasure, *, actor: Account | None) -> None:
    family = Family(set(map(UUID, erasure.claim_ids)), set(map(UUID, erasure.candidate_ids)))
    plan = ErasurePlan(family, erasure.scope, erasure.is_clearing, erasure.created_at, is_barring=actor is not None)
    row, paused_at = Erasure.objects.filter(pk=erasure.pk), time.monotonic()
    for step in _list_steps(plan, actor):
        with transaction.atomic():
            step()
        if time.monotonic() - paused_at > SECONDS_OF_WORK and not connection.in_atomic_block:
            row.update(due_at=timezone.now() + LEASE)
            time.sleep(SECONDS_OF_PAUSE)
            paused_at = time.monotonic()
    with transaction.atomic():
        if row.delete()[0]:
            ERASURE_FINISHED.record(actor=actor, scope_id=erasure.scope_id, subject_id=erasure.pk)
        scrub_after_commit()


def split_batches(items: Iterable[Item], size: int = ROWS_A_STEP) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _list_steps(plan: ErasurePlan, actor: Account | None) -> Iterator[Callable[[], object]]:
    """The memory's own texts and evidence go last, since all the rest is found by them."""
    passages = list(extract_passages(plan.claims, plan.barred_candidates)) if plan.is_barring else []
    yield from (partial(_bar, batch) for batch in split_batches(passages))

    search = PassageSearch(plan)
    holders, repeats = search.holders(), search.repeating_candidates()
    own_evidence = _list_ids(Evidence.objects.filter(plan.in_cleared_scope(), erased_at=None))
    claims, candidates = _list_ids(plan.claims.exclude(text="")), _list_ids(plan.candidates.filter(forgotten_at=None))
    cleared_notes = Note.objects.filter(event__scope=plan.scope, event__created_at__lte=plan.at).exclude(text="")
    notes = [*search.repeating_notes(), *(_list_ids(cleared_notes) if plan.is_clearing else ())]
    yield from (partial(erase_notes, Note.objects.filter(pk__in=batch)) for batch in split_batches(notes))

    going = {*claims, *candidates, *repeats, *holders, *own_evidence}
    nearby = Q(scope__in=plan.subtrees) | Q(scope__org__in=[home.org_id for home in plan.homes])
    mentioning = find_mentions(going, Candidate.objects.filter(nearby).exclude(plan.in_cleared_scope()))
    yield from (partial(_erase_mentions, batch, going) for batch in split_batches(mentioning))

    yield from (partial(_erase_candidates, batch, plan, actor) for batch in split_batches(repeats))
    yield from (partial(_cut, dict(batch), plan, actor) for batch in split_batches(holders.items(), HOLDERS_A_STEP))
    yield from (partial(_erase_evidence, batch, actor) for batch in split_batches(own_evidence))
    yield from (partial(_erase_candidates, batch, plan, actor) for batch in split_batches(candidates))
    yield from (partial(_erase_claims, batch, plan, actor) for batch in split_batches(claims))


def _bar(passages: list[ForgottenPassage]) -> None:
    """Under the locks, so that whatever is being stored meanwhile is either cut or found by the search."""
    lock_scopes(*{passage.scope_id for passage in passages})
    bar_passages((passage.scope_id, passage.text, passage.is_core) for passage in passages)


def _erase_mentions(candidate_ids: list[UUID], going: set[UUID]) -> None:
    candidates = Candidate.objects.filter(pk__in=candidate_ids)
    _lock_scopes_of(candidates)
    erase_mentions(going, candidates)


def _cut(holders: dict[UUID, Holder], plan: ErasurePlan, actor: Account | None) -> None:
    _lock_citers(list(holders))
    cutting = Cutting.of(holders, plan, set())
    evidence = Evidence.objects.filter(pk__in=[each.pk for each in cutting.erased])
    erase_quotes_of(evidence)
    cutting.move_kept_quotes()
    erase_evidence(evidence, actor=actor)


def _erase_evidence(evidence_ids: list[UUID], actor: Account | None) -> None:
    _lock_citers(evidence_ids)
    evidence = Evidence.objects.filter(pk__in=evidence_ids)
    erase_quotes_of(evidence)
    erase_evidence(evidence, actor=actor)


def _erase_candidates(candidate_ids: list[UUID], plan: ErasurePlan, actor: Account | None) -> None:
    candidates = Candidate.objects.filter(pk__in=candidate_ids)
    _lock_scopes_of(candidates)
    if plan.is_barring:
        bar_texts(plan.barred_candidates.filter(pk__in=candidate_ids))
    erase_candidates(candidates, actor=actor)


def _erase_claims(claim_ids: list[UUID], plan: ErasurePlan, actor: Account | None) -> None:
    claims = Claim.objects.filter(pk__in=claim_ids)
    _lock_scopes_of(claims, Claim.objects.filter(pk__in=find_open_conflicts(claims).values("claim")))
    if plan.is_barring:
        bar_texts(claims)
    erase_claims(claims, actor=actor)


def _lock_citers(evidence_ids: list[UUID]) -> None:
    citing = Candidate.objects.filter(exhibits__evidence__in=evidence_ids)
    _lock_scopes_of(Evidence.objects.filter(pk__in=evidence_ids), citing)


def _lock_scopes_of(*tables: QuerySet[Any]) -> None:
    lock_scopes(*{pk for rows in tables for pk in rows.values_list("scope", flat=True)})


def _list_ids(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.values_list("pk", flat=True))
