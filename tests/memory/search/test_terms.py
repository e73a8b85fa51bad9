import pytest

from memory.search.terms import extract_keywords, extract_words, remove_keywords


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Deployed", "deploying"),
        ("Ana's", "ana"),
        ("Ana’s", "ana"),
        ("ＲＥＤＩＳ", "redis"),
        ("back\u00adups", "backup"),
        ("部\u200b署", "部署"),
    ],
)
def test_forms_of_a_word_are_one_keyword(text, same):
    assert extract_words(text) == extract_words(same)


def test_chinese_is_filed_by_characters_and_pairs_beside_latin_words():
    assert extract_words("用Redis缓存") == ["用", "redi", "缓", "存", "缓存"]


@pytest.mark.parametrize(
    ("query", "keywords"),
    [
        ("What does Ana's dog eat?", ["ana", "dog", "eat"]),
        ("May I travel in May?", ["travel", "may"]),
        ("May I travel?", ["travel"]),
        ("Is it IT?", ["it"]),
        ("为什么回滚了？", ["回", "滚", "回滚"]),
        ("What is it?", []),
    ],
)
def test_words_that_only_ask_are_no_keywords(query, keywords):
    assert extract_keywords(query) == keywords


def test_a_subject_is_cut_out_and_the_rest_stays():
    assert remove_keywords({"ana"}, "What does Ana's banana cost?") == "What does banana cost?"
    assert remove_keywords({"林", "晓", "林晓"}, "林晓去过森林吗") == "去过森林吗"
