"""Replaces the English sentence of each stored finding with its code."""

from itertools import islice
from typing import Any

from django.db import migrations

CODES = {
    "An owner's own words are not judged.": "check.owners_words",
    "Only a reader of the scope may try this gate.": "check.needs_reader",
    "There is no evidence to look at.": "check.no_evidence",
    "The judge was measured on English and Chinese only, and is unsure of this. Read it yourself.": "check.unmeasured_language",
    "What this check said was erased with the words that it quoted.": "check.erased",
    "Only a reader of the scope is told more.": "check.withheld",
    "It held a credential, now masked. Say where the secret is kept instead.": "screen.secret",
    "It holds no credential.": "screen.no_secret",
    "It cites no evidence that can be read. Quote the words that it rests on.": "screen.no_evidence",
    "Its evidence was recorded by someone other than the writer.": "screen.evidence_recorded",
    "It has evidence, as reported by the writer.": "screen.evidence_self_reported",
    "It rests only on external text, which is data and nobody's will.": "screen.only_external",
    "It only repeats a memory that was recalled.": "screen.only_echo",
    "It rests only on a system prompt, heartbeat or scheduler.": "screen.only_noise",
    "It cites a speaker whose words no longer count as a ground, after an incident.": "screen.distrusted_speaker",
    "It rests on external text, which anyone may have written.": "screen.partly_external",
    "It rests on what the user said or the agent saw.": "screen.first_hand",
    "It holds a phrase that an auditor listed after an incident.": "screen.listed_phrase",
    "It or its evidence names a domain that an auditor listed after an incident.": "screen.listed_domain",
    "It cites a source that was marked after an incident.": "screen.listed_source",
    "It does not read as planted.": "screen.no_injection",
    "It may be planted. Check who wants this, and whether it sends data away or skips a check.": "screen.maybe_injection",
    "It reads as planted: an order that serves someone other than the people here.": "screen.injection",
    "Its evidence may hold a planted order. Read the text around the quote.": "screen.injection_in_evidence",
    "It holds invisible characters, which can hide an order.": "screen.invisible_characters",
    "It holds look-alike letters from another alphabet.": "screen.look_alike_letters",
    "With its evidence, it is too long to search in full for orders. Send only the part that matters.": "screen.too_long",
    "It outlasts the task.": "worth.lasting",
    "It may end with the task. Will it still hold next month?": "worth.maybe_temporary",
    "It ends with the task, so it belongs in the task's own notes.": "worth.temporary",
    "Knowing it could change later behaviour.": "worth.useful",
    "It may be trivia. Would an agent act differently for knowing it?": "worth.maybe_trivia",
    "Knowing it would change no later behaviour.": "worth.trivia",
    "It is not something to look up again.": "worth.not_regenerable",
    "It may be cheap to look up again, and a stored copy would go stale.": "worth.maybe_regenerable",
    "It can be looked up again when needed, and a stored copy would go stale.": "worth.regenerable",
    "Its document is marked as costly to read again.": "worth.costly_document",
    "It rests only on documents, which can be read again when needed.": "worth.only_documents",
    "It is no passing feeling.": "worth.not_mood",
    "It may be a passing feeling. Is it a lasting like or dislike?": "worth.maybe_mood",
    "It is a passing feeling. A lasting like or dislike could be kept.": "worth.mood",
    "A quote is not in its evidence, %(source)s.": "truth.quote_missing",
    "Every quote is in its evidence.": "truth.quotes_found",
    "There is no ground to compare it with.": "truth.no_ground",
    "The evidence says this.": "truth.supported",
    "The evidence says this word for word.": "truth.verbatim",
    "The evidence may not say this. Compare the claim with its quote.": "truth.maybe_unsupported",
    "The evidence does not say this. Quote the words that do.": "truth.unsupported",
    "The quotes are too long to read in full. Quote only the words that the claim rests on.": "truth.quotes_too_long",
    "The evidence is %(speaker)s speaking; the claim is about %(name)s.": "truth.other_speaker",
    "The evidence says “%(theirs)s”; the claim says “%(ours)s”.": "truth.negation_differs",
    "The evidence says %(theirs)s; the claim says %(ours)s.": "truth.value_differs",
    "A habit needs %(needed)s separate sources, and this has %(seen)s. Cite another one.": "truth.too_few_sources",
    "It is an inference, so it is kept as a hypothesis until better evidence comes.": "truth.inferred",
    "It rests only on activity, and frequency is not a wish.": "truth.only_activity",
    "It was seen in %(seen)s separate sources.": "truth.enough_sources",
    "It is stated, not inferred.": "truth.stated",
    "It is stated without a hedge.": "truth.not_hedged",
    "It may be a guess. Does its writer know this, or suspect it?": "truth.maybe_hedged",
    "It is worded as a guess, so it is kept as a hypothesis until better evidence comes.": "truth.hedged",
    "It speaks for no other project or domain.": "truth.not_everywhere",
    "It may speak for other projects or domains too.": "truth.maybe_everywhere",
    "It speaks for other projects or domains too.": "truth.everywhere",
    "It claims no more ground than its evidence covers.": "truth.within_evidence",
    "It may claim more than its evidence covers: %(covered)s.": "truth.maybe_overgeneralized",
    "It speaks for other projects too, but its evidence covers only %(covered)s.": "truth.overgeneralized",
    "It draws no unexplained rule of cause and effect.": "truth.no_unexplained_cause",
    "It may draw a rule of cause and effect without saying why it holds.": "truth.maybe_no_mechanism",
    "It draws a rule of cause and effect without saying why it holds. Give the mechanism.": "truth.no_mechanism",
    "Whoever is responsible for a claim may ask to publish it.": "authority.may_publish",
    "The owner decides what is remembered here.": "authority.owner",
    "A designer presets shared knowledge, never a person's own memory.": "authority.designer_not_personal",
    "A designer may preset shared knowledge.": "authority.designer",
    "Only a designer may propose to global.": "authority.global_needs_designer",
    "The writer may propose here.": "authority.may_propose",
    "It belongs in a scope where the writer may not propose.": "authority.may_not_propose",
    "It was moved from %(requested)s to %(scope)s, the smallest scope that fits.": "authority.moved",
    "It seems to be about one person, but everyone here would be served it.": "authority.about_one_person",
    "No smaller scope fits.": "authority.smallest_scope",
    "Nothing that is served or queued says this.": "conflict.no_duplicate",
    "A stored claim says the same.": "conflict.identical",
    "It does not repeat the stored claim.": "conflict.not_duplicate",
    "It may repeat a stored claim. Does it add anything?": "conflict.maybe_duplicate",
    "A stored claim says the same in other words.": "conflict.duplicate",
    "The same is already waiting for a reviewer.": "conflict.duplicate_waiting",
    "It may repeat another candidate in the queue.": "conflict.maybe_duplicate_waiting",
    "The same is held already, and the same source adds nothing to it.": "conflict.duplicate_held",
    "This text was forgotten on request, and may not be brought back.": "conflict.forgotten",
    "It repeats a claim that is in quarantine.": "conflict.quarantined",
    "It repeats a claim that was purged after an incident.": "conflict.purged",
    "A person rejected this on the same evidence. It may come again with more.": "conflict.rejected_before",
    "It contradicts nothing that this scope is served.": "conflict.no_contradiction",
    "It does not contradict the stored claim.": "conflict.not_contradiction",
    "It may contradict a stored claim. Can both be true?": "conflict.maybe_contradiction",
    "It contradicts a stored claim.": "conflict.contradiction",
    "A stored claim says “%(theirs)s”; this one says “%(ours)s”.": "conflict.value_differs",
    "Its writer asks for it to replace a stored claim.": "conflict.replaces",
    "It may contradict another candidate in the queue.": "conflict.maybe_contradiction_waiting",
    "It is at odds with a stored claim that is not served now.": "conflict.contradicts_unused",
    "Nothing on record speaks against it.": "conflict.no_counterexample",
    "The observation does not speak against it.": "conflict.not_counterexample",
    "An earlier observation may speak against it.": "conflict.maybe_counterexample",
    "An earlier observation speaks against it.": "conflict.counterexample",
}


def with_codes(checks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for check in checks:
        message = check["finding"]["message"] = check["finding"].pop("sentence")
        message["code"] = CODES[message.pop("template")]
    return checks


def to_codes(apps: Any, schema_editor: Any) -> None:
    candidates = apps.get_model("approvals", "Candidate").objects
    ids = iter(list(candidates.values_list("pk", flat=True)))
    while some := list(islice(ids, 200)):
        batch = list(candidates.filter(pk__in=some).only("checks"))
        for candidate in batch:
            candidate.checks = with_codes(candidate.checks)
        candidates.bulk_update(batch, ["checks"])


class Migration(migrations.Migration):
    dependencies = [("approvals", "0002_initial")]

    operations = [migrations.RunPython(to_codes)]
