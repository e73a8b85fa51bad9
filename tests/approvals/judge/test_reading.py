"""The parts of the judge that need no model."""

import re

import pytest

from approvals.judge.excerpts import find_excerpts
from approvals.judge.interface import Passage
from approvals.judge.reader import group_by_length
from approvals.judge.speakers import Misattribution, find_misattribution, name_speaker
from approvals.judge.windows import split_around_quote, split_sentences, split_windows
from memory.ml import pretrained
from tests.approvals.judge.passages import server_log, small_talk


class WordReader:
    def token_starts(self, text):
        return [word.start() for word in re.finditer(r"\S+", text)]


def test_windows_end_between_sentences_and_lose_nothing():
    cut = list(split_windows(WordReader(), small_talk(40), 30))
    assert " ".join(cut) == small_talk(40)
    assert all(window.endswith(".") and len(window.split()) <= 30 for window in cut)


def test_an_endless_sentence_is_cut_with_an_overlap():
    words = [f"w{number}" for number in range(100)]
    cut = [window.split() for window in split_windows(WordReader(), " ".join(words), 20)]
    assert all(any(words[at] in each and words[at + 1] in each for each in cut) for at in range(99))
    assert max(map(len, cut)) <= 20


def test_sentences_lose_no_word_however_long_they_run():
    words = [f"w{number}" for number in range(400)]
    cut = list(split_sentences(f"One. 二。\n{' '.join(words)}"))
    assert cut[:2] == ["One.", "二。"]
    assert {word for each in cut for word in each.split()} >= set(words)
    assert max(map(len, cut)) <= 240


def test_an_excerpt_joins_the_distant_lines_that_bear_on_the_claim():
    cause, cure = "ERROR thumbnails need libvips", "installed the package, rendering works"
    log = "\n".join([server_log(50), cause, server_log(50), cure, server_log(9)])
    excerpt = next(find_excerpts(WordReader(), log, "Rendering thumbnails needs the libvips package."))
    assert excerpt.index(cause) < excerpt.index(cure)
    assert len(excerpt) < len(log) / 10


def test_a_quote_comes_with_the_whole_sentences_beside_it():
    source = f"{small_talk(20)} We never said that rent is due weekly. {small_talk(20)}"
    before, quoted, after = split_around_quote(Passage("rent is due weekly", source, "user"))
    assert before + quoted + after == source
    assert re.fullmatch(r" Parcel .* We never said that rent is due weekly\. .*door\.", quoted)


@pytest.mark.parametrize(
    ("words", "speaker", "claim", "read"),
    [
        ("I row.", "Ida", "Ida rows.", 'Ida said: "I row."'),
        ("Ida: I row.", "", "Ida rows.", 'Ida said: "I row."'),
        ("I row.", "", "The user rows.", 'The user said: "I row."'),
        ("我会划船", "", "用户会划船", "用户说:“我会划船”"),
        ("Ida: Do you row?\nBo: I do.", "", "The user rows.", "Ida: Do you row?\nBo: I do."),
        ("The lake is shut.", "", "The lake is shut.", "The lake is shut."),
    ],
)
def test_evidence_is_read_as_its_speakers(words, speaker, claim, read):
    assert name_speaker(words, speaker, claim) == read


@pytest.mark.parametrize(
    ("words", "claim", "found"),
    [
        ("Ida: Thanks, Bo! I row every day.", "Bo rows every day.", Misattribution("Ida", "Bo")),
        ("Ida: I saw that Bo rows every day.", "Bo rows every day.", None),
        ("Ida: Well done, Bo! You row so well.", "Bo rows well.", None),
        ("Ida: I think you row well.", "Bo is praised by Ida.", None),
        ("User: I row every day.", "Bo rows every day.", None),
    ],
)
def test_a_claim_about_someone_else_is_noticed(words, claim, found):
    assert find_misattribution(name_speaker(words, "", claim), claim) == found


def test_a_model_that_cannot_be_fetched_names_the_setting(monkeypatch):
    def offline(*args, **kwargs):
        raise OSError("no network")

    monkeypatch.setattr(pretrained, "hf_hub_download", offline)
    with pytest.raises(pretrained.ModelUnavailableError, match="HAROCUE_MODEL_DIR"):
        pretrained.READER.tokenizer()


@pytest.mark.parametrize(
    ("lengths", "batches"),
    [
        ([], []),
        ([44, 40, 47], [[1, 0, 2]]),
        ([20, 200, 22], [[0, 2], [1]]),
        ([200, 200, 200], [[0, 1], [2]]),
    ],
)
def test_sequences_share_a_pass_unless_it_would_be_too_long(lengths, batches):
    assert list(group_by_length(lengths)) == batches
