import pytest

from memory.templatetags.display import highlighted, plain


def test_markup_stays_text():
    assert plain("<b>&") == "&lt;b&gt;&amp;"


@pytest.mark.parametrize("hidden", ["\u200b", "\u202e", "\u200d", "\U000e0041", "\x1b", "\ufe0f"])
def test_an_invisible_character_is_named(hidden):
    assert plain(f"a{hidden}b") == f'a<span class="unseen">U+{ord(hidden):04X}</span>b'


@pytest.mark.parametrize("text", ["می\u200cخواهم", "👩\u200d💻", "❤\ufe0f", "two\nlines"])
def test_ordinary_writing_is_left_alone(text):
    assert plain(text) == text


def test_a_quote_is_marked_in_the_text_around_it():
    assert highlighted("前面的话<引>后面的话", 12, 17, around=2) == "…的话<mark>&lt;引&gt;</mark>后面…"
