"""A whole agent, without the model: it recalls before a task, and proposes what the user told it.

HAROCUE_TOKEN=... python docs/example_agent.py project:demo/shop "Gift cards never expire."
"""

import os
import sys
import uuid

import httpx

scope, message = sys.argv[1:]
task = f"task-{uuid.uuid4().hex[:8]}"  # the same in both calls, so that a trace can follow the lineage
api = httpx.Client(
    base_url=f"{os.environ.get('HAROCUE_URL', 'http://127.0.0.1:8000')}/api/v1",
    headers={"Authorization": f"Bearer {os.environ['HAROCUE_TOKEN']}"},
    timeout=60,
)

recalled = api.post("/recall", json={"scope": scope, "query": message, "task": task}).raise_for_status().json()
for memory in recalled["memories"]:
    print(f"Remembered, at confidence {memory['confidence']}: {memory['text']}")

# A real agent would do its task here, and have its model choose what is worth keeping.
evidence = {"kind": "conversation", "origin": "user", "source_id": f"{task}#1", "text": message}
proposal = {"scope": scope, "type": "decision", "text": message, "evidence": [evidence], "task": task}
verdict = api.post("/candidates", json=proposal).raise_for_status().json()
print(f"{verdict['outcome']}: {verdict['message']}")
