"""Form fields for days and times, as a browser's date inputs send and show them: in the viewer's zone."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from memory.core.inputs import YEARS
from memory.views.forms import FilterForm


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not date(YEARS.start, 1, 2) <= value < date(YEARS.stop - 1, 1, 1):
            raise forms.ValidationError(self.error_messages["invalid"])


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, format="%Y-%m-%dT%H:%M:%S")


class ClocksForm(FilterForm):
    """The pair of times to look back from."""

    known_at = MomentField(label=_("As recorded at"), help_text=_("What HaroCue knew by then"))
    valid_at = MomentField(label=_("As true at"), help_text=_("The time that the memory speaks of"))
