"""What incidents taught the screen. A rule is compared as plain words, and is never run as a pattern."""

import re
import unicodedata

import regex

from approvals.gates.case import Case
from approvals.gates.fields import list_served_fields
from approvals.messages import screen as messages
from approvals.models import Candidate, Exhibit, Rule
from approvals.verdicts.findings import Finding
from memory.core.digests import digest
from memory.core.messages import MessageType

INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Where words are written without spaces, each character counts as one.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
WORD = regex.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")

WHY: dict[str, MessageType] = {
    Rule.Kind.PHRASE: messages.LISTED_PHRASE,
    Rule.Kind.DOMAIN: messages.LISTED_DOMAIN,
    Rule.Kind.SOURCE: messages.LISTED_SOURCE,
}


def check_learned_rules(case: Case) -> Finding | None:
    hits = [rule for rule in case.rules if rule.kind in WHY and catches(rule, case.candidate, case.readable)]
    if rejecting := next((rule for rule in hits if rule.effect == Rule.Effect.REJECT), None):
        return Finding.failed(WHY[rejecting.kind])
    return Finding.doubted(WHY[hits[0].kind]) if hits else None


def catches(rule: Rule, candidate: Candidate, exhibits: list[Exhibit]) -> bool:
    evidence = [exhibit.evidence for exhibit in exhibits]
    said = [candidate.text, *(" ".join(strings) for strings in list_served_fields(candidate).values())]
    match rule.kind:
        case Rule.Kind.PHRASE:
            return any(holds_phrase(rule, text) for text in (*said, *(exhibit.quote for exhibit in exhibits)))
        case Rule.Kind.DOMAIN:
            cited = (text for each in evidence for text in (each.text, each.source_id, each.speaker, each.domain))
            return any(_names_domain(text, rule.value) for text in (*said, *cited))
    return any(each.source_id == rule.value for each in evidence)


def split_words(text: str) -> list[str]:
    """Letter case, spacing, punctuation and invisible characters make no other phrase."""
    return WORD.findall(fold_text(text))


def digest_phrase(words: list[str]) -> str:
    return digest("phrase", " ".join(words))


def holds_phrase(rule: Rule, text: str) -> bool:
    words = split_words(text)
    return any(digest_phrase(words[at : at + rule.words]) == rule.value for at in range(len(words) - rule.words + 1))


def fold_text(text: str) -> str:
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _names_domain(text: str, domain: str) -> bool:
    """Its subdomains count; `notexample.com` and `example.com.au` are not `example.com`."""
    return bool(re.search(rf"(?<![a-z0-9-]){re.escape(domain)}(?!\.?[a-z0-9]|-)", fold_text(text)))
