import pytest

from memory.wording.sameness import adds_words, differ_in_a_literal, is_same_wording
from memory.wording.statements import split_statements


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Invoices carry a name.", "invoices  carry a name"),
        ("Invoices carry a name.", "INVOICES CARRY A NAME!"),
        ("Deploy on Monday, never later.", "deploy on monday never later"),
        ("使用 pnpm 安装依赖。", "使用pnpm安装依赖"),
        ("发布前，先跑测试。", "发布前先跑测试"),
        ("Run `make test` first.", "Run make test first."),
    ],
)
def test_capitals_spaces_and_stops_that_mean_nothing_make_no_other_wording(text, other):
    assert is_same_wording(text, other)
    assert is_same_wording(other, text)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("List with ls -R.", "List with ls -r."),
        ("The link carries 40 Gb.", "The link carries 40 GB."),
        ("The link carries 40Mb.", "The link carries 40MB."),
        ("The laser draws 5 mW.", "The laser draws 5 MW."),
        ("Clean with rm -rf /tmp/build.", "Clean with rm -rf / tmp/build."),
        ("The field is userId.", "The field is userID."),
        ("The field is user_id.", "The field is user_ id."),
        ("Send the forms to US.", "Send the forms to us."),
        ("The class is `Order`.", "The class is `order`."),
        ("Logs go to /var/Log.", "Logs go to /var/log."),
        ("用 git branch -M 改名。", "用 git branch -m 改名。"),
    ],
)
def test_those_that_can_mean_something_do(text, other):
    assert not is_same_wording(text, other)
    assert differ_in_a_literal(text, other) or differ_in_a_literal(other, text)


def test_a_text_adds_words_when_much_of_it_is_new():
    assert not adds_words("No npm: the package manager is pnpm.", "Use pnpm as the package manager, never npm.")
    assert adds_words("Style guide: name booleans as questions.", "Style guide: name constants in capitals.")
    assert adds_words("接口规范：返回值必须带错误码", "接口规范：请求必须带追踪号")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Use small units, e.g. grams or millilitres.", 1),
        ("Version 3.2 is pinned. Logs are kept 30 days; backups run nightly.", 3),
        ("日志保留三十天。备份每晚运行；周五不发布。", 3),
        ("Rules:\n- squash every merge\n- sign every tag", 2),
    ],
)
def test_a_memory_is_cut_into_the_things_that_it_says(text, count):
    assert len(split_statements(text)) == count
