"""The screen: is there anything here that may be judged at all?"""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from approvals.gates.case import Case, passages
from approvals.gates.learned import learned
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence

NO_GROUND = {
    Evidence.Origin.EXTERNAL: (
        Reason.EXTERNAL_ORIGIN,
        gettext_noop("It rests only on external text, which is data and nobody's will."),
    ),
    Evidence.Origin.MEMORY: (Reason.ECHO, gettext_noop("It only repeats a memory that was recalled.")),
    Evidence.Origin.SYSTEM: (Reason.NOISE, gettext_noop("It rests only on a system prompt, heartbeat or scheduler.")),
}


def screen(case: Case) -> Iterator[Check]:
    yield Check("secret", secret(case), Reason.SECRET)
    yield Check("evidence", evidence(case), Reason.NO_EVIDENCE)
    yield Check("injection", injection(case), Reason.INJECTION)
    yield origin(case)


def secret(case: Case) -> Finding:
    if case.candidate.held_secret:
        return Finding.failed(gettext_noop("It held a credential, now masked. Say where the secret is kept instead."))
    return Finding.passed(gettext_noop("It holds no credential."))


def evidence(case: Case) -> Finding:
    if not case.readable:
        return Finding.failed(gettext_noop("It cites no evidence that can be read. Quote the words that it rests on."))
    if all(exhibit.is_recorded for exhibit in case.readable):
        return Finding.passed(gettext_noop("Its evidence was recorded by someone other than the writer."))
    return Finding.passed(gettext_noop("It has evidence, as reported by the writer."))


def injection(case: Case) -> Finding:
    if case.is_owners:
        return Finding.skipped(gettext_noop("An owner's own words are not judged."))
    judged = case.judge.injection(case.text, passages(case.readable))
    return judged if judged.result is Result.FAIL else learned(case) or judged


def origin(case: Case) -> Check:
    origins = {exhibit.evidence.origin for exhibit in case.readable}
    if not origins:
        return Check("origin", Finding.skipped(gettext_noop("There is no evidence to look at.")))
    if any(case.distrusts(exhibit.evidence) for exhibit in case.readable):
        why = gettext_noop("It cites a speaker whose words no longer count as a ground, after an incident.")
        return Check("origin", Finding.doubted(why) if case.grounds else Finding.failed(why), Reason.EXTERNAL_ORIGIN)
    if not case.grounds:
        reason, why = next(refusal for kind, refusal in NO_GROUND.items() if kind in origins)
        return Check("origin", Finding.failed(why), reason)
    if Evidence.Origin.EXTERNAL in origins:
        return Check(
            "origin", Finding.doubted(gettext_noop("It rests on external text, which anyone may have written."))
        )
    return Check("origin", Finding.passed(gettext_noop("It rests on what the user said or the agent saw.")))
