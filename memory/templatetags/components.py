"""The parts that pages are built from: dialogs, one-button forms, lists, scope names and glossary terms."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.forms import Form
from django.http import QueryDict
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from memory.core.glossary import GLOSSARY
from memory.core.paging import Page
from memory.models import Scope
from memory.templatetags.display import plain

register = template.Library()


@register.simple_block_tag(takes_context=True)
def dialog(
    context: RequestContext,
    content: str,
    url_name: str,
    *url_args: Any,
    title: str,
    submit: str,
    element_id: str = "",
    tone: str = "primary",
    push_url: bool = True,
    **hidden: Any,
) -> SafeString:
    """A modal form around the block. Its id is the URL's name by default; other keywords become hidden inputs."""
    parts = {"title": title, "submit": submit, "tone": tone, "push_url": push_url, "hidden": hidden}
    action = reverse(url_name, args=url_args)
    return _render(context, "forms/dialog.html", id=element_id or url_name, action=action, content=content, **parts)


@register.simple_block_tag(takes_context=True)
def post_button(
    context: RequestContext,
    content: str,
    url_name: str,
    *url_args: Any,
    tone: str = "",
    confirm: str = "",
    label: str = "",
    push_url: bool = True,
    **hidden: Any,
) -> SafeString:
    """A button that posts. `label` names one that shows only an icon; other keywords become hidden inputs."""
    parts = {"tone": tone, "confirm": confirm, "label": label, "push_url": push_url, "hidden": hidden}
    return _render(context, "forms/button.html", action=reverse(url_name, args=url_args), content=content, **parts)


@register.simple_block_tag(takes_context=True)
def listing(
    context: RequestContext,
    content: str,
    rows: Any,
    empty: str,
    hint: str = "",
    icon: str = "inbox",
    filters: Any = None,
) -> SafeString:
    """Filters, then the block or an empty state, then the pager. `rows` is a `Page` or a plain sequence."""
    request = context.request
    others = other_parameters(request.GET, filters) if filters else []
    return _render(
        context,
        "parts/list.html",
        content=content,
        page=rows if isinstance(rows, Page) else None,
        items=rows.items if isinstance(rows, Page) else rows,
        filters=filters,
        others=others,
        unfiltered=f"{request.path}?{urlencode(others)}",
        empty=empty,
        hint=hint,
        icon=icon,
    )


@register.simple_tag
def other_parameters(sent: QueryDict, form: Form) -> list[tuple[str, Any]]:
    """The parameters to carry along in hidden inputs: all but the form's own fields and the cursor."""
    own = {*form.fields, "cursor", "csrfmiddlewaretoken"}
    return [(name, value) for name, values in sent.lists() if name not in own for value in values]


@register.filter
def element_id(pk: object, prefix: str) -> str:
    """An id for one row's dialog, such as `release-17`."""
    return f"{prefix}-{pk}"


@register.filter
def scope_name(scope: Scope | str | None) -> SafeString:
    """Show "Project shop", with the key on hover. A key costs a query, so pass scopes in lists. None is `global`."""
    if not isinstance(scope, Scope):
        scope = Scope.objects.for_display(scope or Scope.Kind.GLOBAL)
    name = format_html("<b>{}</b>", plain(scope.display_name))
    return format_html(
        '<span class="scope" title="{}">{}</span>', scope.key, SafeString(scope.label_format % {"name": name})
    )


@register.simple_tag
def term(key: str, words: str = "") -> SafeString:
    """A glossary term that is explained on click, tap or Enter. It is a button: keep it out of links and labels."""
    entry = GLOSSARY[key]
    return explained(entry.name, entry.meaning, words)


@register.simple_tag
def explained(name: StrOrPromise, meaning: StrOrPromise, words: str = "") -> SafeString:
    """Like `term`, for a word that is not in the glossary."""
    button = '<button type="button" class="term" popovertarget="term" data-term="{}" title="{}">{}</button>'
    return format_html(button, name, meaning, words or name)


def _render(context: RequestContext, name: str, **values: Any) -> SafeString:
    with context.push(values):
        return context.template.engine.get_template(name).render(context)  # type: ignore[union-attr]
