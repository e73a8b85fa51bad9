import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.wording.citations import locate
from tests.memory.wording.seeded import seeded


def cited(quote, source):
    span = locate(quote, source)
    return span and source.encode()[span[0] : span[1]].decode()


def test_the_range_is_in_bytes():
    assert locate("保留30天", "日志保留30天。") == (6, 17)


def test_a_whole_number_is_preferred_to_part_of_an_earlier_one():
    assert locate("30", "300 or 30") == (7, 9)


@pytest.mark.parametrize(
    ("quote", "before", "passage", "after"),
    [
        ("deploy on Friday", "We never ", "deploy on Friday", "."),
        ("kept for 30", "Logs are ", "kept for 30", ". Then they go."),
        ("use  PNPM\nhere", "Café: ", "Use pnpm here", "."),
        ('it\'s "done" - really', "Ana: ", "It’s “done” — really", "!"),
        ("日志保留30天,之后删除", "规定：", "日志保留 30 天，之后删除", "。"),
        ("The policy covrs burst pipes.", "", "The policy covers burst pipes.", " It does not cover floods."),
        ("I can't hld a note to save my life", "Ha! ", "I can't hold a note to save my life", "."),
        ("strasse", "Die ", "Straße", " 5"),
        ("logs are kept for 30 dyas in the archive", "é ", "Logs are kept for 30 days in the archive", "."),
        ("we always run linter before merging", "Yes, ", "we always run the linter before merging", " to main"),
        ("we always run all the linters before merging", "So ", "we always run the linters before merging", " it"),
        ("we do not deploy on Fridays afternoons", "Note: ", "we do not deploy on Friday afternoons", "."),
        ("所有的接口变更都需要先经过评审", "注意，", "所有接口变更都需要先经过评审", "，谢谢"),
        (
            "the archive keeps evry log for 90 days",
            "the archive keeps evry log for 30 days; now ",
            "the archive keeps every log for 90 days",
            ".",
        ),
    ],
)
def test_a_faithful_quote_is_found(quote, before, passage, after):
    assert cited(quote, before + passage + after) == passage


@pytest.mark.parametrize(
    ("quote", "source"),
    [
        ("", "anything"),
        (" ", "any thing"),
        ("\u200b", "anything"),
        ("something", ""),
        ("we deploy with Ansible", "The team has lunch at noon."),
        ("30", "300"),
        ("the limit is 30", "the limit is 300"),
        ("the limit is 30", "the limit is 30.5"),
        ("the limit is 30", "the limit is 30,000"),
        ("the limit is 30", "the limit is 30k"),
        ("the limit is thirty", "the limit is thirty-five"),
        ("5 seconds is the timeout for every call", "2.5 seconds is the timeout for every call"),
        ("we run Python 3.1", "we run Python 3.11"),
        ("日志最多保留三十", "日志最多保留三十五天"),
        ("Contractors in the office can", "Contractors in the office can't deploy"),
        ("safe to run in production", "It is unsafe to run in production"),
        ("Logs are kept for 90 days in the archive", "Logs are kept for 30 days in the archive"),
        ("Logs are kept for 30 hours in the cold archive", "Logs are kept for 30 days in the cold archive"),
        ("Logs are kept for six days in the cold archive", "Logs are kept for ten days in the cold archive"),
        ("The limit for every upload is 30 KB", "The limit for every upload is 30 MB"),
        ("Move the service from 3 nodes to 5 nodes", "Move the service from 5 nodes to 3 nodes"),
        ("Send all of the traffic to host web01", "Send all of the traffic to host web02"),
        ("所有的审计日志都要在归档里保留九十天", "所有的审计日志都要在归档里保留三十天"),
        ("We do deploy to production on Friday afternoons", "We do not deploy to production on Friday afternoons"),
        ("We do not deploy to production on Friday afternoons", "We do deploy to production on Friday afternoons"),
        ("deploy to prodution on Friday afternoons", "Do not deploy to production on Friday afternoons"),
        ("force pushing to the main brnch is", "force pushing to the main branch is not allowed"),
        ("The migration is safe to run in production", "The migration is unsafe to run in production"),
        ("Caching is enabled for all of the staging hosts", "Caching is disabled for all of the staging hosts"),
        ("我们可以在周五下午发布生产环境的版本", "我们不可以在周五下午发布生产环境的版本"),
        (
            "In this repository we do not squash commits and we do rebase feature branches",
            "In this repository we do squash commits and we do not rebase feature branches",
        ),
    ],
)
def test_an_unfaithful_quote_is_not_found(quote, source):
    assert locate(quote, source) is None


def test_a_long_quote_with_slips_is_found_in_a_source_that_repeats_itself():
    lines = [f"Entry {number} was checked by the night shift and filed." for number in range(400)]
    passage = " ".join(lines[150:300])
    assert cited(passage.replace("checked", "chekced"), " ".join(lines)) == passage


@seeded
@given(st.text(min_size=1, max_size=30), st.text(max_size=60))
def test_a_range_lies_on_whole_characters(quote, around):
    assert cited(quote, around + quote[1:] + around) != ""


@seeded
@given(st.text(min_size=1, max_size=60).filter(str.strip))
def test_a_text_is_a_quote_of_itself(text):
    assert cited(text, text) == text


@seeded
@given(st.lists(st.integers(0, 9999), min_size=2, max_size=2, unique=True))
def test_another_number_is_never_forgiven(numbers):
    quote, source = (f"The archive of the billing service holds at most {number}" for number in numbers)
    assert locate(quote, source) is None
