from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from memory.access import Access
from memory.core.paging import fetch_page
from memory.models import Notice
from memory.notices import channels
from memory.views.access.forms import NAME_INPUT, suggest_scopes
from memory.views.base import PageRequest, page
from memory.views.forms import PageForm, validate_form


class ChannelForm(PageForm):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("For this list, such as #memory-alerts."))
    url = forms.CharField(
        label=_("Incoming-webhook address"),
        max_length=2000,
        widget=NAME_INPUT,
        help_text=_(
            "From Slack, Teams, Feishu, Lark, DingTalk, WeCom, Discord, Google Chat, Mattermost or Telegram. "
            "It is stored encrypted, and not shown again."
        ),
    )
    scope = forms.CharField(label=_("Notices about"))
    topics = forms.MultipleChoiceField(
        label=_("Topics"), choices=Notice.Topic, initial=Notice.Topic.values, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, access: Access, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        suggest_scopes(self.fields["scope"], access)


@page("GET")
def list_channels(request: PageRequest) -> HttpResponse:
    key = request.GET.get("scope")
    found = fetch_page(channels.find_channels(request.access, key), request.GET.get("cursor"), newest_first=True)
    form = ChannelForm(access=request.access, initial={"scope": key})
    return render(request, "access/channels.html", {"page": found, "form": form})


@page("POST")
def add_channel(request: PageRequest) -> HttpResponse:
    new = validate_form(request, ChannelForm, access=request.access).to_input(channels.NewChannel)
    channels.add_channel(new, actor=request.user)
    messages.success(request, _("The channel is added. Send a test to see that it works."))
    return redirect("channels")


@page("POST")
def try_channel(request: PageRequest, channel_id: UUID) -> HttpResponse:
    if channels.send_test_post(channel_id, actor=request.user):
        messages.success(request, _("The test message was accepted."))
    else:
        messages.error(request, _("The service did not accept the test message. Check the address."))
    return redirect("channels")


@page("POST")
def remove_channel(request: PageRequest, channel_id: UUID) -> HttpResponse:
    channels.remove_channel(channel_id, actor=request.user)
    messages.success(request, _("The channel is removed."))
    return redirect("channels")
