from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy

from audit.ledger.sign_ins import record_failure, record_sign_in
from memory.models import Account, Scope
from memory.notices.inbox import choose_language
from memory.views.forms import PageForm


def sign_in(request: HttpRequest, account: Account, method: str) -> None:
    """Start a session for a person who has proved who they are by a link or a provider."""
    _record_arrival(account, method)
    login(request, account, "django.contrib.auth.backends.ModelBackend")


def fold_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name under which failed attempts are counted, so that "Ana" and "ana" share one lockout."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return Account.normalize_username(typed.strip()).casefold()


class SignInForm(PageForm, AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("That name and password do not match an active account.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = pgettext_lazy("to sign in with", "Name")


class SignInView(LoginView):
    """Django's form, with each attempt in the ledger."""

    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"is_empty": not Scope.objects.exists()}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # A lockout refuses attempts unread. Recording those would let anyone fill a table that nothing can empty.
        name = request.POST.get("username", "").strip()
        self.is_read = "\x00" not in name and AxesProxyHandler.is_allowed(request, {"username": name})
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        _record_arrival(form.get_user(), "password")
        return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        if self.is_read and form.non_field_errors():
            record_failure(form.cleaned_data["username"])
        return super().form_invalid(form)


def _record_arrival(account: Account, method: str) -> None:
    record_sign_in(account, method)
    # Someone whose browser asks for their language never needs the switch, and still wants their mail in it.
    if not account.language:
        choose_language(get_language(), actor=account)
