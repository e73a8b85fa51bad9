"""Setting a password through a one-time link, and asking for such a link."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from harocue_site.views.signing_in import sign_in
from memory.accounts.invitations import accept_invitation, find_invitation
from memory.accounts.password_resets import mail_reset_links
from memory.views.access.forms import PasswordForm
from memory.views.forms import PageForm, validate_form


class ForgottenPasswordForm(PageForm):
    name = forms.CharField(label=_("Your name or e-mail address"), max_length=254)


@never_cache
@require_http_methods(["GET", "POST"])
def set_password(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link does not use it up, since mail scanners open links too."""
    invitation = find_invitation(code)
    if invitation is None or request.method == "GET":
        context = {"invitation": invitation, "form": PasswordForm()}
        return render(request, "access/invitation.html", context, status=200 if invitation else 404)
    password = validate_form(request, PasswordForm).cleaned_data["password"]
    sign_in(request, accept_invitation(code, password), "invitation")
    return redirect("home")


@never_cache
@require_http_methods(["GET", "POST"])
def ask_for_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        mail_reset_links(validate_form(request, ForgottenPasswordForm).cleaned_data["name"])
    context = {"form": ForgottenPasswordForm(), "sends_mail": settings.HAROCUE_SENDS_MAIL}
    return render(request, "registration/forgot_password.html", context)
