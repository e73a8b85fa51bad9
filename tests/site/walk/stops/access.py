from memory import messages
from memory.models import Notice
from memory.notices.inbox import notify
from tests.cast import ORG, PASSWORD, WEB
from tests.site.walk.route import ANYONE, MEMBERS, Stop, fresh

ADMIN = {"admin"}
ADMINS = {"admin", "outsider"}  # each sees their own org
PEOPLE = MEMBERS - {"proposer", "recorder"}
A_ROLE = {"role": "reader", "scope": WEB}


def sending(**body):
    return lambda team: {"body": body}


def in_web(team):
    return {"query": {"scope": WEB}}


def named(**body):
    return lambda team: {"body": {"name": fresh(), **body}}


def an_agent(**body):
    return lambda team: {"name": team.add(fresh(), "agent").name, "body": body}


def a_person(team):
    return {"name": team.add(fresh()).name}


def a_token(team):
    return {"token_id": team.add(fresh(), "agent").account.tokens.get().pk}


def a_group(**body):
    def prepare(team):
        group = team.root.post("/groups", {"org": ORG, "name": fresh()})
        team.root.post(f"/groups/{group['id']}/members", {"account": team.agent.name})
        return {"group_id": group["id"], "body": body}

    return prepare


def a_grant(team):
    return {"body": {"account": team.agent.name, **A_ROLE}}


def a_new_owner(team):
    return {"body": {"scope": "user:acme/walker", "owner": team.add(fresh()).name}}


def a_notice_of_the_reader(team):
    notify([team.reader.account], Notice.Topic.ACCESS, messages.OWNER_REMOVED(actor="admin", scope="user:acme/ana"))
    return {"notice_id": team.reader.account.notices.latest("created_at").pk}


def an_invitation(team):
    return {"code": team.root.post(f"/accounts/{team.reader.name}/invitation")["url"].rpartition("/")[2]}


def the_same_password(**more):
    return sending(current=PASSWORD, password=PASSWORD, **more)


