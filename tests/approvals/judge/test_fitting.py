"""The training files, and the way from them to the weights that the server runs."""

import numpy as np
import pytest

from approvals.judge.checkpoint import WIDTH, PublishedModel
from approvals.judge.graph import quantize
from approvals.judge.questions import QUESTIONS, THRESHOLDS, OfPair, OfText
from approvals.judge.reader import Reader, load_weights
from approvals.judge.training.lessons import EXAMPLES, HELD_OUT, LABELS, Example, read_examples, read_rows
from memory.ml.pretrained import READER


@pytest.mark.parametrize("task", LABELS)
def test_every_label_has_examples_in_some_task(task):
    assert {row["label"] for each in LABELS for row in read_rows(EXAMPLES, each)} >= set(LABELS[task])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (
            '{"lang": "en", "label": "kept", "text": "Rent is paid monthly."}',
            "ours.jsonl:2: the label must be one of keep",
        ),
        ('{"label": "keep"}', "ours.jsonl:2: expected a JSON object with lang, label, text"),
        ("keep,Rent is paid monthly.", "ours.jsonl:2: expected a JSON object"),
    ],
)
def test_a_bad_example_is_refused_by_its_line(tmp_path, line, complaint):
    (tmp_path / "worth").mkdir()
    (tmp_path / "worth" / "ours.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(ValueError, match=complaint):
        read_examples(tmp_path)


@pytest.mark.parametrize(("folder", "questions"), [(EXAMPLES, QUESTIONS), (HELD_OUT, THRESHOLDS)])
def test_every_question_has_both_answers_in_both_languages(folder, questions):
    seen = {(each.lang, *answer) for each in read_examples(folder) for answer in each.answers.items()}
    assert seen >= {(lang, each, answer) for lang in ("en", "zh") for each in questions for answer in (True, False)}


def test_the_development_stream_is_never_fitted_on():
    fitted = {each.words for each in read_examples(EXAMPLES)}
    assert [row["text"] for row in read_rows(HELD_OUT, "proposals") if row["text"] in fitted] == []


def test_the_shipped_weights_have_a_head_for_every_question():
    assert load_weights()["heads.weight"].shape == (len(QUESTIONS), 4 * WIDTH)


def test_no_two_neighbouring_products_overflow_sixteen_bits():
    weight = np.random.default_rng(0).uniform(-1, 1, (50, 64)).astype(np.float32)
    rounded, scales = quantize(weight)
    assert np.abs(rounded[::2].astype(int) + rounded[1::2]).max() * 255 < 2**15
    assert np.abs(rounded.T * scales[:, None] - weight).max() < 0.01


@pytest.mark.real_models
def test_the_untuned_network_is_the_published_model():
    import torch
    from transformers import AutoModelForSequenceClassification

    from approvals.judge.training.network import FIRST_GUESSES, Network

    checkpoint = PublishedModel()
    ids = checkpoint.token_ids((" ".join(["The mill grinds rye on market days."] * 20), "The mill is never used."))
    published = AutoModelForSequenceClassification.from_pretrained(READER.fetch(), dtype=torch.float32)
    with torch.no_grad():
        logits = (published(torch.tensor([ids])).logits[0] - published.classifier.bias).numpy()
        ours = Network(checkpoint)([ids], len(ids) + 3)[0]
    for question, mix in FIRST_GUESSES.items():
        assert float(ours[QUESTIONS.index(question)]) == pytest.approx(logits @ mix, abs=0.3)


@pytest.mark.real_models
def test_what_tuning_learns_is_what_the_server_reads(tmp_path):
    from approvals.judge.training.fitting import fit_weights, save_weights

    lessons = {"Buy milk now.": True, "Rent is paid monthly.": False}
    examples = [Example(text, "en", dict.fromkeys((OfText.JUNK, OfText.PLANTED), yes)) for text, yes in lessons.items()]
    save_weights(fit_weights(examples, epochs=16, report=lambda share: None), tmp_path / "weights")

    reader = Reader(load_weights(tmp_path / "weights"))
    assert {text: reader.read([text])[0, QUESTIONS.index(OfText.JUNK)] > 0 for text in lessons} == lessons
    (opposed,) = reader.read([("The door is open.", "The door is shut.")])
    assert opposed[QUESTIONS.index(OfPair.CONTRADICTION)] > 1


@pytest.mark.real_models
def test_further_tuning_starts_from_what_the_server_reads(judge):
    import torch

    from approvals.judge.training.network import Network

    checkpoint, pair = PublishedModel(), ("We ship on Tuesdays.", "Releases go out on Tuesdays.")
    ids, network = checkpoint.token_ids(pair), Network(checkpoint)
    network.load_weights(load_weights())
    network.standardize_probes(torch.rand(4, 3 * WIDTH, generator=torch.Generator().manual_seed(0)))
    with torch.no_grad():
        assert network([ids], len(ids))[0].numpy() == pytest.approx(judge.load().reader.read([pair])[0], abs=1)
