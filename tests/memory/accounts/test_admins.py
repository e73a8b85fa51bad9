"""An admin cannot widen their reach, act unseen, or be the last one out."""

import pytest

from memory.accounts.suspension import suspend
from memory.core.errors import StaleError
from tests.cast import ANA, ORG, OTHER_ORG, USERS, WEB, at_once
from tests.memory.accounts.doings import events, grant, make_group, revoke, told


def standing(by, member, suspended):
    return by.status("POST", f"/accounts/{member.name}/standing", {"suspended": suspended})


@pytest.mark.parametrize("through_a_group", [False, True])
def test_an_account_with_roles_beyond_an_admins_reach_is_out_of_their_hands(team, through_a_group):
    person, agent, _ = team.add("pat"), team.add("roamer", "agent"), team.outsider
    if through_a_group:
        make_group(team.root, org=OTHER_ORG, members=[person, agent], reader=OTHER_ORG)
    else:
        for each in (person, agent):
            grant(team.root, each, "reader", OTHER_ORG)
    token = agent.account.tokens.get().pk
    roads = ["/accounts/roamer/tokens", f"/tokens/{token}/rotate", f"/tokens/{token}/revoke"]
    for path in [*roads, "/accounts/pat/invitation", "/accounts/pat/reset"]:
        assert team.admin.status("POST", path) == 403, path
    assert standing(team.admin, person, True) == 403
    standing(team.root, agent, True)
    assert standing(team.admin, agent, False) == 403
    assert team.admin.status("POST", "/accounts/roamer/tokens") == 403
    assert team.admin.get("/accounts/pat")["roles"] == []
    assert "rival" not in team.admin.pages.get("/scopes/accounts/pat").text


def test_a_token_that_an_orgs_admin_has_seen_never_follows_its_account_out_of_the_org(team):
    team.admin.post("/accounts", {"name": "mule", "kind": "person", "org": ORG})
    kept = team.add("kept", "agent")
    kept.token = team.admin.post("/accounts/kept/tokens")["token"]
    staff = make_group(team.root, org="global", reader="global")
    assert team.root.status("POST", "/grants", {"account": "mule", "role": "admin", "scope": "global"}) == 409
    assert team.root.status("POST", f"{staff}/members", {"account": "kept"}) == 409
    assert grant(team.root, kept, "reader", WEB).status_code == 200

    team.root.post("/accounts/kept/reset")
    assert team.root.status("POST", f"{staff}/members", {"account": "kept"}) == 200
    assert kept.status("GET", "/me") == 401


def test_an_orgs_group_never_holds_a_role_outside_it(team):
    group, _ = make_group(team.admin), team.outsider
    for scope in ("global", OTHER_ORG):
        assert team.root.status("POST", f"{group}/grants", {"role": "reader", "scope": scope}) == 422


def test_an_admin_can_take_a_role_in_their_org_from_an_outsider_or_a_suspended_account(team):
    grant(team.root, team.outsider, "reader", WEB)
    staff = make_group(team.root, org="global", members=[team.outsider], reviewer=WEB)
    standing(team.admin, team.reader, True)
    assert revoke(team.admin, team.outsider, "reader", WEB).status_code == 200
    assert team.admin.status("POST", f"{staff}/grants/revoke", {"role": "reviewer", "scope": WEB}) == 200
    assert revoke(team.admin, team.reader, "reader", WEB).status_code == 200
    assert {row["account"] for row in team.admin.all("/grants", scope=WEB)} == {"admin", "adam"}


@pytest.mark.parametrize("scope", ["global", ORG])
def test_the_last_admin_cannot_be_removed_by_any_road(team, scope):
    last = team.root if scope == "global" else team.admin
    assert revoke(last, last, "admin", scope).status_code == 409
    group = make_group(last, org=scope, members=[last], admin=scope)
    assert revoke(last, last, "admin", scope).status_code == 200
    recorded = len(events("group."))

    assert last.status("POST", f"{group}/members/remove", {"account": last.name}) == 409
    assert last.status("POST", f"{group}/grants/revoke", {"role": "admin", "scope": scope}) == 409
    assert last.status("DELETE", group) == 409
    assert standing(last, last, True) == 422
    with pytest.raises(StaleError, match="last admin"):
        suspend(last.account, actor=team.auditor.account)
    assert last.get(group)["roles"] == [{"role": "admin", "scope": scope, "group": "crew"}]
    assert len(events("group.")) == recorded


