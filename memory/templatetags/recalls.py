from typing import Any

from django import template
from django.template import RequestContext

from memory.access import Access
from memory.claims.exposures import describe_recalls, find_recalls
from memory.models import Account

register = template.Library()

MAX_RECALLS = 10


@register.inclusion_tag("memory/parts/recalls.html", takes_context=True)
def latest_recalls(context: RequestContext, account: Account) -> dict[str, Any]:
    """A panel of the account's latest recalls, as far as the viewer may know of them."""
    access: Access = context.request.access  # type: ignore[attr-defined]
    recalls = find_recalls(access, account.name).order_by("-created_at", "-pk")[:MAX_RECALLS]
    return {"recalls": describe_recalls(access, list(recalls))}
