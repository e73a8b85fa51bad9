"""Every page over the demo's data, in every role."""

import re
from collections import Counter
from html import unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from harocue_site import demo
from memory.models import Account

LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
# These choose a view of a page. Any other parameter only filters it.
VIEWS = {"tab", "client", "view", "of", "show", "status", "format"}
SAMPLES = 2
MAIN_PAGES = {"home", "review", "card", "memory", "claim", "my-memory", "ladder", "lane", "scopes", "policy", "account"}
MAIN_PAGES |= {"scorecard", "scorecard-records", "incidents", "incident", "writer", "ledger", "drill", "imports"}


def kind_of(url):
    parts = urlsplit(url)
    return resolve(parts.path).url_name, *sorted(pair for pair in parse_qsl(parts.query) if pair[0] in VIEWS)


def crawl(client):
    """Follow the links from Home, to a few pages of each kind. Yields each URL with its response."""
    waiting, seen, kinds = ["/"], {"/"}, Counter()
    while waiting:
        url = waiting.pop(0)
        response = client.get(url)
        yield url, response
        is_page = not response.streaming and "html" in response["Content-Type"]
        for link in LINK.findall(response.text) if is_page else []:
            target = urljoin(url, unescape(link))
            if target.startswith("/") and not target.startswith("/api/") and target not in seen:
                seen.add(target)
                kinds[kind_of(target)] += 1
                if kinds[kind_of(target)] <= SAMPLES:
                    waiting.append(target)


def sign_in(account):
    client = Client(raise_request_exception=False)
    client.force_login(account, "django.contrib.auth.backends.ModelBackend")
    return client


def test_no_link_is_a_dead_end_and_no_page_fails_in_any_role(db, jobs):
    jobs.hold()  # or the demo's drills would run too
    demo.set_up(lambda line: None)
    people = Account.objects.filter(kind=Account.Kind.PERSON).exclude(name="demo-second-reviewer")
    clients = {person.name: sign_in(person) for person in people}

    faults, examples, opened = [], {}, set()
    for name, client in clients.items():
        for url, response in crawl(client):
            examples.setdefault(kind_of(url), url)
            opened.add((name, kind_of(url)))
            if response.status_code >= 400:
                faults.append((name, url, response.status_code))
    for name, client in (clients | {"anonymous": Client()}).items():
        for kind, url in examples.items():
            if (name, kind) not in opened and (status := client.get(url).status_code) >= 500:
                faults.append((name, url, status))

    assert faults == []
    assert {kind[0] for kind in examples} >= MAIN_PAGES
