"""The sync and the async client. They have the same methods, and differ only in how they send a call."""

import asyncio
import time
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Self, Unpack
from uuid import UUID

import httpx

from harocue_client import calls, inputs, models
from harocue_client.transport import Connection, Outcome


class _Client:
    _connection: Connection

    def acting_for(self, scope: str) -> Self:
        """For a delegate: a client that acts as the owner of one personal scope. It shares this one's connections."""
        other = copy(self)
        other._connection = replace(self._connection, on_behalf_of=scope)
        return other


class HaroCue(_Client):
    """`url` and `token` default to HAROCUE_URL and HAROCUE_TOKEN. Pass `http` for a proxy or a private CA."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float = 30,
        retries: int = 4,
        http: httpx.Client | None = None,
    ) -> None:
        self._connection = Connection.configure(url, token, timeout, retries)
        self._http = http or httpx.Client()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def recall(self, scope: str, query: str, **options: Unpack[inputs.RecallOptions]) -> models.Recall:
        """The approved memories that bear on a query, best first."""
        return self.send(calls.recall(scope, query, options))

    def get_briefing(self, scope: str, **options: Unpack[inputs.BriefingOptions]) -> models.Briefing:
        """What to load when a task starts: the standing memories, then the most useful that fit."""
        return self.send(calls.get_briefing(scope, options))

    def propose(
        self,
        scope: str,
        text: str,
        evidence: inputs.Citations,
        *,
        wait: float = calls.DEFAULT_WAIT,
        idempotency_key: str | None = None,
        **options: Unpack[inputs.ProposalOptions],
    ) -> models.Candidate:
        """Proposes a memory, and waits up to `wait` seconds for the gates. Retries never store it twice."""
        return self.send(calls.propose(scope, text, evidence, wait, idempotency_key, options))

    def check(
        self, scope: str, text: str, evidence: inputs.Citations, **options: Unpack[inputs.ProposalOptions]
    ) -> models.Candidate:
        """Runs every check on a proposal and stores nothing."""
        return self.send(calls.check(scope, text, evidence, options))

    def get_candidate(self, candidate_id: UUID | str) -> models.Candidate:
        return self.send(calls.get_candidate(candidate_id))

    def add_conversation(
        self,
        scope: str,
        messages: Sequence[inputs.Message],
        *,
        wait: float = calls.DEFAULT_WAIT,
        **options: Unpack[inputs.ConversationOptions],
    ) -> models.Conversation:
        """Has the server read a chat and propose what is worth keeping."""
        return self.send(calls.add_conversation(scope, messages, wait, options))

    def get_conversation(self, conversation_id: UUID | str) -> models.Conversation:
        return self.send(calls.get_conversation(conversation_id))

    def record_evidence(self, scope: str, evidence: inputs.Evidence) -> UUID:
        """For a recorder: stores evidence that proposals can cite by the id returned."""
        return self.send(calls.record_evidence(scope, evidence)).id

    def give_feedback(self, recall_id: UUID | str, memory_id: UUID | str, *, corrected: bool) -> None:
        """Says whether a memory from a recall or a briefing had to be corrected."""
        self.send(calls.give_feedback(recall_id, memory_id, corrected=corrected))

    def report(self, memory_id: UUID | str, reason: str) -> None:
        """Tells the auditors that a memory looks wrong or planted. It is served until one of them acts."""
        self.send(calls.report(memory_id, reason))

    def read_keys(self, scope: str, **options: Unpack[inputs.KeyOptions]) -> models.KeyPage:
        """One page of values by `key` or `prefix`: the task's own pending ones, then those that are served."""
        return self.send(calls.read_keys(scope, options))

    def delete_key(self, scope: str, key: str, *, task: str | None = None) -> models.KeyDeletion:
        """Withdraws the task's pending value, and asks a reviewer to remove the served one."""
        return self.send(calls.delete_key(scope, key, task))

    def send(self, call: calls.Call[calls.Result]) -> calls.Result:
        """Sends any call, with retries."""
        request, attempt = self._connection.build_request(call), 0
        while True:
            outcome: Outcome
            try:
                outcome = self._http.request(**request)
            except httpx.RequestError as error:
                outcome = error
            if (pause := self._connection.choose_pause(call, outcome, attempt)) is None:
                return self._connection.parse_answer(call, outcome)
            time.sleep(pause)
            attempt += 1


class AsyncHaroCue(_Client):
    """`HaroCue` for asyncio."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float = 30,
        retries: int = 4,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._connection = Connection.configure(url, token, timeout, retries)
        self._http = http or httpx.AsyncClient()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def recall(self, scope: str, query: str, **options: Unpack[inputs.RecallOptions]) -> models.Recall:
        return await self.send(calls.recall(scope, query, options))

    async def get_briefing(self, scope: str, **options: Unpack[inputs.BriefingOptions]) -> models.Briefing:
        return await self.send(calls.get_briefing(scope, options))

    async def propose(
        self,
        scope: str,
        text: str,
        evidence: inputs.Citations,
        *,
        wait: float = calls.DEFAULT_WAIT,
        idempotency_key: str | None = None,
        **options: Unpack[inputs.ProposalOptions],
    ) -> models.Candidate:
        return await self.send(calls.propose(scope, text, evidence, wait, idempotency_key, options))

    async def check(
        self, scope: str, text: str, evidence: inputs.Citations, **options: Unpack[inputs.ProposalOptions]
    ) -> models.Candidate:
        return await self.send(calls.check(scope, text, evidence, options))

    async def get_candidate(self, candidate_id: UUID | str) -> models.Candidate:
        return await self.send(calls.get_candidate(candidate_id))

    async def add_conversation(
        self,
        scope: str,
        messages: Sequence[inputs.Message],
        *,
        wait: float = calls.DEFAULT_WAIT,
        **options: Unpack[inputs.ConversationOptions],
    ) -> models.Conversation:
        return await self.send(calls.add_conversation(scope, messages, wait, options))

    async def get_conversation(self, conversation_id: UUID | str) -> models.Conversation:
        return await self.send(calls.get_conversation(conversation_id))

    async def record_evidence(self, scope: str, evidence: inputs.Evidence) -> UUID:
        return (await self.send(calls.record_evidence(scope, evidence))).id

    async def give_feedback(self, recall_id: UUID | str, memory_id: UUID | str, *, corrected: bool) -> None:
        await self.send(calls.give_feedback(recall_id, memory_id, corrected=corrected))

    async def report(self, memory_id: UUID | str, reason: str) -> None:
        await self.send(calls.report(memory_id, reason))

    async def read_keys(self, scope: str, **options: Unpack[inputs.KeyOptions]) -> models.KeyPage:
        return await self.send(calls.read_keys(scope, options))

    async def delete_key(self, scope: str, key: str, *, task: str | None = None) -> models.KeyDeletion:
        return await self.send(calls.delete_key(scope, key, task))

    async def send(self, call: calls.Call[calls.Result]) -> calls.Result:
        request, attempt = self._connection.build_request(call), 0
        while True:
            outcome: Outcome
            try:
                outcome = await self._http.request(**request)
            except httpx.RequestError as error:
                outcome = error
            if (pause := self._connection.choose_pause(call, outcome, attempt)) is None:
                return self._connection.parse_answer(call, outcome)
            await asyncio.sleep(pause)
            attempt += 1
