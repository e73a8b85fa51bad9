import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.wording.exact import Mismatch, find_mismatches, find_unmatched, is_negated, is_same_but_for
from tests.memory.wording.seeded import seeded


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("thirty days", "30 days"),
        ("三十天", "30 days"),
        ("两万五", "25,000"),
        ("1.5k users", "fifteen hundred users"),
        ("1万2千", "12_000"),
        (".5 s", "500 ms"),
        ("in the 1990s", "in 1994"),
        ("15日前提交", "due on the 15th"),
        ("3万5", "35k"),
        ("1.2亿", "120 million"),
        ("two and a half million", "2,500,000"),
        ("a hundred and five", "一百零五"),
        ("a dozen eggs", "12 eggs"),
        ("half a dozen eggs", "six eggs"),
        ("twice", "两次"),
        ("2 weeks", "14 days"),
        ("一小时", "60 min"),
        ("一个半小时", "90 minutes"),
        ("an hour and a half", "1h30m"),
        ("half an hour", "半小时"),
        ("半年", "six months"),
        ("a year", "12 months"),
        ("a month", "30 days"),
        ("every 24 hours", "daily"),
        ("500ms", "0.5 s"),
        ("2 GB", "2048 MB"),
        ("两斤", "1 kg"),
        ("百分之三十", "30%"),
        ("三成", "thirty percent"),
        ("$1,200", "1200 美元"),
        ("$2m", "two million dollars"),
        ("五百块", "¥500"),
        ("打八折", "20% off"),
        ("3pm", "15:00"),
        ("下午三点半", "3:30 p.m."),
        ("half past nine", "9:30"),
        ("晚上十二点", "midnight"),
        ("noon", "12:00"),
        ("at 9", "9am"),
        ("2026-03-05", "March 5th, 2026"),
        ("二〇二六年三月五日", "5 March 2026"),
        ("3/5/2026", "3 May 2026"),
        ("the twenty-first of June", "6月21号"),
        ("in May", "五月"),
        ("每周五", "on Fridays"),
        ("Mon-Fri", "周一到周五"),
        ("Q3", "第三季度"),
        ("v2.1", "version 2.1.0"),
        ("Python 3.11", "python3.11"),
        ("Node 18", "node v18.19.0"),
        ("we use Postgres", "we use PostgreSQL"),
        ("runs on k8s", "runs on Kubernetes"),
        ("lives in NYC", "lives in New York City"),
        ("王经理负责发布", "老王负责发布"),
        ("３０天", "3\u200b0天"),
    ],
)
def test_a_value_is_the_same_in_any_form(one, other):
    assert find_unmatched(one, other) == find_unmatched(other, one) == []
    assert find_mismatches(one, other) == []
    assert find_unmatched(one, "没有") or find_unmatched(other, "没有")


CLASHES = [
    ("Logs are kept {}.", "number", "90 days", "thirty days"),
    ("Logs are kept {}.", "number", "30 hours", "30 days"),
    ("Logs are kept for {}.", "number", "a week", "a month"),
    ("Backups run {}.", "number", "daily", "weekly"),
    ("日志保留{}。", "number", "九十天", "两周"),
    ("预算是{}。", "number", "两万五", "3万"),
    ("需要{}个副本", "number", "三", "5"),
    ("Run {} replicas.", "number", "three", "5"),
    ("A merge needs {} approvals.", "number", "one", "two"),
    ("The API listens on port {}.", "number", "8080", "9090"),
    ("Use port {} inside Docker.", "number", "80", "81"),
    ("Retry {}.", "number", "twice", "three times"),
    ("Coverage must reach {}.", "number", "80%", "ninety percent"),
    ("The cap is {}.", "number", "$500", "€500"),
    ("Store it at {}.", "number", "-20°C", "20°C"),
    ("The host is {}.", "number", "10.0.0.1", "10.0.0.2"),
    ("Stand-up is at {}.", "date", "9:30", "10am"),
    ("Stand-up is at {}.", "date", "9am", "9pm"),
    ("{}开会", "date", "下午三点", "上午十点"),
    ("We release on {}.", "date", "Tuesdays", "Thursday"),
    ("每{}发布", "date", "周二", "周四"),
    ("It is due {}.", "date", "March 5th", "March twenty-first"),
    ("It is due in {}.", "date", "March", "May"),
    ("She moved in {}.", "date", "2019", "2021"),
    ("{}上线", "date", "3月5日", "四月五号"),
    ("We use Python {}.", "version", "3.1", "3.10"),
    ("We use Node {}.", "version", "18", "20"),
    ("Pin the SDK to {}.", "version", "v2.3.1", "v2.3.2"),
    ("{} owns billing.", "name", "Ana", "Bob"),
    ("Invoices go to {}.", "name", "Maria Lopez", "Maria Chen"),
    ("Install with {}.", "name", "npm", "pnpm"),
    ("Deploy to {} first.", "name", "us-east-1", "us-west-2"),
    ("{}负责发布。", "name", "张伟", "李娜"),
    ("他住在{}。", "name", "北京", "上海"),
]


