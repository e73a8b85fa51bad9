"""Giving pending candidates their verdict: judge outside any transaction, then commit under the scope's lock."""

import logging

from django.db import InterfaceError, OperationalError, transaction

from approvals import gates
from approvals.gates.case import Case
from approvals.gates.neighbours import Neighbours, are_still_neighbours, find_nearest_held, find_neighbours
from approvals.judging import scheduling
from approvals.judging.committing import commit_verdict
from approvals.judging.observations import join_observations
from approvals.verdicts.outcomes import Outcome
from memory.ml.pretrained import ModelUnavailableError
from memory.models import Evidence
from memory.scopes.policy import freeze_policy
from memory.scopes.tree import lock_scopes

logger = logging.getLogger(__name__)

OUTAGES = (ModelUnavailableError, OperationalError, InterfaceError)


def judge_next_batch() -> bool:
    """False when nothing is due. Safe to run twice: only a pending candidate takes a verdict."""
    cases = [Case.of(candidate) for candidate in scheduling.lease_batch()]
    for case in cases:
        try:
            judge(case)
        except Exception as error:
            logger.exception("Candidate %s could not be judged, and stays pending", case.candidate.pk)
            scheduling.postpone(case.candidate.pk, is_outage=isinstance(error, OUTAGES))
    return bool(cases)


def judge(alone: Case) -> None:
    """Judges again whenever something that the verdict rests on has changed meanwhile."""
    while True:
        case = join_observations(alone)
        terms, neighbours = _read_terms(case), find_neighbours(case)
        verdict = gates.run_gates(case, neighbours)
        with transaction.atomic():
            freeze_policy(case.scope)
            lock_scopes(case.scope.pk)
            current = (
                scheduling.find_unjudged().select_related(*scheduling.RELATED).filter(pk=case.candidate.pk).first()
            )
            if current is None:
                return
            alone = Case.of(current)
            if _read_terms(alone) == terms and (verdict.outcome == Outcome.REJECTED or _is_unchanged(case, neighbours)):
                commit_verdict(case, neighbours, verdict)
                return


def _read_terms(case: Case) -> tuple[object, ...]:
    """What admins and auditors can change while a candidate is being judged."""
    return case.policy, set(case.rules), case.access.roles_on(case.scope)


def _is_unchanged(case: Case, neighbours: Neighbours) -> bool:
    evidence_ids = [exhibit.evidence_id for exhibit in case.readable]
    if Evidence.objects.filter(pk__in=evidence_ids, erased_at__isnull=False).exists():
        return False
    if case.joined and find_nearest_held(case) != case.joined:
        return False
    return are_still_neighbours(case, neighbours)
