"""The package, installed with none of the tools of development, and run from outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from memory.ml.pretrained import EMBEDDER, READER
from tests.cast import proposal
from tests.site.processes.installation import Caller, Installation, peak_gigabytes

pytestmark = [pytest.mark.package, pytest.mark.real_models]

CHECKOUT = Path(__file__).parents[3]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("harocue-*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


def gigabytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_package_serves_the_demo(source, tmp_path):
    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    pins = CHECKOUT / "requirements.txt"
    subprocess.run([programs / "pip", "install", "--constraint", pins, source(tmp_path)], check=True)
    assert gigabytes_in(programs.parent) < 0.6

    with Installation(tmp_path / "site", programs=programs) as site:
        server = site.serve("--demo")
        url = server.url
        with httpx.Client(base_url=url, headers={"Accept-Language": "zh-CN"}, trust_env=False) as visitor:
            page = visitor.get("/sign-in").raise_for_status().text
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert {Path(asset).suffix for asset in assets} >= {".css", ".js"}
            assert [visitor.get(asset).status_code for asset in assets] == [200] * len(assets)
        assert "登录" in page

        agent = Caller(url, re.search(r"TOKEN=(\S+)", site.log)[1])
        judged = agent.post("/candidates", proposal("project:demo/shop", "Gift cards never expire."), wait=120)
        assert judged["outcome"] == "queued"
        assert peak_gigabytes(server) < 2
    assert sum(gigabytes_in(model.fetch()) for model in (EMBEDDER, READER)) < 1.1