def test_a_suspended_admin_is_no_successor_but_an_admin_above_may_remove_an_orgs_last(team):
    standing(team.admin, team.add("absent", admin=[ORG]), True)
    assert revoke(team.admin, team.admin, "admin", ORG).status_code == 409
    assert revoke(team.root, team.admin, "admin", ORG).status_code == 200


def test_two_admins_who_step_down_at_once_leave_one(team):
    first, second = team.root, team.add("second", org="global", admin=["global"])
    answers = at_once(*(lambda each=each: revoke(each, each, "admin", "global") for each in (first, second)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_an_admins_grant_to_themselves_is_announced_through_a_group_too(team):
    ana, adam, auditor, elsewhere = team.owner, team.admin, team.add("aud", auditor=[ORG]), team.outsider
    grant(adam, team.reader, "reviewer", WEB)
    assert told(auditor) == []

    grant(adam, adam, "reader", ANA)
    make_group(adam, "role first", members=[adam], reviewer=USERS)
    group = make_group(adam, "member first", members=[adam])
    adam.post(f"{group}/grants", {"role": "designer", "scope": WEB})
    assert told(auditor) == [
        f"adam gave themselves the role reader on {ANA}.",
        f"adam, an admin, now holds the role reviewer on {USERS} through the group role first.",
        f"adam, an admin, now holds the role designer on {WEB} through the group member first.",
    ]
    assert told(ana) == told(auditor)[:2]
    assert told(elsewhere) == []


def test_a_group_lends_its_roles_and_records_each_step_for_the_ledger(team):
    pat, ask = team.add("pat"), {"scope": WEB, "query": "anything"}
    group = make_group(team.admin, members=[pat, pat], reader=WEB)
    number = team.admin.get(group)["group_id"]
    assert pat.status("POST", "/recall", ask) == 200
    assert team.admin.status("POST", "/groups", {"org": ORG, "name": " crew "}) == 409
    make_group(team.outsider, org=OTHER_ORG)

    team.admin.ok("DELETE", group)
    assert pat.status("POST", "/recall", ask) == 404
    steps = [(each.action, each.scope.key, each.details) for each in events("group.role") + events("group.member")]
    assert steps == [
        ("group.role_granted", WEB, {"group_id": number, "role": "reader"}),
        ("group.role_revoked", WEB, {"group_id": number, "role": "reader"}),
        ("group.member_added", ORG, {"group_id": number}),
        ("group.member_removed", ORG, {"group_id": number}),
    ]
    assert {each.subject_id for each in events("group.member")} == {pat.account.pk}


def test_an_agent_gets_no_persons_role_through_a_group(team):
    reviewers, bots = make_group(team.admin, reviewer=WEB), make_group(team.admin, "bots", members=[team.agent])
    assert team.admin.status("POST", f"{reviewers}/members", {"account": team.agent.name}) == 422
    assert team.admin.status("POST", f"{bots}/grants", {"role": "admin", "scope": WEB}) == 422


def test_suspension_shuts_out_tokens_and_sessions_until_it_is_lifted(team):
    rita = team.reader
    assert rita.pages.get("/profile").status_code == 200
    for _twice in range(2):
        assert standing(team.admin, rita, True) == 200
    assert rita.status("GET", "/me") == 401
    assert rita.pages.get("/profile").status_code == 302
    standing(team.admin, rita, False)
    assert rita.get("/me")["roles"] == [{"role": "reader", "scope": WEB, "group": None}]
    assert (len(events("account.suspended")), len(events("account.reinstated"))) == (1, 1)
