"""Keyed digests, which let the database recognise a text without holding it."""

import hmac
import json
import unicodedata
from typing import Any

import regex
from django.conf import settings

UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]+")


def digest(purpose: str, *parts: Any) -> str:
    message = json.dumps([purpose, *parts], sort_keys=True, default=str)
    return hmac.digest(settings.HAROCUE_DIGEST_KEY.encode(), message.encode(), "sha256").hex()


def fingerprint(text: str) -> str:
    """The same for a text in any letter case or spacing, with or without its closing stop."""
    bare = UNSEEN.sub("", unicodedata.normalize("NFKC", text).casefold())
    return digest("text", bare.rstrip(".。!"))
