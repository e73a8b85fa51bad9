"""The base classes and fields of every form. A form reads what was typed; the service behind it applies the rules."""

from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar, cast

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel

from memory.core.errors import InvalidError, RefusalError
from memory.core.inputs import parse
from memory.models import Scope

Parsed = TypeVar("Parsed", bound=BaseModel)
Form = TypeVar("Form", bound="PageForm")

ERROR_MESSAGES = {
    "required": _("Fill in this field."),
    "invalid_choice": _("Choose one of the options."),
    "max_length": _("Use at most %(limit_value)s characters."),
    "min_value": _("Enter a number from %(limit_value)s up."),
    "max_value": _("Enter a number up to %(limit_value)s."),
}

_form_numbers = count(1)


class Renderer(TemplatesSetting):
    form_template_name = "forms/fields.html"
    field_template_name = "forms/field.html"


class PageForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Numbered, since one page may hold several forms with the same field.
        super().__init__(*args, **{"auto_id": f"form{next(_form_numbers)}-%s", "label_suffix": ""} | kwargs)

    def full_clean(self) -> None:
        for field in self.fields.values():
            field.error_messages = {**field.error_messages, **ERROR_MESSAGES}
        super().full_clean()

    def hide(self, *names: str) -> None:
        for name in names:
            self.fields[name].widget = forms.HiddenInput()

    def set_choices(self, name: str, choices: Iterable[tuple[str, Any]]) -> None:
        cast("forms.ChoiceField", self.fields[name]).choices = list(choices)

    def to_input(self, model: type[Parsed], **fixed: Any) -> Parsed:
        """Build a service's input from the fields of the same names. A blank field counts as not given."""
        given = {
            name: value.replace("\r\n", "\n") if isinstance(value, str) else value
            for name, value in self.cleaned_data.items()
            if name in model.model_fields and value not in (None, "")
        }
        return parse(model, given | fixed)

    def add_refusal(self, refusal: RefusalError) -> None:
        """Attach a service's refusal to the visible field that it names, or else to the whole form."""
        name = refusal.field.partition(".")[0]
        if not self.errors:
            self.add_error(name if name in self.fields and not self[name].is_hidden else None, refusal.message)


class FilterForm(PageForm):
    """The filters of a list, read from the query string. None is required."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False

    @property
    def is_filtering(self) -> bool:
        return any(field.data for field in self.visible_fields())


def validate_form(request: HttpRequest, form_class: type[Form], **kwargs: Any) -> Form:
    """Bind and validate the submitted form. From here on, the view's refusals are shown beside its fields."""
    form = form_class(request.POST if request.method == "POST" else request.GET, request.FILES, **kwargs)
    request.form = form  # type: ignore[attr-defined]
    if not form.is_valid():
        name, messages = next(iter(form.errors.items()))
        raise InvalidError(name, str(messages[0]))
    return form


class PercentInput(forms.NumberInput):
    template_name = "forms/percent.html"


class PercentField(forms.DecimalField):
    """A share that is typed and shown as 0 to 100, and cleaned to a fraction."""

    widget = PercentInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": 100} | kwargs)

    def prepare_value(self, value: Any) -> Any:
        return f"{value * 100:.10g}" if isinstance(value, float) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.strip().rstrip("%％") if isinstance(value, str) else value)

    def clean(self, value: Any) -> float | None:
        percentage = super().clean(value)
        return None if percentage is None else float(percentage / 100)


class SuggestingInput(forms.TextInput):
    """A text box with a datalist of (value, label) pairs."""

    template_name = "forms/suggesting.html"

    def __init__(self, suggestions: Iterable[tuple[str, StrOrPromise]] = ()) -> None:
        super().__init__()
        self.suggestions = list(suggestions)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        own = context["widget"]["attrs"]
        own |= {"list": f"{own['id']}-suggestions", "autocomplete": "off", "autocapitalize": "none"}
        return context | {"suggestions": self.suggestions}


class OpenChoiceField(forms.ChoiceField):
    """A select that leaves the check to the service, which knows what is hidden, forbidden or beyond the list."""

    def valid_value(self, value: Any) -> bool:
        return True


def make_text_area(rows: int = 2, **attrs: Any) -> forms.Textarea:
    return forms.Textarea({"rows": rows, **attrs})


def list_scope_choices(scopes: Iterable[Scope]) -> list[tuple[str, str]]:
    """Options by display name. Scopes that share a name are told apart by their keys."""
    labels = {scope.key: scope.label for scope in scopes}
    is_ambiguous = len(set(labels.values())) < len(labels)
    return [(key, f"{label} ({key})" if is_ambiguous else label) for key, label in labels.items()]


class ReasonForm(PageForm):
    reason = forms.CharField(label=_("Reason"), max_length=2000, widget=make_text_area())
