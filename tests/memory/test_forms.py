import pytest
from django import forms
from django.template import Context, Template

from memory.core.errors import InvalidError, NotFoundError
from memory.models import Scope
from memory.scopes.policy import Policy
from memory.views.forms import PageForm, PercentField


class Rates(PageForm):
    promote_after = forms.IntegerField(label="Approvals", min_value=1, required=False)
    spot_check_rate = PercentField(label="Spot checks", required=False)


@pytest.mark.parametrize(("typed", "share"), [("7", 0.07), ("12.5 %", 0.125), ("0", 0), ("100％", 1)])
def test_a_percentage_is_read_as_a_fraction(typed, share):
    form = Rates({"spot_check_rate": typed})
    assert form.is_valid()
    assert form.to_input(Policy).model_dump(exclude_unset=True) == {"spot_check_rate": share}


def test_a_fraction_is_shown_as_a_percentage():
    assert 'value="7"' in str(Rates(initial={"spot_check_rate": 0.07}))


def test_an_error_stands_beside_its_field_with_the_input_kept():
    field = Rates({"promote_after": "0"})["promote_after"].as_field_group()
    assert "Enter a number from 1 up." in field
    assert 'value="0"' in field


@pytest.mark.parametrize(
    ("refusal", "place"), [(InvalidError("promote_after", "No."), "promote_after"), (NotFoundError("scope"), "__all__")]
)
def test_a_refusal_goes_to_the_field_that_it_names(refusal, place):
    form = Rates({})
    form.add_refusal(refusal)
    assert form.errors == {place: [refusal.message]}


@pytest.mark.parametrize(
    ("key", "name", "shown"),
    [
        ("project:acme/shop", "", "Project <b>shop</b>"),
        ("org:acme", "<Acme> 100%", "Organization <b>&lt;Acme&gt; 100%</b>"),
        ("user:acme/a/b:c", "", "Person <b>a/b:c</b>"),
        ("global", "", "All organizations"),
    ],
)
def test_a_scope_is_shown_by_name_with_its_key_on_hover(key, name, shown):
    scope = Scope(key=key, kind=key.partition(":")[0], name=name)
    html = Template("{{ scope|scope_name }}").render(Context({"scope": scope}))
    assert html == f'<span class="scope" title="{key}">{shown}</span>'
