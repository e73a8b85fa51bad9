"""Agents, reviewers and an admin at work. Like real clients, they try the next server when one fails."""

import random
import threading
import time
from collections import Counter
from typing import Any

import httpx

from tests.site.processes.installation import Caller

SCOPE = "project:acme/web"
ATTEMPTS = 1_200
PROPOSALS_A_CHAT, PROPOSALS_AN_IMPORT, LINES_AN_IMPORT = 50, 500, 20
FORGOTTEN_SHARE = 0.2


class Traffic:
    def __init__(self, urls: list[str], *tokens: str) -> None:
        self.agents, self.reviewers, self.admins = ([Caller(url, token) for url in urls] for token in tokens)
        self.acknowledged: list[str] = []
        self.said: list[str] = []
        self.imported: list[str] = []
        self.approved: set[str] = set()
        self.forgotten: set[str] = set()
        self.statuses: Counter[int] = Counter()
        self.is_over = threading.Event()

    def write(self, numbers: range) -> None:
        for number in numbers:
            if number % PROPOSALS_A_CHAT == 0:
                self._chat(number)
            if number % PROPOSALS_AN_IMPORT == 0:
                self._import(number)
            self._propose(number)

    def review(self) -> None:
        """Both reviewers take the same cards, so many decisions race. An admin forgets some of what they approve."""
        while not self.is_over.wait(5):
            queue = self._send(self.reviewers, "GET", "/candidates", params={"outcome": "queued", "limit": 4}).json()
            for card in random.sample(queue["items"], len(queue["items"])):
                action = random.choice(["approve", "reject"])
                if action == "approve":
                    self.approved.add(card["id"])  # before it is sent, since its answer may be lost
                ruling = {"action": action, "version": card["version"], "reason": "trivia"}
                decided = self._send(self.reviewers, "POST", f"/candidates/{card['id']}/decision", json=ruling).json()
                if decided.get("claim_id") and card["id"] in self.acknowledged and random.random() < FORGOTTEN_SHARE:
                    self._send(self.admins, "POST", f"/claims/{decided['claim_id']}/forget", json={}).raise_for_status()
                    self.forgotten.add(card["text"])

    def _propose(self, number: int) -> None:
        text = _make_text(f"proposal {number}")
        said = {"kind": "conversation", "origin": "user", "source_id": f"chat-{number}", "text": text}
        body = {"scope": SCOPE, "type": "fact", "text": text, "evidence": [said]}
        sent = {"json": body, "params": {"wait": 0}, "headers": {"Idempotency-Key": str(number)}}
        self.acknowledged.append(self._send(self.agents, "POST", "/candidates", **sent).json()["id"])

    def _chat(self, number: int) -> None:
        """The whole history is sent again with each message."""
        history = []
        for turn in range(2):
            history.append({"role": "user", "content": _make_text(f"chat {number}, turn {turn}")})
            body = {"scope": SCOPE, "task": f"talk-{number}", "messages": history, "infer": False}
            self._send(self.agents, "POST", "/conversations", json=body, params={"wait": 0}).raise_for_status()
            self.said.append(history[-1]["content"])

    def _import(self, number: int) -> None:
        lines = [_make_text(f"file {number}, line {line}") for line in range(LINES_AN_IMPORT)]
        file = {"params": {"scope": SCOPE, "filename": f"{number}.txt", "preview": True}, "content": "\n".join(lines)}
        job = self._send(self.agents, "POST", "/imports", **file).raise_for_status().json()
        self._send(self.agents, "POST", f"/imports/{job['id']}/start", json={})
        self.imported += lines

    def _send(self, callers: list[Caller], method: str, path: str, **sent: Any) -> httpx.Response:
        for _ in range(ATTEMPTS):
            try:
                response = random.choice(callers).http.request(method, path, **sent)
            except httpx.TransportError:
                pass
            else:
                self.statuses[response.status_code] += 1
                if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    return response
                time.sleep(min(int(response.headers.get("Retry-After", 0)), 10))
            time.sleep(0.5)
        raise TimeoutError(f"No server answered {method} {path}.")


def _make_text(seed: str) -> str:
    words = random.Random(seed)
    return " ".join("".join(words.choices("bdfgklmnprstvz", k=7)) for _ in range(5)).capitalize() + "."
