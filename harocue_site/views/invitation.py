from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from harocue_site.views.signing_in import sign_in
from memory.accounts.invitations import accept_invitation, find_invitation
from memory.core.errors import InvalidError
from memory.views.access.profile import new_password


@never_cache
@require_http_methods(["GET", "POST"])
def accept(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link does not use it up, since mail scanners open links too."""
    invitation = find_invitation(code)
    if invitation is None or request.method == "GET":
        return render(request, "access/invitation.html", {"invitation": invitation}, status=200 if invitation else 404)
    try:
        account = accept_invitation(code, new_password(request))
    except InvalidError as fault:
        context = {"invitation": invitation, "fault": fault}
        return render(request, "access/invitation.html", context, status=fault.status)
    sign_in(request, account, "invitation")
    return redirect("home")
