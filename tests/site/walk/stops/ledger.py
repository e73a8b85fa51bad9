from tests.site.walk.route import Stop

AUDITORS = {"auditor", "outsider"}


def the_auditors_verification(team):
    return {"verification_id": team.auditor.post("/ledger/verifications")["id"]}


STOPS = [
    Stop("GET", "ledger", AUDITORS),
    Stop("GET", "ledger/export", AUDITORS),
    Stop("POST", "ledger/checkpoint", AUDITORS),
    Stop("GET", "ledger/verification", AUDITORS),
    Stop("POST", "ledger/verification", AUDITORS),
    Stop("GET", "api/v1/events", AUDITORS),
    Stop("GET", "api/v1/events/export", AUDITORS),
    Stop("GET", "api/v1/ledger", AUDITORS),
    Stop("POST", "api/v1/ledger/checkpoints", AUDITORS),
    Stop("POST", "api/v1/ledger/verifications", AUDITORS),
    Stop("GET", "api/v1/ledger/verifications/<uuid:verification_id>", {"auditor"}, the_auditors_verification),
]
