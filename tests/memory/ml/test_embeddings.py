import numpy as np
import pytest

from memory.ml.embeddings import embed
from memory.ml.pretrained import EMBEDDER

pytestmark = pytest.mark.real_models

TEXTS = ["Logs are kept for thirty days.", "日志保留三十天。", "?", "Run `make lint` before you push, then wait. " * 8]


def test_vectors_match_the_published_model_in_transformers():
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(EMBEDDER.fetch()), AutoModel.from_pretrained(EMBEDDER.fetch())
    for text, vector in zip(TEXTS, embed(TEXTS), strict=True):
        reference = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(dim=0).detach().numpy()
        assert vector @ reference / np.linalg.norm(reference) > 0.999
