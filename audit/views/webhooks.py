from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from audit.api.webhooks import Retry
from audit.webhooks import managing
from audit.webhooks.messages import secret_of, type_of
from memory.access import Right
from memory.core.paging import page_of
from memory.models import Scope
from memory.views.base import PageRequest, page, read_form

MOST_SCOPES = 200


@page("GET", "POST")
def webhooks(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.MANAGE)
    secret = None
    if request.method == "POST":
        secret = secret_of(managing.add_webhook(read_form(managing.NewWebhook, request.POST), actor=request.user))
    found = managing.find_webhooks(access, request.GET.get("scope"))
    counted = found.annotate(failing=Count("deliveries", filter=Q(deliveries__failure__gt="")))
    context = {
        "page": page_of(counted, request.GET.get("cursor"), newest_first=True),
        "scopes": access.scopes(Right.MANAGE).exclude(kind=Scope.Kind.USER).order_by("key")[:MOST_SCOPES],
        "secret": secret,
    }
    return render(request, "connect/webhooks.html", context)


@page("GET")
def webhook(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    found = managing.get_webhook(request.access, webhook_id)
    log = page_of(managing.deliveries_of(found), request.GET.get("cursor"), newest_first=True)
    rows = [(delivery, type_of(delivery.event)) for delivery in log.items]
    return render(request, "connect/webhook.html", {"webhook": found, "page": log, "rows": rows})


@page("POST")
def retry(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    count = managing.retry(webhook_id, read_form(Retry, request.POST).delivery_id, actor=request.user)
    told = ngettext("%(count)s delivery will be sent again.", "%(count)s deliveries will be sent again.", count)
    messages.success(request, told % {"count": count})
    return redirect("webhook", webhook_id)


@page("POST")
def remove(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    managing.remove_webhook(webhook_id, actor=request.user)
    messages.success(request, _("The webhook is removed."))
    return redirect("webhooks")
