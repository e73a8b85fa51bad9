import pytest

from memory import recall
from tests.cast import ORG, RULES, WEB, evidence

INVOICES, BACKUPS, GLOVES, NOTES = RULES[:4]
ALL = {INVOICES, BACKUPS, GLOVES, NOTES}


@pytest.fixture
def find(team):
    def admit(scope, text, said, **fields):
        team.admit(scope, text, evidence=[evidence(text, observed_at=said)], **fields)

    metadata = {"team": "Money", "tier": 1, "tags": ["tax", "eu"], "audited": True, "部门": "财务", 'a"b.c': "odd"}
    admit(WEB, INVOICES, "2025-03-12T23:30:00Z", entities=["Stripe"], metadata=metadata)
    admit(WEB, BACKUPS, "2025-03-13T00:00:00Z", type="fact", metadata={"team": "ops", "tier": 10, "audited": False})
    admit(WEB, GLOVES, "2025-06-01T08:00:00Z", metadata={"tier": "1", "team": None}, valid_until="2999-01-01T00:00:00Z")
    admit(ORG, NOTES, "2024-01-01T08:00:00Z", type="commitment", entities=["GitHub", "Stripe Atlas"])

    def texts(filters, **fields):
        body = {"scope": WEB, "query": "rules", "filters": filters, **fields}
        return {memory["text"] for memory in team.agent.post("/recall", body)["memories"]}

    return texts


CASES = [
    ({"type": "fact"}, {BACKUPS}),
    ({"type": ["fact", "commitment"]}, {BACKUPS, NOTES}),
    ({"type": {"nin": ["decision"]}}, {BACKUPS, NOTES}),
    ({"type": {"in": []}}, set()),
    ({"entity": "stripe"}, {INVOICES}),
    ({"entity": {"startswith": "Stripe"}}, {INVOICES, NOTES}),
    ({"entity": "*"}, {INVOICES, NOTES}),
    ({"scope": ORG}, {NOTES}),
    ({"text": {"contains": "invoices"}}, set()),
    ({"text": {"icontains": "invoices"}}, {INVOICES}),
    ({"metadata": {"team": "ops", "tier": 10}}, {BACKUPS}),
    ({"metadata.team": "money"}, set()),
    ({"metadata.team": {"icontains": "mon"}}, {INVOICES}),
    ({"metadata.team": {"ne": "ops"}}, {INVOICES, GLOVES, NOTES}),
    ({"metadata.team": "*"}, {INVOICES, BACKUPS}),
    ({"metadata.team": None}, {GLOVES, NOTES}),
    ({"metadata.team": {"lt": "a"}}, {INVOICES}),
    ({"metadata.tier": 1}, {INVOICES}),
    ({"metadata.tier": 1.0}, {INVOICES}),
    ({"metadata.tier": "1"}, {GLOVES}),
    ({"metadata.tier": {"gt": 2, "lt": 10**30}}, {BACKUPS}),
    ({"metadata.tags": "eu"}, {INVOICES}),
    ({"metadata.audited": False}, {BACKUPS}),
    ({"metadata.audited": 1}, set()),
    ({"metadata.部门": "财务"}, {INVOICES}),
    ({'metadata.a"b.c': "odd"}, {INVOICES}),
    ({"metadata.%s' OR 1=1 --": "%"}, set()),
    ({"observed_at": "2025-03-12"}, {INVOICES}),
    ({"observed_at": {"gte": "2025-01-01", "lte": "2025-03-12"}}, {INVOICES}),
    ({"observed_at": {"gt": "2025-03-12"}}, {BACKUPS, GLOVES}),
    ({"observed_at": {"lt": "2025-03-13T07:45:00+08:00"}}, {INVOICES, NOTES}),
    ({"created_at": {"lt": "2025-12-31T00:00:00"}}, set()),
    ({"valid_until": "*"}, {GLOVES}),
    ({"valid_until": {"gt": "2999-06-01"}}, {INVOICES, BACKUPS, NOTES}),
    ({"reviewed": True, "standing": False, "confidence": {"gte": 0.9}}, ALL),
    ({"OR": [{"type": "fact"}, {"AND": [{"entity": "*"}, {"NOT": {"scope": ORG}}]}]}, {BACKUPS, INVOICES}),
    ({"NOT": [{"type": "fact"}, {"entity": "GitHub"}]}, {INVOICES, GLOVES}),
    ({"OR": [{}, {"type": "fact"}]}, ALL),
]


def test_each_filter_selects_its_claims_and_its_negation_selects_the_rest(find):
    for filters, expected in CASES:
        assert find(filters) == expected, filters
        assert find({"NOT": filters}) == ALL - expected, filters


@pytest.mark.parametrize("prefiltered", [0, 500])
def test_a_filter_applies_before_the_limit(find, monkeypatch, prefiltered):
    monkeypatch.setattr(recall, "MAX_PREFILTERED", prefiltered)
    assert find({"type": "fact"}, query=INVOICES, limit=1) == {BACKUPS}


def nested(depth):
    return {"NOT": nested(depth - 1)} if depth else {"type": "fact"}


def test_a_filter_that_is_not_understood_is_refused_by_name(team):
    for filters, named in [
        ({"tipe": "fact"}, "filters.tipe"),
        ({"type": "rule"}, "filters.type"),
        ({"type": {"gt": "fact"}}, "filters.type"),
        ({"type": {}}, "filters.type"),
        ({"AND": [{"entity": 3}]}, "filters.AND.0.entity"),
        ({"OR": []}, "filters.OR"),
        ({"OR": ["fact"]}, "filters.OR.0"),
        ({"metadata": {"tier": {"level": 1}}}, "filters.metadata.tier"),
        ({"metadata.tier": {"eq": [1]}}, "filters.metadata.tier"),
        ({"metadata.tier": 10**400}, "filters.metadata.tier"),
        ({"metadata.tier": "a\0"}, "filters.metadata.tier"),
        ({"observed_at": {"gte": "last May"}}, "filters.observed_at"),
        ({"observed_at": {"gte": 2025}}, "filters.observed_at"),
        ({"observed_at": "9999-12-31"}, "filters.observed_at"),
        ({"entity": {"in": "Stripe"}}, "filters.entity"),
        ({"entity": ["x"] * 201}, "filters"),
        (nested(9), "filters"),
    ]:
        response = team.agent.call("POST", "/recall", {"scope": WEB, "query": "rules", "filters": filters})
        assert (response.status_code, response.json()["detail"].partition(":")[0]) == (422, named), filters


def test_the_largest_filters_run(find):
    assert find({"metadata.tier": list(range(200))}) == {INVOICES, BACKUPS}
    deep = {"observed_at": "2025-03-12", "metadata.tier": 1}
    for _level in range(4):
        deep = {"OR": [{"NOT": [deep, {"metadata.none": 1}]}, {"entity": "none"}], "reviewed": True}
    assert find(deep) == {INVOICES}
