"""Which candidates an account may see, and which wait for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from approvals.models import Candidate, Decision, Import
from approvals.verdicts.outcomes import WAITING, Outcome, Reason
from memory.access import Access, Right, find_holders, reaches
from memory.core.errors import NotFoundError
from memory.core.inputs import Input, Key, Label
from memory.models import Account, AccountGrant, GroupGrant, Mark, Role, Scope
from memory.models.vocabulary import Authority, ClaimType
from memory.scopes.tree import filter_within


class CandidateFilter(Input):
    scope: Key | None = None
    outcome: Outcome | None = None
    reason: Reason | None = None
    type: ClaimType | None = None
    writer: Label | None = None
    q: Label | None = None


def find_visible_candidates(access: Access) -> QuerySet[Candidate]:
    """Those in scopes that it inspects, and its own for as long as it holds the role that it sent them with."""
    own = Q(writer=access.account) & (
        access.where(Right.PROPOSE, Right.PRESET, field="requested_scope")
        | access.where(Right.DECIDE, field="publishes__scope")
    )
    visible = Candidate.objects.filter(access.where(Right.INSPECT) | own)
    return visible.select_related("scope", "requested_scope", "writer", "claim")


def find_candidates(access: Access, wanted: CandidateFilter) -> QuerySet[Candidate]:
    candidates = filter_within(find_visible_candidates(access), access, wanted.scope)
    candidates = candidates.filter(**wanted.model_dump(include={"outcome", "reason", "type"}, exclude_none=True))
    if wanted.writer:
        candidates = candidates.filter(writer__name=wanted.writer)
    for word in (wanted.q or "").split():
        candidates = candidates.filter(text__icontains=word)
    return candidates


def get_candidate(access: Access, pk: UUID) -> Candidate:
    candidate = find_visible_candidates(access).filter(pk=pk).first()
    if candidate is None:
        access.get(Candidate.objects.all(), pk, Right.INSPECT)
        raise NotFoundError
    return candidate


def find_waiting(access: Access, outcomes: Sequence[Outcome] = WAITING) -> QuerySet[Candidate]:
    """The queue: what this account may decide now."""
    return _filter_decidable(Candidate.objects.filter(outcome__in=outcomes), access)


def find_undecided(access: Access) -> QuerySet[Candidate]:
    """Those that were written as `undecided`, and whose conflict this account may settle."""
    marks = access.restrict(find_undecided_marks(), Right.DECIDE, field="claim__scope")
    claim_ids = list(marks.values_list("claim", flat=True))
    return _filter_decidable(Candidate.objects.filter(outcome=Outcome.WRITTEN, claim__in=claim_ids), access)


def find_undecided_marks() -> QuerySet[Mark]:
    """One mark for each pair that is left in conflict: the one on the claim that the ruling wrote."""
    wrote_it = Decision.objects.filter(pk=OuterRef("cause_id"), claim=OuterRef("claim"))
    return Mark.objects.filter(Exists(wrote_it), kind=Mark.Kind.CONFLICT, lifted_at=None)


def may_self_review(candidate: Candidate) -> bool:
    """A project's only reviewer decides the files that they import, or nobody could."""
    is_import = candidate.entrance == Candidate.Entrance.IMPORT
    return is_import and is_only_reviewer(candidate.writer, candidate.scope)


def is_only_reviewer(account: Account, scope: Scope) -> bool:
    return scope.kind == Scope.Kind.PROJECT and list(find_holders(Role.REVIEWER, scope)[:2]) == [account]


def _filter_decidable(candidates: QuerySet[Candidate], access: Access) -> QuerySet[Candidate]:
    """A suspended writer's candidates are held."""
    me = access.account
    # With no join, the database reads the oldest few off the index and never sorts the whole queue.
    is_held = Q(writer__in=Account.objects.filter(is_active=False))
    is_others = ~Q(writer=me) & ~Q(authority=Authority.USER)
    imported_into = Scope.objects.filter(pk__in=Import.objects.filter(writer=me).values("scope"))
    alone_in = [scope.pk for scope in imported_into if is_only_reviewer(me, scope)]
    is_own_import = Q(entrance=Candidate.Entrance.IMPORT, scope__in=alone_in)
    is_owned = Q(scope__in=Scope.objects.filter(owner=me))
    is_mine_to_decide = Q() if me.acting_for else is_others | is_own_import | is_owned
    return access.restrict(candidates.filter(~is_held, is_mine_to_decide), Right.DECIDE)


@dataclass(frozen=True)
class UndecidableQueue:
    scope: Scope
    count: int


def find_undecidable(access: Access) -> list[UndecidableQueue]:
    """The scopes that an admin manages where candidates wait and nobody may decide them, the fullest first."""
    waiting = access.restrict(Candidate.objects.filter(outcome__in=WAITING, writer__is_active=True), Right.MANAGE)
    unowned = waiting.exclude(scope__owner__is_active=True)
    tally = list(unowned.values_list("scope", "writer", "authority", "entrance").annotate(n=Count("pk")))
    scopes = Scope.objects.in_bulk({scope_id for scope_id, *_rest in tally})
    reviewers = _list_reviewers() if tally else []
    stuck: Counter[Scope] = Counter()
    for scope_id, writer_id, authority, entrance, count in tally:
        deciders = {pk for pk, granted_on in reviewers if reaches(Role.REVIEWER, granted_on, scopes[scope_id])}
        is_project_import = entrance == Candidate.Entrance.IMPORT and scopes[scope_id].kind == Scope.Kind.PROJECT
        if authority == Authority.USER or not (deciders if is_project_import else deciders - {writer_id}):
            stuck[scopes[scope_id]] += count
    return [UndecidableQueue(scope, count) for scope, count in stuck.most_common()]


def _list_reviewers() -> list[tuple[UUID, Scope]]:
    """Each active reviewer's id with the scope of their grant, be it direct or through a group."""
    people = Account.objects.filter(is_active=True, kind=Account.Kind.PERSON)
    role = Q(permission__codename=Role.REVIEWER)
    grants = [
        *AccountGrant.objects.filter(role, user__in=people).values_list("user", "content_object"),
        *GroupGrant.objects.filter(role, group__user__in=people).values_list("group__user", "content_object"),
    ]
    scopes = Scope.objects.in_bulk({scope_id for _account, scope_id in grants})
    return [(account_id, scopes[scope_id]) for account_id, scope_id in grants]
