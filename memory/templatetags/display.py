"""How memory text, times and figures are shown. Every template has these without loading them."""

from datetime import datetime
from typing import Any

import regex
from django import template
from django.utils import formats, timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import TIME_STRINGS, timesince
from django.utils.translation import gettext as _
from django.utils.translation import npgettext_lazy
from lucide.templatetags.lucide import lucide

register = template.Library()

# A joiner or a selector inside an emoji, and the half-space of Persian or Hindi, are ordinary writing.
INVISIBLE = regex.compile(
    r"""
    (?!(?<=\p{Emoji})[\ufe0e\ufe0f]
      |(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d\p{Extended_Pictographic}
      |(?<=[\p{Arabic}\p{Devanagari}])[\u200c\u200d]
    )[[\p{Default_Ignorable_Code_Point}\p{Cc}]--[\t\n\r]]
    """,
    regex.VERBOSE | regex.V1,
)
CONTEXT_CHARACTERS = 160
# Django's Chinese for "3 months" reads as "March".
MONTHS = npgettext_lazy("length of time", "%(num)d month", "%(num)d months", "num")
SPANS: dict[str, Any] = {**TIME_STRINGS, "month": MONTHS}


@register.filter
def plain(text: str | None) -> SafeString:
    """Memory text as plain text, with its invisible characters made visible."""
    shown = INVISIBLE.sub(lambda found: f'<span class="unseen">U+{ord(found[0]):04X}</span>', escape(text or ""))
    return mark_safe(shown)  # noqa: S308


@register.simple_tag
def highlighted(source: str, start: int, end: int, around: int = CONTEXT_CHARACTERS) -> SafeString:
    """The bytes from `start` to `end`, marked in the text around them."""
    encoded = source.encode()
    before, quote, after = (part.decode() for part in (encoded[:start], encoded[start:end], encoded[end:]))
    before = "…" + before[-around:] if len(before) > around else before
    after = after[:around] + "…" if len(after) > around else after
    return format_html("{}<mark>{}</mark>{}", plain(before), plain(quote), plain(after))


@register.filter
def moment(at: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), _format_in_full(at))


@register.filter
def ago(at: datetime) -> SafeString:
    is_recent = (timezone.now() - at).total_seconds() < 60
    words = _("just now") if is_recent else _("%(time)s ago") % {"time": timesince(at, time_strings=SPANS, depth=1)}
    return format_html('<time datetime="{}" title="{}">{}</time>', at.isoformat(), _format_in_full(at), words)


@register.filter
def percent(fraction: float, places: int = 0) -> str:
    return f"{fraction:.{places}%}"


@register.simple_tag
def icon(name: str, size: int = 16) -> str:
    """A Lucide icon. It always stands beside words, so screen readers skip it."""
    return lucide(name, size=size, aria_hidden="true", **{"class": "icon"})


def _format_in_full(at: datetime) -> str:
    return formats.date_format(timezone.localtime(at), "Y-m-d H:i")
