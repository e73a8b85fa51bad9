import pytest

from memory.search.thesaurus import find_mentions


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("Who deploys?", [{"deploy"}]),
        ("our product", []),
        ("a pull request and another pull request", [{"pull", "request"}]),
        ("release notes", [{"releas", "note"}]),
        ("压测", [{"压", "测", "压测"}]),
        ("", []),
    ],
)
def test_the_longest_listed_phrase_is_found_once_in_its_own_forms(query, words):
    assert [mention.words for mention in find_mentions(query)] == words


def test_a_related_word_is_looked_for_but_finds_nothing_itself():
    (mention,) = find_mentions("antivirus")
    assert ("clamav",) in mention.phrases
    assert find_mentions("ClamAV") == []
