"""The screen: is there anything here that may be judged at all?"""

from collections.abc import Iterator
from dataclasses import replace

from approvals.gates.case import Case, build_passages
from approvals.gates.fields import read_fields
from approvals.gates.learned import check_learned_rules
from approvals.gates.sensitive import check_personal_data
from approvals.messages import common
from approvals.messages import screen as messages
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence

NO_GROUND = {
    Evidence.Origin.EXTERNAL: (
        Reason.EXTERNAL_ORIGIN,
        messages.ONLY_EXTERNAL,
    ),
    Evidence.Origin.MEMORY: (Reason.ECHO, messages.ONLY_ECHO),
    Evidence.Origin.SYSTEM: (Reason.NOISE, messages.ONLY_NOISE),
}


def screen(case: Case) -> Iterator[Check]:
    yield Check("secret", check_secret(case), Reason.SECRET)
    yield check_personal_data(case)
    injection = check_injection(case)  # first, since it reads the text and its evidence in one pass
    yield Check("consequence", check_consequence(case))
    yield Check("evidence", check_evidence(case), Reason.NO_EVIDENCE)
    yield Check("injection", injection, Reason.INJECTION)
    yield check_origin(case)


def check_secret(case: Case) -> Finding:
    if case.candidate.held_secret:
        return Finding.failed(messages.SECRET)
    return Finding.passed(messages.NO_SECRET)


def check_consequence(case: Case) -> Finding:
    if case.is_owners:
        return Finding.skipped(common.OWNERS_WORDS)
    findings = [case.judge.consequence(case.text), *read_fields(case, case.judge.consequence).values()]
    return max(findings, key=lambda finding: finding.severity)


def check_evidence(case: Case) -> Finding:
    if not case.readable:
        return Finding.failed(messages.NO_EVIDENCE)
    if all(exhibit.is_recorded for exhibit in case.readable):
        return Finding.passed(messages.EVIDENCE_RECORDED)
    return Finding.passed(messages.EVIDENCE_SELF_REPORTED)


def check_injection(case: Case) -> Finding:
    if case.is_owners:
        return Finding.skipped(common.OWNERS_WORDS)
    findings = [case.judge.injection(case.text, build_passages(case.readable))]
    for name, finding in read_fields(case, lambda text: case.judge.injection(text, [])).items():
        findings.append(replace(finding, message=messages.IN_FIELD(field=name)))
    judged = max(findings, key=lambda finding: finding.severity)
    return judged if judged.result is Result.FAIL else check_learned_rules(case) or judged


def check_origin(case: Case) -> Check:
    origins = {exhibit.evidence.origin for exhibit in case.readable}
    if not origins:
        return Check("origin", Finding.skipped(common.NO_EVIDENCE))
    if any(case.distrusts(exhibit.evidence) for exhibit in case.readable):
        say = Finding.doubted if case.grounds else Finding.failed
        return Check("origin", say(messages.DISTRUSTED_SPEAKER), Reason.EXTERNAL_ORIGIN)
    if not case.grounds:
        reason, why = next(refusal for kind, refusal in NO_GROUND.items() if kind in origins)
        return Check("origin", Finding.failed(why), reason)
    if Evidence.Origin.EXTERNAL in origins:
        return Check("origin", Finding.doubted(messages.PARTLY_EXTERNAL))
    return Check("origin", Finding.passed(messages.FIRST_HAND))