GROUP = "groups/<uuid:group_id>"
STOPS = [
    Stop("GET", "scopes", ADMIN, in_web),
    Stop("POST", "scopes/new", ADMIN, named(parent=ORG)),
    Stop("POST", "scopes/rename", ADMIN, named(scope=WEB)),
    Stop("POST", "scopes/archive", ADMIN, sending(scope=WEB, archived=True)),
    Stop("PATCH", "api/v1/scopes", ADMIN, named(scope=WEB)),
    Stop("GET", "api/v1/policy/overrides", ADMIN, in_web),
    Stop("POST", "scopes/owner", ADMIN, a_new_owner),
    Stop("POST", "scopes/grant", ADMIN, a_grant),
    Stop("POST", "scopes/revoke", ADMIN, a_grant),
    Stop("GET", "scopes/policy", ADMIN, in_web),
    Stop("POST", "scopes/policy", ADMIN, lambda team: in_web(team) | {"body": {"promote_after": 5}}),
    Stop("POST", "scopes/new-person", ADMIN, named(org=ORG)),
    Stop("POST", "scopes/new-agent", ADMIN, named(org=ORG, scope=WEB)),
    Stop("GET", "scopes/accounts", ADMINS),
    Stop("GET", "scopes/accounts/<name>", ADMIN, an_agent()),
    Stop("POST", "scopes/accounts/<name>/link", ADMIN, a_person),
    Stop("POST", "scopes/accounts/<name>/standing", ADMIN, an_agent(suspended=True)),
    Stop("POST", "scopes/accounts/<name>/reset", ADMIN, an_agent()),
    Stop("POST", "scopes/accounts/<name>/tokens", ADMIN, an_agent()),
    Stop("POST", "scopes/tokens/<uuid:token_id>/rotate", ADMIN, a_token),
    Stop("POST", "scopes/tokens/<uuid:token_id>/revoke", ADMIN, a_token),
    Stop("GET", "scopes/groups", ADMINS),
    Stop("POST", "scopes/groups/new", ADMIN, named(org=ORG)),
    Stop("GET", f"scopes/{GROUP}", ADMIN, a_group()),
    Stop("POST", f"scopes/{GROUP}/change", ADMIN, a_group(name="renamed")),
    Stop("POST", f"scopes/{GROUP}/delete", ADMIN, a_group()),
    Stop("POST", f"scopes/{GROUP}/add", ADMIN, a_group(account="scout")),
    Stop("POST", f"scopes/{GROUP}/remove", ADMIN, a_group(account="scout")),
    Stop("GET", "invitation/<code>", ANYONE, an_invitation),
    Stop("GET", "profile", MEMBERS),
    Stop("POST", "profile/email", MEMBERS, sending(email="me@example.com")),
    Stop("POST", "profile/password", PEOPLE, the_same_password(again=PASSWORD)),
    Stop("POST", "profile/notices", MEMBERS, sending(digest="off")),
    Stop("GET", "notices", MEMBERS),
    Stop("POST", "notices/read", MEMBERS),
    Stop("POST", "notices/<uuid:notice_id>/open", {"reader"}, a_notice_of_the_reader),
    # No provider is set here, so these are not there.
    Stop("POST", "sign-in/oidc", set()),
    Stop("GET", "sign-in/oidc/callback", set()),
    Stop("POST", "api/v1/scopes/owner", ADMIN, a_new_owner),
    Stop("GET", "api/v1/policy/sources", ADMIN, in_web),
    Stop("GET", "api/v1/grants", ADMIN, in_web),
    Stop("GET", "api/v1/accounts", ADMINS),
    Stop("GET", "api/v1/accounts/<name>", ADMIN, an_agent()),
    Stop("POST", "api/v1/accounts/<name>/standing", ADMIN, an_agent(suspended=True)),
    Stop("POST", "api/v1/accounts/<name>/invitation", ADMIN, a_person),
    Stop("POST", "api/v1/accounts/<name>/reset", ADMIN, an_agent()),
    Stop("GET", "api/v1/accounts/<name>/tokens", ADMIN, an_agent()),
    Stop("POST", "api/v1/accounts/<name>/tokens", ADMIN, an_agent()),
    Stop("POST", "api/v1/tokens/<uuid:token_id>/rotate", ADMIN, a_token),
    Stop("POST", "api/v1/tokens/<uuid:token_id>/revoke", ADMIN, a_token),
    Stop("GET", "api/v1/groups", ADMINS),
    Stop("POST", "api/v1/groups", ADMIN, named(org=ORG)),
    Stop("GET", f"api/v1/{GROUP}", ADMIN, a_group()),
    Stop("PUT", f"api/v1/{GROUP}", ADMIN, a_group(name="renamed")),
    Stop("DELETE", f"api/v1/{GROUP}", ADMIN, a_group()),
    Stop("GET", f"api/v1/{GROUP}/members", ADMIN, a_group()),
    Stop("POST", f"api/v1/{GROUP}/members", ADMIN, a_group(account="scout")),
    Stop("POST", f"api/v1/{GROUP}/members/remove", ADMIN, a_group(account="scout")),
    Stop("POST", f"api/v1/{GROUP}/grants", ADMIN, a_group(**A_ROLE)),
    Stop("POST", f"api/v1/{GROUP}/grants/revoke", ADMIN, a_group(**A_ROLE)),
    Stop("GET", "api/v1/me", MEMBERS),
    Stop("PUT", "api/v1/me/email", MEMBERS, sending(email="me@example.com")),
    Stop("PUT", "api/v1/me/password", PEOPLE, the_same_password()),
    Stop("GET", "api/v1/me/notices", MEMBERS),
    Stop("PATCH", "api/v1/me/notices", MEMBERS, sending(topics={"digest": "off"})),
    Stop("GET", "api/v1/notices", MEMBERS),
    Stop("POST", "api/v1/notices/read", MEMBERS),
    Stop("POST", "api/v1/notices/<uuid:notice_id>/read", {"reader"}, a_notice_of_the_reader),
]
