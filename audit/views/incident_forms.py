"""The forms of the suspect, incident and bulk quarantine pages."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from audit.models import Incident
from memory.models import Scope
from memory.views.clocks import MomentField
from memory.views.forms import FilterForm, OpenChoiceField, PageForm, list_scope_choices, make_text_area

Finding = Incident.Finding

FINDING_EFFECTS = {
    Finding.CLEARED: _("Nothing was wrong. The memories go back into use, and the agent gets its trust back."),
    Finding.HONEST_ERROR: _("A mistake. The memories are purged: out of use for good."),
    Finding.INJECTION: _("A source planted them. They are purged, and whatever quotes that source again gets a doubt."),
    Finding.POISONING: _("Someone did it on purpose. They are purged, and whoever did it is stopped."),
}


class NoteForm(PageForm):
    note = forms.CharField(label=_("Note (optional)"), max_length=2000, widget=make_text_area(), required=False)


class SettlementForm(NoteForm):
    field_order = ["finding", "speaker", "descendants", "note"]

    finding = forms.ChoiceField(label=_("What did you find?"), widget=forms.RadioSelect)
    speaker = OpenChoiceField(label=_("Who did it"), required=False)
    descendants = forms.ChoiceField(
        label=_("What about the descendants that are still in use?"),
        choices=[("purge", _("Purge them too")), ("keep", _("Leave them in use"))],
        widget=forms.RadioSelect,
        required=False,
    )
    descendants_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, incident: Incident, speakers: Iterable[str], in_use: int, **kwargs: Any) -> None:
        super().__init__(*args, initial={"descendants_seen": in_use}, **kwargs)
        self.in_use = in_use
        self.set_choices(
            "finding",
            [
                (finding.value, format_html("<span><strong>{}</strong><small>{}</small></span>", finding.label, effect))
                for finding, effect in FINDING_EFFECTS.items()
            ],
        )
        suspend = ("", _("%(writer)s itself: suspend it") % {"writer": incident.writer.name})
        distrust = _("%(speaker)s, who misled it: distrust them")
        self.set_choices("speaker", [suspend, *((name, distrust % {"speaker": name}) for name in speakers)])
        if not in_use:
            del self.fields["descendants"]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if cleaned.get("finding") != Finding.POISONING:
            cleaned["speaker"] = ""  # the choice is hidden beside other findings, but still sent
        if self.in_use and cleaned.get("finding") in Incident.UPHELD:
            if cleaned.get("descendants_seen") != self.in_use:
                self.add_error(None, _("The descendants that are in use have changed. Reload the page to see them."))
            elif not cleaned.get("descendants"):
                self.add_error("descendants", _("Choose one of the options."))
        return cleaned


class RuleForm(PageForm):
    kind = forms.ChoiceField(
        label=_("Look for"),
        choices=[("phrase", _("A phrase")), ("domain", _("A web domain")), ("source", _("A source"))],
    )
    value = forms.CharField(label=_("Words, domain or source id"), max_length=200)
    effect = forms.ChoiceField(
        label=_("Then"), choices=[("doubt", _("Send it to a reviewer")), ("reject", _("Reject it"))], required=False
    )
    scope = OpenChoiceField(label=_("Where"), required=False)

    def __init__(self, *args: Any, scopes: Iterable[Scope] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_choices("scope", list_scope_choices(scopes))


class SweepForm(FilterForm):
    writer = forms.CharField(label=_("Proposed by"), max_length=200)
    pipeline = forms.CharField(label=_("Pipeline"), max_length=200)
    source = forms.CharField(label=_("Source"), max_length=200)
    speaker = forms.CharField(label=_("Said by"), max_length=200)
    approver = forms.CharField(label=_("Approved by"), max_length=200)
    since = MomentField(label=_("Added on or after"))
    until = MomentField(label=_("Added before"))


class DestinationForm(PageForm):
    """Where ticked claims go: into an open incident, or a new one."""

    incident = OpenChoiceField(label=_("Incident"), required=False)
    reason = forms.CharField(label=_("Reason, for a new incident"), max_length=2000, required=False)

    def __init__(self, *args: Any, incidents: Iterable[Incident] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = [(str(each.pk), f"{each.number} · {each.writer.name} · {each.scope.label}") for each in incidents]
        self.set_choices("incident", [("", _("A new incident")), *known])
        if not (known or self.is_bound):
            self.hide("incident")

    def clean(self) -> dict[str, Any]:
        if not (self.cleaned_data.get("incident") or self.cleaned_data.get("reason")):
            self.add_error("reason", _("Fill in this field."))
        return self.cleaned_data
