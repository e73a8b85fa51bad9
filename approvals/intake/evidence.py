"""Evidence that an application's runtime stores for proposers to cite."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from approvals.intake.masking import mask_fields
from approvals.intake.proposals import EvidenceFields
from memory.access import Access, Right
from memory.claims.passages import ForgottenPassages
from memory.core.inputs import Key
from memory.events import EventType
from memory.models import Account, Evidence, Scope, Shelf
from memory.models.evidence import INDEXED_CHARACTERS
from memory.scopes.naming import refuse_if_archived
from memory.scopes.tree import ensure_saved, get_scope, refuse_unless_it_holds_memory
from memory.search import index

EVIDENCE_RECORDED = EventType("evidence.recorded", _("Evidence recorded"))


class Recording(EvidenceFields):
    scope: Key


def build_evidence(fields: EvidenceFields, scope: Scope) -> Evidence:
    return Evidence(scope=scope, **fields.model_dump(include=set(EvidenceFields.model_fields), exclude_none=True))


def record_evidence(recording: Recording, *, actor: Account) -> Evidence:
    scope = get_scope(Access(actor), recording.scope, Right.RECORD)
    refuse_unless_it_holds_memory(scope)
    refuse_if_archived(scope)
    evidence = build_evidence(mask_fields(recording), scope)
    evidence.text = ForgottenPassages(scope, [evidence.speaker]).cut(evidence.text).part()
    vector = index.embed_text(evidence.text[:INDEXED_CHARACTERS]) if evidence.is_ground else None
    with transaction.atomic():
        evidence.scope = ensure_saved(scope, actor=actor)
        evidence.recorder = actor
        evidence.save()
        if vector is not None:
            index.add_entry(evidence.pk, Shelf.OBSERVED, evidence.scope_id, vector)
        EVIDENCE_RECORDED.record(actor=actor, scope_id=evidence.scope_id, subject_id=evidence.pk)
    return evidence
