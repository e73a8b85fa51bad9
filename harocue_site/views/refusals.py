"""A refusal in the form that its caller can read: problem JSON, one line for htmx, or a page."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from memory.api.problems import make_problem_response
from memory.core import errors
from memory.templatetags.components import other_parameters

PROGRAMS_PATHS = ("/api/", "/mem0/", "/readyz", "/metrics")


def refuse(request: HttpRequest, refusal: errors.RefusalError) -> HttpResponse:
    if request.path.startswith(PROGRAMS_PATHS):
        return make_problem_response(refusal)
    if form := getattr(request, "form", None):
        form.add_refusal(refusal)
    if request.headers.get("HX-Request"):
        # shell.js puts each message beside its field, so all that was typed stays as it is.
        by_field = (
            {name: " ".join(each) for name, each in form.errors.items()} if form else {refusal.field: refusal.message}
        )
        headers = {"Field-Errors": json.dumps(by_field)}
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", refusal.status, headers=headers)
    if form and (refusal.field in form.fields or refusal.status in (409, 422)):
        context = {"form": form, "others": other_parameters(form.data, form)}
        return render(request, "forms/refused.html", context, status=refusal.status)
    if refusal.status >= 500 or not hasattr(request, "user"):
        # The shell reads the database, which may be what failed.
        return HttpResponse(render_to_string("fault.html", {"refusal": refusal}), status=refusal.status)
    return render(request, "refusal.html", {"refusal": refusal}, status=refusal.status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, errors.MalformedError(_("The request is malformed, too large, or for an unknown host.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, errors.NotFoundError())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, errors.ForbiddenError(_("The form has expired. Reload the page and try again.")))


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, errors.FaultError(_("HaroCue failed, and has logged why.")))
