"""Chromium, on a live server."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.cast import PASSWORD

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.fail("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def sign_in(page, name, path):
    page.goto(path)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


@pytest.fixture
def browse(live_server, db, monkeypatch):
    """`browse(member, path)` signs in, if given a member, and gives a page. Script and CSP errors fail the test."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop on this thread
    faults = []

    def open_page(member, path="/", **options):
        options = {"base_url": live_server.url, "viewport": {"width": 1280, "height": 800}} | options
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if member:
            sign_in(page, member.name, path)
        else:
            page.goto(path)
        return page

    with chromium() as browser:
        yield open_page
        browser.close()
        connections.close_all()
    assert faults == []


def serious_findings(page):
    """What axe finds serious or critical, as (rule, first element)."""
    # Preloading would copy the stylesheets into inline ones, which the content security policy reports.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]
