"""The catalogue, the switch, and messages that are stored once and read in either language."""

import ast
import re
import shutil
from datetime import timedelta
from pathlib import Path

import polib
import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone, translation

from memory.core.messages import CODES
from memory.messages import SELF_GRANTED
from memory.models import Account, Role
from memory.models.vocabulary import ClaimType
from memory.templatetags.display import ago
from tests.cast import ORG, PASSWORD, RULES, WEB, evidence, proposal

ROOT = Path(__file__).parents[2]
SOURCES = ["approvals", "audit", "harocue_site", "memory", "templates"]
CATALOGUE = Path("locale/zh_Hans/LC_MESSAGES/django.po")
CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9"}
# What a translation must keep: placeholders, percent signs and tags.
FIXED_PARTS = re.compile(r"%\(\w+\)[.\d]*[sdf]|%%?|</?\w+>")


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active on the thread."""
    yield
    translation.deactivate()


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / CATALOGUE)


@pytest.fixture
def mail(settings, mailoutbox):
    settings.HAROCUE_SENDS_MAIL = True
    return mailoutbox


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def chinese(entry):
    return entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.text)[1]


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_translations_keep_their_placeholders_and_tags(catalogue):
    for entry in catalogue:
        english = entry.msgid_plural or entry.msgid
        assert sorted(FIXED_PARTS.findall(chinese(entry))) == sorted(FIXED_PARTS.findall(english)), english


def test_no_translation_can_end_an_attribute(catalogue):
    assert [entry.msgid for entry in catalogue if re.search("[\"']", chinese(entry))] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(ROOT / CATALOGUE.with_suffix(".mo"))
    wanted, found = ({(each.msgctxt, each.msgid): chinese(each) for each in file} for file in (catalogue, compiled))
    assert found == wanted, "Run `make messages`."


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext's programs are not on the PATH")
def test_the_catalogue_is_up_to_date(catalogue, settings, tmp_path, monkeypatch):
    # Extraction writes beside each template, so it runs on a copy.
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "training"))
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["zh_Hans"], verbosity=0)
    assert messages(polib.pofile(CATALOGUE)) ^ messages(catalogue) == set(), "Run `make messages`."


def test_no_message_hides_from_xgettext_in_an_f_string():
    for path in (path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.JoinedStr):
                assert not re.search(r"(\b_|gettext\w*)\(['\"]", ast.unparse(node)), f"{path}:{node.lineno}"


def test_a_stored_code_is_translated_and_a_name_is_not():
    assert set(CODES) == {*Role.values, *ClaimType.values}
    message = SELF_GRANTED(actor="admin", role="auditor", scope=ORG)
    assert str(message) == "admin gave themselves the role auditor on org:acme."
    with translation.override("zh-hans"):
        assert str(message) == "admin 为自己授予了 org:acme 的审计员角色。"


def test_months_ago_are_not_read_as_the_name_of_a_month():
    with translation.override("zh-hans"):
        assert ">3\xa0个月前<" in ago(timezone.now() - timedelta(days=100))


def test_the_switch_returns_to_the_page_and_outlasts_the_session(team):
    pages = team.reviewer.pages
    assert 'name="language" value="zh-hans"' in pages.get("/review").text
    switched = pages.post("/language", {"language": "zh-hans"}, headers={"Referer": "/review?tab=parked"})
    assert switched.url == "/review?tab=parked"
    assert switched.cookies["django_language"]["max-age"]
    assert "退出登录" in pages.get("/").text
    pages.post("/sign-out")
    assert language_of(pages.get("/sign-in")) == "zh-hans"


def test_the_switch_outranks_the_browser_before_signing_in(db):
    visitor = Client(headers=CHINESE)
    page = visitor.get("/sign-in")
    assert language_of(page) == "zh-hans"
    assert "English</button>" in page.text
    visitor.post("/language", {"language": "en"})
    assert language_of(visitor.get("/sign-in")) == "en"


@pytest.mark.parametrize("language", ["fr", "", "zh-hans\x00", "x" * 600])
def test_a_language_that_is_not_offered_changes_nothing(team, language):
    pages = team.reader.pages
    pages.post("/language", {"language": "zh-hans"})
    assert pages.post("/language", {"language": language}).status_code == 422
    assert language_of(pages.get("/")) == Account.objects.get(name="rita").language == "zh-hans"


@pytest.mark.parametrize("written_in", ["en", "zh-hans"])
def test_a_gate_message_is_read_in_the_language_of_each_reader(team, written_in):
    sent = proposal(WEB, RULES[0], evidence=[evidence(RULES[0]), evidence(RULES[0], origin="external")])
    candidate = team.agent.ok("POST", "/candidates", sent, {"Accept-Language": written_in}, wait=0.001)
    for headers, message in [
        (CHINESE, "部分证据来自网页或其他外部来源，可能出自任何人之手。请核实。"),
        ({}, "Some evidence came from a web page or another outside source, which anyone may have written. Check it."),
    ]:
        checks = team.reviewer.ok("GET", f"/candidates/{candidate['id']}", headers=headers)["checks"]
        assert message in [check["detail"] for check in checks]
        assert message in team.reviewer.pages.get("/review", headers=headers).text


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({"text": " "}, "text: 不能为空。"),
        ({"text": "x" * 2001}, "text: 超过 2000 个字符。"),
        ({"valid_untill": None}, "valid_untill: 没有这个字段。"),
    ],
)
def test_bad_input_is_refused_in_chinese(team, fields, detail):
    assert team.agent.call("POST", "/candidates", proposal(WEB, RULES[0]) | fields, CHINESE).json()["detail"] == detail


def test_mail_is_in_the_language_of_its_recipient(team, mail):
    for admin in (team.admin, team.add("abe", admin=[ORG])):
        admin.ok("PUT", "/me/email", {"email": f"{admin.name}@example.com"})
    team.admin.pages.post("/language", {"language": "zh-hans"})
    team.policy(ORG, promote_after=1)
    candidate = team.agent.propose(WEB, RULES[0])
    approval = {"action": "approve", "version": candidate["version"]}
    team.reviewer.ok("POST", f"/candidates/{candidate['id']}/decision", approval, CHINESE)
    assert {each.to[0]: each.body.splitlines()[0] for each in mail} == {
        "adam@example.com": "scout 在 项目 web 提出的决策不再需要审核，除非某项检查有疑问。",
        "abe@example.com": "scout no longer needs review for each decision in Project web, unless a check has a doubt.",
    }


def test_the_first_sign_in_sets_the_language_of_mail_and_later_ones_leave_it(team):
    for headers in (CHINESE, {}):
        Client(headers=headers).post("/sign-in", {"username": team.reader.name, "password": PASSWORD})
        assert Account.objects.get(name="rita").language == "zh-hans"
