"""Agents that propose and reviewers who decide. Like real clients, they try the next server when one fails."""

import random
import threading
import time
from collections import Counter
from typing import Any

import httpx

from tests.site.processes.installation import Caller

ATTEMPTS = 600


class Traffic:
    def __init__(self, urls: list[str], agent_token: str, reviewer_token: str) -> None:
        self.agents = [Caller(url, agent_token) for url in urls]
        self.reviewers = [Caller(url, reviewer_token) for url in urls]
        self.acknowledged: list[str] = []
        self.approved: set[str] = set()
        self.statuses: Counter[int] = Counter()
        self.is_over = threading.Event()

    def propose(self, numbers: range) -> None:
        for number in numbers:
            words = random.Random(number)
            text = " ".join("".join(words.choices("bdfgklmnprstvz", k=7)) for _ in range(5))
            said = {"kind": "conversation", "origin": "user", "source_id": f"chat-{number}", "text": text}
            body = {"scope": "project:acme/web", "type": "fact", "text": text, "evidence": [said]}
            sent = {"json": body, "params": {"wait": 0}, "headers": {"Idempotency-Key": str(number)}}
            self.acknowledged.append(self._send(self.agents, "POST", "/candidates", **sent).json()["id"])

    def review(self) -> None:
        """Both reviewers take the same cards, so many decisions race."""
        while not self.is_over.wait(0.2):
            queue = self._send(self.reviewers, "GET", "/candidates", params={"outcome": "queued", "limit": 10}).json()
            for card in random.sample(queue["items"], len(queue["items"])):
                action = random.choice(["approve", "reject"])
                if action == "approve":
                    self.approved.add(card["id"])  # before it is sent, since its answer may be lost
                ruling = {"action": action, "version": card["version"], "reason": "trivia"}
                self._send(self.reviewers, "POST", f"/candidates/{card['id']}/decision", json=ruling)

    def _send(self, callers: list[Caller], method: str, path: str, **sent: Any) -> httpx.Response:
        for _ in range(ATTEMPTS):
            try:
                response = random.choice(callers).http.request(method, path, **sent)
            except httpx.TransportError:
                pass
            else:
                self.statuses[response.status_code] += 1
                if not response.is_server_error:
                    return response
            time.sleep(0.5)
        raise TimeoutError(f"No server answered {method} {path}.")
