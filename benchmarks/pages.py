"""Five pages at 1,000,000 claims and events and 100,000 personal scopes, against a hundredth, on PostgreSQL."""

from collections.abc import Iterator
from functools import cache, partial

from django.core.cache import cache as django_cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import Figure, in_turns, milliseconds, ratio
from benchmarks.rig import company
from benchmarks.rig.sites import Site, own_postgres, scratch
from memory.accounts.grants import add_grant
from memory.models import Account, Claim, Role, Scope

FEW, MANY = 10_000, 1_000_000
VISITS = 20
PROJECT = company.PROJECTS[0]
REACHES = {"a project": [PROJECT], "the org": [company.ORG], "the org and its people": [company.ORG, company.USERS]}
PAGES = {
    "queue": ("/review", Role.REVIEWER),
    "memory list": ("/memory", Role.REVIEWER),
    "claim": ("/memory/{claim}", Role.REVIEWER),
    "ledger": ("/ledger", Role.AUDITOR),
    "scorecard": ("/scorecard", Role.AUDITOR),
}


def measure() -> Iterator[Figure]:
    with (
        scratch() as folder,
        own_postgres() as postgres,
        Site(folder / "many", postgres) as many,
        Site(folder / "few", postgres) as few,
    ):
        many.call(company.seed, MANY)
        few.call(company.seed, FEW)
        for page, (_path, role) in PAGES.items():
            for reach in REACHES:
                name = f"{page}, as {role} of {reach}"
                times = in_turns([(page, reach)] * VISITS, *(partial(site.call, time_of) for site in (many, few)))
                yield ratio(f"{name}: time", times, at_most=2)
                more, fewer = (site.call(queries_of, (page, reach)) for site in (many, few))
                yield Figure(f"{name}: more queries", more - fewer, at_most=0, detail=f"{more} against {fewer}")


def time_of(visit: tuple[str, str]) -> float:
    return milliseconds(show, *prepared(*visit))


def queries_of(visit: tuple[str, str]) -> int:
    browser, path = prepared(*visit)
    with CaptureQueriesContext(connection) as queries:
        show(browser, path)
    return len(queries)


def show(browser: Client, path: str) -> None:
    assert browser.get(path).status_code == 200


def prepared(page: str, reach: str) -> tuple[Client, str]:
    """Every visit is like the first of the day: it finds nothing that an earlier one cached."""
    django_cache.clear()
    path, role = PAGES[page]
    claim = Claim.objects.filter(scope=Scope.objects.get(key=PROJECT)).earliest("created_at")
    return signed_in(role, reach), path.format(claim=claim.pk)


@cache
@transaction.atomic
def signed_in(role: Role, reach: str) -> Client:
    org = Scope.objects.get(key=company.ORG)
    person, _is_new = Account.objects.get_or_create(name=f"{role} of {reach}", kind=Account.Kind.PERSON, org=org)
    for scope in Scope.objects.filter(key__in=REACHES[reach]):
        add_grant(person, role, scope, actor=None)
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return browser
