"""A password that one text gives away as such may stand bare in another. It may also be an everyday word there."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from memory.wording.secrets import MASK, find_secrets, mask_secrets
from memory.wording.words import make_word_set

SHORTEST_ECHO = 6
MOST_ECHOES = 100

# What software comes with. They are masked where they stand as a password, and sought nowhere else.
DEFAULTS = make_word_set("""
    admin airflow app cassandra clickhouse database default demo dev development django docker elastic grafana guest
    keycloak local localhost mariadb minio minioadmin mongo mongodb mysql neo4j oracle pass postgres postgresql rabbit
    rabbitmq redis root superset test testing user vagrant wordpress
""")
_WORD = re.compile(r"[A-Za-z][a-z]*(?:[-_][a-z]+)*")
_IN_A_SETTING = re.compile(r"(?:\S[:=]|[A-Z_]{2}: | = |-p ?|--password )[\"']?$")
_SIGNING_IN = re.compile(
    r"\b(?:pass(?:word|phrase|code)|log(?:s|ging)?[ -]?(?:in|on)|sign(?:s|ing)?[ -]?(?:in|on)"
    r"|unlock|authenticat|credential)|密码|口令|登录",
    re.IGNORECASE,
)


def mask_for_texts(texts: Iterable[str]) -> Callable[[str], str]:
    """A function that masks a text's own secrets, and those that any of these texts gives away.

    A plain word in a setting or a URL is often the name of the service too, as in `orders:orders@db`. It is masked
    only in a text about signing in: anywhere else, the mask would be what gives it away.
    """
    anywhere: set[str] = set()
    when_signing_in: set[str] = set()
    found_any = False
    for text in set(texts):
        for start, end in find_secrets(text):
            found_any = True
            is_name = _WORD.fullmatch(text, start, end) and _IN_A_SETTING.search(text, max(start - 12, 0), start)
            # One line of a private key, quoted by itself, does not look like a secret.
            (when_signing_in if is_name else anywhere).update(map(str.strip, text[start:end].splitlines()))
    always, with_names = _select_sought(anywhere), _select_sought(anywhere | when_signing_in)

    @cache
    def mask(text: str) -> str:
        text = mask_secrets(text)
        for secret in with_names if _SIGNING_IN.search(text) else always:
            text = text.replace(secret, MASK)
        return text

    return mask if found_any else str


def holds_only_defaults(text: str, mask: Callable[[str], str]) -> bool:
    """Whether all that `mask` takes out of the text is a password that software comes with."""
    spans = find_secrets(text)
    return all(text[start:end].lower() in DEFAULTS for start, end in spans) and mask(text) == mask_secrets(text)


def _select_sought(secrets: set[str]) -> list[str]:
    """Longest first, since one may hold another."""
    worth_seeking = (secret for secret in secrets if len(secret) >= SHORTEST_ECHO and secret.lower() not in DEFAULTS)
    return sorted(worth_seeking, key=len)[:MOST_ECHOES][::-1]
