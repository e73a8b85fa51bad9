"""One org and its people, shared by all tests. They act through the API and the pages, as real ones do."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import cached_property
from itertools import count
from threading import Barrier

from django.db import connection
from django.test import Client

from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, bootstrap, create_account
from memory.scopes.tree import create_scope

PASSWORD = "correct-horse-battery"
ORG, USERS, WEB, APP = "org:acme", "users:acme", "project:acme/web", "project:acme/app"
ANA, BO = "user:acme/ana", "user:acme/bo"
OTHER_ORG = "org:rival"

# Lasting and harmless, and no two on one subject.
RULES = [
    "Invoices carry the legal name of the buyer.",
    "Backups are restored once each quarter as a test.",
    "Warehouse staff wear gloves when handling glass.",
    "Release notes mention breaking changes first.",
    "Parcels to Norway need a customs form.",
    "Interview feedback is written before any discussion.",
    "Product photos have a white background.",
    "Contracts above budget go past two signatures.",
    "Dashboards show weeks starting on Monday.",
    "Laptops use full disk encryption.",
    "Translations come from native speakers.",
    "Discount codes expire at midnight Lisbon time.",
]

_numbers = count(1)


def evidence(text, **fields):
    return {"kind": "conversation", "origin": "user", "source_id": f"chat-{next(_numbers)}", "text": text, **fields}


def proposal(scope, text, **fields):
    """Unless told otherwise, its evidence is the user saying just that."""
    return {"scope": scope, "type": "decision", "text": text, "evidence": [evidence(text)], **fields}


def results(candidate):
    return {check["check"]: check["result"] for check in candidate["checks"]}


def at_once(*calls):
    """Runs each call on a thread and a connection of its own, and gives their results."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def visit_link(link):
    """A client for the pages, with no account, that has opened a link to My memory."""
    client = Client()
    client.post("/my-memory/link", {"secret": link["url"].partition("#")[2]})
    return client


class Member:
    headers = {}

    def __init__(self, credentials):
        self.account, self.name, self.token = credentials.account, credentials.account.name, credentials.token

    @cached_property
    def pages(self):
        """A signed-in client for the pages."""
        client = Client()
        client.force_login(self.account, "django.contrib.auth.backends.ModelBackend")
        return client

    def acting_for(self, scope):
        """The same member, sending `On-Behalf-Of` with each call."""
        acting = copy(self)
        acting.headers = {"On-Behalf-Of": scope}
        return acting

    def call(self, method, path, body=None, headers=None, **query):
        """The API's response, whatever its status. A bytes body goes as it is."""
        client = Client(headers={"Authorization": f"Bearer {self.token}", **self.headers, **(headers or {})})
        sent = {} if method == "GET" else {"data": {} if body is None else body, "content_type": "application/json"}
        return getattr(client, method.lower())(f"/api/v1{path}", query_params=query, **sent)

    def ok(self, method, path, body=None, headers=None, **query):
        response = self.call(method, path, body, headers, **query)
        assert response.status_code < 300, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def status(self, method, path, body=None, **query):
        return self.call(method, path, body, **query).status_code

    def get(self, path, **query):
        return self.ok("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.ok("POST", path, body, **query)

    def all(self, path, **query):
        page = self.get(path, **query)
        return page["items"] + (self.all(path, **query | {"cursor": page["next"]}) if page["next"] else [])

    def propose(self, scope, text, **fields):
        return self.post("/candidates", proposal(scope, text, **fields), wait=0.001)

    def check(self, scope, text, **fields):
        return self.post("/candidates/check", proposal(scope, text, **fields))

    def try_to_decide(self, candidate, action, **fields):
        body = {"action": action, "version": candidate["version"], "reason": "checked", **fields}
        return self.call("POST", f"/candidates/{candidate['id']}/decision", body)

    def decide(self, candidate, action, **fields):
        response = self.try_to_decide(candidate, action, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def recall(self, scope, query, **fields):
        return [each["id"] for each in self.post("/recall", {"scope": scope, "query": query, **fields})["memories"]]

    def claim(self, claim_id, **query):
        return self.get(f"/claims/{claim_id}", **query)


def member(name, kind="person", **fields):
    """A member who is made when a test first asks for them."""
    return cached_property(lambda team: team.add(name, kind, **fields))


class Team:
    agent = member("scout", "agent", proposer=[ORG, USERS], reader=[ORG, USERS])
    proposer = member("blind-bot", "agent", proposer=[ORG])
    recorder = member("runtime", "agent", recorder=[ORG])
    delegate = member("shop-app", "agent", delegate=[USERS])
    reader = member("rita", reader=[WEB])
    designer = member("dev", designer=[ORG])
    reviewer = member("rex", reviewer=[ORG, USERS])
    auditor = member("audrey", auditor=[ORG, USERS])
    admin = member("adam", admin=[ORG])
    owner = member("ana", owns=ANA)

    def __init__(self):
        self.root = Member(bootstrap())
        for key in (ORG, WEB, APP):
            create_scope(key, actor=self.root.account)

    @cached_property
    def outsider(self):
        """Holds every role, in another org."""
        create_scope(OTHER_ORG, actor=self.root.account)
        roles = ("reader", "proposer", "recorder", "designer", "reviewer", "auditor", "admin")
        return self.add("olga", org=OTHER_ORG, **{role: [OTHER_ORG, "users:rival"] for role in roles})

    def add(self, name, kind="person", *, org=ORG, owns=None, **roles):
        new = NewAccount(name=name, kind=kind, org=org, owns=owns, password=PASSWORD if kind == "person" else None)
        added = Member(create_account(new, actor=self.root.account))
        for role, scopes in roles.items():
            for scope in scopes:
                grant_role(Grant(account=name, role=role, scope=scope), actor=self.root.account)
        return added

    def policy(self, scope, **fields):
        self.root.ok("PATCH", "/policy", {"scope": scope, **fields})

    def admit(self, scope, text, by=None, **fields):
        """Proposes and approves, and gives the claim's id."""
        candidate = (by or self.agent).propose(scope, text, **fields)
        assert candidate["outcome"] == "queued", candidate
        return self.reviewer.decide(candidate, "approve")["claim_id"]
