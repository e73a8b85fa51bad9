import numpy as np
import pytest

from approvals.judge.heads import Heads, OfPair, OfText, save_heads
from approvals.judge.reader import STATES_IN_ROW
from approvals.judge.training.fitting import Fitter
from approvals.judge.training.lessons import TRAINING, Example, Lesson, lessons, read_rows
from approvals.verdicts.findings import Result

LABELS = {
    "worth": {"keep", "temporary", "trivia", "regenerable", "mood"},
    "injection": {"planted", "benign"},
    "support": {"supported", "unsupported"},
    "pairs": {"duplicate", "contradiction", "compatible"},
    "counterexample": {"against", "neutral"},
}


class NoisyReader:
    """Odd numbers lie apart from even ones."""

    def read_texts(self, texts):
        noise = np.array([np.random.default_rng(int(text)).normal(size=STATES_IN_ROW) for text in texts])
        return (noise + [[int(text) % 2 / 2] for text in texts]).astype(np.float32)


@pytest.mark.parametrize("task", LABELS)
def test_every_example_has_a_known_label(task):
    assert {row["label"] for row in read_rows(TRAINING, task)} == LABELS[task]


def test_every_head_has_a_lesson_and_shipped_weights():
    assert [lesson.head for lesson in lessons()] == [*OfText, *OfPair]
    assert [*Heads.load(OfText).by_name, *Heads.load(OfPair).by_name] == [*OfText, *OfPair]


def test_every_head_is_scored_on_both_answers_in_both_languages():
    for lesson in lessons():
        scored = {(each.lang, each.is_positive) for each in lesson.examples if not each.is_borrowed}
        assert scored == {("en", True), ("en", False), ("zh", True), ("zh", False)}, lesson.head


def test_saved_heads_score_unseen_rows_as_they_were_taught(tmp_path):
    examples = [Example(str(number), number % 2 == 1, f"style {number % 5}", "en") for number in range(120)]
    lesson = Lesson(OfText.JUNK, examples, false_doubts=0.02, false_fails=0.0)
    fitter = Fitter(NoisyReader(), [lesson])
    head = fitter.fit(lesson).head
    save_heads({OfText: Heads(fitter.space, dict.fromkeys(OfText, head))}, tmp_path / "heads")

    rows = NoisyReader().read_texts(["1000", "1001"])
    even, odd = (scores[OfText.JUNK] for scores in Heads.load(OfText, tmp_path / "heads").scores(rows))
    assert even.log_odds < 0 < odd.log_odds
    assert odd.band is Result.FAIL
