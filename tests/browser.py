"""Chromium, on a live server."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.cast import PASSWORD

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def browse(live_server, db, monkeypatch):
    """`browse(member, path)` signs in and gives a Playwright page. A script error or a CSP report fails the test."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop on this thread
    faults = []

    def open_page(member, path="/", **options):
        options = {"base_url": live_server.url, "viewport": {"width": 1280, "height": 800}} | options
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        page.get_by_label("Name").fill(member.name)
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_navigation():
            page.get_by_role("button", name="Sign in").click()
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield open_page
        browser.close()
        connections.close_all()
    assert faults == []


def serious_findings(page):
    """What axe finds serious or critical, as (rule, first element)."""
    # Preloading would copy the stylesheets into inline ones, which the content security policy reports.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]
