"""The `sensitive` check: personal data, under the scope's policy. No model runs here."""

import json

from approvals.gates.evidence import CitedCandidate
from approvals.messages import screen as messages
from approvals.models import Candidate
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Reason
from memory.wording.personal import DataKind, find_personal_data, looks_like_a_name

REFUSED = {DataKind.SPECIAL: messages.SPECIAL_DATA_REFUSED, DataKind.CONTACT: messages.CONTACT_DATA_REFUSED}
REVIEWED = {DataKind.SPECIAL: messages.SPECIAL_DATA, DataKind.CONTACT: messages.CONTACT_DATA}
SHARED = {DataKind.SPECIAL: messages.SPECIAL_DATA_SHARED, DataKind.CONTACT: messages.CONTACT_DATA_SHARED}


def check_personal_data(case: CitedCandidate) -> Check:
    return Check("sensitive", _apply_policy(case, _find_kinds(case.candidate)), Reason.SENSITIVE)


def _find_kinds(candidate: Candidate) -> list[DataKind]:
    """The kinds in any field that can be served, special data first."""
    metadata = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in candidate.metadata.items()]
    served = "\n".join([candidate.text, candidate.mechanism, candidate.key, *candidate.entities, *metadata])
    is_about_a_person = candidate.scope.is_personal or looks_like_a_name(candidate.subject)
    return sorted(find_personal_data(served, is_about_a_person=is_about_a_person), reverse=True)


def _apply_policy(case: CitedCandidate, kinds: list[DataKind]) -> Finding:
    if not kinds:
        return Finding.passed(messages.NO_PERSONAL_DATA)
    rules = {DataKind.SPECIAL: case.policy.special_data, DataKind.CONTACT: case.policy.contact_data}
    if refused := [kind for kind in kinds if rules[kind] == "refuse"]:
        return Finding.failed(REFUSED[refused[0]])
    if not case.scope.is_personal:
        return Finding.doubted(SHARED[kinds[0]])
    if not case.is_owners and (reviewed := [kind for kind in kinds if rules[kind] == "review"]):
        return Finding.doubted(REVIEWED[reviewed[0]])
    return Finding.passed(messages.PERSONAL_DATA_ALLOWED)
