"""Turning a call into an HTTP request, deciding on a retry, and reading the answer. Nothing here does I/O."""

import os
import random
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Self
from urllib.parse import quote

import httpx
from pydantic import ValidationError
from pydantic_core import to_json

from harocue_client.calls import Call, Result
from harocue_client.errors import HaroCueError, RefusedError, UnavailableError

API_PATH = "/api/v1"
FIRST_PAUSE, LONGEST_BACKOFF = 0.5, 8.0
LONGEST_PAUSE = 65.0  # a rate limit ends within a minute
# After these the server has done nothing, so any call may be sent again.
NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
NOT_HANDLED = (429, 503)
MAYBE_HANDLED = (408, 500, 502, 504)

Outcome = httpx.Response | httpx.RequestError


@dataclass(frozen=True)
class Connection:
    url: str
    token: str = field(repr=False)
    timeout: float
    retries: int
    on_behalf_of: str | None = None

    @classmethod
    def configure(cls, url: str | None, token: str | None, timeout: float, retries: int) -> Self:
        """Takes what is not given from HAROCUE_URL and HAROCUE_TOKEN."""
        url = (url or os.environ.get("HAROCUE_URL", "")).strip().rstrip("/").removesuffix(API_PATH)
        token = (token or os.environ.get("HAROCUE_TOKEN", "")).strip()
        if not url.startswith(("http://", "https://")):
            raise HaroCueError("Set HAROCUE_URL, or pass url=, to an address such as https://harocue.example.com.")
        if not (token and token.isascii() and token.isprintable()):
            raise HaroCueError("Set HAROCUE_TOKEN, or pass token=, to an agent's token.")
        return cls(url, token, timeout, retries)

    def build_request(self, call: Call[Result]) -> dict[str, Any]:
        """The arguments for httpx's `request`. A field that is None is left out."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json", **call.headers}
        if self.on_behalf_of is not None:
            headers["On-Behalf-Of"] = quote(self.on_behalf_of, safe=":/@")
        body = call.body and {name: value for name, value in call.body.items() if value is not None}
        return {
            "method": call.method,
            "url": f"{self.url}{API_PATH}{call.path}",
            "params": call.query,
            "headers": headers,
            "content": None if body is None else to_json(body),
            "timeout": httpx.Timeout(self.timeout, read=self.timeout + call.query.get("wait", 0)),
        }

    def choose_pause(self, call: Call[Result], outcome: Outcome, attempt: int) -> float | None:
        """The seconds to wait before the next attempt, or None if there is to be none. The first attempt is 0."""
        if attempt >= self.retries or not _may_retry(call, outcome):
            return None
        if isinstance(outcome, httpx.Response) and (asked := parse_retry_after(outcome)) is not None:
            return asked if asked <= LONGEST_PAUSE else None
        return min(FIRST_PAUSE * 2.0**attempt, LONGEST_BACKOFF) * random.uniform(0.5, 1)  # noqa: S311

    def parse_answer(self, call: Call[Result], outcome: Outcome) -> Result:
        if isinstance(outcome, httpx.RequestError):
            cause = str(outcome) or type(outcome).__name__
            raise UnavailableError(f"HaroCue at {self.url} can't be reached: {cause}") from outcome
        status = outcome.status_code
        if outcome.is_server_error or status in (*NOT_HANDLED, *MAYBE_HANDLED):
            raise UnavailableError(f"{_read_detail(outcome)} (HTTP {status})", parse_retry_after(outcome))
        if outcome.is_client_error:
            raise RefusedError(status, _read_detail(outcome))
        if outcome.has_redirect_location:
            raise HaroCueError(f"{self.url} redirects to {outcome.headers['Location']}. Use the final address.")
        try:
            return call.result.model_validate_json(outcome.content or b"{}")
        except ValidationError as error:
            raise HaroCueError(f"{self.url} did not answer as HaroCue does. Check the address.") from error


def _may_retry(call: Call[Result], outcome: Outcome) -> bool:
    if isinstance(outcome, httpx.RequestError):
        return call.is_repeatable or isinstance(outcome, NOT_SENT)
    return outcome.status_code in NOT_HANDLED or (call.is_repeatable and outcome.status_code in MAYBE_HANDLED)


def parse_retry_after(response: httpx.Response) -> float | None:
    """The header holds a count of seconds or an HTTP date."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    with suppress(ValueError, TypeError):
        return max(0.0, float((parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()))
    return None


def _read_detail(response: httpx.Response) -> str:
    """A problem's `detail`. A proxy's error page has none."""
    with suppress(ValueError, KeyError, TypeError):
        return str(response.json()["detail"])
    return response.reason_phrase
