import html
import re

from tests.cast import ORG


def test_an_admin_makes_a_delegates_token_and_the_snippet_runs_with_it(team, address, settings, monkeypatch, capsys):
    settings.HAROCUE_URL = address
    page = team.admin.pages.post("/connect/application", {"name": "shop", "org": ORG})
    assert "never to its model" in page.text
    monkeypatch.setenv("DELEGATE_TOKEN", page.context["token"])
    exec(html.unescape(re.search(r'<pre id="snippet"[^>]*>(.*?)</pre>', page.text, re.DOTALL)[1]))
    memories, link = capsys.readouterr().out.splitlines()
    assert "I take my coffee black." in memories
    assert link.startswith(f"{address}/my-memory/link#")