@pytest.mark.parametrize(("frame", "kind", "ours", "theirs"), CLASHES)
def test_a_clash_is_given_in_the_words_of_each_text(frame, kind, ours, theirs):
    text, other = frame.format(ours), frame.format(theirs)
    assert find_mismatches(text, other) == [Mismatch(kind, ours, theirs)]
    assert is_same_but_for(text, other)


def test_the_value_in_the_nearest_wording_is_the_one_named():
    evidence = "The call took 20 minutes. We agreed that logs are kept 30 days. Lunch is an hour."
    assert find_mismatches("Logs are kept 90 days", evidence) == [Mismatch("number", "90 days", "30 days")]
    assert not is_same_but_for("Logs are kept 90 days", evidence)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Ana likes tea", "Ana doesn't like tea"),
        ("Never deploy on Fridays", "Deploy on Fridays"),
        ("Ana no longer eats meat", "Ana eats meat"),
        ("用户不喜欢咖啡", "用户喜欢咖啡"),
        ("周五禁止发布", "周五可以发布"),
    ],
)
def test_the_same_clause_denied_is_a_clash(text, other):
    assert find_mismatches(text, other) == [Mismatch("negation", text, other)]
    assert is_same_but_for(text, other)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Logs are kept 30 days", "Logs were kept 90 days, and now 30 days"),
        ("Logs are kept 30 days", "Logs may reach 90 GB"),
        ("Ana has 2 cats", "Ana has 3 dogs"),
        ("We use Python 3.11", "We use Python and Node 18"),
        ("考了90分", "考了30分钟"),
        ("About 100 people came", "98 people came"),
        ("Ana is allergic to nuts", "Tell Bob that I am allergic to nuts"),
        ("Deployment happens at night", "Release happens at night"),
        ("Ana ran a race on 7 May 2023", "[8 May 2023] Ana: I ran a race yesterday"),
        ("The office is shut on Wednesday", "The office is shut Monday to Friday"),
        ("Ana likes tea", "Ana likes tea, but Bob doesn't like tea"),
        ("Ana likes tea", "Ana doesn't like coffee"),
        ("Force pushes are not allowed", "Force pushes are forbidden"),
        ("Ana likes tea", "Doesn't Ana like tea?"),
        ("Ana likes tea", "Ana not only likes tea"),
    ],
)
def test_what_may_agree_is_no_clash(text, other):
    assert find_mismatches(text, other) == []


@pytest.mark.parametrize(
    "text",
    [
        "一律使用统一的格式，大家一起遵守",
        "这一点十分重要，千万别忘，万一出错要第一时间说",
        "他有一个习惯，喜欢三明治，一直如此",
        "晚一点再说，差一点就好",
        "No one likes the old one.",
        "It may take a second look.",
        "Always write tests first.",
    ],
)
def test_figures_of_speech_state_no_value(text):
    assert find_unmatched(text, "没有") == []


def test_unmatched_lists_what_the_other_text_lacks():
    found = find_unmatched(
        "Ana moved 3 services to Python 3.12 on Friday with Bob", "Ana: moved them to python on Friday"
    )
    assert [(detail.kind, detail.written) for detail in found] == [
        ("number", "3"),
        ("version", "3.12"),
        ("name", "Bob"),
    ]


@pytest.mark.parametrize(
    ("text", "other"),
    [("Logs are kept 90 days", "Backups are kept 30 days"), ("Ana likes tea", "Ana likes coffee")],
)
def test_another_subject_is_not_the_same_wording(text, other):
    assert not is_same_but_for(text, other)


@pytest.mark.parametrize(
    "text", ["Don’t push", "never again", "It has no tests", "cannot", "不要发布", "没有权限", "别推送"]
)
def test_negation_is_seen(text):
    assert is_negated(text)


@pytest.mark.parametrize(
    "text", ["Note the knot", "Run it with --no-cache", "No. 5", "非常不错", "特别是未来", "是不是"]
)
def test_look_alikes_are_no_negation(text):
    assert not is_negated(text)


@seeded
@given(st.integers(2, 99_999), st.integers(2, 99_999))
def test_chinese_numerals_clash_with_digits_exactly_when_they_differ(ours, theirs):
    text = f"保留{cn2an.an2cn(ours)}天"
    assert find_mismatches(text, f"保留{ours}天") == []
    assert bool(find_mismatches(text, f"保留{theirs}天")) == (ours != theirs)


PIECES = [
    *"0123459 .,:/-%$一两十万点半月日周年不",
    "one ",
    "hundred ",
    "May ",
    "pm",
    " days",
    "v",
    "Ana ",
    "not ",
    "first",
]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join))
def test_a_text_agrees_with_itself(text):
    assert (find_mismatches(text, text), find_unmatched(text, text), is_same_but_for(text, text)) == ([], [], True)
