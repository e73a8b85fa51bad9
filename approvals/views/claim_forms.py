"""The forms on a claim's page."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from memory.models import Scope
from memory.views.forms import OpenChoiceField, PageForm, PercentField, ReasonForm, list_scope_choices, make_text_area


class RewordingForm(PageForm):
    text = forms.CharField(
        label=_("Better words for what the evidence says"), max_length=2000, widget=make_text_area(3)
    )
    despite_doubts = forms.BooleanField(label=_("Save it even if it may conflict with another memory"), required=False)


class CorrectionForm(PageForm):
    text = forms.CharField(label=_("What agents should know"), max_length=2000, widget=make_text_area(3))
    wrong = forms.ChoiceField(
        label=_("Why it changes"),
        choices=[
            ("true", _("The memory was wrong all along")),
            ("false", _("The memory was true, and things changed")),
        ],
        widget=forms.RadioSelect,
    )


class LoweringForm(PageForm):
    confidence = PercentField(label=_("Confidence"), min_value=1)


class ScopeChoiceForm(PageForm):
    scope = OpenChoiceField(label=_("Use it in"))

    def __init__(self, *args: Any, scopes: Sequence[Scope] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scope"].choices = list_scope_choices(scopes)  # type: ignore[attr-defined]


class RetractionForm(ReasonForm):
    wrong = forms.BooleanField(
        label=_("The memory was wrong"),
        required=False,
        help_text=_("Its published and reworded copies go too, and its agent needs review again."),
    )
