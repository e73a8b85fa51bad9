from django.contrib.auth import views as auth
from django.urls import include, path

from harocue_site import monitoring
from harocue_site.api import api
from harocue_site.mem0.routes import mem0, refuse_unknown_route
from harocue_site.views import (
    application,
    connect,
    consent,
    health,
    home,
    language,
    passwords,
    refusals,
    setup,
    signing_in,
)

urlpatterns = [
    path("", home.show_home, name="home"),
    path("sign-in", signing_in.SignInView.as_view(), name="sign-in"),
    path("", include("harocue_site.oidc")),
    path("invitation/<code>", passwords.set_password, name="invitation"),
    path("forgot-password", passwords.ask_for_link, name="forgot-password"),
    path("setup/workspace", setup.make_workspace, name="setup-workspace"),
    path("setup/candidate", setup.send_first_candidate, name="setup-candidate"),
    path("setup/recall", setup.make_first_recall, name="setup-recall"),
    path("setup/<code>", setup.make_first_admin, name="setup"),
    path("sign-out", auth.LogoutView.as_view(), name="sign-out"),
    path("language", language.switch, name="language"),
    path("healthz", health.report_liveness, name="healthz"),
    path("readyz", health.report_readiness, name="readyz"),
    path("metrics", monitoring.show_metrics, name="metrics"),
    path("api/v1/", api.urls),
    path("mem0/", mem0.urls),
    path("mem0/<path:route>", refuse_unknown_route),
    path("connect", connect.connect, name="connect"),
    path("connect/first-call", connect.watch_first_call, name="first-call"),
    path("connect/application", application.connect_application, name="connect-application"),
    path("connect/consent", consent.ask_consent, name="oauth-consent"),
    path("", include("memory.urls")),
    path("", include("approvals.urls")),
    path("", include("audit.urls")),
]

handler400 = refusals.bad_request
handler404 = refusals.not_found
handler500 = refusals.server_error
