"""Fills one of mem0's stores, then times one call for each line of its input. It imports nothing of HaroCue.

python peer_process.py FOLDER MODEL_FOLDER [POSTGRES_URL]
"""

import json
import logging
import sys
import time
from datetime import UTC, datetime
from hashlib import md5
from pathlib import Path
from uuid import uuid4

import numpy as np
from mem0 import Memory

OWNER = {"user_id": "bench"}
TOP = 10


def fill_store(folder: Path, model: str, postgres: str | None = None) -> Memory:
    texts, vectors = json.loads((folder / "texts.json").read_text()), np.load(folder / "vectors.npy")
    place = {"connection_string": postgres} if postgres else {"path": str(folder / "qdrant")}
    store = place | {"embedding_model_dims": vectors.shape[1]}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": model}},
            "vector_store": {"provider": "pgvector" if postgres else "qdrant", "config": store},
            "llm": {"provider": "openai", "config": {"api_key": "never used"}},
            "history_db_path": str(folder / "history.db"),
        }
    )
    # What `add` would have stored, without embedding each text again.
    times = dict.fromkeys(["created_at", "updated_at"], datetime.now(UTC).isoformat())
    payloads = [
        {"data": text, "text_lemmatized": text, "hash": md5(text.encode()).hexdigest(), "role": "user"} | OWNER | times
        for text in texts
    ]
    memory.vector_store.insert(vectors.tolist(), payloads, [str(uuid4()) for _ in texts])
    return memory


def serve(memory: Memory) -> None:
    calls = {
        "search": lambda query: memory.search(query, filters=OWNER, top_k=TOP),
        "add": lambda text: memory.add(text, infer=False, **OWNER),
    }
    for name, text in map(json.loads, sys.stdin):
        start = time.perf_counter()
        answer = calls[name](text)
        milliseconds = (time.perf_counter() - start) * 1000
        assert len(answer["results"]) == {"search": TOP, "add": 1}[name], answer
        print(milliseconds, flush=True)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # at each call it names the extras that it was installed without
    serve(fill_store(Path(sys.argv[1]), *sys.argv[2:]))
