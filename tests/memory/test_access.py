"""How far a role reaches, and that what it does not reach looks as if it were not there."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from memory.access import Access, Right, find_holders
from memory.models import Event, Role, Scope
from memory.scopes.tree import create_scope
from tests.cast import ANA, APP, BO, ORG, OTHER_ORG, RULES, USERS, WEB
from tests.memory.accounts.doings import grant, make_group, revoke, told

SHARED, PERSONAL = {ORG, WEB, APP}, {USERS, ANA, BO}


@pytest.mark.parametrize("most_named", [1_000, 2])
def test_only_admin_passes_from_above_into_personal_scopes_in_checks_lists_and_the_grid_alike(
    team, monkeypatch, most_named
):
    monkeypatch.setattr("memory.access.MOST_NAMED", most_named)
    for key in (ANA, BO, OTHER_ORG):
        create_scope(key, actor=team.root.account)
    scopes = list(Scope.objects.all())
    below = {
        "global": (SHARED | {"global", OTHER_ORG}, PERSONAL | {"users:rival"}),
        ORG: (SHARED, PERSONAL),
        WEB: ({WEB}, set()),
        USERS: (PERSONAL, set()),
        ANA: ({ANA}, set()),
    }
    expected = {}
    for role in ("reviewer", "admin"):
        for number, (key, (reached, for_admins)) in enumerate(below.items()):
            member = team.add(f"{role}{number}", **{role: [key]})
            expected[member.name] = reached | for_admins if role == "admin" else reached
            access = Access(member.account)
            assert {scope.key for scope in access.scopes()} == expected[member.name]
            events = access.restrict(Event.objects.all(), Right.OVERSEE)
            assert {event.scope.key for event in events} == expected[member.name]
            assert not access.restrict(Event.objects.all(), Right.PROPOSE)
            assert {scope.key for scope in scopes if access.may(Right.OVERSEE, scope)} == expected[member.name]
    for scope in scopes:
        names = {name for name, keys in expected.items() if scope.key in keys} | {"admin"}
        assert {row["account"] for row in team.root.all("/grants", scope=scope.key)} == names
        assert {each.name for role in (Role.REVIEWER, Role.ADMIN) for each in find_holders(role, scope)} == names


def test_a_projects_reader_reads_its_org_but_never_a_sibling_and_an_admin_reads_nothing(team):
    in_web, in_app, in_org = (team.admit(scope, text) for scope, text in zip((WEB, APP, ORG), RULES, strict=False))
    assert {claim["id"] for claim in team.reader.all("/claims")} == {in_web, in_org}
    assert team.reader.status("GET", f"/claims/{in_app}") == 404
    assert team.admin.all("/claims") == []
    assert team.admin.status("POST", "/recall", {"scope": WEB, "query": "invoices"}) == 403


def test_a_personal_scope_that_is_not_yet_made_acts_as_an_empty_one(team):
    assert team.agent.recall(WEB, "anything", user=BO) == []
    assert team.admin.get("/policy", scope=BO)["promote_after"] == 10
    assert team.admin.pages.get("/scopes", {"scope": BO}).status_code == 200
    assert revoke(team.admin, team.agent, "reader", BO).status_code == 200
    assert not Scope.objects.filter(key=BO).exists()
    assert grant(team.admin, team.reader, "reader", BO).status_code == 200
    assert Scope.objects.filter(key=BO).exists()


def test_another_orgs_scopes_accounts_groups_and_tokens_look_like_missing_ones(team):
    olga, agent = team.outsider, team.agent
    pairs = [
        ("GET", "/accounts/{}", agent.name, "nobody"),
        ("GET", "/accounts/{}/tokens", agent.name, "nobody"),
        ("POST", "/accounts/{}/tokens", agent.name, "nobody"),
        ("POST", "/accounts/{}/invitation", team.reader.name, "nobody"),
        ("POST", "/accounts/{}/reset", "admin", "nobody"),
        ("POST", "/tokens/{}/revoke", agent.account.tokens.get().pk, uuid4()),
        ("GET", "{}", make_group(team.admin), f"/groups/{uuid4()}"),
    ]
    for method, path, hidden, missing in pairs:
        answers = [olga.call(method, path.format(each)) for each in (hidden, missing)]
        assert [answer.status_code for answer in answers] == [404, 404], path
        assert answers[0].json() == answers[1].json()
    for path in ("/grants", "/accounts", "/groups", "/policy/sources"):
        hidden, missing = (olga.call("GET", path, scope=key) for key in (WEB, "project:acme/none"))
        assert (hidden.status_code, hidden.json()) == (404, missing.json())
    hidden = grant(olga, agent, "reader", OTHER_ORG)
    missing = olga.call("POST", "/grants", {"account": "nobody", "role": "reader", "scope": OTHER_ORG})
    assert (hidden.status_code, hidden.json()) == (404, missing.json())
    assert [account["name"] for account in olga.all("/accounts")] == ["olga"]
    assert olga.all("/groups") == []
    for page in ("/scopes", "/scopes/accounts", "/scopes/groups", "/scopes/policy"):
        text = olga.pages.get(page).text
        assert "acme" not in text
        assert "scout" not in text


def test_a_projects_admin_gives_roles_there_but_manages_no_account_or_group(team):
    lead, group = team.add("lea", admin=[WEB]), make_group(team.admin)
    assert grant(lead, team.designer, "reviewer", WEB).status_code == 200
    assert lead.status("POST", f"{group}/grants", {"role": "reader", "scope": WEB}) == 200
    assert grant(lead, lead, "admin", ORG).status_code == 404
    assert lead.status("POST", f"{group}/members", {"account": "lea"}) in (403, 404)
    assert lead.status("POST", f"/accounts/{team.agent.name}/tokens") == 403
    for page in ("/scopes", "/scopes/accounts", "/scopes/groups", "/scopes/policy"):
        assert lead.pages.get(page).status_code == 200


def test_a_change_of_owner_moves_the_rights_and_is_announced(team):
    ana, bo, auditor = team.owner, team.add("bo"), team.auditor
    claim_id = ana.propose(ANA, "Use metric units with me.", type="preference", evidence=[])["claim_id"]
    team.admin.post("/scopes/owner", {"scope": ANA, "owner": "bo"})
    assert ana.status("GET", f"/claims/{claim_id}") == 404
    assert bo.claim(claim_id)["text"]
    assert {told(each)[-1] for each in (ana, bo, auditor)} == {f"adam made bo the owner of {ANA}."}
    for scope, owner in [(ANA, team.agent.name), (WEB, "bo"), (ANA, team.outsider.name)]:
        assert team.root.status("POST", "/scopes/owner", {"scope": scope, "owner": owner}) == 422
    team.admin.pages.post("/scopes/owner", {"scope": ANA, "owner": " "})
    assert bo.status("GET", f"/claims/{claim_id}") == 404
    assert told(bo)[-1] == f"adam left {ANA} without an owner."


def test_the_grid_says_where_each_role_comes_from(team):
    make_group(team.admin, members=[team.reader], reviewer=ORG)
    rows = {row["account"]: row["roles"] for row in team.admin.all("/grants", scope=WEB)}
    assert rows["rita"] == [
        {"role": "reader", "scope": WEB, "group": None},
        {"role": "reviewer", "scope": ORG, "group": "crew"},
    ]
    assert rows["admin"] == [{"role": "admin", "scope": "global", "group": None}]


def test_policy_says_where_each_value_comes_from_and_a_blank_field_inherits_again(team):
    team.policy("global", promote_after=20, spot_check_rate=0.5)
    team.policy(ORG, promote_after=15)
    page = f"/scopes/policy?scope={WEB}"
    team.admin.pages.post(page, {"promote_after": "3", "automatic_writes": "False", "spot_check_rate": "0"})
    shown = team.admin.pages.get(page).text
    assert 'value="False" selected' in shown
    assert 'name="spot_check_rate" value="0"' in shown
    assert team.admin.pages.post(page, {"promote_after": "", "spot_check_rate": "110"}).status_code == 422
    team.admin.pages.post(page, {"spot_check_rate": "", "initial-spot_check_rate": "0"})
    sources = {each.pop("name"): tuple(each.values()) for each in team.admin.all("/policy/sources", scope=WEB)}
    assert sources["promote_after"] == (3, 15, ORG)
    assert sources["spot_check_rate"] == (None, 0.5, "global")
    assert sources["automatic_writes"] == (False, True, None)
    assert all(f'name="{name}"' in shown for name in sources)


def test_the_pages_take_as_many_queries_with_many_scopes_and_holders_as_with_few(team):
    pages = ["/scopes", f"/scopes?scope={USERS}&show=personal", "/scopes/accounts", "/scopes/groups"]

    def grow(first, last):
        for number in range(first, last):
            member = team.add(f"p{number}", owns=f"user:acme/p{number}", reader=[ORG])
            make_group(team.root, f"g{number}", members=[member], reviewer=ORG)
        client, counts = team.admin.pages, []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            counts.append(len(queries))
        return counts

    assert grow(0, 1) == grow(1, 5)
    assert "user:acme/p1" not in team.admin.pages.get("/scopes").text
    found = team.admin.pages.get(pages[1] + "&q=P3").text
    assert "user:acme/p3" in found
    assert "user:acme/p1" not in found
