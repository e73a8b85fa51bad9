from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from audit.api.webhooks import Retry
from audit.models import Delivery, Webhook
from audit.webhooks import managing
from audit.webhooks.messages import derive_secret, get_message_type
from memory.access import Access, Right
from memory.core.paging import fetch_page
from memory.views.access.forms import suggest_scopes
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import PageForm, validate_form


class WebhookForm(PageForm):
    url = forms.CharField(
        label=_("Address"), max_length=2000, widget=forms.URLInput({"placeholder": "https://example.com/harocue"})
    )
    scope = forms.CharField(label=_("Scope to watch"))

    def __init__(self, *args: Any, access: Access, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        suggest_scopes(self.fields["scope"], access, self.initial.get("scope"))


@page("GET", "POST")
def list_or_add_webhooks(request: PageRequest) -> HttpResponse:
    access, key = request.access, request.GET.get("scope")
    access.require_anywhere(Right.MANAGE)
    if request.method == "POST":
        new = validate_form(request, WebhookForm, access=access).to_input(managing.NewWebhook)
        return _show_secret(request, managing.add_webhook(new, actor=request.user))
    counted = managing.find_webhooks(access, key).annotate(
        failing=Count("deliveries", filter=Q(deliveries__failure__gt=""))
    )
    found = fetch_page(counted, request.GET.get("cursor"), newest_first=True)
    form = WebhookForm(access=access, initial={"scope": key})
    return render(request, "connect/webhooks.html", {"page": found, "form": form})


@page("GET")
def show_webhook(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    found = managing.get_webhook(request.access, webhook_id)
    log = fetch_page(managing.find_deliveries(found), request.GET.get("cursor"), newest_first=True)
    rows = [(delivery, get_message_type(delivery.event)) for delivery in log.items]
    form = WebhookForm(access=request.access, initial={"url": found.url, "scope": found.scope.key})
    return render(request, "connect/webhook.html", {"webhook": found, "page": log, "rows": rows, "form": form})


@page("POST")
def change_webhook(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    new = validate_form(request, WebhookForm, access=request.access).to_input(managing.NewWebhook)
    managing.change_webhook(webhook_id, new, actor=request.user)
    messages.success(request, _("The webhook is changed."))
    return redirect("webhook", webhook_id)


@page("POST")
def rotate_secret(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    return _show_secret(request, managing.rotate_secret(webhook_id, actor=request.user))


@page("POST")
def try_webhook(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    answer = managing.send_test(webhook_id, actor=request.user)
    if answer.failure:
        label = Delivery.Failure(answer.failure).label
        reason = f"{label} ({answer.status_code})" if answer.status_code else label
        messages.error(request, _("The test failed. %(reason)s.") % {"reason": reason})
    else:
        messages.success(request, _("The test message was accepted."))
    return redirect("webhook", webhook_id)


@page("POST")
def retry_deliveries(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    count = managing.retry_deliveries(webhook_id, read_form(Retry, request.POST).delivery_id, actor=request.user)
    told = ngettext("%(count)s delivery will be sent again.", "%(count)s deliveries will be sent again.", count)
    messages.success(request, told % {"count": count})
    return redirect("webhook", webhook_id)


@page("POST")
def remove_webhook(request: PageRequest, webhook_id: UUID) -> HttpResponse:
    managing.remove_webhook(webhook_id, actor=request.user)
    messages.success(request, _("The webhook is removed."))
    return redirect("webhooks")


def _show_secret(request: PageRequest, webhook: Webhook) -> HttpResponse:
    return render(request, "connect/webhook_secret.html", {"webhook": webhook, "secret": derive_secret(webhook)})
