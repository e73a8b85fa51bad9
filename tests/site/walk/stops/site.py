from tests.site.walk.route import ANYONE, MEMBERS, Stop

STOPS = [
    Stop("GET", "", MEMBERS),
    Stop("GET", "glossary", MEMBERS),
    Stop("GET", "sign-in", ANYONE),
    Stop("POST", "sign-out", ANYONE),
    Stop("POST", "language", ANYONE, lambda team: {"body": {"language": "en"}}),
    Stop("GET", "healthz", ANYONE),
    Stop("GET", "readyz", ANYONE),
    Stop("GET", "metrics", set()),
    Stop("GET", "api/v1/", set()),
    Stop("GET", "api/v1/docs", ANYONE),
    Stop("GET", "api/v1/openapi.json", ANYONE),
]
