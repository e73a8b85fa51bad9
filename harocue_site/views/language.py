from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from memory.core.errors import InvalidError
from memory.models import Account
from memory.notices.inbox import choose_language


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Set the language cookie, and save the choice on the account for its mail."""
    language, offered = request.POST.get("language", ""), dict(settings.LANGUAGES)
    if language not in offered:
        raise InvalidError("language", _("Choose one of %(expected)s.") % {"expected": ", ".join(offered)})
    if isinstance(request.user, Account):
        choose_language(language, actor=request.user)
    return i18n.set_language(request)
