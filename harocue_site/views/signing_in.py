from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from audit.ledger.sign_ins import record_failure, record_sign_in
from memory.models import Account
from memory.notices.inbox import choose_language


def sign_in(request: HttpRequest, account: Account, method: str) -> None:
    """For a person who has proved who they are without the form."""
    _arrive(account, method)
    login(request, account, "django.contrib.auth.backends.ModelBackend")


class SignInView(LoginView):
    """Django's form, with each attempt in the ledger."""

    redirect_authenticated_user = True

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # A lockout refuses attempts unread. Recording those would let anyone fill a table that nothing can empty.
        name = request.POST.get("username", "").strip()
        self.is_read = "\x00" not in name and AxesProxyHandler.is_allowed(request, {"username": name})
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        _arrive(form.get_user(), "password")
        return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        if self.is_read and form.non_field_errors():
            record_failure(form.cleaned_data["username"])
        return super().form_invalid(form)


def _arrive(account: Account, method: str) -> None:
    record_sign_in(account, method)
    # Someone whose browser asks for their language never needs the switch, and still wants their mail in it.
    if not account.language:
        choose_language(get_language(), actor=account)
